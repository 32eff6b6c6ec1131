"""Investigations: the budget of questions, the story clock, and what bears on the roll."""

import asyncio

import pytest

from tests.harness import hero

BUDGETS = [
    ((1, 4), "nothing new"),
    ((5, 8), "2 questions, 1 day each"),
    ((9, 12), "4 questions, 1 hour each"),
    ((13, 16), "6 questions, 10 minutes each"),
    ((17, 20), "10 questions, 1 minute each"),
]


async def test_every_face_gives_its_budget_with_no_role_added(robin):
    for (lowest, highest), budget in BUDGETS:
        for face in range(lowest, highest + 1):
            reply = await robin("/scene investigate", rolled=str(face))
            assert budget in reply and "entered by hand" in reply and not reply.private
            assert ("Contradictions" in reply) == (face > 4)
    rolls = [roll for entry in await robin.log() for roll in entry["rolls"]]
    assert [(r["kind"], r["total"], r["outcome"]) for r in rolls] == [("table", n, None) for n in range(1, 21)]


async def test_answers_use_the_budget_and_move_the_clock(table, robin):
    await robin("/effect add", name="Lantern", duration="36h")
    card = await robin("/scene investigate", subject="the ledger", rolled="6")
    assert "2 questions left" in await table.gm.press("No answer", on=card)
    assert "1 question left" in await table.gm.press("Answered", on=card)
    assert [effect["name"] for effect in (await robin.sheet())["effects"]] == ["Lantern"]
    last = await table.gm.press("Answered", on=card)
    assert "Ended for Robin Hood: Lantern" in last and "Time spent: 2 days" in last
    assert last.buttons == ["Fix", "Undo"]
    assert "2 days 1 hour" in await table.gm("/time pass", duration="1h")


async def test_only_the_gm_counts_questions_and_each_press_counts_once(table, robin):
    card = await robin("/scene investigate", rolled="14")
    for label in ("Answered", "No answer"):
        assert (await robin.press(label, on=card)).private
    press = table.gm.button("Answered", on=card)
    await asyncio.gather(press(), press())
    assert "5 questions left" in table.latest(card)


async def test_one_roll_for_each_character_on_a_subject(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    await robin("/scene investigate", subject="the ledger", rolled="2")
    again = await robin("/scene investigate", subject="LEDGER", rolled="20")
    assert again.private and "one roll on a subject" in again
    assert not (await robin("/scene investigate", subject="the cellar")).private
    assert not (await table.players[1]("/scene investigate", subject="the ledger")).private
    assert (await robin("/scene investigate", subject="the well", as_="Wren")).private


async def test_what_matches_applies_and_the_total_is_clamped(table):
    ilse = table.player
    await ilse.upload(hero("Ilse", "Magic-User", 3, "Intelligent"))
    await ilse("/condition add", name="Hexed")
    await ilse("/use", ability="Intelligent")
    assert "6 questions" in await ilse("/scene investigate", rolled="10")
    assert "22, which counts as 20" in await ilse("/scene investigate", rolled="19")
    await ilse("/effect end", name="Intelligent")
    await ilse("/condition add", name="Infected")
    assert "nothing new" in await ilse("/scene investigate", rolled="1")
    await ilse("/condition add", name="Cursed")
    roll = await ilse.roll("/scene investigate", rolled="18 12")
    assert (roll["dice"], roll["total"]) == ([18, 12], 9)


async def test_a_waiting_effect_joins_with_the_same_die(table, robin):
    await robin("/effect add", name="Lens", bonus="+3", on="sight")
    await robin("/condition add", name="Blinded")
    card = await robin("/scene investigate", subject="the ledger", rolled="18")
    assert (await table.players[1].press("Lens", on=card)).private
    table.dice.script(10)
    edited = await robin.press("Lens", on=card)
    assert "= 13" in edited and "6 questions" in edited
    assert [roll["dice"] for e in await robin.log() if not e["undone"] for roll in e["rolls"]] == [[18, 10]]


@pytest.mark.parametrize("how", ["button", "command"])
async def test_an_undone_answer_gives_back_the_question_and_the_time(table, robin, how):
    card = await robin("/scene investigate", rolled="10")
    await table.gm.press("Answered", on=card)
    await (table.gm.press("Undo", on=card) if how == "button" else table.gm("/undo"))
    press = table.gm.button("Answered", on=card)
    await press()
    await press()
    assert "3 questions left" in table.latest(card)
    assert "so far: 2 hours" in await table.gm("/time pass", duration="1h")


async def test_undoing_the_roll_frees_the_subject(table, robin):
    card = await robin("/scene investigate", subject="the ledger", rolled="10")
    answered = table.gm.button("Answered", on=card)
    assert (await table.players[1].press("Undo", on=card)).private
    await robin.press("Undo", on=card)
    assert (await answered()).private
    assert not (await robin("/scene investigate", subject="the ledger")).private
