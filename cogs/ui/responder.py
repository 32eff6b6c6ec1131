"""The one way out to Discord."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.play.core.messages import Edit, Reply
from cogs.ui import render
from rules.base.card import Card

log = logging.getLogger(__name__)

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
PATIENCE_SECONDS = 1.5  # before deferring; Discord allows 3
_DEFERRAL = "deferral"
CANNOT_POST = (
    "I cannot post in this channel, and a reply would show your name. Nothing was posted: please speak to the GM."
)


def is_lost(interaction: discord.Interaction) -> bool:
    """Discord refused its deferral, so no answer can follow."""
    deferral = interaction.extras.get(_DEFERRAL)
    return bool(deferral and deferral.done() and deferral.exception())


class Responder:
    """Answers one interaction, deferring if the answer is slow."""

    always_served = False  # even by a process that is behind

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pressed = interaction.message is not None
        self.expects_public = False  # known once the action is committed
        self.came_when_swamped = False  # and so may look, but change nothing
        self._placeholder_private = True
        self._acknowledged = False
        self._first_public: int | None = None  # of the follow-ups and posts
        self._answered_first = False  # the answer is the interaction's own message
        self._answered = False  # so that whatever else is delivered follows
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferral = self._interaction.extras[_DEFERRAL] = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Until it is known who may see the answer, only a private start can never show too much.
        self._placeholder_private = not self.expects_public
        if self._pressed:
            await self._respond(InteractionResponseType.deferred_message_update)
        else:
            await self._respond(InteractionResponseType.deferred_channel_message, private=self._placeholder_private)

    async def _respond(self, kind: InteractionResponseType, *, private: bool = False, **message: Any) -> None:
        """The library's own way asks for the message back and builds it, which is a tenth of a roll's time."""
        interaction, http = self._interaction, self._interaction.client.http
        flags = discord.MessageFlags(ephemeral=True) if private else discord.utils.MISSING
        payload = interaction_message_response_params(type=kind.value, flags=flags, **message).payload
        route = Route("POST", CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
        await async_context.get().request(
            route, interaction._session, payload=payload, proxy=http.proxy, proxy_auth=http.proxy_auth
        )
        self._acknowledged = True

    @property
    def has_responded(self) -> bool:
        return self._acknowledged or self._interaction.response.is_done()

    def is_lost(self) -> bool:
        return is_lost(self._interaction)

    def may_pin(self, channel: int) -> bool:
        interaction = self._interaction
        if channel == interaction.channel_id:
            return interaction.app_permissions.pin_messages
        found = interaction.guild and interaction.guild.get_channel_or_thread(channel)
        return bool(found and found.guild.me and found.permissions_for(found.guild.me).pin_messages)

    async def defer_now(self) -> None:
        self._start_deferring()
        await self.stop_waiting()

    async def stop_waiting(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def deliver(self, reply: Reply) -> int:
        """Gives the number of public messages that it added."""
        if reply.card.files and not (self._deferral or self._answered):  # an upload can outlast the three seconds
            self.expects_public = not reply.card.private
            self._start_deferring()
        await self.stop_waiting()
        if reply.form and not self._deferral:
            await self._interaction.response.send_modal(render.modal(reply.form, reply.game))
            return 0
        card = Card(["That took too long to open. Please try again."], private=True) if reply.form else reply.card
        added = [*reply.follow_ups]
        in_place = reply.replaces and self._may_replace(card)
        if self._pressed and (in_place or reply.spent):
            await self._replace(reply.spent or card, reply.game)
            added[:0] = [card] if reply.spent else []
        else:
            await self._answer(card, reply.game)
        self._answered = True
        for follow_up in added:
            await self.follow_up(follow_up, reply.game)
        for card_to_post in reply.posts:
            await self._post(card_to_post, reply)
        for channel, news in reply.elsewhere.items():
            await post(self._interaction.client, channel, news, reply.game)
        for channel, later in reply.later:
            if channel == self._interaction.channel_id:
                await self._post(later, reply)
            else:
                await post(self._interaction.client, channel, later, reply.game)
        for stale in reply.edits:
            await self._refresh(stale, reply.game)
        new = reply.follow_ups if in_place else [card, *reply.follow_ups]
        later_here = sum(channel == self._interaction.channel_id for channel, _ in reply.later)
        return len(reply.posts) + later_here + sum(not one.private for one in new)

    async def first_public_message(self) -> int | None:
        if self._answered_first:
            return (await self._interaction.original_response()).id
        return self._first_public

    def _may_replace(self, card: Card) -> bool:
        """An edit keeps a message's visibility, so a private card never takes a public one's place."""
        pressed = self._interaction.message
        return pressed is not None and (pressed.flags.ephemeral or not card.private)

    async def _replace(self, card: Card, game: int) -> None:
        edit = self._interaction.edit_original_response if self._deferral else self._interaction.response.edit_message
        await edit(**render.message(card, game), attachments=render.files(card))

    async def _answer(self, card: Card, game: int) -> None:
        interaction = self._interaction
        if self._answered or (self._pressed and self._deferral):
            await self.follow_up(card, game)
        elif not self._deferral:  # and so there is no file
            await self._respond(
                InteractionResponseType.channel_message, private=card.private, **render.message(card, game)
            )
            self._answered_first = not card.private
        elif card.private == self._placeholder_private:
            self._answered_first = not card.private
            await self._replace(replace(card, pings={}), game)
            if card.pings:  # an edit notifies nobody
                await self.follow_up(Card(pings=card.pings, private=card.private), game)
        else:  # the first follow-up would take the placeholder's visibility, so that is filled first
            await self._replace(Card(["One moment…"], "quiet"), game)
            await self.follow_up(card, game)
            with suppress(discord.HTTPException):
                await interaction.delete_original_response()

    async def follow_up(self, card: Card, game: int) -> None:
        sent = await self._interaction.followup.send(
            **render.message(card, game), files=render.files(card), ephemeral=card.private, wait=True
        )
        if not card.private:
            self._first_public = self._first_public or sent.id

    async def _refresh(self, stale: Edit, game: int) -> None:
        """A live card that cannot be edited is shown afresh, though never in another channel than its own."""
        edited = await edit(self._interaction.client, stale.channel, stale.message, stale.card, game)
        if not edited and stale.channel == self._interaction.channel_id:
            await self.follow_up(stale.card, game)

    async def _post(self, card: Card, reply: Reply) -> None:
        sent = await post(self._interaction.client, self._interaction.channel_id or 0, card, reply.game)
        self._first_public = self._first_public or sent
        if sent is None:
            await self.follow_up(Card([CANNOT_POST], "bad", private=True) if reply.anonymous else card, reply.game)


async def tell(client: discord.Client, reply: Reply) -> None:
    """What an action set going and the cards that it put out of date, where no interaction can carry them."""
    for channel, card in reply.later:
        await post(client, channel, card, reply.game)
    for stale in reply.edits:
        await edit(client, stale.channel, stale.message, stale.card, reply.game)


async def post(client: discord.Client, channel: int, card: Card, game: int) -> int | None:
    """An ordinary channel message. Gives its id, or None where the bot may not post."""
    try:
        sent = await client.get_partial_messageable(channel).send(
            **render.message(card, game), files=render.files(card)
        )
    except discord.HTTPException as error:
        log.info("Could not post in a channel: %s", error.code or error.status)
        return None
    return sent.id


async def edit(client: discord.Client, channel: int, message: int, card: Card, game: int) -> bool:
    """False if it has been deleted, or can no longer be edited."""
    try:
        await client.get_partial_messageable(channel).get_partial_message(message).edit(**render.message(card, game))
    except discord.HTTPException as error:
        log.info("Could not edit a message: %s", error.code or error.status)
        return False
    return True


async def pin(client: discord.Client, channel: int, message: int, *, pinned: bool) -> bool:
    """False if Discord will not: the bot lacks the permission, or the channel has no room for another pin."""
    target = client.get_partial_messageable(channel).get_partial_message(message)
    try:
        await (target.pin() if pinned else target.unpin())
    except discord.HTTPException as error:
        log.info("Could not pin or unpin a message: %s", error.code or error.status)
        return isinstance(error, discord.NotFound)  # a deleted message says nothing of the next
    return True
