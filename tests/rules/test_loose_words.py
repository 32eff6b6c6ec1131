"""Actions as people say them: with no verb of ours, with an opponent among the words, or with a word for secret."""

import pytest

from rules.base.errors import Refusal
from rules.rolls.language import reader, wording
from rules.rolls.language.closing import Closing
from tests.harness import hero
from tests.names.worlds import seated
from tests.rules.test_language import command, game, reading

ROWS = {
    "intrigue": {
        "sneak against the ogre": "/check against:the ogre what:sneak",
        "check sneak vs Ogre +2": "/check against:Ogre what:sneak bonus:+2",
        "sneak vs. jack": "/check against:jack what:sneak",
        "lie against Salt and Pepper": "/check against:Salt and Pepper what:lie",
        "hide against goblin 2's eyes": "/check against:goblin 2 what:hide eyes",
        "push against the door": "/check what:push against the door",
        "longbow ogre": "/attack target:ogre weapon:longbow",
        "my bow at goblin 2 +1": "/attack target:goblin 2 weapon:bow bonus:+1",
        "I sneak attack the ogre with my dagger": "/attack target:the ogre weapon:dagger with:sneak attack",
        "Strike to Kill the ogre": "/attack target:the ogre with:Strike to Kill",
        "shoot the ogre": "/attack target:the ogre weapon:longbow",
        "I shoot the ogre with my bow": "/attack target:the ogre weapon:bow",
        "I try to stab goblin 2": "/attack target:goblin 2 weapon:sword",
        "hit ogre": "/attack target:ogre",
        "kick the ogre": "/attack target:the ogre weapon:kick",
        "kick the door": "/check what:kick the door",
        "attack ogre - 2": "/attack target:ogre bonus:-2",
        "attack Goblin 1 \N{EN DASH} 2": "/attack target:Goblin 1 bonus:-2",
        "attack ogre - 1d4": "/attack target:ogre bonus:-1d4",
        "Heal on Wren": "/use ability:Heal targets:Wren",
        "sneak diff 2 -1": "/check what:sneak diff:2 bonus:-1",
        "attach the rope and climb": "/check what:attach the rope and climb",
    },
    "protagonist": {
        **{text: f"/check what:{text}" for text in ("stealth", "athletics", "insight", "sneak past the guard")},
        "I listen at the door": "/check what:I listen at the door",
        "stealth dc 15": "/check what:stealth tn:15",
        "dex save dc 15": "/save what:dex using:Reflex tn:15",
        "dex save 15": "/save what:dex 15 using:Reflex",
        "save wisdom": "/save what:wisdom using:Will",
        "con save to hold on": "/save what:con to hold on using:Fortitude",
        "shoot the ogre": "/attack target:the ogre weapon:ranged",
        "hit ogre": "/attack target:ogre",
    },
    "afg": {
        "sneak past the guard": "/check what:sneak past the guard",
        "dex save 15": "/save what:dex 15",
        "aid Ogre str": "/check against:Ogre what:str option:aid",
        "I accost jack, dex +1": "/check against:jack what:dex option:accost bonus:+1",
    },
}


@pytest.mark.parametrize("system", ROWS)
def test_how_they_are_read(system):
    world, actor = game(system)
    assert {text: command(world, actor, text) for text in ROWS[system]} == ROWS[system]
    assert [text for text in ROWS[system] if not reader.is_action(world, actor, text)] == []


def told(world, actor, text):
    read = reading(world, actor, text)
    read.request.actor, world.card.notes = actor.id, []
    wording.name_unread(world, read.request)
    return " ".join([*read.remarks, *world.card.notes])


@pytest.mark.parametrize(
    ("system", "text", "note"),
    [
        ("intrigue", "I heal Wren", "use Heal on Wren"),
        ("intrigue", "sneak with Stealth", "Stealth was not used"),
        ("intrigue", "check sneak using stealth", "Stealth was not used"),
        ("intrigue", "defend with Evasion", "Evasion was not used"),
        ("intrigue", "sneak attack the guard", "Sneak Attack was not used"),
        ("intrigue", "aid Wren climb", "no roll to aid"),
        ("intrigue", "sneak against the oger", "Did you mean Ogre"),
        ("intrigue", "sneak against the goblins", "one of them"),
        ("intrigue", "sneak against Wren", "/contest"),
        ("afg", "str against the ogre", "/contest"),
        ("protagonist", "stealth vs Ogre", "/contest"),
    ],
)
def test_what_is_not_done_is_said(system, text, note):
    assert note in told(*game(system), text)


def test_an_ability_that_makes_no_check():
    world, _ = game()
    odo = seated(world, hero("Odo", "Magic-User", 5, "Apport"))
    assert command(world, odo, "I apport the ogre") == "/use ability:Apport targets:the ogre"
    assert not reader.is_action(world, odo, "apport")
    assert "use Apport" in reader.what_would_work(world, odo, "apport")


def test_prose_gets_no_note():
    world, robin = game()
    assert [text for text in ("sneak past the guard", "push against the door") if told(world, robin, text)] == []


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *[(f"sneak {said}", "no sign") for said in ("diff -1", "diff - 1", "diff:+2", "dc -5 adv", "vs -1")],
        ("attack ogre diff -1", "no sign"),
        ("atack ogre with Sneak Attack", "Did you mean"),
        *[(text, "who sees") for text in ("move secretly", "stay hidden +2", "fight blind", "use Stealth secretly")],
    ],
)
def test_refusals(text, why):
    with pytest.raises(Refusal, match=why):
        reading(*game(), text)


def test_words_for_secret():
    world, robin = game()
    seated(world, hero("Private", "Rogue", 1))
    actions = {
        **dict.fromkeys(("sneak secretly", "sneak private +2", "attack ogre gm only", "stay hidden, secret"), "gm"),
        **dict.fromkeys(("sneak blind", "climb the wall, blind", "sneak secret blind", "hide secret:blind"), "blind"),
        **dict.fromkeys(("stay hidden, public", "spot hidden", "save against blind", "attack Private"), None),
    }
    assert {text: reading(world, robin, text).request.secret for text in actions} == actions
    rows = {
        "1d20 blind": ("1d20", "blind", ""),
        "1d20+2 private": ("1d20+2", "gm", ""),
        "1d20 adv hidden vs 12": ("1d20 adv vs 12", "gm", ""),
        "1d20 poison GM only": ("1d20 poison", "gm", ""),
        "1d20 perception blind": ("1d20 perception", "blind", ""),
        "1d20 # blind": ("1d20 #", "blind", ""),
        **dict.fromkeys(("1d20 # secret roll", "1d20 # dm roll", "1d20 # gm eyes only"), ("1d20 #", "gm", "")),
        "1d20 as a blind roll": ("1d20", "blind", ""),
        "1d20 # whisper to gm only": ("1d20 # whisper", "gm", ""),
        **{text: (text, None, "") for text in ("1d20+@secret", "1d20+@hidden")},
        "1d20 fight blind": ("1d20 fight blind", None, "blind"),
        **{
            text: (text, None, "")
            for text in ("1d20 find hidden door", "1d20 # stay hidden", "1d20 fight blind, public")
        },
    }
    for text, expected in rows.items():
        closing = Closing(world)
        assert (closing.taken_from(text), closing.secret, closing.unsure) == expected
    with pytest.raises(Refusal, match="no sign"):
        Closing(world).taken_from("1d20 diff -1")
