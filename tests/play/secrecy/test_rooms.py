"""What those who are entitled do get. That nobody else does is for `test_leaks`."""

import json

from bot.play.core.journal import Body
from bot.store import Place


async def log_of(person, channel=None):
    return json.dumps(await person.log(channel))


async def test_a_private_channels_rolls_reach_those_who_can_see_it(table, robin):
    outsider = table.players[1]
    wing, twin = (table.new_channel(private_to=[table.gm, robin]) for _ in range(2))
    await table.gm("/roll", dice="1d37 # the duke", channel=wing)
    at_the_table = await robin("/log show")
    assert at_the_table.private and "duke" in at_the_table
    next_door = await robin("/log show", channel=twin)
    assert not next_door.private and "duke" in next_door
    unaware = await outsider("/log show")
    assert not unaware.private and "duke" not in unaware
    assert "d37" not in await outsider("/log stats", who="everyone")

    undone = await table.gm("/undo")
    public, own = undone.messages
    assert "something done in private" in public and own.private and "duke" in own


async def test_a_private_threads_rolls_show_inside_it(table, robin):
    thread = table.new_channel(thread_of=table.channel, private_to=[table.gm, robin])
    await table.gm("/roll", dice="1d6 # the duke", channel=thread)
    assert "duke" in await log_of(robin, thread) and "duke" in await log_of(table.gm)
    assert "duke" not in await log_of(robin)


async def test_an_entry_with_only_a_channel_id_goes_by_that_channel(table, robin):
    rooms = {
        "hall": table.new_channel(),
        "porch": table.new_channel(thread_of=table.channel),
        "study": table.new_channel(private_to=[table.gm]),
        "closet": table.new_channel(thread_of=table.channel, private_to=[table.gm]),
        "table": table.channel,
    }
    for name, room in rooms.items():
        await table.gm("/roll", dice=f"1d6 # {name}", channel=room)
    async with table.discord.store.write(Place(table.id, table.channel)) as transaction:
        entries = await transaction.entries(limit=len(rooms))
        for entry in entries:
            entry.body = Body.of(entry).model_copy(update={"room": None}).text()
            await transaction.amend(entry)
        lost = entries[-1]
        lost.number, lost.channel, lost.interaction, lost.summary = lost.number + 1, 12345, None, "an unknown place"
        await transaction.append(lost)
    seen = await log_of(robin)
    assert {name for name in rooms if name in seen} == {"hall", "porch", "table"}
    assert "unknown place" not in seen and "unknown place" in await log_of(table.gm)


async def test_a_fight_in_a_private_thread_is_not_told_of_outside(table, robin):
    thread = table.new_channel(thread_of=table.channel, private_to=[table.gm, robin])
    await table.gm("/init start", foes="assassin 3", channel=thread)
    assert "Round" not in await table.players[1]("/sheet", who="Robin Hood")
    own = await robin("/sheet")
    assert own.private and "Round 1" in own
    await table.gm("/init next", channel=thread)
    assert "Round" not in (await table.gm("/undo")).text


async def test_a_note_is_a_private_page_for_its_player_and_the_gm(table, robin):
    bare = await robin("/sheet")
    await robin("/character edit", field="note", value="Secretly an earl")
    sheet = await robin("/sheet")
    assert not sheet.private and (sheet.text, sheet.buttons) == (bare.text, bare.buttons)
    for reader, entitled in ((robin, True), (table.gm, True), (table.players[1], False)):
        page = await reader.press("Notes", on=sheet)
        assert page.private and ("earl" in page) == entitled


async def test_a_foes_attack_with_options_is_posted_apart_and_keeps_its_buttons(server):
    await server.gm("/game start", system="protagonist")
    await server.player("/character example")
    await server.gm("/npc add", name="Ogre", hp=30)
    server.dice.always(19)
    reply = await server.gm("/attack", as_="Ogre", target="Cassia", damage="1d6+2")
    (post,) = reply.posts
    assert reply.private and "Ogre hits Cassia" in post
    assert "undid" in await server.gm.press("Undo", on=post)
    assert not (await server.gm("/attack", as_="Ogre", target="Cassia")).private


async def test_a_secret_ask_shows_who_has_rolled_and_no_result(table, robin):
    asked = await table.gm("/ask", what="notice", tn="23", damage="4", secret="gm")
    (card,) = asked.posts
    assert asked.private and robin.id in card.pings and 23 not in card
    table.dice.script(2)
    rolled = await robin.press("Roll", on=card)
    own = rolled.messages[-1]
    assert own.private and "against 23" in own and (await robin.sheet())["hp"] == 27
    assert "Robin Hood has rolled" in table.latest(card) and "fails" not in table.latest(card)
    assert "Only the GM" in await robin.press("View", on=card)
    viewed = await table.gm.press("View", on=card)
    assert viewed.private and "Robin Hood fails" in viewed

    fixed = await robin.submit(await robin.press("Fix", on=own), bonus="+30")
    assert fixed.private and "succeeds" in fixed and (await robin.sheet())["hp"] == 31
    await robin("/undo")
    assert "Roll" in table.latest(card).buttons


async def test_a_blind_ask_is_the_gms_until_revealed(table, robin):
    (card,) = (await table.gm("/ask", what="notice", tn="23", secret="me")).posts
    table.dice.script(2)
    rolled = await robin.press("Roll", on=card)
    assert "fails" not in rolled and "fails" not in await log_of(robin)
    assert "Robin Hood fails" in await table.gm.press("Reveal")
    assert "fails" in await log_of(robin)


async def test_a_secret_save_with_hope_is_repeated_from_its_own_card(server):
    await server.gm("/game start", system="protagonist")
    await server.player("/character example")
    asked = await server.gm("/ask", kind="save", what="Will", tn="25", hope="Hold Person", secret="gm")
    server.dice.always(3)
    first = await server.player.press("Roll", on=asked.posts[0])
    assert "Repeat" not in server.latest(asked.posts[0]).buttons
    second = await server.player.press("Repeat", on=first)
    assert second.private and "+ 2 Hope" in second
