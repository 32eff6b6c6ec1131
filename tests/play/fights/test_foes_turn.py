import asyncio

import pytest

from tests.harness import hero
from tests.play.fights.helpers import begin, board, hp, logged, moment, next_round, npc_hp, pinged


async def faced(table):
    """The target numbers that each character has defended against."""
    met = {}
    for roll in await logged(table.gm, "defense"):
        met.setdefault(roll["character"], []).append(roll["tn"])
    return met


async def test_one_go_and_one_defend_each(foes_up, robin, wren):
    go = foes_up.gm.button("Go")
    assert (await robin.press(go)).private
    first, second = await asyncio.gather(go(), go())
    assert (pinged(first) | pinged(second), first.private != second.private) == ({robin.id, wren.id}, True)
    assert (await foes_up.players[2].press("Defend")).private
    foes_up.dice.script(7, 1, 9)
    defend = robin.button("Defend")
    await asyncio.gather(defend(), defend())
    assert (await hp(robin), await moment(foes_up)) == (21, (1, "foes"))
    await wren.press("Defend")
    assert (await hp(wren), await moment(foes_up)) == (7, (1, "after"))
    assert await faced(foes_up) == {"Robin Hood": [11, 14], "Wren": [11]}


@pytest.mark.parametrize(
    ("attacks", "met"),
    [
        ("Goblin 1 > Wren", {"Wren": [11, 11], "Robin Hood": [14]}),
        ("goblins -> robin; ogre → wren", {"Robin Hood": [11, 11], "Wren": [14]}),
        ("Goblin 1, Ogre > Wren, Goblin 2 > nobody", {"Wren": [11, 14]}),
    ],
)
async def test_the_gm_changes_targets_and_the_rest_stay_as_proposed(foes_up, attacks, met):
    await foes_up.gm("/init foes", attacks=attacks)
    await foes_up.gm.press("Defend")
    assert await faced(foes_up) == met


@pytest.mark.parametrize("attacks", ["Ogre", "Ogre >", "> Wren", "Ogre > Wren, Goblin 1", "Wren > Ogre", "Ogre > Ogre"])
async def test_bad_targets_launch_nothing(foes_up, attacks):
    assert (await foes_up.gm("/init foes", attacks=attacks)).private
    assert "Go (GM)" in board(foes_up).buttons


async def test_the_targets_form_starts_from_the_proposal(table, robin):
    await table.players[1].upload(hero("Much, the Miller's Son", "Rogue", 1))
    await begin(table, "2 goblin 1, ogre 4", 2, 2)
    form = await table.gm.press("Targets")
    proposal = "Goblin 1 > Robin Hood, Goblin 2 > Much, the Miller's Son, Ogre > Robin Hood"
    assert form.form["attacks"] == proposal
    await table.gm.submit(form, attacks=proposal.replace("Ogre > Robin Hood", "Ogre > much"))
    await table.gm.press("Defend")
    assert await faced(table) == {"Robin Hood": [11], "Much, the Miller's Son": [11, 14]}


async def test_go_waits_for_the_foes_turn(fight):
    assert "not up" in await fight.gm("/init foes")


async def test_auto_defend_settles_everything_on_go_and_spends_no_role_point(fight, robin, wren):
    await fight.gm("/game settings", name="auto_defend", value="on")
    await robin.press("Done")
    assert await faced(fight) == {}
    fight.dice.script(15, 8, 2)
    card = await fight.gm.press("Go")
    assert (await hp(robin), await hp(wren), pinged(card)) == (26, 7, {wren.id})
    assert (await robin.sheet())["rp"] == 7
    await robin.press("Robin Hood: Evasion", on=card)
    assert (await hp(robin), (await robin.sheet())["rp"]) == (31, 6)


async def test_the_gm_defends_for_whoever_is_left(foes_up, robin, wren):
    await foes_up.gm.press("Go")
    await robin("/defend", rolled="15 15")
    foes_up.dice.script(2)
    assert "rolled by the GM" in await foes_up.gm.press("Defend")
    assert (await hp(robin), await hp(wren), await moment(foes_up)) == (31, 7, (1, "after"))


async def test_a_typed_defense_settles_only_the_attack_that_it_names(foes_up, robin):
    await foes_up.gm.press("Go")
    await robin("/defend", against="Ogre", rolled="15")
    await robin.press("Defend")
    assert await faced(foes_up) == {"Robin Hood": [14, 11]}


async def test_next_drops_attacks_not_yet_met(foes_up, robin):
    await foes_up.gm.press("Go")
    defend = robin.button("Defend")
    await foes_up.gm.press("Next")
    assert (await defend()).private
    assert (await faced(foes_up), await moment(foes_up)) == ({}, (1, "after"))


async def test_the_fallen_and_the_helpless_do_not_attack(fight, robin):
    await fight.gm("/condition add", name="Unconscious", who="Goblin 1")
    await robin("/attack", target="Goblin 2", rolled="20")
    await fight.gm.press("Go")
    await fight.gm.press("Defend")
    assert await faced(fight) == {"Robin Hood": [14]}


async def test_a_helpless_character_is_hit_without_a_press(fight, robin, wren):
    await wren("/condition add", name="Unconscious")
    await robin.press("Done")
    assert pinged(await fight.gm.press("Go")) == {robin.id}
    assert await hp(wren) == 7


async def test_a_foe_with_two_attacks_and_a_bow(table, robin):
    await table.gm("/npc add", name="Archer", diff=4, attacks=2, traits="ranged")
    await robin("/condition add", name="Prone")
    await begin(table, "Archer", 2)
    await table.gm.press("Go")
    await robin.press("Defend")
    assert [roll["total"] for roll in await logged(robin, "defense")] == [15, 15]


async def test_the_gm_can_attack_with_one_foe_by_hand(foes_up, robin):
    await foes_up.gm("/attack", as_="Ogre", target="Wren", range="shooting", rolled="11")
    await foes_up.gm.press("Go")
    await foes_up.gm.press("Defend")
    assert await faced(foes_up) == {"Wren": [12, 11], "Robin Hood": [11]}


async def test_an_ally_fights_with_its_diff(table, robin):
    await table.gm("/npc add", name="Friar Tuck", diff=3, ally=True)
    assert pinged(await begin(table, "ogre 4", 2, 12)) == {table.gm.id}
    assert (await table.fight())["groups"]["before"] == ["Friar Tuck"]
    table.dice.script(11)
    await table.gm.press("Attack")
    table.dice.script(10)
    await table.gm("/init foes", attacks="Ogre > Friar")
    assert await npc_hp(table) == {"Friar Tuck": 7, "Ogre": 12}
    assert await moment(table) == (1, "after")


async def test_a_pinned_foe_struggles_instead_of_attacking(table, robin):
    await begin(table, "ogre 4")
    await table.gm("/condition add", name="Pinned", who="Ogre")
    await robin.press("Done")
    assert "→" not in board(table)
    assert "still Pinned" in await table.gm.submit(await table.gm.press("Targets"))
    await robin.press("Done")
    table.dice.script(11)
    assert "breaks free" in await table.gm.press("Go")
    assert ((await table.npc("Ogre"))["conditions"], await faced(table)) == ([], {})


async def test_an_undone_defense_is_owed_again_after_the_turn_has_closed(foes_up, robin, wren):
    await foes_up.gm.press("Go")
    foes_up.dice.script(2, 2)
    card = await robin.press("Defend")
    await wren.press("Defend")
    await robin.press("Undo", on=card)
    assert await hp(robin) == 31
    foes_up.dice.script(15, 2)
    await robin.press("Defend")
    assert (await hp(robin), await moment(foes_up)) == (26, (1, "after"))


async def test_fix_changes_a_defense_with_the_same_dice(foes_up, robin):
    await foes_up.gm.press("Go")
    foes_up.dice.script(15, 8)
    card = await robin.press("Defend")
    assert await hp(robin) == 26
    await robin.submit(await robin.press("Fix", on=card), bonus="+4")
    assert await hp(robin) == 31
    assert (await robin.press("Defend")).private


async def test_the_proposal_goes_round_the_party(table, robin, wren):
    await begin(table, "ogre 4", 2, 2)
    assert "→ Robin Hood" in board(table)
    table.dice.script(2, 2)
    await next_round(table)
    assert "→ Wren" in board(table)


async def test_the_card_that_calls_the_gm_carries_go(fight, robin):
    call = await robin.press("Done")
    assert "Only the GM" in await robin.press("Go", on=call)
    assert "The foes attack" in await fight.gm.press("Go", on=call)
    assert "have attacked" in await fight.gm.press("Go", on=call)


async def test_a_returning_player_defends_from_the_sheet(foes_up, robin):
    await foes_up.gm.press("Go")
    assert "defends against 2 attacks" in await robin.press("Defend", on=await robin("/sheet"))
    assert "Defend" not in (await robin("/sheet")).buttons


async def test_a_foe_marked_ranged_in_any_case_shoots(table, robin):
    await table.gm("/npc add", name="Archer", diff=2, traits="Ranged")
    await robin("/condition add", name="Prone")
    assert (await robin.roll("/defend", against="Archer", rolled="15"))["total"] == 15 + 2 + 3
