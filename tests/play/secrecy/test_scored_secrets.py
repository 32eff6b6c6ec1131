"""A secret aid, accost, Hope save or cumulative check counts, and shows nowhere until an open roll uses it."""

import pytest

from tests.play.scored import example, seat

HELD = {"using": "Will", "tn": "20", "hope": "Hold Person"}


async def all_that_shows(person, name, odds):
    cards = [await person("/sheet", who=name), await person("/party"), await person("/odds", dice=odds, tn="12")]
    hinted = await person.suggestions("/effect end", "name", "")
    return [card.text for card in cards], await person.sheet(), hinted


@pytest.mark.parametrize(("deed", "face", "total"), [("/aid", "15", 14), ("/accost", "15", 6), ("/aid", "2", 10)])
@pytest.mark.parametrize("command", ["/check", "/contest"])
async def test_a_blind_sway_shows_only_when_it_counts(server, deed, face, total, command):
    dagna, pell = await seat(server, "afg"), server.players[1]
    await pell.upload(example("afg", name="Pell"))
    before = await all_that_shows(dagna, "Dagna", "Dex")
    await pell(deed, who="Dagna", using="Dex", secret="blind", rolled=face)
    assert await all_that_shows(dagna, "Dagna", "Dex") == before
    against = "-9" if command == "/contest" else None
    for expected in (total, 10):
        assert (await dagna.rolls(command, against=against, using="Dex", rolled="10 1"))[0]["total"] == expected


async def test_secret_and_open_aid_are_capped_together(server):
    dagna, pell = await seat(server, "afg"), server.players[1]
    await pell.upload(example("afg", name="Pell"))
    for secret, face in [("gm", "15"), ("gm", "2"), (None, "15")]:
        assert "already" not in await pell("/aid", who="Dagna", using="Dex", secret=secret, rolled=face)
    assert (await dagna.roll("/check", using="Dex", rolled="10"))["total"] == 14


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize(("face", "hope"), [("2", 2), ("19", 0)])
async def test_a_blind_save_keeps_its_hope_off_the_sheet(server, held, face, hope):
    cassia = await seat(server, "protagonist")
    if held:
        await cassia("/condition add", name="Hold Person")
    before = await all_that_shows(cassia, "Cassia", "save Will")
    await cassia("/save", secret="blind", rolled=face, **HELD)
    assert await all_that_shows(cassia, "Cassia", "save Will") == before
    assert await cassia.suggestions("/save", "hope", "") == []
    assert (await cassia.roll("/save", hope="Hold Person", rolled="5"))["total"] == 7 + hope
    assert (await cassia.roll("/save", hope="Hold Person", rolled="5"))["total"] == 9 + hope


async def test_secret_hope_ends_with_its_effect(server):
    cassia = await seat(server, "protagonist")
    await cassia("/save", rolled="2", **HELD)
    assert "+4" in await cassia("/save", secret="me", rolled="2", **HELD)
    await cassia("/effect end", name="Hold Person")
    assert (await cassia.roll("/save", rolled="5", **HELD))["total"] == 7


async def test_a_secret_check_stays_out_of_the_progress_bar(server):
    cassia = await seat(server, "protagonist")
    await server.gm("/scene project", name="Vampires", thresholds="15: old counts; 30: running water")
    work = {"using": "Cha", "project": "Vampires"}
    assert "secret:gm" in await cassia("/check", secret="me", **work)
    assert "old counts" not in await cassia("/check", secret="blind", rolled="17", **work)
    assert "old counts" in await server.gm.press("View")
    assert "old counts" not in await cassia("/check", secret="gm", rolled="2", **work)
    card = await cassia("/check", rolled="11", **work)
    assert "total 11 + secret rolls, complete" in card and "old counts" in card and "running water" in card
