"""Chases: the table of paces, both endings, and the one card."""

import asyncio

import pytest


async def faces(person):
    return [face for entry in await person.log() for roll in entry["rolls"] for face in roll["dice"]]


async def test_every_face_moves_the_gap_and_halves_round_down(table):
    for face in range(1, 21):
        gap = [29, 24, 20, 15, 9][(face - 1) // 4]
        reply = await table.gm("/scene chase", distance=20, pursuer=11, evader=9, rolled=str(face))
        assert f"Chase: {gap} m apart" in reply


@pytest.mark.parametrize(
    ("rolled", "ending", "played"),
    [("14 17 10", "caught after 2 rounds", [14, 17]), ("6 3 10", "escapes after 2 rounds", [6, 3])],
)
async def test_rolled_stops_at_the_end(table, rolled, ending, played):
    reply = await table.gm("/scene chase", distance=15, rolled=rolled)
    assert ending in reply and reply.buttons == ["Undo"]
    assert await faces(table.gm) == played


async def test_the_faster_side_sets_the_default_gap_and_the_escape(table):
    reply = await table.gm("/scene chase", pursuer=18)
    assert "27 m apart" in reply and "Out of reach at 54 m" in reply and "🐺▰▰▰▰▰🐇▱▱▱▱▱🏁" in reply


async def test_a_start_out_of_reach_is_warned_of_and_still_played(table):
    card = await table.gm("/scene chase", distance=30)
    assert "starts out of reach" in card
    table.dice.script(17)
    assert "20 m apart" in await table.gm.press("Next round", on=card)


async def test_the_card_is_edited_in_place_and_outlives_a_restart(table):
    card = await table.gm("/scene chase", distance=15)
    await table.restart()
    table.dice.script(10, 6, 17, 20)
    await table.gm.press("Next round", on=card)
    before = len(table.messages())
    await table.gm.press("Run to the end", on=card)
    assert "caught after 4 rounds" in table.latest(card) and len(table.messages()) == before


async def test_a_chase_that_never_ends_is_run_only_so_far(table):
    table.dice.always(10)
    await table.gm("/scene chase", distance=15)
    assert "15 m apart after 100 rounds" in await table.gm.press("Run to the end")


async def test_a_nudge_counts_on_one_roll(table):
    card = await table.gm("/scene chase", distance=15)
    await table.gm.choose("-2", on=card)
    table.dice.script(10, 10)
    assert "20 m apart" in await table.gm.press("Next round", on=card)
    assert "20 m apart" in await table.gm.press("Next round", on=card)


async def test_feet_are_shown_in_an_imperial_game(table):
    await table.gm("/game settings", name="units", value="imperial")
    reply = await table.gm("/scene chase", distance=15, pursuer=18)
    assert "50 ft apart" in reply and "Pursuer 60 ft" in reply and "Evader 30 ft" in reply


async def test_players_cannot_run_a_chase(table, robin):
    assert (await robin("/scene chase", distance=15)).private
    card = await table.gm("/scene chase", distance=15)
    for reply in (await robin.press("Next round"), await robin.press("Run to"), await robin.choose("4", on=card)):
        assert reply.private
    assert await faces(table.gm) == []


async def test_a_double_press_plays_one_round(table):
    table.dice.always(10)
    await table.gm("/scene chase", distance=15)
    press = table.gm.button("Next round")
    await asyncio.gather(press(), press())
    assert await faces(table.gm) == [10]


async def test_the_card_lives_through_undo_and_redo(table):
    card = await table.gm("/scene chase", distance=10)
    table.dice.script(20)
    await table.gm.press("Next round", on=card)
    await table.gm.press("Undo", on=card)
    assert "10 m apart" in table.latest(card)
    await table.gm.press("Redo")
    assert "caught" in table.latest(card) and await faces(table.gm) == [20]
    await table.gm("/undo")
    assert "10 m apart" in table.latest(card) and "Next round" in table.latest(card).buttons


async def test_an_impossible_face_is_refused(table):
    assert (await table.gm("/scene chase", distance=15, rolled="10 21")).private
    assert await faces(table.gm) == []
