import asyncio

import pytest

from tests.harness import hero

# In the book's own words.
PHRASES = {
    "Stress": ["fear", "pain", "fatigue", "panic", "concentration", "keeping calm"],
    "Madness": ["fear", "dreams", "obsession", "memory", "resisting the Mythos"],
    "Heat": ["hiding", "travel", "purchases", "social trust", "avoiding law enforcement", "lie", "disguise"],
    "Dishonor": ["command", "reputation", "loyalty", "official trust", "resisting shame"],
    "Drain": ["magic", "spirits", "focus", "healing", "resisting exhaustion"],
    "Instability": ["fear", "memory", "identity", "temptation", "addiction", "resisting supernatural influence"],
    "Paradox": ["magic", "perception", "spirits", "technology", "resisting backlash", "sight", "hearing"],
}


@pytest.mark.parametrize(("tracker", "phrases"), PHRASES.items(), ids=PHRASES)
async def test_a_tracker_takes_one_off_its_topics_from_three(robin, tracker, phrases):
    await robin("/tracker", name=tracker, change="=2")
    await robin("/check", what=phrases[0], using="Fighter", rolled="10")
    await robin("/tracker", name=tracker, change="+1")
    for what in [*phrases, ", ".join(phrases), "lifting"]:
        await robin("/check", what=what, using="Fighter", rolled="10")
    totals = [roll["total"] for entry in await robin.log() for roll in entry["rolls"]]
    assert totals == [15, *[14] * len(phrases), 14, 15]


@pytest.mark.parametrize("tracker", PHRASES)
async def test_the_gm_is_pinged_once_on_reaching_six(table, robin, tracker):
    cards = [await robin("/tracker", name=tracker, change=change) for change in ("=5", "+1", "+1")]
    assert [card.pings for card in cards] == [set(), {table.gm.id}, set()]
    assert " may " in cards[1]
    assert (await robin.sheet())["trackers"][tracker.lower()] == 7


async def test_two_trackers_add_and_each_goes_by_both_its_names(robin):
    await robin("/tracker", name="sanity", change="+3")
    await robin("/tracker", name="Stability", change="+3")
    await robin("/tracker", name="Honor", change="-2")
    assert (await robin.roll("/save", what="fear", rolled="10"))["total"] == 10
    assert "Madness 3" in (sheet := await robin("/sheet")) and "Dishonor" not in sheet


async def test_a_waiting_penalty_is_a_button_that_keeps_the_dice(robin):
    await robin("/tracker", name="Heat", change="+3")
    card = await robin("/check", rolled="10")
    assert "fails" in await robin.press("Heat", on=card)
    assert (await robin.log())[-1]["rolls"][0]["total"] == 14


async def test_heat_is_the_crews_unless_it_is_personal(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    await table.gm("/tracker", name="Heat", change="+2", who="party")
    await robin("/tracker", name="Stress", change="+1")
    assert [(await wren.sheet())["trackers"][name] for name in ("heat", "stress")] == [2, 0]
    await table.gm("/game settings", name="heat", value="personal")
    await robin("/tracker", name="Heat", change="+1")
    assert (await robin("/tracker", name="Heat", change="+1", who="Wren")).private
    assert [(await person.sheet())["trackers"]["heat"] for person in (robin, wren)] == [3, 2]


async def test_a_rest_offers_the_gm_to_ease_a_tracker_once(table, robin):
    await robin("/tracker", name="Stress", change="=4")
    ease = table.gm.button("−1 Stress", on=await table.gm("/rest", hours=8))
    assert (await robin.press(ease)).private
    await asyncio.gather(ease(), ease())
    assert (await robin.sheet())["trackers"]["stress"] == 3


@pytest.mark.parametrize(
    ("what", "read"),
    [
        ("sneaking past the guards", "stealth"),
        ("HAGGLED over the price", "persuade"),
        ("being charming", "persuade"),
        ("lie low", "stealth"),
        ("falling rocks", "sudden"),
        ("climbs and listens", "acrobatics, hearing"),
        ("the hideous blocks", None),
    ],
)
async def test_topics_are_read_from_free_text(robin, what, read):
    card = await robin("/check", what=what)
    assert f"Read as: {read}\n" in card.text + "\n" if read else "Read as" not in card


async def test_autocomplete_leads_with_what_matters_and_knows_everyday_words(robin):
    assert "charm / mind control" in await robin.suggestions("/check", "what")
    await robin("/use", ability="Stealth")
    await robin("/tracker", name="Heat", change="+3")
    assert (await robin.suggestions("/check", "what"))[0] == "stealth (+2 Stealth, −1 Heat)"
    assert "sneak → stealth (+2 Stealth, −1 Heat)" in await robin.suggestions("/check", "what", "sne")
