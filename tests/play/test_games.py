"""The /game family and the story clock, with who may use each."""

import asyncio
import json

import pytest

from tests.harness import hero


async def names_in(table, channel=None, gm=None):
    state = await (gm or table.gm).export("/game export", channel=channel)
    return [sheet["name"] for sheet in state["characters"]]


async def test_the_first_game_covers_the_server(server):
    reply = await server.gm("/game start", name="Sherwood")
    assert not reply.private and "every channel" in reply and "Sherwood" in reply
    await server.player("/character example", channel=server.new_channel())
    assert await names_in(server) == ["Robin Hood"]


async def test_a_game_opened_by_a_character_is_claimed_with_it(server):
    await server.player("/character example")
    assert "/game start" in await server.gm("/game export")
    claimer = server.players[1]
    await claimer("/game start")
    assert await names_in(server, gm=claimer) == ["Robin Hood"]
    assert (await server.gm("/game start")).private


async def test_only_one_of_two_simultaneous_claims_wins(server):
    replies = await asyncio.gather(*(player("/game start") for player in server.players[:2]))
    assert sorted(reply.private for reply in replies) == [False, True]


async def test_a_second_game_covers_its_channel_and_threads(table, robin):
    side = table.new_channel()
    thread = table.new_channel(thread_of=side)
    assert "has a GM" in await robin("/game start", channel=side)
    manager = table.new_person("Manager", manages_channels=True)
    assert "this channel and its threads" in await manager("/game start", name="Side", channel=side)
    await robin.upload(hero("Wren", "Rogue", 1), channel=thread)
    assert await names_in(table, side, manager) == ["Wren"]
    assert await names_in(table) == await names_in(table, table.new_channel(thread_of=table.channel)) == ["Robin Hood"]
    assert "Only the GM" in await table.gm("/game export", channel=thread)


async def test_starting_twice_in_one_channel_loses_nothing(table, robin):
    assert "already running" in await table.gm("/game start")
    assert await names_in(table) == ["Robin Hood"]


async def test_an_unused_game_can_be_renamed_by_starting_again(table):
    await table.gm("/game start", name="Sherwood")
    assert (await table.state(table.new_channel()))["name"] == "Sherwood"


async def test_link_adds_a_channel_to_the_callers_game(table, robin):
    side, annex = table.new_channel(), table.new_channel()
    assert "no other game" in await table.gm("/game link", channel=annex)
    await table.gm("/game start", name="Side", channel=side)
    assert (await robin("/game link", channel=annex)).private
    assert await table.gm.suggestions("/game link", "name", channel=annex) == ["Side"]
    assert await robin.suggestions("/game link", "name", channel=annex) == []
    assert "Side" in await table.gm("/game link", channel=annex)
    assert (await table.state(annex))["name"] == "Side"


async def test_a_game_that_lost_its_channel_can_be_linked_back(table):
    side = table.new_channel()
    await table.gm("/game start", name="Side", channel=side)
    await table.gm("/npc add", name="Ogre", diff=4, channel=side)
    await table.gm("/game link", channel=side)
    assert (await table.state(side))["npcs"] == []
    await table.gm("/game link", name="Side", channel=side)
    assert (await table.npc("Ogre", side))["hp"] == 16


async def test_link_strands_neither_a_fight_nor_a_game_with_no_gm(table, robin):
    side, unclaimed = table.new_channel(), table.new_channel()
    await table.gm("/game start", name="Side", channel=side)
    await table.gm("/init start", foes="ogre 4")
    assert "fight is running" in await table.gm("/game link")
    await table.gm.press("Confirm", on=await table.gm("/game end"))
    await robin("/character example", channel=unclaimed)
    assert "would be lost" in await table.gm("/game link", channel=unclaimed)
    assert not (await table.gm("/game link")).private


async def test_gms_are_added_in_public_and_one_always_stays(table):
    player = table.player
    assert "has a GM" in await player("/game gm", user=player)
    assert not (await table.gm("/game gm", user=player)).private
    assert "already" in await table.gm("/game gm", user=player)
    assert (await player.export("/game export"))["system"] == "intrigue"
    await player("/game gm", user=table.gm, remove=True)
    assert "Only the GM" in await table.gm("/game export")
    assert "only GM" in await player("/game gm", user=player, remove=True)


async def test_managing_the_channel_shows_no_secrets_until_it_is_announced(table):
    manager = table.new_person("Manager", manages_channels=True)
    assert "Only the GM" in await manager("/game export")
    assert not (await manager("/game gm", user=manager)).private
    assert (await manager("/game export")).files


async def test_a_game_has_at_most_ten_gms(table):
    for number in range(9):
        await table.gm("/game gm", user=table.new_person(f"Helper {number}"))
    assert "at most 10" in await table.gm("/game gm", user=table.player)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [("armor_stacks", "yes", "on"), ("Foe Stats", "SHOWN", "shown"), ("units", "imp", "imperial")],
)
async def test_a_setting_is_changed_and_undone(table, name, typed, value):
    before = (await table.state())["settings"]
    assert "Only the GM" in await table.player("/game settings", name=name, value=typed)
    await table.gm("/game settings", name=name, value=typed)
    assert (await table.state())["settings"] == before | {name.lower().replace(" ", "_"): value}
    assert value in await table.player("/game settings", name=name)
    await table.gm("/undo")
    assert (await table.state())["settings"] == before


@pytest.mark.parametrize(
    ("name", "value", "hint"), [("heet", "crew", "heat"), ("heat", "7", "personal"), (None, "on", "name")]
)
async def test_a_bad_setting_is_refused_with_what_would_work(table, name, value, hint):
    reply = await table.gm("/game settings", name=name, value=value)
    assert reply.private and hint in reply


async def test_ending_asks_first_and_hands_over_the_game(table, robin):
    assert "Only the GM" in await robin("/game end")
    confirm = table.gm.button("Confirm", on=await table.gm("/game end"))
    assert await names_in(table) == ["Robin Hood"]
    assert "Only the GM" in await robin.press(confirm)
    ended = await confirm()
    assert ended.private and json.loads(ended.file)["characters"][0]["name"] == "Robin Hood"
    assert "no character" in await robin("/sheet")
    await table.gm("/game import", file=ended.file)
    assert "has ended" in await confirm()
    assert (await robin.sheet())["name"] == "Robin Hood"


async def test_ending_a_side_game_gives_its_channel_back(table, robin):
    side = table.new_channel()
    await table.gm("/game start", name="Side", channel=side)
    await table.gm.press("Confirm", on=await table.gm("/game end", channel=side))
    assert await names_in(table, side) == ["Robin Hood"]


async def test_a_granted_level_waits_for_its_player(table, robin):
    assert "Only the GM" in await robin("/game levelup")
    granted = await table.gm("/game levelup")
    assert f"<@{robin.id}>" in granted.raw
    assert "No level is waiting" in await table.players[1].press("Level up", on=granted)
    await table.restart()
    await robin.press("Level up", on=granted)
    for _ in ("role", "ability", "bonus"):
        await robin.press("Pick for me")
    assert (await robin.sheet())["roles"] == {"Fighter": 6, "Rogue": 2}
    assert "No level is waiting" in await robin.press("Level up", on=granted)


async def test_time_passes_for_everyone_and_lists_what_ended(table, robin):
    await robin("/condition add", name="Hexed", duration="10 min")
    await robin("/condition add", name="Blinded", duration="1h")
    assert "Only the GM" in await robin("/time pass", duration="1h")
    assert "not a length of time" in await table.gm("/time pass", duration="a while")
    reply = await table.gm("/time pass", duration="10 min")
    assert "Hexed" in reply and "Blinded" not in reply
    state = await table.state()
    assert state["clock"] == 100
    assert [(c["name"], c["rounds"]) for c in state["characters"][0]["conditions"]] == [("Blinded", 500)]
