"""NPCs whom the table has not met, and hidden ones."""

import json

import pytest

from rules.systems.registry import SYSTEMS

PORTRAIT = "https://example.com/vesper.png"


async def all_that_shows(player):
    for command in ("/npc list", "/party", "/log show", "/sheet"):
        await player(command)
    offered = [
        await player.suggestions(*where) for where in [("/sheet", "who"), ("/log stats", "who"), ("/npc edit", "name")]
    ]
    cards = [f"{message.text} {message.buttons}" for message in player.sees()]
    return json.dumps([cards, offered, await player.log()]).casefold()


async def seat(server, system):
    await server.gm("/game start", system=system)
    await server.player("/character example")
    return server.player


async def test_an_npc_is_unknown_until_it_is_revealed(table, robin):
    await table.gm("/npc add", name="Vesper", diff=3, ally=True, notes="Poisoned the duke", portrait=PORTRAIT)
    assert (await table.gm("/sheet", who="Vesper")).private
    assert "Vesper" not in await robin("/sheet", who="Vesp")
    await table.gm("/time pass", duration="1h")
    assert "vesper" not in await all_that_shows(robin)

    met = await table.gm("/npc reveal", name="Vesper")
    assert not met.private and met.embeds[0]["thumbnail"]["url"] == PORTRAIT
    assert "Vesper" in await robin("/party") and "duke" not in await robin("/sheet", who="Vesp")
    block = await table.gm("/sheet", who="Vesper")
    assert block.private and "duke" in block and "Diff 3" in block
    await table.gm("/undo")
    assert "Vesper" not in await robin("/npc list")


async def test_a_player_may_use_a_whole_name_and_a_public_card_introduces_it(table, robin):
    await table.gm("/npc add", name="Sheriff", diff=3)
    assert (await robin("/sheet", who="the sheriff")).private and "Sheriff" not in await robin("/npc list")
    await robin("/check", against="Sheriff", secret="gm")
    assert "Sheriff" not in await robin("/npc list")
    await robin("/check", against="Sheriff")
    assert "Sheriff" in await robin("/npc list")


async def test_what_the_gm_does_in_a_private_channel_introduces_nobody(table, robin):
    study = table.new_channel(private_to=[table.gm])
    first = await table.gm("/npc add", name="Bailiff", diff=3)
    await table.gm("/npc add", name="Sheriff", diff=3)
    await table.gm("/gear add", who="Sheriff", item="sword", channel=study)
    await table.gm.press("Undo", on=first)
    assert "sheriff" not in await all_that_shows(robin)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_hidden_foe_does_not_exist_for_players(server, system):
    player, gm = await seat(server, system), server.gm
    nobody = [(await player("/sheet", who=name)).text for name in ("Lurker", "Lurkers", "Lurkr")]
    await gm("/npc add", name="Lurker", hp=20, hidden=True)
    assert [(await player("/sheet", who=name)).text for name in ("Lurker", "Lurkers", "Lurkr")] == nobody
    fresh = len(player.sees())
    await gm("/game settings", name="foe_stats", value="shown")
    await gm("/init start", foes="Lurker, ogre 4")
    for command, options in [
        ("/hp", {"who": "Lurker", "change": "-3"}),
        ("/condition add", {"who": "Lurker", "name": "Poisoned", "duration": "1 round"}),
        ("/check", {"as_": "Lurker"}),
        ("/init remove", {"who": "Lurker"}),
        ("/init add", {"foes": "Lurker"}),
    ]:
        reply = await gm(command, **options)
        assert reply.private and "Lurker" in reply and not [post for post in reply.posts if "Round" not in post]
    await gm.press("Redo", on=await gm("/undo"))
    for _ in range(5):
        await gm("/init next")
    await gm("/init end")
    await gm("/time pass", duration="1h")
    await gm("/undo")
    await all_that_shows(player)
    assert "lurk" not in json.dumps([[m.text for m in player.sees()[fresh:]], await player.log()]).casefold()
    assert (await server.npc("Lurker"))["hidden"]


async def test_an_attack_shows_a_hidden_foe_and_holding_it_back_does_not(table, robin):
    await table.gm("/npc add", name="Lurker", diff=3, hidden=True)
    table.dice.always(2)
    await table.gm("/init start", foes="Lurker, rat 1")
    assert (await table.gm("/init foes", attacks="Lurker > nobody")).private
    await robin("/defend")
    assert "Rat" in await robin("/attack", weapon="sword")
    assert "lurker" not in await all_that_shows(robin)
    assert "Lurker" in await table.gm.press("Go")
    assert "Lurker" in await robin("/npc list")
    await table.gm("/undo")
    assert "Lurker" not in await robin("/npc list")


async def test_the_board_calls_a_fight_won_while_a_foe_lies_in_wait(table, robin):
    await table.gm("/npc add", name="Lurker", diff=3, hidden=True)
    await table.gm("/init start", foes="Lurker, rat 1")
    await table.gm("/hp", who="Rat", change="=0")
    assert "No foe is left standing" in (await table.gm("/init board")).posts[0]
    assert not (await table.gm("/defend", as_="Robin Hood", against="Lurker")).private
    assert "Lurker" in (await table.gm("/init board")).posts[0]


async def test_a_turn_list_passes_over_a_hidden_foe_until_it_attacks(server):
    await seat(server, "protagonist")
    await server.gm("/npc add", name="Lurker", hp=9, damage="1", hidden=True)
    server.dice.script(2, 19)
    await server.gm("/init start", foes="Lurker")
    assert (await server.fight())["up"] == "Cassia"
    attack = await server.gm("/attack", as_="Lurker", target="Cassia")
    assert not attack.private and "out of hiding" in attack and "already acted" not in attack


async def test_an_action_is_replayed_with_what_its_maker_knew(table, robin):
    await table.gm("/npc add", name="Guard Captain", diff=3, hidden=True)
    await table.gm("/init start", foes="guard dog 9")
    earlier = await robin("/hp", change="-1")
    await robin("/attack", target="guard", weapon="sword", rolled="19 3")
    await table.gm("/hp", who="Guard Captain", change="-2")
    npcs = (await table.state())["npcs"]
    assert "undid" in await robin.press("Undo", on=earlier)
    assert (await table.state())["npcs"] == npcs and "captain" not in await all_that_shows(robin)


async def test_a_count_copies_a_prepared_npc_and_leaves_it_alone(table, robin):
    await table.gm("/npc add", name="Bog Hag", diff=3, damage="1d4", notes="Wants teeth", portrait=PORTRAIT)
    original = await table.npc("Bog Hag")
    await table.gm("/init start", foes="2 bog hags")
    await table.gm("/init add", foes="1 Bog Hag")
    assert (await table.fight())["groups"]["foes"] == ["Bog Hag 1", "Bog Hag 2", "Bog Hag 3"]
    copy = await table.npc("Bog Hag 3")
    assert (copy["damage"], copy["notes"], copy["portrait"]) == ("1d4", "Wants teeth", PORTRAIT)
    assert "could mean Bog Hag 1" in await robin("/attack", target="Bog Hag")
    assert await table.npc("Bog Hag") == original


async def test_the_games_file_keeps_who_is_met_and_who_is_hidden(table, robin):
    await table.gm("/npc add", name="Vesper", notes="Poisoned the duke", portrait=PORTRAIT)
    await table.gm("/npc add", name="Lurker", hidden=True)
    await table.gm("/init start", foes="Lurker")
    other = await table.other_server()
    game = await table.state()
    await other.gm("/game import", file=json.dumps(game | {"npcs": [*game["npcs"], {"name": "Old Tom"}]}).encode())
    assert (await other.state())["npcs"][:2] == game["npcs"]
    seen = (await other.player("/npc list")).text
    assert "Old Tom" in seen and "Vesper" not in seen and "Lurker" not in seen
    assert "Lurker" not in " ".join(message.text for message in other.player.sees())


async def test_a_portrait_is_an_https_link(table):
    for link in ("http://example.com/a.png", "hag.png", "https://example.com/a b.png", "https://"):
        assert "https link" in await table.gm("/npc add", name="Hag", portrait=link)
    await table.gm("/npc add", name="Hag", portrait=f"<{PORTRAIT}>", notes="Old")
    await table.gm("/npc edit", name="Hag", notes="none")
    assert [(await table.npc("Hag"))[key] for key in ("portrait", "notes")] == [PORTRAIT, ""]


async def test_a_card_that_players_must_answer_cannot_name_a_hidden_npc(table, robin):
    await table.gm("/npc add", name="Lurker", diff=3, hidden=True)
    await table.gm("/npc add", name="Vesper", diff=3)
    for command, options in [
        ("/ask", {"what": "notice", "who": "party, Lurker"}),
        ("/contest", {"as_": "Lurker", "against": "Robin Hood"}),
        ("/scene duel", {"who": "Robin Hood", "against": "Lurker"}),
    ]:
        assert "/npc reveal first" in await table.gm(command, **options)
    assert "Lurker" in await table.gm("/contest", as_="Lurker", against="Robin Hood", secret="gm")
    assert "lurker" not in await all_that_shows(robin)
    await table.gm("/contest", as_="Vesper", against="Robin Hood")
    assert "Vesper" in await robin("/npc list")


async def test_hurting_a_stranger_in_private_introduces_nobody(table, robin):
    await table.gm("/npc add", name="Zduke", diff=3)
    await table.gm("/hp", change="-2", who="Zduke")
    assert not any("Zduke" in message for message in robin.sees())
    assert "Zduke" not in await robin("/npc list")
