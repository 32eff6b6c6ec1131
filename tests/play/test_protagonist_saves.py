"""Protagonist d20: the three saves, Hope and Major Failure. Cassia's Will is +2."""

import pytest

from tests.play.scored import example, labelled, result, seat

HELD = {"using": "Will", "tn": "20", "hope": "Hold Person"}


@pytest.fixture
async def cassia(server):
    return await seat(server, "protagonist")


async def hope_on(person, **given):
    return (await person.roll("/save", rolled="5", **HELD | given))["total"] - 7


async def test_each_save_adds_two_modifiers(cassia):
    for save, total in {"Fortitude": 10 + 3 + 2 + 4, "Reflex": 10 + 1 - 1, "Will": 10 + 2}.items():
        assert (await cassia.roll("/save", what=f"{save} against a trap", rolled="10"))["total"] == total


@pytest.mark.parametrize(
    ("level", "source", "bonuses"),
    [(10, None, [0, 2, 4]), (10, 3, [0, 4, 8]), (10, 5, [0, 2, 4]), (7, 3, [0, 4, 8]), (6, 3, [0, 2, 4])],
)
async def test_hope_grows_and_doubles_against_a_weak_source(cassia, level, source, bonuses):
    await cassia.upload(example("protagonist", level=level))
    assert [await hope_on(cassia, source_level=source) for _ in bonuses] == bonuses


async def test_hope_is_kept_for_each_effect_until_it_ends(cassia):
    await cassia("/condition add", name="Hold Person")
    assert [await hope_on(cassia, hope=name) for name in ("Hold Person", "Fear", "hold person")] == [0, 0, 2]
    assert "shakes off" in await cassia("/save", hope="Hold Person", rolled="14")
    assert (await cassia.sheet())["conditions"] == []
    await cassia("/effect end", name="Fear")
    assert [await hope_on(cassia, hope=name) for name in ("Hold Person", "Fear")] == [0, 0]


async def test_repeat_is_a_button_that_works_once(server, cassia):
    server.dice.always(9)
    card = await cassia("/save", source_level=3, **HELD)
    repeat = cassia.button("Repeat +4", on=card)
    assert (await server.players[1].press(repeat)).private
    second = await repeat()
    assert "15 against 20" in second and labelled(second, "Repeat +8")
    assert (await repeat()).private


async def test_fix_and_undo_do_not_count_as_repeats(cassia):
    card = await cassia("/save", rolled="5", **HELD)
    assert "8 against 20" in await cassia.submit(await cassia.press("Fix", on=card), bonus="+1")
    assert await hope_on(cassia) == 2
    await cassia("/undo")
    assert await hope_on(cassia) == 2


async def test_an_asked_save_can_be_failed_by_choice_and_repeated(server, cassia):
    call = await server.gm("/ask", kind="save", what="Will", tn="15", hope="Hold Person", source_level=3)
    await cassia.press("Choose to fail", on=call)
    (roll,) = (await cassia.log())[-1]["rolls"]
    assert (roll["dice"], roll["outcome"]) == ([], "failure")
    server.dice.always(5)
    assert "11 against 15" in await cassia.press("Repeat +4", on=server.latest(call))
    done = await cassia.press("Repeat +8", on=server.latest(call))
    assert "15 against 15" in done and not labelled(done, "Repeat")


async def test_major_failure(server, cassia):
    async def outcome(face, **given):
        return result(await cassia.roll("/save", using="Will", tn="20", rolled=str(face), **given))

    assert [await outcome(8), await outcome(9)] == [(10, "major_failure"), (11, "failure")]
    assert await outcome(1, source_level=5) == (3, "major_failure")
    assert await outcome(1, source_level=4) == (3, "failure")
    await server.gm("/game settings", name="major_failure", value="5")
    assert await outcome(13) == (15, "major_failure")


async def test_asking_for_a_save_by_name_needs_no_kind(server, cassia):
    assert {"Will", "Wisdom", "Perception"} <= set(await server.gm.suggestions("/ask", "what", ""))
    card = await server.gm("/ask", what="Will", tn="15")
    assert "calls for a save" in card and labelled(card, "Choose to fail")


async def test_a_total_with_no_dc_is_not_ticked(server, cassia):
    card = await cassia.press("Roll", on=await server.gm("/ask", what="Wis"))
    assert "🎲 Cassia rolls" in card and "✅" not in card


async def test_with_no_dc_the_gm_gives_the_verdict(server, cassia):
    open_save = {"using": "Will", "hope": "Hold Person"}
    first = await cassia("/save", rolled="20", **open_save)
    assert "next save" not in first and not labelled(first, "Repeat")
    assert (await cassia.press("Success", on=first)).private
    failure = server.gm.button("Failure", on=first)
    failed = await failure()
    assert (await failure()).private
    server.dice.script(5)
    second = await cassia.press("Repeat +2", on=failed)
    assert 5 + 2 + 2 in second
    assert "shakes off Hold Person" in await server.gm.press("Success", on=second)
    assert await hope_on(cassia) == 0


async def test_undo_takes_a_verdict_back_with_its_save(server, cassia):
    card = await cassia("/save", using="Will", hope="Hold Person")
    await server.gm.press("Failure", on=card)
    await server.gm.press("Undo", on=card)
    assert await hope_on(cassia) == 0


async def test_a_verdict_on_a_call_brings_its_stakes(server, cassia):
    call = await server.gm("/ask", kind="save", what="Will", hope="Hold Person", condition="Paralyzed")
    await cassia.press("Roll", on=call)
    await server.gm.press("Failure for Cassia", on=call)
    card = server.latest(call)
    assert "Cassia is Paralyzed" in card and labelled(card, "Repeat +2") and not labelled(card, "Success")


async def test_a_verdict_on_a_secret_save_stays_secret(server, cassia):
    await cassia("/save", using="Will", hope="Hold Person", secret="blind")
    seen = await server.gm.press("View")
    assert (await server.gm.press("Failure", on=seen)).private
    assert not any("Hold Person" in message for message in server.players[1].sees())
    assert await hope_on(cassia) == 2
