"""Every listing, in every mode, happens and can be taken back."""

import pytest

from rules.content.shelves import content_of, lists
from rules.systems.intrigue.abilities.options import modes_of
from tests.harness import hero
from tests.play.abilities.entries import ENTRIES, ROLES, names_in
from tests.play.abilities.stage import asks_first, cast, fight

CONTENT = content_of("intrigue", ())
NOTHING_AT_LEVEL_1 = {("Lay On Hands", "one"), ("Hunter's Mark", ""), ("Regeneration", "")}
SPENT_WAND = {"name": "wand", "charges": 1, "most_charges": 3, "holds": {"name": "Fly", "id": "fly", "role": "x"}}
THINGS = {"Brew Potion": "Wise", "Enchant Item": "Fly"}


def test_the_data_lists_what_the_book_lists():
    assert (len(ENTRIES), len({entry.name for entry in ENTRIES})) == (180, 160)
    assert sum(len(ability.roles) for ability in CONTENT.abilities) == 180
    for role in ROLES:
        assert {ability.name for ability in CONTENT.abilities_of(role)} == set(names_in(role))


def uses(role, *, work):
    for entry in (entry for entry in ENTRIES if entry.role == role):
        ability = next(a for a in CONTENT.abilities if a.name == entry.name and lists(a, role))
        yield from ((entry, name, mode) for name, mode in modes_of(ability).items() if bool(mode.work) == work)


def targets_for(mode, level):
    if mode.needs.defeated:
        return "Corpse"
    pair = {"self": [], "foe": ["Imp 1", "Imp 2"]}.get(mode.target, ["Wren", "Odo"])
    return ", ".join(pair if level > 1 and mode.most != "1" else pair[:1]) or None


async def set_up(table, role, level):
    """A scene in which every ability has something to do."""
    user = await cast(table, role, level, *names_in(role), gear=["sword", {"name": "light armor", "worn": False}])
    await table.players[1].upload(hero("Wren", "Fighter", 9, gear=[SPENT_WAND]))
    await table.players[2].upload(hero("Odo", "Fighter", 9))
    await table.gm("/rest", hours=1)
    await table.gm("/hp", change="=1", who="party")
    await table.gm("/condition add", name="Poisoned", who="party", diff=1)
    await table.gm("/condition add", name="Haunted", who="Odo")
    await table.gm("/effect add", name="Evil Eye", who="Wren")
    await table.gm("/npc add", name="Imp", diff=1, hp=99, count=2, traits="demon, beast")
    await table.gm("/npc add", name="Corpse", diff=2)
    await table.gm("/hp", change="=0", who="Corpse")
    return user


async def use_and_undo(table, user, level, start, entry, name, mode):
    what = f"{entry.name} {name}"
    option = name or THINGS.get(entry.name)
    rolled = "3" if entry.name in ("Unleash Chaos", "Wild Surge") else None  # a result that leaves role points alone
    reply = await user("/use", ability=entry.name, targets=targets_for(mode, level), option=option, rolled=rolled)
    if level == 1 and (entry.name, name) in NOTHING_AT_LEVEL_1:
        assert asks_first(reply), what
        reply = await user.press("Confirm", on=reply)
    assert not reply.private, (what, reply)
    assert "resisted" not in reply and "{" not in reply.text, reply
    assert (await user.sheet())["rp"] == level - 1, what
    if not mode.work:
        assert ("Ilse is up" not in await user("/sheet")) == entry.action, what
    await user.press("Undo", on=reply)
    assert await table.state() == start, what


@pytest.mark.parametrize("level", [1, 5, 12])
@pytest.mark.parametrize("role", ROLES)
async def test_every_mode_is_paid_for_and_undone(table, role, level):
    user = await set_up(table, role, level)
    start = await table.state()
    for listing in uses(role, work=True):
        await use_and_undo(table, user, level, start, *listing)
    await fight(table, "Imp 1, Imp 2")
    start = await table.state()
    for listing in uses(role, work=False):
        await use_and_undo(table, user, level, start, *listing)
