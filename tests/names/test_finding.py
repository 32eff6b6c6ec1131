"""One matcher: whole words, accents, numbered groups and lists of foes."""

import pytest

from rules.base import names
from rules.base.errors import Refusal
from rules.fights import foes
from tests.harness import hero
from tests.names.worlds import called, world_of

GOBLINS = ["Goblin 1", "Goblin 2", "Goblin 3"]
CAST = [
    *GOBLINS,
    *("Goblin King", "Wolf", "Wolf 2", "Elf Archer 1", "Elf Archer 2", "Orc 12", "Lady Vesper", "Lady Ash"),
    *("Salt and Pepper", "Kell, the Bold", "Bjørn", "José", "Jonas", "ガード", "カード", "Йорик", "Иорик"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Vesper", ["Lady Vesper"]),
        ("the king", ["Goblin King"]),
        ("vesper and ASH; bjorn", ["Lady Vesper", "Lady Ash", "Bjørn"]),
        ("Salt and Pepper, Kell, the Bold", ["Salt and Pepper", "Kell, the Bold"]),
        ("jose, jonas", ["José", "Jonas"]),
        ("goblins", GOBLINS),
        ("the goblins", GOBLINS),
        ("all goblin", GOBLINS),
        ("Goblin 2–3", GOBLINS[1:]),
        ("wolves", ["Wolf", "Wolf 2"]),
        ("wolf", ["Wolf"]),
        ("archers", ["Elf Archer 1", "Elf Archer 2"]),
        ("Wolf 2 (0/4 hp, defeated), Wolf (unhurt)", ["Wolf 2", "Wolf"]),
        ("カード, ガード", ["カード", "ガード"]),
        ("иорик, йорик", ["Иорик", "Йорик"]),
    ],
)
def test_who_is_meant(typed, meant):
    assert called(world_of(npcs=CAST).find_all(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [("Lady", "could mean"), ("goblin", "could mean"), ("Orc 1", "Did you mean"), ("3", "There is no"), ("the", "no")],
)
def test_nothing_is_guessed(typed, said):
    with pytest.raises(Refusal, match=said):
        world_of(npcs=CAST).find_all(typed)


def test_a_group_leaves_out_its_fallen_and_says_so():
    world = world_of(npcs=GOBLINS)
    world.find("Goblin 2").hp = 0
    assert called(world.find_all("goblins")) == ["Goblin 1", "Goblin 3"]
    assert world.card.notes == ["Goblin 2 is down, and so left out."]
    assert called(world.find_all("all goblins")) == GOBLINS
    with pytest.raises(Refusal, match="Goblin 1 or Goblin 3"):
        world.find("goblins")


def test_accents_find_a_name_but_never_replace_one():
    known = [("René", 1), ("Renè", 2), ("Zoë", 3)]
    assert [names.exactly(typed, known) for typed in ("RENÈ", "Rene\u0301", "Rene", "zoe")] == [2, 1, None, 3]
    assert [names.same(typed, known) for typed in ("zoe", "ZOË")] == [None, 3]
    assert names.fold("Zoë’s Hold-Person") == "zoesholdperson"  # a stored key
    assert [world_of(npcs=["Йорик"]).free_names(name) for name in ("Иорик", "ЙОРИК")] == [["Иорик"], ["ЙОРИК 2"]]


@pytest.mark.parametrize(
    ("typed", "made", "diffs"),
    [
        ("3 goblins and an ogre", ["Goblin 1–3", "Ogre"], [1, 1, 1, 1]),
        ("three goblins", ["Goblin 1–3"], [1, 1, 1]),
        ("goblin x3, ogre 4", ["Goblin 1–3", "Ogre"], [1, 1, 1, 4]),
        ("goblin 2 ×3", ["Goblin 1–3"], [2, 2, 2]),
        ("1d4 wolves 2", ["Wolf 1–3"], [2, 2, 2]),
        ("1d4 + 1 rats", ["Rat 1–4"], [1, 1, 1, 1]),
        ("- 3 goblins\r\n- ogre, Diff 4\n", ["Goblin 1–3", "Ogre"], [1, 1, 1, 4]),
        ("3 goblins 3 wolves 2", ["Goblin 1–3", "Wolf 1–3"], [1, 1, 1, 2, 2, 2]),
        ("three men-at-arms 2 led by One Eye 5.", ["Man-at-arms 1–3", "One Eye"], [2, 2, 2, 5]),
        ("Small Kaiju (Diff 60) & a dragon", ["Small Kaiju", "Dragon"], [60, 30]),
    ],
)
def test_foes_as_a_gm_writes_them(typed, made, diffs):
    entering = foes.read(world_of(faces=[3]), typed)
    assert (foes.roll_call(entering), [npc.diff for npc in entering]) == (made, diffs)


def test_foes_that_exist_are_found_by_a_word():
    assert called(foes.read(world_of(npcs=CAST), "Vesper and the goblins")) == ["Lady Vesper", *GOBLINS]


@pytest.mark.parametrize(
    ("typed", "said"),
    [("goblin 1 ogre 4", "two things"), ("some goblins", "how many"), ("ogre with 30 hp", "/npc add")],
)
def test_unclear_foes_are_refused(typed, said):
    with pytest.raises(Refusal, match=said):
        foes.read(world_of(), typed)


async def test_groups_and_lists_in_commands(table, robin):
    gm = table.gm
    table.dice.script(2)
    reply = await gm("/init start", foes="1d4 wolves 2\ngoblin 1\nogre 4")
    assert "rolled 2" in reply and "Wolf 1 and Wolf 2" in reply
    await gm("/npc add", name="Wolf", diff=2)
    await gm("/hp", change="-3", who="wolves")
    await gm("/condition add", name="Prone", who="wolves")
    npcs = {npc["name"]: (npc["hp"], len(npc["conditions"])) for npc in (await table.state())["npcs"]}
    assert npcs == {"Wolf 1": (5, 1), "Wolf 2": (5, 1), "Goblin": (4, 0), "Ogre": (16, 0), "Wolf 3": (8, 0)}


async def test_names_a_mark_apart_are_two_sheets_rolls_and_packs(table):
    player = table.player
    for level, name in enumerate(("Йорик", "Иорик", "ガード", "カード"), 1):
        await player.upload(hero(name, "Fighter", level))
        await player("/macro save", name=name, dice=f"1d1+{level}")
        await table.gm("/homebrew add", file=f'name = "{name}"\n[weapon.w{level}]\ndamage = "1d6"'.encode())
    for level, name in enumerate(("Йорик", "Иорик", "ガード", "カード"), 1):
        assert (await player.sheet(name))["roles"] == {"Fighter": level}
        assert (await player.roll("/roll", dice=name))["total"] == 1 + level
        assert name in await table.gm("/homebrew list")
    assert "taken" in await player("/character edit", name="йорик")
