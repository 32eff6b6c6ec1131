"""What time does in a fight."""

import asyncio

import pytest

from rules.state.game import MOST_FIGHTS
from tests.play.fights.helpers import WREN, begin, board, conditions, hp, logged, moment, next_round, npc_hp


async def test_an_effect_covers_as_many_turns_as_it_has_rounds(foes_up, robin, wren):
    await foes_up.gm("/condition add", name="Hexed", who="party", duration="2 rounds")
    held = []
    for _ in range(3):
        await next_round(foes_up)
        held.append((await conditions(robin), await conditions(wren)))
    # Robin's turn was over when he got it, and Wren's was not.
    assert held == [(["Hexed"], ["Hexed"]), (["Hexed"], []), ([], [])]


async def test_waiting_does_not_age_an_effect_twice(fight, robin):
    await robin("/effect add", name="Luck", bonus="+1", duration="3 rounds")
    await robin.press("Wait")
    await next_round(fight)
    assert "Luck (2 rounds)" in board(fight)


async def test_a_fight_ages_only_those_in_it(table, robin, wren):
    await table.gm("/condition add", name="Prone", who="party", duration="1 round")
    await begin(table, "ogre 4", who="Robin Hood")
    await next_round(table)
    assert (await conditions(robin), await conditions(wren)) == ([], ["Prone"])


async def test_the_last_round_counts_for_those_who_acted_in_it(fight, robin, wren):
    await fight.gm("/condition add", name="Hexed", who="party", duration="1 round")
    await robin.press("Done")
    await fight.gm("/init end")
    assert (await conditions(robin), await conditions(wren)) == ([], ["Hexed"])


@pytest.mark.parametrize("condition", ["Ablaze", "Bleeding"])
async def test_damage_comes_once_a_turn_whether_or_not_one_acts(fight, robin, condition):
    await robin("/condition add", name=condition)
    fight.dice.script(6)
    await robin("/attack", target="Ogre", rolled="2")
    await robin("/attack", target="Ogre", rolled="2")
    await next_round(fight)
    assert await hp(robin) == 27
    for face, left in [(5, 24), (1, 24)]:
        fight.dice.script(face)
        await next_round(fight)
        assert await hp(robin) == left
    assert [roll["total"] for roll in await logged(robin, "damage")] == [4, 3, 0]


async def test_a_fire_put_out_before_the_first_action_does_no_harm(fight, robin):
    await robin("/condition add", name="Ablaze")
    await robin("/condition remove", name="on fire")
    await next_round(fight)
    assert await logged(robin, "damage") == []


async def test_a_character_who_burns_down_does_not_act_or_pay(fight, robin):
    await robin("/hp", change="=2")
    await robin("/condition add", name="Ablaze")
    fight.dice.script(6)
    await robin("/attack", target="Ogre", with_="Strike to Kill", rolled="15 6")
    assert (await hp(robin), (await robin.sheet())["rp"], (await npc_hp(fight))["Ogre"]) == (0, 7, 16)


async def test_a_foe_that_burns_down_makes_no_attack(foes_up):
    await foes_up.gm("/condition add", name="Ablaze", who="Goblin 2")
    foes_up.dice.script(6)
    assert "Wren" not in await foes_up.gm.press("Go")
    assert (await npc_hp(foes_up))["Goblin 2"] == 0


@pytest.mark.parametrize(("face", "left"), [(10, 12), (11, 16)])
async def test_confusion_loses_the_turn_from_eleven(fight, robin, face, left):
    await robin("/condition add", name="Confused")
    fight.dice.script(face)
    await robin("/attack", target="Ogre", rolled="15 4")
    assert ((await npc_hp(fight))["Ogre"], await moment(fight)) == (left, (1, "foes"))


async def test_a_confused_foe_may_not_attack(foes_up):
    await foes_up.gm("/condition add", name="Confused", who="Ogre")
    foes_up.dice.script(11)
    assert "Goblin 1 → Robin Hood" in await foes_up.gm.press("Go")


async def test_poison_strikes_each_tenth_round_and_exhaustion_prompts(table, robin):
    table.dice.script(1)
    await robin("/condition add", name="Poisoned")
    await robin("/condition add", name="Exhausted")
    await begin(table, "ogre 4")
    said = [await next_round(table) for _ in range(9)]
    assert ["Rest this round" in words for words in said] == [False] * 8 + [True]
    table.dice.script(9)
    await next_round(table)
    assert [(roll["total"], roll["tn"]) for roll in await logged(robin, "save")] == [(11, 12)]
    assert (await hp(robin), await conditions(robin)) == (28, ["Exhausted"])


@pytest.mark.parametrize(("condition", "diff", "tn"), [("Grappled", None, 15), ("Pinned", 8, 18)])
async def test_breaking_free_takes_the_action(fight, robin, condition, diff, tn):
    await fight.gm("/condition add", name=condition, who="Robin Hood", diff=diff)
    button = robin.button("Break free", on=board(fight))
    fight.dice.script(tn - 6)
    await asyncio.gather(button(), button())
    assert (await conditions(robin), await moment(fight)) == ([condition], (1, "foes"))
    await next_round(fight)
    await robin("/check", what="break free", rolled=tn - 5)
    assert [roll["tn"] for roll in await logged(robin, "check")] == [tn, tn]
    assert await conditions(robin) == []


async def test_undoing_next_takes_back_the_burn_and_the_round(foes_up, wren):
    await wren("/condition add", name="Ablaze", duration="1 round")
    await foes_up.gm.press("Next")
    before = await foes_up.state()
    foes_up.dice.script(6)
    await foes_up.gm.press("Next")
    assert (await hp(wren), await conditions(wren)) == (5, [])
    await foes_up.gm("/undo")
    assert await foes_up.state() == before
    foes_up.dice.script(3)
    await wren.press("Done")
    assert await hp(wren) == 8


async def test_fix_does_not_burn_a_second_time(fight, robin):
    await robin("/condition add", name="Ablaze")
    fight.dice.script(6)
    card = await robin("/attack", target="Goblin 1", rolled="15 2")
    await robin.submit(await robin.press("Fix", on=card), targets="Ogre")
    assert await hp(robin) == 27
    await robin("/undo")
    assert await hp(robin) == 31


async def test_nobody_rests_in_a_fight(fight, robin):
    assert "middle of a fight" in await robin("/rest", hours=1)


async def test_a_rounds_end_stands_once_someone_has_acted_in_the_next(foes_up, robin, wren):
    await foes_up.gm.press("Next")
    foes_up.dice.script(15, 15)
    card = await wren.press("Done")
    await robin("/attack", target="Ogre", rolled="15 3")
    assert "Robin Hood hits Ogre" in await wren.press("Undo", on=card)
    assert await moment(foes_up) == (2, "before")


async def test_an_attack_of_the_last_round_can_still_be_undone(fight, wren):
    card = await wren("/attack", target="Ogre", rolled="15 3")
    await next_round(fight)
    await wren.press("Undo", on=card)
    assert ((await npc_hp(fight))["Ogre"], await moment(fight)) == (16, (1, "after"))  # she has her turn back


async def test_undoing_an_attack_keeps_the_attacks_launched_since(fight, robin):
    card = await robin("/attack", target="Ogre", rolled="15 3")
    await fight.gm.press("Go")
    assert "not given back" in await robin.press("Undo", on=card)
    await fight.gm.press("Defend")
    assert (len(await logged(robin, "defense")), await moment(fight)) == (3, (1, "after"))
    assert (await npc_hp(fight))["Ogre"] == 16


async def test_leaving_and_rejoining_gives_no_second_turn_and_no_second_tick(fight, robin):
    await robin("/condition add", name="Bleeding")
    fight.dice.script(6)
    await robin.press("Done")
    await robin("/init remove", who="Robin Hood")
    await robin("/init join")
    assert "already acted" in await robin.press("Attack", on=board(fight))
    fight.dice.script(6)
    await next_round(fight)
    assert await hp(robin) == 27


async def test_a_game_holds_no_more_fights_than_its_export_can_bring_back(table):
    for _ in range(MOST_FIGHTS + 1):
        reply = await table.gm("/init start", foes="rat 1", channel=table.new_channel())
    assert "fights at once" in reply and len((await table.state())["fights"]) == MOST_FIGHTS


async def test_a_fight_moves_on_while_a_later_one_stays_put(table, robin):
    await table.players[1].upload(WREN)
    await begin(table, "ogre 3", 20, who="Robin")
    await begin(table, "troll 3", 20, who="Wren", channel=table.new_channel())
    await robin.press("Done", on=board(table))
    assert [fight["up"] for fight in (await table.state())["fights"]] == ["foes", "before"]
