"""Games too large for one plain file or one transaction. The sizes that count as large are scaled down here."""

import gzip
import json
from zipfile import ZIP_BZIP2

import pytest

from bot.play.games import archives, restoring
from bot.store import Unavailable
from bot.store.staging import Stage
from rules.base.errors import Refusal
from rules.files import bundles, uploads
from tests.harness.large_games import actions_in, large_game, zipped

GAME = large_game(actions=450, npcs=3)


@pytest.fixture(autouse=True)
def scaled_down(monkeypatch):
    monkeypatch.setattr(restoring, "WRITTEN_AT_ONCE", 3000)
    monkeypatch.setattr(archives, "STRETCH", 50_000)


async def stored_games(table):
    return len(await table.discord.store.games_of(77))


async def test_a_long_log_goes_out_in_parts_and_comes_in_whole(table, monkeypatch):
    await table.gm("/game import", file=GAME)
    game, log, other = await table.state(), await table.gm.log(), await table.other_server()
    assert len(log) == 451
    monkeypatch.setattr(archives, "ROOM", 20_000)
    assert len(actions_in((await table.gm("/game export", log=True)).file)) == 451

    monkeypatch.setattr(archives, "ROOM", 5000)
    ended = await table.gm.press("Confirm", on=await table.gm("/game end"))
    parts = [part for message in ended.messages for part in message.files.items()]
    assert ended.private and f"{len(parts)} parts" in ended and 3 <= len(parts) <= bundles.MOST_PARTS

    def attached(files):
        return dict(zip(["file", "part2", "part3", "part4", "part5"], files, strict=False))

    for missing in range(len(parts)):
        refused = await other.gm("/game import", **attached(parts[:missing] + parts[missing + 1 :]))
        assert refused.private and "missing" in refused
    await other.gm("/game import", **attached(parts[::-1]))
    monkeypatch.undo()
    assert await other.state() | {"gms": None} == game | {"gms": None} and await other.gm.log() == log


async def test_the_game_keeps_its_channels_rolls_and_buttons(table):
    make = table.player.button("Play")
    await table.player("/roll", dice="1d1+7340")
    await table.gm("/game import", file=gzip.compress(GAME))
    assert "7341" in (await table.gm.log())[1]["summary"]
    await make()
    assert len((await table.state(table.new_channel()))["characters"]) == 2
    assert len(await table.discord.store.games_of(table.player.id)) == 1


async def test_a_game_that_is_replaced_can_be_brought_back(table, robin):
    log = await table.gm.log()
    assert "/game restore" in await table.gm.press("Confirm", on=await table.gm("/game import", file=GAME))
    assert (await table.state())["name"] == "Epic" and (await table.gm.log())[:-1] == log
    side = table.new_channel()
    await table.gm("/game restore", channel=side)
    assert (await robin.sheet(channel=side))["hp"] == 31


async def test_an_import_that_fails_late_changes_nothing(table, monkeypatch):
    before = await table.state(), await table.gm.log()
    bad = json.loads(GAME)
    bad["log"][-1]["at"] = "yesterday"
    assert "Log entry 450: at: this should be a date" in await table.gm("/game import", file=json.dumps(bad).encode())

    async def disk_full(*_):
        assert await stored_games(table) == 1
        raise Unavailable("The disk is full.")

    monkeypatch.setattr(Stage, "save", disk_full)
    assert "disk is full" in await table.gm("/game import", file=GAME)
    assert (await table.state(), await table.gm.log()) == before and await stored_games(table) == 0


def test_archives_as_people_make_them():
    file = zipped(
        {"Epic/Game.JSON": b"1", "__MACOSX/Epic/._Game.JSON": b"", "Epic/log-2.json": b"3", "log-1.json": b"2"}
    )
    assert list(bundles.unpack([file])) == [b"1", b"2", b"3"]


def test_unpacking_is_bounded(monkeypatch):
    monkeypatch.setattr(bundles, "LARGEST_MEMBER", 1000)
    monkeypatch.setattr(bundles, "LARGEST_UNPACKED", 2500)
    refused = [
        (gzip.compress(b" " * 1001), "too large"),
        (zipped({"game.json": b" " * 1001}), "too large"),
        (zipped(dict.fromkeys(["game.json", "log-1.json", "log-2.json"], b" " * 900)), "too large"),
        (zipped({"game.json": b"{}"}, ZIP_BZIP2), "ordinary zip"),
        (zipped({"notes.txt": b""}), "one game.json"),
        (gzip.compress(b"{}")[:-5], "damaged"),
    ]
    for file, cause in refused:
        with pytest.raises(Refusal, match=cause):
            list(bundles.unpack([file]))
    with pytest.raises(Refusal, match="5,000,000 values"):
        uploads.read_json(b"[" + b"{}," * 2_500_000 + b"{}]")
