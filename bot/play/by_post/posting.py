"""`/say`, and rolling a message that someone has written."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from bot.play.by_post import prose
from bot.play.by_post.series import Chat, Series
from bot.play.core import meeting
from bot.play.core.context import Context, NoCharacter
from bot.play.core.messages import Reply
from bot.play.core.registry import anywhere, reads
from bot.play.core.results import Result
from bot.store import Place
from rules import dice
from rules.base.card import Blank, Card, Form
from rules.base.errors import Refusal
from rules.base.text import clean, code, shortened
from rules.rolls.language import reader
from rules.state.actors import Actor

SAID, MEND = "said", "mend"  # the verbs of the form, and of the button that opens it again
MENU_COMMAND = "Roll this post"
NARRATOR = "Narrator"
ROLLED = "rolled:"  # starts the key of a note, which ends in the message's id
LONGEST_BARE_ACTION = 1000
MOST_WITHOUT_THE_BOT = 5  # messages, where the app can only answer through an interaction's token
TRY_AGAIN = f"Edit your message, then use {MENU_COMMAND} in its Apps menu."
IN_PRIVATE = "That was done in private. /log show has it for those who may see it."
AS_THE_WRITER = "A post is rolled as its writer, with their character and their rights."
WRITER_HAS_NOBODY = (
    "Nothing was rolled: that post needs a sheet, and its writer has no character in this game. "
    "They can make one with /character new or /character example."
)
ASK_IN_PRIVATE = f"Nothing was rolled. The reason may be a GM's secret: use {MENU_COMMAND}, under Apps, to read it."
_DIE = re.compile(r"\b[0-9]*d(?:[0-9]|%|f\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Draft:
    """What `/say` was given."""

    text: str
    as_: str = ""


@dataclass(frozen=True)
class Written:
    """A message in a channel."""

    id: int
    writer: int | None  # none: a bot or a webhook
    text: str
    addressed: str  # what follows the mention of the bot or, with no mention, all of it


@dataclass(frozen=True)
class Speech:
    name: str
    portrait: str
    text: str  # the writer's own markdown, with the results in it
    apart: bool  # it must be no public reply, which would show the brackets as they were typed


@dataclass(frozen=True)
class Posted(Result):
    """The actions have been journaled one by one, so this is only what there is to show."""

    speech: Speech | None = None
    parts: Sequence[Reply] = ()


def form(as_: str, text: str = "") -> Form:
    """With `text`, it is for mending a post, whose fault may have been its speaker."""
    hint = "I raise my bow and [[attack the ogre]]."
    blanks = [Blank("text", "Text of your post", text, hint, required=True, longest=prose.LONGEST_POST)]
    if text and as_:
        blanks.append(Blank("as_", "Speak as", as_, "Leave it empty for your own character"))
    return Form(f"Write as {as_}" if as_ and not text else "Write a post", SAID, (as_,), blanks)


@reads
def open_form(context: Context, as_: str) -> Result:
    """Whoever cannot speak is told so before they have written anything."""
    speaker = _speaker(context, as_)
    return Result(form=form(speaker.name if speaker else ""))


def _speaker(context: Context, as_: str) -> Actor | None:
    """None is the GM, narrating."""
    return None if context.is_gm and not (as_ or context.active) else context.roller(as_)


async def say(context: Context, draft: Draft) -> Posted:
    post = prose.read(draft.text)
    if not clean(draft.text):
        raise Refusal("That post is empty. Write it in text, or use /say alone for a form.")
    speaker = _speaker(context, clean(draft.as_))
    meets = speaker is not None and not speaker.known and not meeting.is_backstage(context)
    hints = _bracket_hints(context, speaker, post)
    veiled = context.world.hides(speaker)
    series = Series(context, speaker, writer=context.caller.user)
    if meets or not post.actions:
        await series.speak(meets=meets)
    await _make_all(series, post.actions)
    speech = Speech(
        name=speaker.name if speaker else NARRATOR,
        portrait=speaker.portrait if speaker else "",
        text=post.with_results(series.results),
        apart=series.has_secrets or (veiled and bool(post.actions)),
    )
    return Posted(**vars(series.upshot), speech=speech, parts=[*_labelled(series.parts), *hints])


def _bracket_hints(context: Context, speaker: Actor | None, post: prose.Prose) -> list[Reply]:
    for text in prose.in_single_brackets(post)[: prose.MOST_ACTIONS]:
        if _DIE.search(text) or (reader.in_words(text) and reader.is_action(context.world, speaker, text)):
            hint = (
                f"Posted, but {code(f'[{text}]')} was not rolled. A roll needs double brackets: {code(f'[[{text}]]')}."
            )
            return [Reply(Card([hint], "quiet", private=True))]
    return []


async def _make_all(series: Series, actions: list[str]) -> None:
    for action in actions:
        try:
            await series.act(action)
        except Refusal as refusal:
            raise Refusal(f"Nothing was rolled, because of [[{shortened(action, 60)}]]: {refusal}") from refusal


def _labelled(parts: list[Reply]) -> list[Reply]:
    """Any card's Undo takes back the whole post."""
    for card in (part.card for part in parts if parts[1:]):
        card.offers = [replace(offer, label="Undo post") if offer.verb == "undo" else offer for offer in card.offers]
    return parts


@anywhere
async def roll_from_menu(context: Context, message: Written) -> Posted:
    if message.writer is None:
        raise Refusal("Only a person's own message can be rolled. What /say posts has been rolled already.")
    if message.writer == context.caller.user:
        return await _roll(context, message, message.writer, in_private=True)
    if not context.is_gm:
        raise Refusal("Only its writer or the GM can roll a post.")
    try:
        return await _roll(context, message, message.writer, in_private=False)
    except (RolledBefore, Chat):
        raise
    except Refusal as refusal:  # which is addressed to the writer
        if isinstance(refusal.__cause__ or refusal, NoCharacter):
            raise Refusal(WRITER_HAS_NOBODY) from None
        raise Refusal(f"{refusal}\n{AS_THE_WRITER}") from None


async def roll_mention(context: Context, message: Written) -> Posted:
    """Every answer to it is public, a refusal too."""
    is_gm = context.is_gm
    try:
        return await _roll(context, message, context.caller.user, in_private=False)
    except (RolledBefore, Chat):
        raise
    except Refusal as refusal:
        if is_gm and not isinstance(refusal.__cause__ or refusal, prose.Unreadable | dice.DiceError):
            raise Refusal(ASK_IN_PRIVATE) from None
        raise Refusal(f"{refusal}\n{TRY_AGAIN}") from None


class RolledBefore(Refusal):
    def __init__(self) -> None:
        super().__init__("That post has been rolled already: see its cards, or /log show. Use Fix, or write a new one.")


async def _roll(context: Context, message: Written, writer: int, *, in_private: bool) -> Posted:
    """`in_private`: the writer can be answered where nobody else reads it."""
    key = f"{ROLLED}{message.id}"
    if context.game_id and not await context.transaction.note_once(key):
        raise RolledBefore
    post = prose.read(prose.as_written(message.text))
    theirs = copy(context)
    theirs.caller = replace(context.caller, user=writer)
    series = Series(context, theirs.active, writer=writer)
    await (_make_all(series, post.actions) if post.actions else _make_bare(series, clean(message.addressed)))
    parts = _labelled(series.parts)
    if not context.game_id:
        await _note_with_no_game(context, key)
        parts = _in_few_messages(parts)
    return Posted(**vars(series.upshot), parts=parts if in_private else list(map(_for_anyone, parts)))


async def _make_bare(series: Series, text: str) -> None:
    """With no brackets to say so, it may be no action at all."""
    action = text.lstrip(",:; ")
    if not 0 < len(action) <= LONGEST_BARE_ACTION or "`" in action:
        raise Chat
    try:
        await series.act(action, bare=True)
    except dice.NotDice:
        raise Chat from None


async def _note_with_no_game(context: Context, key: str) -> None:
    async with context.store.write(Place(context.caller.user, context.caller.channel)) as transaction:
        if not await transaction.note_once(key):
            raise RolledBefore


def _in_few_messages(parts: list[Reply]) -> list[Reply]:
    """These are plain dice, with no buttons to lose."""
    if len(parts) <= MOST_WITHOUT_THE_BOT:
        return parts
    cards = {private: Card(private=private) for private in (False, True)}
    for part in parts:
        cards[part.card.private].say(part.card.lines[0], *part.card.notes)
    return [Reply(card) for card in cards.values() if card.lines]


def _for_anyone(part: Reply) -> Reply:
    """A secret roll's cover stands in for its card, and has a View button for those who may look."""
    part.follow_ups = [card for card in part.follow_ups if not card.private]
    if part.card.private:
        part.card = part.posts.pop(0) if part.posts else Card([IN_PRIVATE], "quiet")
    return part
