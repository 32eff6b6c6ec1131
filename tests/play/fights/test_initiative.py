import asyncio

import pytest

from tests.harness import hero
from tests.play.fights.helpers import begin, board, hp, logged, moment, next_round, npc_hp, pinged


async def groups(table):
    return (await table.fight())["groups"]


async def test_fifteen_acts_before_the_foes_and_fourteen_after(table, robin, wren):
    await begin(table, "2 goblin 1", 9, 12)
    assert await moment(table) == (1, "before")
    assert await groups(table) == {"before": ["Wren"], "foes": ["Goblin 1", "Goblin 2"], "after": ["Robin Hood"]}


async def test_naturals_decide_initiative_whatever_the_total(table, robin, wren):
    await robin("/effect add", name="Quick", bonus="+20", on="initiative")
    await wren("/effect add", name="Slow", bonus="-20", on="initiative")
    await begin(table, "ogre 4", 1, 20)
    assert [roll["total"] for roll in await logged(robin, "initiative")] == [26, 3]
    assert (await groups(table))["before"] == ["Wren"]


@pytest.mark.parametrize(("condition", "total"), [("Hexed", 17), ("Infected", 14), ("Shocked", 14), ("Cursed", 15)])
async def test_conditions_on_initiative(table, robin, condition, total):
    await robin("/condition add", name=condition)
    await begin(table, "ogre 4", 12)
    assert (await logged(robin, "initiative"))[0]["total"] == total


async def test_initiative_is_rolled_again_each_round(fight):
    fight.dice.script(2, 19)
    await next_round(fight)
    assert [(await groups(fight))[group] for group in ("before", "after")] == [["Wren"], ["Robin Hood"]]


async def test_groups_close_by_themselves_and_ping_only_who_is_next(table, robin, wren):
    assert pinged(await begin(table, "ogre 4")) == {robin.id}
    assert pinged(await robin("/check", what="look around")) == set()
    assert pinged(await robin("/attack", rolled="2")) == {table.gm.id}
    assert pinged(await table.gm.press("Go")) == {robin.id}
    assert pinged(await robin.press("Defend")) == {wren.id}
    assert pinged(await wren("/init done")) == {robin.id}
    assert await moment(table) == (2, "before")


async def test_an_empty_group_is_passed_over(table, robin):
    assert pinged(await begin(table, "ogre 4", 2)) == {table.gm.id}
    assert await moment(table) == (1, "foes")


@pytest.mark.parametrize("out_of_it", [("/hp", {"change": "=0"}), ("/condition add", {"name": "Unconscious"})])
async def test_nobody_waits_on_a_character_who_cannot_act(fight, robin, out_of_it):
    await robin(out_of_it[0], **out_of_it[1])
    assert await moment(fight) == (1, "foes")


async def test_waiting_moves_to_the_late_group_for_one_round(fight, robin, wren):
    await robin.press("Wait")
    assert (await groups(fight))["after"] == ["Robin Hood", "Wren"]
    assert (await wren("/init wait")).private
    assert pinged(await fight.gm.press("Next")) == {robin.id, wren.id}
    await next_round(fight)
    assert (await groups(fight))["before"] == ["Robin Hood"]


async def test_acting_out_of_turn_is_noted_and_uses_the_turn(fight, robin, wren):
    assert "Out of turn" in await wren("/attack", target="Ogre", rolled="19 3")
    await robin.press("Done")
    await fight.gm.press("Next")
    assert (await moment(fight), (await npc_hp(fight))["Ogre"]) == ((2, "before"), 13)


async def test_a_late_joiner_who_rolls_15_acts_before_foes_that_have_not_gone(foes_up):
    odo = foes_up.players[2]
    await odo.upload(hero("Odo", "Cleric", 2))
    foes_up.dice.script(18)
    assert "d20 (18) + 2 Cleric" in await odo("/init join")
    assert "already in" in await odo("/init join")
    assert (await foes_up.fight())["up"] == "before"
    assert pinged(await odo.press("Done")) == {foes_up.gm.id}


async def test_the_gm_sets_initiative_and_acts_for_the_absent(fight):
    await fight.gm("/init set", who="Wren", total=15)
    assert (await groups(fight))["before"] == ["Robin Hood", "Wren"]
    assert (await fight.gm("/init set", who="Ogre", total=20)).private
    await fight.gm("/init wait", who="Wren")
    await fight.gm("/init done", who="Robin Hood")
    assert (await moment(fight), (await groups(fight))["after"]) == ((1, "foes"), ["Wren"])


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ("3x rat 1; Ogre (diff 4)", {"Rat 1": 4, "Rat 2": 4, "Rat 3": 4, "Ogre": 16}),
        ("dragon", {"Dragon": 120}),
        ("wolf 2, wolf 3", {"Wolf": 8, "Wolf 2": 12}),
    ],
)
async def test_foes_are_read_as_count_name_and_diff(table, robin, typed, made):
    await begin(table, typed)
    assert await npc_hp(table) == made


@pytest.mark.parametrize("typed", ["5 3", "0 goblin 1", "151 goblin 1", "goblin -2", "goblin 1001", "Sherif"])
async def test_bad_foes_start_nothing(table, robin, typed):
    await table.gm("/npc add", name="The Sheriff", diff=3)
    assert (await begin(table, f"ogre 4, {typed}")).private
    assert ((await table.state())["fights"], await npc_hp(table)) == ([], {"The Sheriff": 12})


async def test_npcs_enter_by_name_and_reinforcements_match_their_band(table, robin):
    await table.gm("/npc add", name="Guy, of Gisborne", diff=5)
    await table.gm("/npc add", name="Guard", diff=2, count=3)
    await begin(table, "guy, of gisborne, 2 guards")
    assert (await groups(table))["foes"] == ["Guy, of Gisborne", "Guard 1", "Guard 2"]
    await table.gm("/init add", foes="guards")
    await table.gm("/init add", foes="2 guard")
    assert (await groups(table))["foes"][3:] == ["Guard 3", "Guard 4", "Guard 5"]
    assert (await npc_hp(table))["Guard 5"] == 8


async def test_removing_whoever_is_up_moves_the_fight_on(fight, robin):
    await robin("/init remove", who="Robin Hood")
    assert await moment(fight) == (1, "foes")
    await fight.gm("/init remove", who="Goblin 1, Goblin 2, Ogre")
    assert await moment(fight) == (1, "after")
    await fight.gm("/init remove", who="Wren")
    assert "Nobody can act" in board(fight)
    assert not (await fight.gm.press("Next")).private


async def test_whoever_leaves_takes_their_attacks_and_defenses_along(foes_up, robin, wren):
    await foes_up.gm.press("Go")
    await foes_up.gm("/npc remove", name="Ogre")
    await wren("/character retire")
    foes_up.dice.script(2)
    await robin.press("Defend")
    assert (await hp(robin), (await moment(foes_up))[0]) == (29, 2)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("/init start", {"foes": "rat"}),
        ("/init add", {"foes": "rat"}),
        ("/init next", {}),
        ("/init foes", {}),
        ("/init end", {}),
        ("/init set", {"who": "Wren", "total": 20}),
        ("/init remove", {"who": "Robin Hood"}),
        ("/init done", {"who": "Robin Hood"}),
    ],
)
async def test_a_player_cannot_run_the_fight(fight, wren, command, options):
    before = await fight.state()
    assert (await wren(command, **options)).private
    assert await fight.state() == before


async def test_one_fight_to_a_channel_and_one_to_a_character(table, robin, wren):
    thread = table.new_channel(thread_of=table.channel)
    await begin(table, "ogre 4", who="Robin Hood")
    assert "already running" in await begin(table, "rat 1")
    assert "another fight" in await begin(table, "rat 1", who="Robin Hood", channel=thread)
    await begin(table, "rat 1", channel=thread)
    assert "Wren" in board(table, thread) and "Wren" not in board(table)
    await table.gm("/init end", channel=thread)
    assert (await groups(table))["foes"] == ["Ogre"]


async def test_a_won_fight_waits_to_be_ended_and_its_names_come_free(table, robin):
    await begin(table, "goblin 1")
    await robin("/attack", rolled="20")
    assert await moment(table) == (1, "before")
    assert "Defeated: Goblin" in await table.gm.press("End the fight")
    await begin(table, "goblin 2")
    assert await npc_hp(table) == {"Goblin": 8}
    await robin("/attack", weapon="grenade", rolled="20")
    await table.gm("/init end")
    await table.gm.press("Clear the defeated")
    assert await npc_hp(table) == {}


@pytest.mark.parametrize("label", ["Attack", "Wait", "Done"])
async def test_a_players_double_press_counts_once(table, robin, wren, label):
    await begin(table, "ogre 4", 15, 15)
    button = robin.button(label)
    assert sorted(reply.private for reply in await asyncio.gather(button(), button())) == [False, True]
    assert await moment(table) == (1, "before")


async def test_a_double_done_spares_a_players_other_character(table, robin, wren):
    await robin.upload(hero("Much", "Rogue", 1))
    await begin(table, "ogre 4", 15, 15, 2, who="Robin Hood, Wren, Much")
    done = robin.button("Done")
    await done()
    assert (await done()).private
    await wren.press("Done")
    assert "Much is up" in await table.gm.press("Next")


async def test_old_buttons_say_when_they_were_for(fight, robin):
    attack, move_on = robin.button("Attack"), fight.gm.button("Next")
    await asyncio.gather(move_on(), move_on())
    assert await moment(fight) == (1, "foes")
    await next_round(fight)
    assert "That was round 1" in await attack()
    await fight.gm("/init end")
    await begin(fight, "rat 1")
    assert "That fight is over" in await attack()
    assert await logged(robin, "attack") == []


async def test_the_sheet_says_what_its_player_owes(fight, robin, wren):
    assert "Robin Hood is up" in await robin("/sheet")
    assert "waiting on Robin Hood" in await wren("/sheet")
    await robin.press("Done")
    await fight.gm.press("Go")
    assert "2 attacks to defend" in await robin("/sheet")
