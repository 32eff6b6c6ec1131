import asyncio

import pytest

from tests.harness import hero


@pytest.fixture
async def wren(table):
    await table.players[1].upload(hero("Wren", "Rogue", 3, "Stealth"))
    return table.players[1]


async def totals(table):
    entries = [entry for entry in await table.gm.log() if not entry["undone"]]
    return [(roll["character"], roll["total"], roll["outcome"]) for entry in entries for roll in entry["rolls"]]


async def test_results_collect_on_one_card_each_with_its_own_bonuses(table, robin, wren):
    await wren("/use", ability="Stealth")
    card = await table.gm("/ask", what="stealth", diff=2)
    assert card.pings == {robin.id, wren.id}
    posted = len(table.messages())
    table.dice.script(8, 6)
    await wren.press("Roll", on=card)
    assert "Waiting on Robin Hood" in table.latest(card)
    await robin.press("Roll", on=table.latest(card))
    assert await totals(table) == [("Wren", 8 + 3 + 3, "success"), ("Robin Hood", 6 + 5, "failure")]
    done = table.latest(card)
    assert "d20 (8) + 3 Rogue + 3 Stealth" in done and "d20 (6) + 5 Fighter" in done
    assert len(table.messages()) == posted and "Roll" not in done.buttons


async def test_one_press_each_and_only_from_those_asked(table, robin, wren):
    press = robin.button("Roll", on=await table.gm("/ask", what="listen", who="Robin Hood"))
    assert "not asked of you" in await wren.press(press)
    replies = await asyncio.gather(press(), press())
    assert sorted(reply.private for reply in replies) == [False, True] and len(await totals(table)) == 1


async def test_the_gm_fixes_one_result_in_place(table, robin, wren):
    card = await table.gm("/ask", what="stealth", diff=2)
    table.dice.script(10, 12)
    for person in (robin, wren):
        await person.press("Roll", on=table.latest(card))
    await table.gm.submit(await table.gm.press("Fix Robin Hood", on=table.latest(card)), using="none")
    assert await totals(table) == [("Wren", 15, "success"), ("Robin Hood", 10, "failure")]
    fixed = table.latest(card)
    assert (
        "Robin Hood fails" in fixed
        and "Edited by Fix, with the same dice" in fixed
        and "Wren succeeds" in fixed
        and "by the GM" not in fixed
    )


async def test_the_gm_rolls_for_everyone_who_is_absent(table, robin, wren):
    table.dice.always(10)
    card = await table.gm.press("Roll", on=await table.gm("/ask", what="climb"))
    assert await totals(table) == [("Robin Hood", 15, "success"), ("Wren", 13, "failure")]
    assert card.text.count("Rolled by the GM") == 2


async def test_someone_who_lacks_the_role_rolls_with_none(table, robin, wren):
    table.dice.always(10)
    await table.gm.press("Roll", on=await table.gm("/ask", what="parade drill", using="fighter"))
    assert [total for _, total, _ in await totals(table)] == [15, 10]


@pytest.mark.parametrize(
    ("die", "lost", "conditions"), [(20, 0, []), (12, 2, []), (11, 5, ["Prone"]), (1, 10, ["Prone"])]
)
async def test_a_hazard_of_diff_four(table, robin, die, lost, conditions):
    table.dice.script(die)
    await robin.press("Roll", on=await table.gm("/ask", what="cave-in", kind="hazard", diff=4, condition="prone"))
    sheet = await robin.sheet()
    assert (31 - sheet["hp"], [c["name"] for c in sheet["conditions"]]) == (lost, conditions)


@pytest.mark.parametrize("kind", ["check", "save"])
@pytest.mark.parametrize(("die", "hp", "count"), [(19, 31, 0), (2, 28, 1)])
async def test_a_failure_costs_what_the_gm_said(table, robin, kind, die, hp, count):
    table.dice.script(die)
    await robin.press("Roll", on=await table.gm("/ask", what="ice", kind=kind, diff=2, damage="3", condition="Prone"))
    sheet = await robin.sheet()
    assert (sheet["hp"], len(sheet["conditions"])) == (hp, count)


async def test_a_reaction_answers_a_hazard(table, robin):
    table.dice.script(8)
    card = await robin.press("Roll", on=await table.gm("/ask", what="rocks", kind="hazard", diff=4, condition="Prone"))
    await robin.press("Robin Hood: Evasion", on=card)
    sheet = await robin.sheet()
    assert (sheet["hp"], sheet["rp"], sheet["conditions"]) == (29, 6, [])


async def test_an_undone_answer_can_be_given_again(table, robin, wren):
    card = await table.gm("/ask", what="rocks", kind="hazard", diff=4)
    table.dice.script(2, 20)
    await robin.press("Roll", on=card)
    await robin("/undo")
    await robin.press("Roll", on=table.latest(card))
    assert (await robin.sheet())["hp"] == 31 and await totals(table) == [("Robin Hood", 22, "critical")]


@pytest.mark.parametrize(
    "options", [{"condition": "Poisond"}, {"damage": "lots"}, {"using": "Pilot"}, {"diff": 1, "tn": "9"}]
)
async def test_a_slip_is_refused_to_the_gm(table, robin, options):
    assert (await table.gm("/ask", what="stealth", **options)).private


async def test_only_the_gm_asks(robin):
    assert "Only the GM" in await robin("/ask", what="stealth")


async def start(server, system, *sheets):
    await server.gm("/game start", system=system)
    for person, sheet in zip(server.players, sheets, strict=False):
        await person.upload(
            {"system": system, "scores": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)} | sheet
        )


def dwarf(name):
    return {
        "name": name,
        "race": "Dwarf",
        "class": "Miner",
        "class_stats": ["con", "int", "wis"],
        "proficiencies": ["Ale", "Stone"],
    }


async def test_aid_counts_once_and_take_ten_uses_it(server):
    await start(server, "afg", dwarf("Dagna"), dwarf("Pell"), dwarf("Orla"))
    card = await server.gm("/ask", what="Str", tn="14", who="Dagna")
    assert card.buttons[:4] == ["Roll", "Take 10", "Aid", "Accost"]
    server.dice.always(10)
    for helper in server.players[1:3]:
        await helper.press("Aid", on=card)
    assert (await server.players[1].press("Aid", on=card)).private
    await server.player.press("Take 10", on=card)
    assert (await totals(server))[-1] == ("Dagna", 14, "success")


@pytest.mark.parametrize("options", [{"kind": "save"}, {"dangerous": True}])
async def test_danger_forbids_take_ten(server, options):
    await start(server, "afg", dwarf("Dagna"))
    assert "Take 10" not in (await server.gm("/ask", what="Con poison", **options)).buttons


async def test_repeat_with_hope_grows_and_a_double_press_repeats_once(server):
    await start(server, "protagonist", {"name": "Cassia", "level": 10})
    card = await server.gm("/ask", what="Will", kind="save", tn="15", hope="Hold Person", source_level=3)
    server.dice.always(7)
    card = await server.player.press("Roll", on=card)
    press = server.player.button("Repeat +4", on=card)
    await asyncio.gather(press(), press())
    card = await server.player.press("Repeat +8", on=server.latest(card))
    assert [total for _, total, _ in await totals(server)] == [7, 11, 15]
    assert not [label for label in card.buttons if label.startswith("Repeat")]


async def test_choosing_to_fail_rolls_nothing_and_takes_the_cost(server):
    await start(server, "protagonist", {"name": "Cassia", "level": 10, "max_hp": 20})
    card = await server.gm("/ask", what="Reflex", kind="hazard", tn="15", damage="6", condition="singed")
    await server.player.press("Choose to fail", on=card)
    (roll,) = [roll for entry in await server.gm.log() for roll in entry["rolls"]]
    sheet = await server.player.sheet()
    assert (roll["dice"], roll["outcome"], sheet["hp"], sheet["conditions"][0]["name"]) == ([], "failure", 14, "Singed")


async def test_the_card_says_what_is_at_stake(table, robin):
    card = await table.gm("/ask", kind="save", what="poison", diff=2, damage="2d6", condition="Poisoned")
    assert "On a failure: 2d6 damage and Poisoned" in card


async def test_rolls_made_all_at_once_can_each_be_fixed(table, robin, wren):
    card = await table.gm.press("Roll", on=await table.gm("/ask", what="stealth", diff=2))
    assert list(card.buttons) == ["Fix Robin Hood", "Fix Wren", "Undo the call (GM)", "Undo"]


async def test_damage_that_adds_has_nothing_to_add_to(table, robin):
    assert "no usual damage" in await table.gm("/ask", what="climb", damage="+2")
