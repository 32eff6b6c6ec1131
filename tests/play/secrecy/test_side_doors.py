"""Ways round the rule of who may see what, and things that were lost on the side."""

import json

import pytest

from tests.harness import hero


async def end(table):
    await table.gm.press("Confirm", on=await table.gm("/game end"))


async def test_editing_a_note_from_a_gm_channel_does_not_publish_it(table, robin):
    await table.gm("/note add", title="Plot", text="Zduke did it", channel=table.new_channel(private_to=[table.gm]))
    edited = await table.gm.submit(await table.gm("/note add", title="Plot"))
    assert "Zduke" not in await robin("/note show")
    assert edited.private


async def test_an_import_names_no_hidden_npc(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    await table.gm("/npc add", name="Zspy", diff=4, hidden=True)
    await table.gm("/init start", foes="orc 1", who="Robin")
    await table.gm("/init start", foes="Zspy, rat 1", who="Wren", channel=table.new_channel())
    other = await table.other_server()
    await other.gm("/game import", file=(await table.gm("/game export")).file)
    assert not [m.text for m in other.messages() if not m.private and "Zspy" in m.text]


async def test_privacy_delete_reaches_an_imported_note(table, robin):
    writer = table.players[1]
    await writer("/note add", title="Diary", text="Dear diary", secret=True)
    other = await table.other_server()
    await other.gm("/game import", file=(await table.gm("/game export")).file)
    await writer.press("Confirm", on=await writer("/privacy delete"))
    assert (await other.state())["notes"] == []


async def test_a_private_fights_turn_is_called_in_its_own_thread(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    thread = table.new_channel(thread_of=table.channel, private_to=[table.gm, *table.players[:2]])
    table.dice.always(18)
    await table.gm("/init start", foes="Zwraith 3", channel=thread)
    await robin("/init done", channel=thread)
    felled = await table.gm("/hp", change="-99", who="Wren")
    assert "The foes are up" not in felled and "Go (GM)" not in felled.buttons


async def test_a_private_fights_foe_is_not_called_in_public(server):
    gm = server.gm
    await gm("/game start", system="protagonist")
    await server.player("/character example")
    thread = server.new_channel(thread_of=server.channel, private_to=[gm, server.player])
    server.dice.always(10)
    await gm("/init start", foes="Zwraith, Zghoul", channel=thread)
    for who, total in (("Zwraith", 30), ("Zghoul", 25)):
        await gm("/init set", who=who, total=total, channel=thread)
    await gm("/npc remove", name="Zwraith")
    await gm("/npc edit", name="Zghoul", dead=True)
    await server.player("/character retire")
    assert not [m.text for m in server.messages(server.channel) if not m.private and "Round" in m.text]


async def test_restore_says_that_it_ends_the_game_in_play(table, robin):
    await end(table)
    await table.gm("/game start", name="Oneshot")
    await robin("/roll", dice="d20")
    assert "Oneshot" in await table.gm("/game restore")


@pytest.mark.parametrize("then", ["import", "restore"])
async def test_a_draft_is_not_lost_without_a_word(table, then):
    file = (await table.gm("/game export")).file
    if then == "restore":
        await end(table)
    await table.player("/character new", name="Zdraft")
    if then == "import":
        said = await table.gm("/game import", file=file)
    else:
        said = await table.gm("/game restore")
    assert "draft" in said or "Zdraft" in await table.player("/character new")


@pytest.mark.parametrize(
    ("make", "options", "look"),
    [
        ("/clock add", {"name": "Zsecret", "size": 4}, "/clock list"),
        ("/note add", {"title": "Zsecret", "text": "Hush"}, "/note show"),
    ],
)
async def test_what_is_made_in_a_gm_channel_stays_there(table, robin, make, options, look):
    await table.gm(make, channel=table.new_channel(private_to=[table.gm]), **options)
    assert "Zsecret" not in await robin(look)


async def test_the_gm_is_told_when_an_attack_brings_an_npc_out_of_hiding(table, robin):
    await table.gm("/npc add", name="Zspy", diff=4, hidden=True)
    assert "out of hiding" in await table.gm("/defend", against="Zspy", as_="Robin", secret="blind")


async def test_a_gms_note_does_not_take_a_players_secret_one(table, robin):
    await robin("/note add", title="Plans", text="Zmine", secret=True)
    await table.gm("/note add", title="plans", text="For all", secret=False)
    assert "Zmine" in await robin("/note show")


async def test_privacy_delete_takes_a_secret_notes_title_too(table, robin):
    await robin("/note add", title="Zdiary", text="Dear diary", secret=True)
    await robin.press("Confirm", on=await robin("/privacy delete"))
    assert "Zdiary" not in str(await table.gm.log())


async def test_a_channel_made_private_later_stays_private_after_an_import(table, robin):
    side = table.new_channel()
    await table.gm("/roll", dice="d20 Zlater", channel=side)
    file = (await table.gm("/game export", log=True)).file
    (action,) = [one for one in json.loads(file)["log"] if "Zlater" in one["summary"]]
    assert action.get("room", {}).get("channel") == str(side)


async def test_an_import_does_not_move_a_private_fight_into_the_open(table, robin):
    await table.gm("/init start", foes="Zwraith 3", channel=table.new_channel(private_to=[table.gm, robin]))
    file = (await table.gm("/game export")).file
    here = table.new_channel()
    await table.gm("/game start", name="Second", channel=here)
    assert "private channel" in await table.gm("/game import", file=file, channel=here)
    assert not [m.text for m in table.messages(here) if not m.private and "Zwraith" in m.text]


async def test_a_game_that_a_player_began_by_accident_gives_way_and_is_kept(table, robin):
    await robin("/hp", change="-5")
    await end(table)
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    assert "had no GM" in await table.gm("/game restore")
    assert [sheet["name"] for sheet in (await table.state())["characters"]] == ["Robin Hood"]
    elsewhere = table.new_channel()
    await table.gm("/game restore", channel=elsewhere)
    assert "Wren" in await table.players[1]("/sheet", channel=elsewhere)
