"""Plays the real bot as Discord's users would, and checks every request that it makes.

Fixtures
    database_url    an empty database: SQLite, or PostgreSQL on the server in TEST_DATABASE_URL
    server          a Table with nothing set up
    table           the same after the GM's /game start
    robin           table.player after /character example
    In tests/process/ the last three run the bot in its own process: see tests.harness.loopback.
    Elsewhere they run it in this one, with the savings in tests.harness.shortcuts.

Table
    gm, players, player, new_person(name)       the GM may manage channels
    channel, new_channel(thread_of=None, private_to=[people]), await other_server()
    messages(channel=None), latest(reply)       as they now stand
    await state(), npc(name), fight()           from /game export
    await restart(), await delete(message), forbid_posting(channel), allow_posting(channel)
    interactions                                commands, presses, choices and forms so far
    dice.script(12, 4), dice.always(10)         the next faces; every later d20
    discord.bot, discord.store
    with table.discord.expecting_errors() as errors: ...

Person
    await person("/attack", weapon="sword", as_="Wren", channel=thread)
        Bytes or (filename, bytes) are an upload, a Person is a user, None is left out.
        channel=person.dm runs the command in a DM. asyncio.gather overlaps commands.
    await press("Undo", on=reply)               the newest enabled button that starts with the label
    kept = button("Undo", on=reply)             later: await kept(), or await anyone.press(kept)
    await choose("label or value", ..., on=reply)
    await submit(reply, name="Wren")            inputs by custom_id; the rest keep their defaults
    await suggestions(command, option, typed)   the names shown; choices(...) maps them to values
    await sheet(who=None), log()                parsed exports, which leave no message and are not counted
    await rolls(command, ...), roll(...)        run a command and return what it logged
    await upload(hero(...)), await chat(text), sees(), id
    message, answers = await mention(text); await on_message("Roll this post", message)

Reply (the response with its follow-ups) and Message
    Neither changes when a later interaction edits the message; table.latest(reply) reads it again.
    text (no escapes or bold marks), raw, private, buttons, options, pings, file, files, embeds
    42 in reply (a whole number), "words" in reply (in any case; - and − are alike)
    Reply only: form (defaults by custom_id, with a title), messages, deferred, and posts: the ordinary
    channel messages sent or edited after it

An interaction fails the test unless it gets exactly one first response, every request is within Discord's
limits, every send and edit carries allowed_mentions without @everyone or roles, and nothing logs an ERROR.
"""

from tests.harness.sheets import hero
from tests.harness.table import Table

__all__ = ["Table", "hero"]
