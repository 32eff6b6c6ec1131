"""Creatures that an ability brings."""

from tests.play.abilities.stage import cast, fight, find, hp, total, use


async def test_a_summons_fights_in_its_owners_group_and_then_goes(table):
    ilse = await cast(table, "Magic-User", 2, "Animate")
    await fight(table, "ogre 4")
    await use(ilse, "Animate")
    assert (await table.fight())["groups"]["before"] == ["Ilse", "Animation"]
    table.dice.script(11)
    await table.gm("/init foes", attacks="Ogre > Animation")
    assert await hp(table, "Animation") == 8 - 5
    assert (await table.players[1]("/attack", as_="Animation")).private
    for _ in range(2):
        assert await total(ilse, "/attack", as_="Animation", bonus="+2") == 14
        await table.gm("/init next")
        await table.gm("/init next")
    assert (await hp(table, "Ogre"), await find(table, "Animation")) == (16 - 2 * 3, None)


async def test_it_ends_during_its_summoners_rest(table):
    ilse = await cast(table, "Fighter", 2, "Sacred Mount")
    await use(ilse, "Sacred Mount")
    await ilse("/rest", hours=2)
    assert await find(table, "Sacred Mount") is None


async def test_rally_tactics_and_riding_reach_npc_allies(table):
    ilse = await cast(table, "Fighter", 4, "Sacred Mount", "Rally", "Tactics", "Defensive Riding")
    for ability in ("Sacred Mount", "Rally", "Tactics"):
        await use(ilse, ability)
    rolls = [await total(ilse, command, as_="Sacred Mount") for command in ("/save", "/attack", "/defend")]
    assert rolls == [15, 15, 14]
    await use(ilse, "Defensive Riding", targets="Sacred Mount")
    assert [await total(ilse, "/defend", as_=name) for name in ("Sacred Mount", "Ilse")] == [18, 14]


async def test_dispel_sends_away_anothers_summons(table):
    ilse = await cast(table, "Magic-User", 3, "Familiar")
    odo = await cast(table, "Magic-User", 3, "Dispel Magic", seat=1, name="Odo")
    await use(ilse, "Familiar")
    assert "Familiar is gone" in await use(odo, "Dispel Magic", targets="Familiar")
    assert await find(table, "Familiar") is None
    await odo("/undo")
    assert await hp(table, "Familiar") == 4


async def test_reincarnation_keeps_the_old_sheet_and_never_adds_levels(table):
    ilse = await cast(table, "Magic-User", 3, "Reincarnation")
    wren = await cast(table, "Rogue", 2, "Stealth", "Evasion", seat=1, name="Wren")
    await wren("/hp", change="=0")
    old = await wren.sheet()
    await use(ilse, "Reincarnation", targets="Wren")
    table.dice.script(5, 6)
    await table.gm("/time pass", duration="2h")
    assert await wren.sheet() == old
    await wren("/character switch", name="Wren Reborn")
    new = await wren.sheet()
    assert (new["roles"], new["hp"], new["abilities"]) == ({"Rogue": 2}, 6, old["abilities"])


async def test_a_broken_barrier_vanishes(table):
    ilse = await cast(table, "Magic-User", 2, "Barrier")
    await fight(table, "ogre 8")
    await use(ilse, "Barrier")
    table.dice.script(2)
    assert "Barrier breaks" in await table.gm("/init foes", attacks="Ogre > Barrier")
    assert await find(table, "Barrier") is None
    await table.gm("/undo")
    assert await hp(table, "Barrier") == 6
