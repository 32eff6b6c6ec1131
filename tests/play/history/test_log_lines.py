"""One true and whole line for each action."""

import re

from tests.harness import hero


async def last_line(table):
    return (await table.gm.log())[-1]["summary"]


async def test_an_attack_logs_its_ability_damage_and_defeat(table, robin):
    await table.gm("/npc add", name="Goblin", diff=1)
    await robin("/attack", target="Goblin", weapon="sword", with_="Strike to Kill", rolled="12 4")
    assert await last_line(table) == (
        "Robin Hood uses Strike to Kill; Robin Hood hits Goblin with the sword: 22; "
        "Goblin takes 10 damage; Goblin is defeated"
    )
    await robin("/attack", diff=4, weapon="sword", rolled="12 4")
    assert await last_line(table) == "Robin Hood hits with the sword: 17 against 14; 5 damage"


async def test_the_foes_turn_logs_every_defender_and_adds_up_equal_blows(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    table.dice.always(2)
    await table.gm("/init start", foes="3 wolf 2")
    await table.gm("/init foes", attacks="Wolf 1 > Robin Hood, Wolf 2 > Robin Hood, Wolf 3 > Wren")
    assert (
        await last_line(table) == "The foes attack (round 1); Wolf 1 and Wolf 2 attack Robin Hood; Wolf 3 attacks Wren"
    )
    await table.gm.press("Defend")
    line = await last_line(table)
    assert line.startswith("Robin Hood avoids none of 2 attacks by Wolf 1 and Wolf 2; Wren is hit by Wolf 3")
    assert line.endswith("Robin Hood takes 6 damage; Wren takes 3 damage")


async def test_a_reaction_logs_the_new_result_in_place_of_the_old(table, robin):
    await robin("/defend", diff=4, rolled="8")
    await robin.press("Robin Hood: Evasion")
    assert await last_line(table) == (
        "Robin Hood reacts with Evasion; Robin Hood succeeds: 15 against 14; Robin Hood takes 0 damage instead of 5"
    )


async def test_a_cumulative_check_logs_its_progress(server):
    await server.gm("/game start", system="protagonist")
    await server.player("/character example")
    await server.gm("/scene project", name="Tome", thresholds="10: a hint; 90: the answer")
    await server.player("/check", project="Tome", rolled="14")
    assert await last_line(server) == "Cassia rolls: 14; Reached 10: a hint; Tome stands at 14"


async def test_a_fix_leaves_both_results_in_the_log(table, robin):
    check = await robin("/check", diff=4, rolled="5")
    await robin.submit(await robin.press("Fix", on=check), bonus="+9")
    shown = await robin("/log show")
    assert "fails: 10 against 14~~ (fixed in #4)" in shown and "#4 Robin Hood succeeds: 19" in shown


async def test_the_sums_in_the_markdown_file_add_up(table, robin):
    table.dice.script(3, 4, 6, 1, 2, 5)
    await robin("/roll", dice="2d6+7")
    await robin("/roll", dice="4d6kh3")
    await robin("/check", edge="advantage", rolled="4 15")
    await robin("/attack", diff=1, damage="1d6+2", rolled="15 3")
    text = (await robin("/log export", format="markdown")).file.decode()
    sums = re.findall(r"^  - .*?: (.*) = (\d+)", text, re.MULTILINE)
    assert [int(total) for _, total in sums] == [14, 13, 20, 20, 5]
    for working, total in sums:
        counted = re.sub(r"~~\d+~~|\d*d\d+\w*", "", working)
        assert sum(map(int, re.findall(r"\d+", counted))) == int(total), working
