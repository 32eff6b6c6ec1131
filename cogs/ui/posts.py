"""Answering a post: the prose and then its cards or, if it was refused, the writer's text."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.client import Rolepoint
from bot.play.by_post import posting, prose
from bot.play.by_post.posting import Posted, Speech
from bot.play.core import runner
from bot.play.core.messages import Caller, Reply
from bot.play.core.registry import Done
from cogs.ui import render, responder, voices
from cogs.ui.dispatcher import dispatcher_of
from cogs.ui.responder import UNREACHABLE, Responder
from rules.base.card import Card
from rules.base.text import shortened

EMBEDS_OF_A_MESSAGE = 6000
POSTED = Card(["Posted."], "quiet", private=True)
NOT_POSTED = Card(["Discord would not take your post. Its rolls stand, and /undo takes them back."], "bad")
TEXT_BACK = "Here is your text."


@dataclass
class PostReply(Reply):
    posted: Posted = field(default_factory=Posted)

    @property
    def cards(self) -> list[Card]:
        """Those of its actions, in order."""
        return [card for part in self.posted.parts for card in (part.card, *part.follow_ups, *part.posts)]


async def act(bot: Rolepoint, caller: Caller, use_case: Callable[..., Done], post: object) -> PostReply:
    async with bot.throttle.turn(caller.user) if bot.throttle else nullcontext():
        context = await runner.commit(bot.store, bot.dice, caller, use_case, post)
    done = context.result
    assert isinstance(done, Posted)
    return PostReply(game=context.game_id, boards=[*done.boards], edits=[*done.edits], later=[*done.later], posted=done)


class PostResponder(Responder):
    always_served = True

    def __init__(self, interaction: discord.Interaction, draft: posting.Draft, *, may_mend: bool = True) -> None:
        super().__init__(interaction)
        self._pressed = False  # a mended post is a new message, and the text that was given back stays
        self._draft = draft
        self._may_mend = may_mend

    async def serve(self, caller: Caller, name: str, use_case: Callable[..., Done], post: object) -> None:
        dispatcher = dispatcher_of(self._interaction)
        work = partial(act, dispatcher.bot, caller, use_case, post)
        await dispatcher.serve(self._interaction, caller, name, work, self)

    async def deliver(self, reply: Reply) -> int:
        if not isinstance(reply, PostReply):
            await self._give_back(reply.card)
            return 0
        cards, speech = reply.cards, reply.posted.speech
        added = sum(not card.private for card in cards) + bool(speech)
        added += sum(channel == self._interaction.channel_id for channel, _ in reply.later)
        if speech:
            cards = await self._speak(speech, cards, reply.game)
        if cards:
            await super().deliver(
                Reply(cards[0], reply.game, follow_ups=cards[1:], edits=reply.edits, later=reply.later)
            )
        else:
            await responder.tell(self._interaction.client, reply)
        return added

    async def _speak(self, speech: Speech, cards: list[Card], game: int) -> list[Card]:
        """Gives the cards that are left to go as answers."""
        interaction = self._interaction
        if not (self._deferral or speech.apart or voices.webhook_channel(interaction)):
            await self.stop_waiting()
            with suppress(*UNREACHABLE):
                await interaction.response.send_message(**voices.card(speech))
                self._answered = True
                return cards
        with suppress(*UNREACHABLE):  # the rolls are made, so the table must see them even if the writer gets no answer
            await (self.stop_waiting() if self._deferral else self.defer_now())
        if await voices.speak(interaction, speech):
            post = partial(responder.post, interaction.client, interaction.channel_id or 0)
            unposted = [card for card in cards if not card.private and not await post(card, game)]
            return [*([card for card in cards if card.private] or [POSTED]), *unposted]
        await super().deliver(Reply(POSTED))
        try:
            await interaction.followup.send(**voices.card(speech))
        except UNREACHABLE:
            self._may_mend = False
            await self._give_back(NOT_POSTED)
        return cards

    async def _give_back(self, why: Card) -> None:
        """The text goes just as it was typed, since Fix reads it from the message: it is kept nowhere else."""
        text = self._draft.text
        if not text:
            await super().deliver(Reply(why))
            return
        await self.stop_waiting()
        fits_the_form = len(text) <= prose.LONGEST_POST
        buttons = Card()
        if self._may_mend and fits_the_form:
            buttons.offer("Fix the post", posting.MEND, self._draft.as_, style="main")
        pages = voices.embeds(text)
        together = len(pages) if len(text) <= EMBEDS_OF_A_MESSAGE else 1
        reason = render.markdown(shortened("\n".join([*why.lines, TEXT_BACK]), voices.CONTENT // 2))
        await self._whisper(content=reason, embeds=pages[:together], view=render.view(buttons, 0))
        for page in pages[together:]:
            await self._whisper(embed=page)
        if not fits_the_form:  # what is copied from an embed loses its emphasis
            await self.follow_up(Card(["And as a file."], "quiet", files={"post.txt": text.encode()}, private=True), 0)

    async def _whisper(self, **message: Any) -> None:
        interaction = self._interaction
        message["allowed_mentions"] = discord.AllowedMentions.none()
        if self._answered:
            await interaction.followup.send(**message, ephemeral=True)
        elif self._deferral:
            await interaction.edit_original_response(**message)
        else:
            await interaction.response.send_message(**message, ephemeral=True)
        self._answered = True


async def say(interaction: discord.Interaction, caller: Caller, speaker: str = "", /, **typed: str) -> None:
    """From the command, or from its form."""
    draft = posting.Draft(prose.as_written(typed["text"]), typed.get("as_", speaker))
    await PostResponder(interaction, draft).serve(caller, "say", posting.say, draft)


async def mend(interaction: discord.Interaction, caller: Caller, speaker: str = "", /) -> None:
    async def open_form() -> Reply:
        assert interaction.message
        return Reply(form=posting.form(speaker, interaction.message.embeds[0].description or ""))

    await dispatcher_of(interaction).serve(interaction, caller, f"[{posting.MEND}]", open_form)


# These need the interaction itself, so they are no use cases.
PRESSES: dict[str, Any] = {posting.SAID: say, posting.MEND: mend}
