"""The 59 listings that touch no number, at LVL 5 and against Diff 1. Times are in rounds."""

import pytest

from tests.play.abilities.entries import ENTRIES, ROLES, names_in
from tests.play.abilities.stage import asks_first, cast, find, rp, timers, use

TIMERS = {
    1: "Dimensional Portal",
    5: "Step of the Wind, Blink, Shapechange, Telekinesis, Burst of Speed, Silent Kills",
    50: "Protection from the Unholy, Beast Shape, Speak with Animals or Plants, Divine Sense, Body Swap, Clairvoyance, "
    "Conjure, Detect Magic, Fluid Form, Fly, Illusion, Invisibility, Telepathy, Weather Control, Mask of Many Faces, "
    "Witchsight, Spot Details",
    500: "Wall Crawling",
    3000: "Weather Rite, Glamour, Open and Shut, Wizard Lock",
    72000: "Rite, Ward",
}
RESISTED = {
    40: "Command, Turn Undead, Animal Friendship, Intimidate, Polymorph, Suggestion, Invoke Patron, "
    "Protection from the Unholy",
    3000: "Alter Memories",
    None: "Banish, Telekinetic Disarm, Mind Probe",
}
QUESTIONS = "Augury, Nature Lore, Petition the Crown, Meditation, Channeling, Sage Advice, Forbidden Bargain, Lore"
AT_ONCE = "Bounty, Apport, Hedge Step, Teleport, Thieves' Cant"
NEEDS_NO_RULING = {"Bounty", "Thieves' Cant", "Banish"}


def listings(role, names):
    return [name for name in names.split(", ") if name in names_in(role)]


def test_every_one_is_covered():
    covered = ", ".join([*TIMERS.values(), *RESISTED.values(), QUESTIONS, AT_ONCE]).split(", ")
    story = [entry.name for entry in ENTRIES if not entry.numeric]
    assert (len(story), set(story)) == (59, set(covered))


@pytest.mark.parametrize("role", ROLES)
async def test_each_gets_its_timer_and_a_line_on_the_sheet(table, role):
    ilse = await cast(table, role, 5, *names_in(role))
    for rounds, names in [*TIMERS.items(), (None, AT_ONCE)]:
        for name in listings(role, names):
            reply = await use(ilse, name)
            assert await timers(table, "Ilse") == ({name: rounds} if rounds else {}), name
            assert not rounds or f"{name}: " in await ilse("/sheet")
            assert ("With the GM" in reply) == (name not in NEEDS_NO_RULING), name
            await ilse("/undo")


@pytest.mark.parametrize("role", ROLES)
async def test_the_unwilling_may_resist(table, role):
    ilse = await cast(table, role, 5, *names_in(role))
    await table.gm("/npc add", name="Imp", diff=1, traits="demon, beast")
    for rounds, names in RESISTED.items():
        for name in listings(role, names):
            roll = await ilse.roll("/use", ability=name, targets="Imp", rolled="5")
            assert (roll["kind"], roll["total"], roll["outcome"]) == ("resist", 10, "failure"), name
            assert (await rp(ilse), await timers(table, "Ilse"), await timers(table, "Imp")) == (4, {}, {})
            assert "takes hold" in await use(ilse, name, targets="Imp", rolled="6")
            assert (await timers(table, "Ilse")).get(name) == rounds, name
            assert (await find(table, "Imp") is None) == (name == "Banish")
            await ilse("/undo")
            await ilse("/undo")


@pytest.mark.parametrize("role", ROLES)
async def test_questions_are_counted_down(table, role):
    ilse = await cast(table, role, 2, *names_in(role))
    for name in listings(role, QUESTIONS):
        await ilse("/rp", change="=2")
        reply = await use(ilse, name)
        assert "2 questions" in reply and "2 questions" in await ilse("/sheet")
        first = table.gm.button("Answered", on=reply)
        assert (await table.players[1].press(first)).private
        assert "1 question" in await first()
        assert (await first()).private
        assert "0 questions" in await table.gm.press("Answered", on=reply)
        assert await timers(table, "Ilse") == {}


async def test_mind_probe_gives_one_question(table):
    ilse = await cast(table, "Magic-User", 5, "Mind Probe")
    assert "1 question" in await use(ilse, "Mind Probe", rolled="10")


@pytest.mark.parametrize(
    ("role", "name", "option", "most"),
    [
        ("Magic-User", "Banish", None, 3),
        ("Magic-User", "Telekinetic Disarm", None, 3),
        ("Magic-User", "Open and Shut", "open", 3),
        ("Cleric", "Beast Shape", "wolf", 3),
        ("Fighter", "Intimidate", None, 1),
        ("Rogue", "Silent Kills", None, 3),
    ],
)
async def test_a_limit_by_diff_holds_for_what_the_bot_does_not_track(table, role, name, option, most):
    ilse = await cast(table, role, 3, name)
    await use(ilse, name, option=option, diff=most)
    question = await ilse("/use", ability=name, option=option, diff=most + 1)
    assert asks_first(question) and await rp(ilse) == 2
    assert "not strong enough" in await ilse.press("Confirm", on=question)


async def test_a_players_own_words_stay_on_the_sheet(table):
    ilse = await cast(table, "Magic-User", 3, "Conjure")
    assert "a silk rope" in await use(ilse, "Conjure", option="a silk rope")
    assert "a silk rope, 3 minutes" in await ilse("/sheet")


async def test_body_swap_asks_with_whom(table):
    ilse = await cast(table, "Magic-User", 3, "Body Swap")
    await cast(table, "Rogue", 1, seat=1, name="Wren")
    assert (await ilse("/use", ability="Body Swap", targets="Ilse")).private
    await ilse.choose("Wren", on=await ilse("/use", ability="Body Swap"))
    assert await timers(table, "Ilse") == await timers(table, "Wren") == {"Body Swap": 30}


async def test_protection_ends_when_its_bearer_harms_the_unholy(table):
    ilse = await cast(table, "Cleric", 3, "Protection from the Unholy", gear=["mace"])
    await table.gm("/npc add", name="Orc", diff=2)
    await table.gm("/npc add", name="Ghoul", diff=2, traits="undead")
    await use(ilse, "Protection from the Unholy")
    await ilse("/attack", target="Orc", rolled="15 1")
    assert await timers(table, "Ilse")
    await ilse("/attack", target="Ghoul", rolled="15 1")
    assert not await timers(table, "Ilse")


async def test_an_npc_with_no_traits_is_taken_on_trust_only_for_story(table):
    ilse = await cast(table, "Cleric", 3, "Turn Undead", "Divine Judgment")
    await table.gm("/npc add", name="Shade", diff=1)
    await table.gm("/npc add", name="Wolf", diff=1, traits="beast")
    assert "not marked" in await use(ilse, "Turn Undead", targets="Shade", rolled="15")
    assert asks_first(await ilse("/use", ability="Turn Undead", targets="Wolf"))
    assert asks_first(await ilse("/use", ability="Divine Judgment", targets="Shade"))
