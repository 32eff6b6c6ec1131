"""A post under its speaker's name and portrait: through the channel's webhook, or on a card that bears them."""

import asyncio
import logging
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.play.by_post.posting import Speech
from cogs.ui.responder import UNREACHABLE

log = logging.getLogger(__name__)

CONTENT, DESCRIPTION = 2000, 4096
WEBHOOK_NAME = "Rolepoint voices"
ONLY_A_POST = "A post. Only the cards below it are rolls."

Hooked = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.StageChannel

_one_at_a_time: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by channel


def embeds(text: str) -> list[discord.Embed]:
    """As many as the text needs. They part at a paragraph or a line where one is near, so that emphasis stays whole."""
    pages = []
    while len(text) > DESCRIPTION:
        breaks = (text.rfind(gap, DESCRIPTION // 2, DESCRIPTION) for gap in ("\n\n", "\n", " "))
        end = next((found for found in breaks if found > 0), DESCRIPTION)
        pages.append(text[:end])
        text = text[end:]
    return [discord.Embed(description=page) for page in (*pages, text) if page.strip()]


def card(speech: Speech) -> dict[str, Any]:
    """Its footer is beyond the writer's reach, so no post can pass for a roll."""
    pages = embeds(speech.text)
    pages[0].set_author(name=speech.name, icon_url=speech.portrait or None)
    pages[-1].set_footer(text=ONLY_A_POST)
    return {"embeds": pages, "allowed_mentions": discord.AllowedMentions.none()}


def webhook_channel(interaction: discord.Interaction) -> Hooked | None:
    """Where the bot may keep a webhook for this channel or thread."""
    if not (interaction.guild and interaction.app_permissions.manage_webhooks):
        return None
    found = interaction.guild.get_channel(getattr(interaction.channel, "parent_id", interaction.channel_id) or 0)
    return found if isinstance(found, Hooked) else None


async def speak(interaction: discord.Interaction, speech: Speech) -> bool:
    """As an ordinary message. False if Discord would take it in neither way."""
    here, channel = interaction.channel_id or 0, webhook_channel(interaction)
    if channel and speech.name.casefold() != channel.guild.me.display_name.casefold():  # or it could pass for the bot
        try:
            await _through_webhook(channel, here, speech)
        except UNREACHABLE as error:  # as for a name with "discord" in it, or a channel that is full of webhooks
            log.info("Could not post through a webhook: %s", _cause(error))
        else:
            return True
    try:
        await interaction.client.get_partial_messageable(here).send(**card(speech))
    except UNREACHABLE as error:
        log.info("Could not post in a channel: %s", _cause(error))
        return False
    return True


def _cause(error: Exception) -> object:
    """Never its text, which may hold the webhook's address and so its token."""
    return error.code or error.status if isinstance(error, discord.HTTPException) else type(error).__name__


async def _through_webhook(channel: Hooked, here: int, speech: Speech) -> None:
    short = len(speech.text) <= CONTENT
    # A link's preview could be made to look like a card.
    message: dict[str, Any] = (
        {"content": speech.text, "suppress_embeds": True} if short else {"embeds": embeds(speech.text)}
    )
    await (await _webhook_of(channel)).send(
        **message,
        username=speech.name,
        avatar_url=speech.portrait or None,
        thread=discord.Object(here) if here != channel.id else discord.utils.MISSING,
        allowed_mentions=discord.AllowedMentions.none(),
        wait=True,  # or Discord would not say that it had dropped the message
    )


async def _webhook_of(channel: Hooked) -> discord.Webhook:
    """Asked for each time: no token is kept, and one that was deleted or moved to another channel is never used."""
    async with _one_at_a_time.setdefault(channel.id, asyncio.Lock()):
        ours = (hook for hook in await channel.webhooks() if hook.token and hook.user == channel.guild.me)
        return next(ours, None) or await channel.create_webhook(name=WEBHOOK_NAME, reason="For /say")
