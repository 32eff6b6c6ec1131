"""Posts, where the simulator falls short: permissions, webhooks in threads, repeated events and user installs."""

import asyncio

from discord import Permissions

from tests.harness import Table
from tests.harness.loopback import eventually

PORTRAIT = "https://example.com/robin.png"
MENU = "Roll this post"


async def posted(table, words):
    def find():
        return [message for message in table.messages() if not message.private and words in message]

    await eventually(find, words)
    (message,) = find()
    return message


async def test_one_webhook_a_channel_which_is_made_again(discord, table, robin):
    world = discord.world
    world.permissions = world.permissions | Permissions(manage_webhooks=True)
    world.add_webhook(table.channel, "Someone else's", maker=discord.user(table.gm.id))
    thread = table.new_channel(thread_of=table.channel)
    await robin("/character edit", field="portrait", value=PORTRAIT)
    await asyncio.gather(robin("/say", text="First words", channel=thread), table.gm("/say", text="Second words"))
    post = await posted(table, "First words")
    assert (post.author, post.payload["avatar_url"], post.channel) == ("Robin Hood", PORTRAIT, thread)
    await discord.restart_bot()
    await robin("/say", text="Third words")
    _, token = world.webhooks
    del world.webhooks[token]
    await robin("/say", text="Fourth words")
    assert (await posted(table, "Fourth words")).author == "Robin Hood" and len(world.webhooks) == 2

    discord.rest.fail("POST", "/webhooks/*/webhook-token-*", 404, code=10015)
    await robin("/say", text="Fifth words")
    assert (await posted(table, "Fifth words")).embeds[0]["author"]["name"] == "Robin Hood"
    for name in ("Clyde the Bold", "Rolepoint"):
        await robin("/character edit", name=name)
        await robin("/say", text=f"I am {name}")
        assert (await posted(table, f"I am {name}")).embeds[0]["author"]["name"] == name
    assert "webhook-token" not in discord.output()


async def test_with_no_webhook_a_card_bears_the_name_and_portrait(discord, table, robin):
    await robin("/character edit", field="portrait", value=PORTRAIT)
    await robin("/say", text="*Frank* words " + "and more " * 430 + "[[1d1+41]] " * 10)
    post = await posted(table, "Frank")
    assert post.embeds[0]["author"] == {"name": "Robin Hood", "icon_url": PORTRAIT} and post.text.count("⟦🎲 42⟧") == 10
    await eventually(lambda: sum("Undo post" in message.buttons for message in table.messages()) == 10, "ten cards")

    await robin("/say", text="Sly words [[listen, secret]]")
    assert (await posted(table, "Sly words")).caller is None, "a reply would show the bracket as typed"
    table.forbid_posting()
    await robin("/say", text="Barred words [[listen, secret]]")
    await posted(table, "Barred words")


async def test_the_text_comes_back_if_discord_takes_it_in_no_way(discord, table, robin):
    table.forbid_posting()
    discord.rest.fail("POST", "/webhooks/*", 400, code=200000)
    reply = await robin("/say", text="Blocked words [[listen, secret]]")
    await eventually(lambda: "Blocked words" in reply, "the text")
    assert reply.private


async def test_a_mention_is_rolled_once_through_repeats_edits_and_restarts(discord, table, robin):
    thread = table.new_channel(thread_of=table.channel)
    message, _ = await robin.mention("I heave [[1d1+41]]", channel=thread)
    discord.announce("MESSAGE_CREATE", message.payload)
    discord.announce("MESSAGE_UPDATE", message.payload)
    card = await posted(table, 42)
    assert int(card.payload["message_reference"]["message_id"]) == message.id and "Robin Hood" in card
    await discord.restart_bot()
    discord.announce("MESSAGE_CREATE", message.payload)
    assert "rolled already" in await robin.on_message(MENU, message)
    assert [one.id for one in table.messages(thread) if not one.private] == [message.id, card.id]


async def test_as_a_user_install_it_rolls_plain_dice_once(discord):
    table = Table(discord, installed=False)
    person = table.player
    for channel in (table.channel, person.dm):
        message = await person.chat(" ".join(f"[[1d1+{40 + n}]]" for n in range(10)), channel)
        reply = await person.on_message(MENU, message)
        assert not reply.private and all(41 + n in reply for n in range(10))
        assert "rolled already" in await person.on_message(MENU, message)
    reply = await person.on_message(MENU, await person.chat("[[1d1+41]] [[1d1+775 secret:me]]"))
    await eventually(lambda: 776 in reply, "the secret roll")
    assert [(42 in one, one.private) for one in reply.messages] == [(True, False), (False, True)]
    refused = await person.on_message(MENU, await person.chat("I swing [[attack the ogre]]"))
    assert refused.private and "I swing" in refused
    assert "Only its writer" in await table.gm.on_message(MENU, await person.chat("[[1d6]]"))
