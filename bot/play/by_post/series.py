"""A post's actions, made in order in one transaction.

Each has an entry of its own in the journal, and so its own card, Fix and secrecy. A refusal rolls them all back, and
Undo takes them together. The prose around them never comes here, so no entry holds it.
"""

from copy import copy
from dataclasses import replace

from bot.play.by_post import chat, short_results
from bot.play.core import meeting, replies, runner
from bot.play.core.context import BY_GM, Context, Instead
from bot.play.core.messages import Reply
from bot.play.core.results import USUAL, Result
from bot.play.rolls import phrases
from rules.base.errors import Refusal
from rules.state.actors import Actor

SECRET = "secret"
NO_QUESTIONS = "A post cannot wait for an answer: say more in the brackets, or make that one with /roll."
HELP = "Mention me with an action, such as 2d6+1 or attack the ogre, or put each between [[ and ]] in your post."
STAYS = "A post with no rolls changes nothing. Someone who may manage messages can delete it."


class Chat(Refusal):
    def __init__(self) -> None:
        super().__init__(HELP)


class Series:
    def __init__(self, context: Context, actor: Actor | None, *, writer: int) -> None:
        self._context = context
        self._actor_id = actor.id if actor else ""
        self._writer = writer
        self._first = context.number
        self._begun = False
        self.parts: list[Reply] = []
        self.upshot = USUAL  # what the actions leave for the runner, and for other messages than their own
        self.results: list[str] = []  # fit for anyone who can see the post
        self.has_secrets = False

    async def speak(self, *, meets: bool) -> None:
        """An entry for the post itself, where no roll says who wrote it or where the table meets the speaker."""
        part = self._begin()
        await self._end(part, part.do(_speak, self._actor_id, meets))
        if not (part.card.news or part.card.pings):  # the prose is its card, unless a fight has moved on
            self.parts.clear()

    async def act(self, text: str, *, bare: bool = False) -> None:
        """`bare`: it stood in no brackets, and raises `Chat` if it is only talk."""
        part = self._begin()
        actor = part.control(part.world.present(self._actor_id)) if self._actor_id else None
        phrase = await phrases.resolve(part, actor, text)
        if bare and await _is_chat(part, actor, phrase):
            raise Chat
        phrase.request.actor = self._actor_id
        try:
            result = phrases.make_alone(part, actor, phrase) or USUAL
        except Instead as question:
            raise Refusal(f"{question} {NO_QUESTIONS}") from None
        short = short_results.short(phrase.request, part.world.rolls)
        if bare and phrase.request.kind == "dice" and not any(roll.dice for roll in part.world.rolls):
            raise Chat  # `5 more minutes` is a sum, and a label
        if self._writer != self._context.caller.user:
            part.card.footer.append(BY_GM)
        await self._end(part, result)
        self.has_secrets |= part.card.private or part.card.apart
        self.results.append(SECRET if part.card.private else short)

    def _begin(self) -> Context:
        """With the writer's rights, whoever set it going."""
        context = self._context
        part = copy(context)
        interaction = None if self._begun else context.caller.interaction  # the journal takes each only once
        self._begun = True
        part.caller = replace(
            context.caller, user=self._writer, interaction=interaction, command="", options={}, message=None
        )
        part.enter(context.transaction.game if context.game_id else None)
        return part

    async def _end(self, part: Context, result: Result) -> None:
        context = self._context
        meeting.check(part, result, writing=True)
        if context.game_id:
            result = await runner.finish(part, replace(result, post=self._first))
            context.enter(await context.transaction.switch(context.game_id))
        said, before = replies.reply(part, result), self.upshot
        self.parts.append(said)
        self.upshot = Result(
            boards=list({board.channel: board for board in (*before.boards, *said.boards)}.values()),
            edits=[*before.edits, *said.edits],
            later=[*before.later, *said.elsewhere.items()],
            change=result.change or before.change,
            deadline=result.deadline or before.deadline,
        )


async def _is_chat(context: Context, actor: Actor | None, phrase: phrases.Phrase) -> bool:
    """Dice never are, and nor is a saved roll, whose meaning is other words."""
    meant = await phrases.meaning(context, actor, phrase.text)
    in_words = not meant.is_dice and meant.text == phrase.text
    return in_words and chat.is_chat(context.world, actor, phrase.text, phrase.request)


def _speak(context: Context, actor_id: str, meets: bool) -> Result:
    world = context.world
    actor = world.present(actor_id) if actor_id else None
    if actor and meets:
        world.reveal(actor)
    context.card.summary = f"{actor.name} speaks" if actor else "The GM narrates"
    return Result(undo="command") if meets else Result(undo="never", final=STAYS)
