"""Rolls in prose: `/say`, a message that mentions the bot, and the Apps menu.

Without the privileged intent, Discord sends a message's text only in those last two cases.
"""

import logging
import re
import time
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import Rolepoint
from bot.play.by_post import posting, prose
from bot.play.core.messages import Caller, Reply
from bot.play.lookup import suggestions as sources
from bot.store import Place, Unavailable
from cogs.ui import posts, render, responder
from cogs.ui.callers import ServerLayout, caller_of
from cogs.ui.dispatcher import RESTARTING, Dispatcher, explain, run
from cogs.ui.options import Option, options, user_installable
from cogs.ui.responder import UNREACHABLE

log = logging.getLogger(__name__)

Room = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


def _written(message: discord.Message, mention: re.Pattern[str]) -> posting.Written:
    writer = None if message.author.bot or message.webhook_id else message.author.id
    return posting.Written(message.id, writer, message.content, mention.split(message.content, maxsplit=1)[-1])


def _mention_of(client: discord.Client) -> re.Pattern[str]:
    assert client.user
    return re.compile(f"<@!?{client.user.id}>")


@app_commands.context_menu(name=posting.MENU_COMMAND)
@user_installable
async def roll_this_post(interaction: Interaction, message: discord.Message) -> None:
    """Roll the actions between [[ and ]] in a message."""
    caller = caller_of(interaction)
    written = _written(message, _mention_of(interaction.client))
    own = posting.Draft(prose.as_written(written.text) if written.writer == caller.user else "")
    answering = posts.PostResponder(interaction, own, may_mend=False)
    await answering.serve(caller, caller.command, posting.roll_from_menu, written)


class ByPost(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._bot: Rolepoint = dispatcher.bot

    async def cog_load(self) -> None:
        self._bot.tree.add_command(roll_this_post)

    @app_commands.command()
    @options(
        text="Your post, with each action between [[ and ]]. Leave it out for a form with room for paragraphs",
        as_=Option("Who speaks. Default: your character", sources.controlled),
    )
    async def say(self, interaction: Interaction, text: str = "", as_: str = "") -> None:
        """Write a post in your character's voice, with rolls in it."""
        if text:
            await posts.say(interaction, caller_of(interaction), as_, text=text)
        else:
            await run(interaction, posting.open_form, as_)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """A reply to a card pings the bot too, so only a mention in the text counts. An edit never rolls."""
        if not message.mentions or message.author.bot or message.webhook_id:
            return
        mention = _mention_of(self._bot)
        if not mention.search(message.content) or self._dispatcher.delivered_before(message.id):
            return
        with self._bot.working():
            try:
                await self._answer(message, _written(message, mention))
            except UNREACHABLE as error:
                log.warning("The answer to a mention was not delivered: %s", error)

    async def _answer(self, message: discord.Message, written: posting.Written) -> None:
        bot, began = self._bot, time.perf_counter()
        # A thread may be missing from the cache, and its game may be its parent's.
        room = message.channel if isinstance(message.channel, Room) else await bot.fetch_channel(message.channel.id)
        if not isinstance(room, Room):
            return
        allowed = room.permissions_for(room.guild.me)
        may_post = allowed.send_messages_in_threads if isinstance(room, discord.Thread) else allowed.send_messages
        if not (may_post and allowed.embed_links):  # nobody would see the roll, and the Apps menu can still make it
            return
        place = Place(room.guild.id, room.id, getattr(room, "parent_id", None))
        caller = Caller(message.author.id, room.id, place, layout=ServerLayout(room.guild, room, message.author))
        reply: Reply
        try:
            if bot.closing:
                raise Unavailable(RESTARTING)
            reply, outcome = await posts.act(bot, caller, posting.roll_mention, written), "ok"
        except posting.RolledBefore:  # the event came twice, and the cards are there
            return
        except Exception as error:
            reply, outcome = explain(error, "mention")
        await self._reply(message, reply, as_reply=allowed.read_message_history)
        bot.metrics.observe("mention", outcome, time.perf_counter() - began)
        await self._dispatcher.show_boards(reply, caller)

    async def _reply(self, message: discord.Message, reply: Reply, *, as_reply: bool) -> None:
        cards = reply.cards if isinstance(reply, posts.PostReply) else [reply.card]
        to: dict[str, Any] = {"reference": message.to_reference(fail_if_not_exists=False)} if as_reply else {}
        for card in cards:
            await message.channel.send(**render.message(card, reply.game), **to, files=render.files(card))
        self._dispatcher.boards.scroll(message.channel.id, len(cards))
        await responder.tell(self._bot, reply)
