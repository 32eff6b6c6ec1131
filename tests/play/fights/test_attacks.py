import asyncio

import pytest

from tests.harness import hero
from tests.play.fights.helpers import begin, hp, logged, moment, next_round, npc_hp


async def test_a_hit_wounds_and_a_miss_does_not(fight, robin):
    await robin("/attack", target="Ogre", weapon="sword", rolled="8 6")
    assert (await npc_hp(fight))["Ogre"] == 16
    await robin("/attack", target="Ogre", weapon="sword", rolled="9 6")
    assert (await npc_hp(fight))["Ogre"] == 9


async def test_one_press_attacks_the_last_target_with_the_last_weapon(fight, robin):
    await robin("/attack", target="Ogre", weapon="dagger", rolled="15 3")
    await next_round(fight)
    fight.dice.script(15, 4)
    assert "hits Ogre with the dagger" in await robin.press("Attack")
    assert (await npc_hp(fight))["Ogre"] == 11


async def test_one_press_moves_on_from_a_fallen_target_and_a_lost_weapon(fight, robin):
    await robin("/attack", target="Goblin 2", weapon="sword", rolled="15 3")
    await robin("/gear remove", item="sword")
    await next_round(fight)
    assert "Goblin 1 with the longbow" in await robin.press("Attack")


async def test_the_gm_attacks_for_an_absent_player(fight, robin):
    await robin("/attack", target="Ogre", weapon="staff", rolled="2")
    card = await fight.gm("/attack", as_="Robin Hood", rolled="15 5")
    assert "Ogre with the staff" in card and "rolled by the GM" in card


@pytest.mark.parametrize(
    ("targets", "rolled", "left"),
    [
        ("Goblin 1, Goblin 2", "10 3", [2, 2, 16]),
        ("Goblin 1, Goblin 2, Ogre", "10 4", [2, 2, 15]),
        ("Goblin 1, Goblin 2, Ogre", "8 3", [2, 2, 16]),
        ("Ogre, Goblin 1", "8 2", [1, 4, 16]),
        ("Goblin 1=4, Ogre", "10 5", [0, 4, 14]),
        ("Goblin 1, og = 1", "10 3", [1, 4, 15]),
        ("Goblin 1=9, Goblin 2=9", "10 2", [1, 4, 16]),
        ("Goblin 1, Ogre", "20", [0, 4, 13]),
        ("Goblin 1, Ogre", "1", [4, 4, 16]),
    ],
)
async def test_damage_is_split_among_those_that_the_roll_hits(fight, robin, targets, rolled, left):
    await robin("/attack", target=targets, weapon="sword", rolled=rolled)
    assert list((await npc_hp(fight)).values()) == left


async def test_a_share_goes_to_the_very_target_named(table, robin):
    await begin(table, "10 orc 2")
    await robin("/attack", target="Orc 1=1, Orc 10, Orc 2", weapon="sword", rolled="15 6")
    assert [(await npc_hp(table))[name] for name in ("Orc 1", "Orc 10", "Orc 2")] == [7, 5, 5]


async def test_fix_splits_the_damage_after_it_is_seen(fight, robin):
    card = await robin("/attack", target="Ogre", weapon="sword", rolled="15 6")
    await robin.submit(await robin.press("Fix", on=card), targets="Goblin 1=4, Goblin 2=3")
    assert list((await npc_hp(fight)).values()) == [0, 1, 16]


async def test_spare_damage_spills_once_onto_a_foe_that_the_roll_would_hit(fight, robin):
    card = await robin("/attack", target="Goblin 1", weapon="sword", rolled="7 5")
    assert [label for label in card.buttons if "Spill" in label] == ["Spill 2 damage → Goblin 2"]
    spill = robin.button("Spill")
    assert (await fight.players[1].press(spill)).private
    await asyncio.gather(spill(), spill())
    assert list((await npc_hp(fight)).values()) == [0, 2, 16]


async def test_two_players_fell_the_same_goblin_and_one_keeps_action_and_role_point(table, robin, wren):
    await begin(table, "2 goblin 1", 15, 15)
    first, second = await asyncio.gather(
        robin("/attack", target="Goblin 1", with_="Strike to Kill", rolled="15 6"),
        wren("/attack", target="Goblin 1", with_="Sneak Attack", rolled="15 6"),
    )
    assert sorted([first.private, second.private]) == [False, True]
    late, points = (robin, 7) if first.private else (wren, 3)
    assert ((await late.sheet())["rp"], await moment(table)) == (points, (1, "before"))
    assert "Goblin 2" in await late.press("Attack")


async def test_one_ability_a_round_unless_the_gm_allows_more(fight, robin):
    await robin("/use", ability="Strike to Kill")
    assert "already used an ability" in await robin("/use", ability="Stealth")
    await fight.gm("/use", ability="Stealth", as_="Robin Hood")
    await fight.gm("/game settings", name="one_ability_per_round", value="off")
    await robin("/use", ability="Spot Details")
    assert (await robin.sheet())["rp"] == 4


async def test_the_boards_ability_button_lists_the_pressers_own(fight, wren):
    menu = await wren.press("Ability")
    assert menu.private and menu.options == ["Sneak Attack", "Stealth"]
    await wren.choose("Stealth", on=menu)
    assert (await wren.sheet())["rp"] == 2


async def test_attacking_a_character_needs_consent_and_the_defender_rolls(table, robin, wren):
    asked = await robin("/attack", target="Wren", weapon="sword", rolled="13 3")
    assert asked.pings == {wren.id} and await hp(wren) == 9
    assert (await robin.press("Confirm", on=asked)).private
    agree = wren.button("Confirm", on=asked)
    await asyncio.gather(agree(), agree())
    assert [(roll["total"], roll["tn"]) for roll in await logged(wren, "defense")] == [(14, 15)]
    assert await hp(wren) == 5


async def test_an_attackers_bonuses_raise_the_defenders_number(table, robin, wren):
    await robin("/gear add", item="mace +1")
    await robin("/condition add", name="Hexed")
    await table.gm("/attack", as_="Robin Hood", target="Wren", weapon="mace", bonus="+4", rolled="14 3")
    assert ((await logged(wren, "defense"))[0]["tn"], await hp(wren)) == (16, 5)


async def test_fix_moves_the_same_dice_to_another_target(fight, robin):
    card = await robin("/attack", target="Goblin 1", weapon="sword", rolled="10 4")
    assert "Edited" in await robin.submit(await robin.press("Fix", on=card), targets="Ogre")
    assert (list((await npc_hp(fight)).values()), await moment(fight)) == ([4, 4, 11], (1, "foes"))
    await robin("/undo")
    assert (list((await npc_hp(fight)).values()), await moment(fight)) == ([4, 4, 16], (1, "before"))


async def test_two_blows_on_one_foe_are_undone_in_either_order(fight, robin, wren):
    card = await robin("/attack", target="Ogre", rolled="15 4")
    await wren("/attack", target="Ogre", rolled="15 3")
    await robin.press("Undo", on=card)
    assert (await npc_hp(fight))["Ogre"] == 16 - 3
    await wren("/undo")
    assert (await npc_hp(fight))["Ogre"] == 16


async def test_undo_reopens_the_round_that_an_attack_ended(foes_up, wren):
    await foes_up.gm("/condition add", name="Hexed", who="Ogre", duration="1 round")
    await foes_up.gm.press("Next")
    before = await foes_up.state()
    foes_up.dice.script(2, 19)
    assert "Ended for Ogre: Hexed" in await wren("/attack", target="Ogre", rolled="15 3")
    await wren("/undo")
    assert await foes_up.state() == before


async def test_fix_across_a_rounds_end_keeps_the_new_initiative(foes_up, wren):
    await foes_up.gm("/condition add", name="Hexed", who="Ogre", duration="1 round")
    await foes_up.gm.press("Next")
    foes_up.dice.script(2, 19)
    card = await wren("/attack", target="Goblin 1", rolled="9 3")
    await wren.submit(await wren.press("Fix", on=card), targets="Ogre")
    fight = await foes_up.fight()
    assert (fight["round"], fight["groups"]["before"]) == (2, ["Wren"])
    assert list((await npc_hp(foes_up)).values()) == [4, 4, 13]


async def test_the_gm_can_undo_a_whole_round_step_by_step(table, robin, wren):
    states = [await table.state()]
    await begin(table, "2 goblin 1")
    steps = [
        (robin, "Attack"),
        (table.gm, "Go"),
        (robin, "Defend"),
        (wren, "Defend"),
        (wren, "Done"),
        (table.gm, "Next"),
    ]
    table.dice.script(15, 1, 2, 2)
    for person, label in steps:
        states.append(await table.state())
        assert not (await person.press(label)).private
    for state in reversed(states):
        await table.gm("/undo")
        assert await table.state() == state


@pytest.mark.parametrize(("auto_defend", "count"), [("off", 11), ("on", 7)])
async def test_a_full_round_of_four_players_and_six_foes(table, auto_defend, count):
    ilse, brakka, wren, odo = table.players
    await ilse.upload(hero("Ilse", "Magic-User", 3, "Sleep", gear=["staff"]))
    await brakka.upload(hero("Brakka", "Fighter", 3, "Strike to Kill", gear=["sword"]))
    await wren.upload(hero("Wren", "Rogue", 3, "Sneak Attack", gear=["short bow"]))
    await odo.upload(hero("Odo", "Cleric", 3, "Heal", gear=["mace"]))
    await table.gm("/game settings", name="auto_defend", value=auto_defend)
    await begin(table, "5 goblin 1, ogre 4", 15, 15, 5, 5)
    began, replies = table.interactions, []

    replies.append(await brakka("/use", ability="Strike to Kill"))
    replies.append(await brakka("/attack", target="Ogre", rolled="10 3"))
    replies.append(await ilse("/attack", target="Ogre", rolled="15 2"))
    table.dice.script(*[2] * 6)
    replies.append(await table.gm.press("Go"))
    if auto_defend == "off":
        replies += [await player.press("Defend") for player in table.players]
    replies.append(await wren("/use", ability="Sneak Attack"))
    table.dice.script(15, 1, 15, 4)
    replies += [await wren.press("Attack"), await odo.press("Attack")]

    assert table.interactions - began == len(replies) == count
    assert (await table.fight())["round"] == 2
    assert sum(reply.user == table.gm.id for reply in replies) == 1
    assert not any(reply.private for reply in replies)
    assert (await table.fight())["round"] == 2
    assert list((await npc_hp(table)).values()) == [0, 0, 4, 4, 4, 16 - 7 - 1]
    assert [await hp(player) for player in table.players] == [6 - 4, 15 - 7, 9 - 2, 12 - 2]


async def test_damage_spills_onto_the_wakeful_first(table, robin, wren):
    await wren.upload(hero("Ilse", "Magic-User", 2, "Sleep"))
    await begin(table, "4 goblin 1")
    await wren("/use", ability="Sleep", targets="Goblin 1, Goblin 2", rolled="15")
    card = await robin("/attack", weapon="sword", rolled="15 5")
    assert "hits Goblin 3" in card and card.buttons[0] == "Spill 2 damage → Goblin 4"


async def test_a_pack_can_change_the_penalty_of_a_range(table, robin):
    pack = b'format = 1\nname = "Fog"\n[range.short-shooting]\nmeters = 110\nfeet = 360\npenalty = -6\ntext = "Far."\n'
    assert not (await table.gm("/homebrew add", file=pack)).private
    assert (await robin.roll("/attack", range="shooting", rolled="2"))["total"] == 2 + 5 - 6
