"""The reader of actions in words. Each row gives the command that does the same."""

import random
import re
from pathlib import Path

import pytest

from rules.base.errors import Refusal
from rules.rolls import saved_rolls
from rules.rolls.language import reader, wording
from rules.rolls.language.completions import Completions
from rules.state.requests import Request
from tests.harness import hero
from tests.names.worlds import seated, world_of
from tests.play.scored import example

NPCS = ("Ogre", "Goblin 1", "Goblin 2", "Goblin 12", "Jack on the Green", "Salt and Pepper", "Man with Secret", "D4")
MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"


def game(system="intrigue"):
    world = world_of(system, NPCS)
    for npc in world.npcs:
        world.reveal(npc)
    if system != "intrigue":
        return world, seated(world, example(system))
    seated(world, hero("Wren", "Cleric", 3))
    sheet = example("intrigue")
    sheet["abilities"].append({"name": "Heal", "role": "Fighter"})
    return world, seated(world, sheet, "mace +2")


def reading(world, actor, text):
    return reader.read(world, actor, text, Request(kind="check"))


def command(world, actor, text):
    request = reading(world, actor, text).request
    return wording.as_command(request, with_numbers=True)


def test_the_manuals_examples():
    section = MANUAL.read_text("utf-8").partition("## Actions in words")[2].partition("###")[0]
    rows = re.findall(r"^\| `(.+)` \| `(.+)` \|$", section, re.MULTILINE)
    world, robin = game()
    assert len(rows) > 10
    assert [(text, command(world, robin, text)) for text, _ in rows] == rows


ROWS = {
    "intrigue": {
        "I’ll  ATTACK the “Ogre”!": "/attack target:the Ogre",
        "Robin attacks ogre with his sword.": "/attack target:ogre weapon:sword",
        "attack it": "/attack",
        "roll to attack ogre": "/attack target:ogre",
        "attack jack on the green with dagger": "/attack target:jack on the green weapon:dagger",
        "attack Salt and Pepper and Ogre": "/attack target:Salt and Pepper, Ogre",
        "attack man with secret": "/attack target:man with secret",
        "attack man with secret secret": "/attack target:man with secret secret:gm",
        "attack D4 +1d4": "/attack target:D4 bonus:+1d4",
        "attack Goblin 1 -2": "/attack target:Goblin 1 bonus:-2",
        "attack goblins 1 and 2": "/attack target:goblins 1, 2",
        "attack Goblin 1=3, Goblin 2=1": "/attack target:Goblin 1=3, Goblin 2=1",
        "attack with mace +2": "/attack weapon:mace +2",
        "attack with sword +2": "/attack weapon:sword bonus:+2",
        "attack with advantage against ogre using strike": "/attack target:ogre with:strike edge:advantage",
        "attack ogre +2 with Strike to Kill and my bow": "/attack target:ogre weapon:bow with:Strike to Kill bonus:+2",
        "attack ogre for 1d8 fire damage": "/attack target:ogre damage:1d8 fire",
        "attack the guard diff 2": "/attack diff:2",
        "attack ogre fiercely diff 2": "/attack target:ogre fiercely diff:2",
        "attack+2": "/attack bonus:+2",
        "sword attack on ogre": "/attack target:ogre weapon:sword",
        "shoot the ogre +2": "/attack target:the ogre weapon:longbow bonus:+2",
        "I stab Goblin 1 with my dagger": "/attack target:Goblin 1 weapon:dagger",
        "Robin fires at jack on the green": "/attack target:jack on the green weapon:longbow",
        "hit the ogre with my sword": "/attack target:the ogre weapon:sword",
        "I cast heal on myself and Wren": "/use ability:heal targets:Robin Hood, Wren",
        "cast Heal Wren": "/use ability:Heal targets:Wren",
        "use my Pass Without Trace": "/use ability:Pass Without Trace",
        "use Heal to cure on Jack on the Green": "/use ability:Heal targets:Jack on the Green option:cure",
        "use stelth": "/use ability:stelth",
        "cast Hael on Wren": "/use ability:Hael targets:Wren",
        "use the rope to climb": "/check what:use the rope to climb",
        "defend against the ogre’s club": "/defend against:the ogre what:club",
        "defend vs goblins 1 and 2": "/defend against:goblins 1, 2",
        "defend against arrows with my shield": "/defend what:arrows with my shield",
        "saving throw vs. fear": "/save what:fear",
        "poison save +1": "/save what:poison bonus:+1",
        "save the child from the fire": "/check what:save the child from the fire",
        "check for traps": "/check what:check for traps",
        "sneak by in secret": "/check what:sneak by secret:gm",
        "check learn his secret": "/check what:learn his secret",
    },
    "protagonist": {
        "will dc 15": "/save what:will tn:15",
        "fort vs 12 +2": "/save what:fort tn:12 bonus:+2",
        "Will save against fear": "/save what:Will against fear",
        "will he see me, perception": "/check what:will he see me, perception",
        "attack the ogre with melee vs AC 15": "/attack target:the ogre weapon:melee tn:15",
        "melee": "/check what:melee",
    },
    "afg": {
        "save con poison dc 12": "/save what:con poison tn:12",
        "attack with strength": "/check what:attack with strength",
        "use stonework": "/check what:use stonework",
    },
}


@pytest.mark.parametrize("system", ROWS)
def test_how_words_are_read(system):
    world, actor = game(system)
    assert {text: command(world, actor, text) for text in ROWS[system]} == ROWS[system]


@pytest.mark.parametrize("action", ["attack ogre", "cast Heal on Wren", "defend", "save poison", "sneak past a guard"])
def test_every_option_ends_every_action(action):
    world, robin = game()
    plain = reading(world, robin, action).request
    options = {
        "diff 2": {"diff": 2},
        "DC 15": {"tn": "15"},
        "vs 15": {"tn": "15"},
        "+2": {"bonus": "+2"},
        "with advantage": {"edge": "advantage"},
        "secret": {"secret": "gm"},
    }
    for one, fields in options.items():
        for other, more in options.items():
            if one == other or not fields.keys() & more.keys():
                text = " ".join(dict.fromkeys([action, one, other]))
                assert reading(world, robin, text).request == plain.model_copy(update=fields | more), text


@pytest.mark.parametrize(
    ("system", "text", "why"),
    [
        ("intrigue", "attack ogre with sword and dagger", "do not fit one attack"),
        ("intrigue", "attack ogre with Wren", "no weapon or ability"),
        ("intrigue", "attack ogre with s", "could mean"),
        ("intrigue", "attack ogre vs 12 dc 15", "Give one of them"),
        ("intrigue", "attack 1d20+5", "Put the dice first"),
        ("intrigue", "attack ogre with a rock", "whole name"),
        ("intrigue", "check 2d6", "Put the dice first"),
        ("intrigue", "defend Wren", "is a character"),
        ("intrigue", "defend against the oger", "against Ogre"),
        ("intrigue", "defend as the ogre swings", "against Ogre"),
        ("intrigue", "use", "Say what to use"),
        ("intrigue", "attack " + "ogre, " * 90, "at most 500"),
        ("protagonist", "defend", "no defense roll"),
        ("protagonist", "cast Heal on Ogre", "no role abilities"),
        ("protagonist", "attack at shooting range", "no range bands"),
        ("afg", "attack ogre", "no combat rules"),
    ],
)
def test_refusals(system, text, why):
    with pytest.raises(Refusal, match=why):
        reading(*game(system), text)


def test_a_blow_takes_the_last_weapon_that_fits_or_says_how_to_attack():
    world, robin = game()
    robin.recent.weapon = "dagger"
    assert [reading(world, robin, f"{verb} ogre").request.weapon for verb in ("stab", "shoot")] == ["dagger", "longbow"]
    robin.gear.clear()
    with pytest.raises(Refusal, match="attack the ogre with"):
        reading(world, robin, "shoot the ogre")


def test_chatter_is_no_action():
    world, robin = game()
    chatter = (
        "thanks!",
        "hello",
        "what can you do?",
        "attacker",
        "used to be",
        "hit me up",
        "shoot a message",
        "2#longbow",
    )
    assert [text for text in chatter if reader.in_words(text) and reader.is_action(world, robin, text)] == []


def test_saved_actions():
    saved = {"snipe": "attack with longbow +1", "creep": "sneak +2", "lift": "check lift diff $1", "volley": "1d20+3"}
    world, robin = game()
    rows = {
        "snipe the ogre adv": "/attack target:the ogre weapon:longbow bonus:+1 edge:advantage",
        "creep past the guard": "/check what:sneak past the guard bonus:+2",
        "lift 3 +1": "/check what:lift diff:3 bonus:+1",
    }
    assert {text: command(world, robin, saved_rolls.action(text, saved)) for text in rows} == rows
    assert saved_rolls.action("volley", saved) is None
    for text in ("3 snipe", "snipe x2", "snipe and volley", "volley; snipe"):
        with pytest.raises(Refusal, match="once and by itself"):
            saved_rolls.action(text, saved) or saved_rolls.expand(text, saved)


def test_two_saved_rolls_need_a_joining_word():
    saved = {"volley": "1d20+3", "smite": "$1d6"}
    for text in ("volley smite 2", "volley +2 adv smite 2", "smite 2 Volley", "volley volley"):
        with pytest.raises(Refusal, match="is a saved roll too"):
            saved_rolls.expand(text, saved)
    assert saved_rolls.expand("volley # smite", saved) == "1d20+3 # volley · smite"


def test_completions():
    world, robin = game()
    offered = Completions(world, robin, world.listed).of
    assert offered("I attack the og") == ["I attack the Ogre"]
    assert offered("attack jack on the g") == ["attack Jack on the Green"]
    assert offered("attack ogre with lo") == ["attack ogre with longbow"]
    assert {"attack Ogre with sword", "attack Ogre with Strike to Kill"} < set(offered("attack ogre"))
    assert "attack ogre with sword and Strike to Kill" in offered("attack ogre with sword")
    assert "cast Heal on Wren" in offered("cast heal")
    assert {"attack Ogre", "defend", "use Stealth"} < set(offered(""))


PIECES = [
    *("attack", "I", "use", "cast", "defend", "save", "check", "will", "with", "on", "and", "against", "the", "my"),
    *("longbow", "Strike to Kill", "Heal", "Stealth", "Wren", "me", "party", "sneak", "poison", "str", "hope", *NPCS),
    *("diff", "dc", "vs", "ac", "level", "2", "0", "99999", "+2", "-1d4", "2d6", "damage", "advantage", "dis"),
    *("secret", "rolled", "take 10", "passive", "shooting range", "ranged", "'s", "snipe", "$1", "x2"),
    *',;:()"“#=&.!+-',
    *("一", "İ", "ß", "ﬃ", "٣", "²", "\u0301", "\u200b", "🎲", "\n"),
]


@pytest.mark.parametrize("system", ROWS)
def test_any_text_is_an_action_or_a_refusal(system):
    world, actor = game(system)
    chance, kinds = random.Random(system), set()
    completions = Completions(world, actor, world.listed)
    texts = [
        f"{verb} {f'{piece} ' * 240}"[:500] for verb in ("attack", "sneak") for piece in ("with", "+2", "(", "Ogre")
    ]
    for _ in range(600):
        pieces = [chance.choice(PIECES[:8]), *chance.choices(PIECES, k=chance.randrange(7))][chance.random() < 0.2 :]
        texts.append("".join(piece + chance.choice([" ", " ", " ", ""]) for piece in pieces))
    for text in texts:
        completions.of(text[:100])
        try:
            text = saved_rolls.action(text, {"snipe": "attack with $1"}, guess=True) or text
            reader.is_action(world, actor, text)
            request = reading(world, actor, text).request
        except Refusal:
            continue
        assert Request.model_validate_json(request.model_dump_json()) == request, text
        kinds.add(request.kind)
    assert {"check", "save"} <= kinds
