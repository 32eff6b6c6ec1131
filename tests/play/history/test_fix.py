import asyncio

import pytest


async def fix(person, card, **fields):
    return await person.submit(await person.press("Fix", on=card), **fields)


async def standing_rolls(person):
    return [roll for entry in await person.log() if not entry["undone"] for roll in entry["rolls"]]


async def test_fix_changes_the_role_with_the_same_die(table, robin):
    table.dice.script(10, 19)
    card = await robin("/check", diff=2)
    fixed = await fix(table.gm, card, using="none")
    assert (
        "fails" in fixed
        and "Edited by Fix, with the same dice" in fixed
        and table.latest(card).text == fixed.messages[0].text
    )
    assert [(r["dice"], r["total"]) for r in await standing_rolls(robin)] == [([10], 10)]


async def test_fix_moves_the_damage_to_another_target(table, robin):
    await table.gm("/npc add", name="Orc", diff=2, count=2)
    card = await robin("/attack", target="Orc 1", weapon="sword", with_="Strike to Kill", rolled="12 1")
    fixed = await fix(robin, card, targets="Orc 2")
    assert [(await table.npc(f"Orc {n}"))["hp"] for n in (1, 2)] == [8, 8 - (1 + 1 + 5)]
    assert (await robin.sheet())["rp"] == 6 and "Role points 6/7" in fixed and "entered by hand" in fixed


async def test_one_undo_takes_back_a_fixed_roll_whole(table, robin):
    await table.gm("/npc add", name="Orc", diff=2, count=2)
    before = await table.state()
    card = await robin("/attack", target="Orc 1", with_="Strike to Kill", rolled="12 1")
    await robin("/condition add", name="Wanted")
    await fix(table.gm, await fix(robin, card, targets="Orc 2"), bonus="-1")
    await robin("/undo")
    await robin("/undo")
    after = await table.state()
    assert (after["characters"], after["npcs"]) == (before["characters"], before["npcs"])


async def test_a_miss_fixed_into_a_hit_uses_the_face_that_was_entered(robin):
    card = await robin("/attack", weapon="sword", diff=4, rolled="8 5")
    await fix(robin, card, bonus="+1")
    assert [r["total"] for r in await standing_rolls(robin)] == [14, 6]


async def test_fix_leaves_out_a_modifier(robin):
    await robin("/condition add", name="Blinded")
    card = await robin("/attack", weapon="sword", diff=1, rolled="15 2 4")
    fixed = await fix(robin, card, dropped="blinded")
    assert [r["total"] for r in await standing_rolls(robin)] == [20, 5]
    assert "Not counted: Blinded" in fixed


@pytest.mark.parametrize("fields", [{"using": "Wizard"}, {"bonus": "+"}, {"diff": "four"}, {"dropped": "Hexed"}])
async def test_a_bad_fix_changes_nothing(table, robin, fields):
    card = await robin("/check", rolled="10")
    assert (await fix(robin, card, **fields)).private
    assert [r["total"] for r in await standing_rolls(robin)] == [15]
    assert table.latest(card).text == card.text


async def test_nobody_else_fixes_my_roll(table, robin):
    reply = await table.players[1].press("Fix", on=await robin("/check"))
    assert reply.private and not reply.form


async def test_a_waiting_topic_is_a_button_that_recomputes_with_the_same_dice(table, robin):
    await table.gm("/tracker", name="Heat", change="=3")
    card = await robin("/check", what="get into the cart", rolled="10")
    press = robin.button("Heat −1?", on=card)
    fixed, again = await asyncio.gather(press(), press())
    assert "d20 (10) + 5 Fighter − 1 Heat" in fixed and again.private
    assert [r["total"] for r in await standing_rolls(robin)] == [14]


async def test_a_waiting_condition_adds_only_the_die_that_it_needs(table, robin):
    await robin("/condition add", name="Deafened")
    table.dice.script(15, 3)
    await robin.press("Deafened", on=await robin("/check"))
    assert [(r["dice"], r["natural"]) for r in await standing_rolls(robin)] == [([15, 3], 3)]


async def test_again_rolls_new_dice_and_spends_no_role_point(table, robin):
    card = await robin("/attack", weapon="sword", with_="Strike to Kill", diff=4, rolled="10 3")
    table.dice.script(11, 2)
    await robin.press("Again", on=card)
    assert [r["total"] for r in await standing_rolls(robin)] == [20, 9, 16, 3]
    assert (await robin.sheet())["rp"] == 6


async def test_a_double_tap_on_again_hurts_once(table, robin):
    press = robin.button("Again", on=await robin("/defend", diff=4, rolled="2"))
    table.dice.always(2)
    await asyncio.gather(press(), press())
    assert (await robin.sheet())["hp"] == 31 - 5 - 5


async def test_anyone_may_roll_plain_dice_again_but_not_my_sheet(table, robin):
    other = table.players[1]
    assert 42 in await other.press("Again", on=await robin("/roll", dice="1d1+41"))
    assert (await other.press("Again", on=await robin("/check"))).private


async def test_a_double_tap_counts_once_even_where_two_presses_would_be_legal(table, robin):
    press = robin.button("Again", on=await robin("/roll", dice="d6"))
    await asyncio.gather(press(), press())
    assert len(await standing_rolls(robin)) == 2
    await press()
    assert len(await standing_rolls(robin)) == 3
