"""An action said in words, as `/roll`, a post's brackets and orders take it: resolved first, and then made."""

from dataclasses import dataclass, replace

from pydantic import Field

from bot.play.core.context import Context, Instead
from bot.play.core.results import Result
from bot.play.rolls import acting, macros, pending, throwing, using
from rules import dice
from rules.base import names
from rules.base.card import Secrecy
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import code, shortened
from rules.dice.errors import LONGEST_TEXT
from rules.dice.notation.spellings import STARTS_AS_DICE, fold
from rules.rolls import saved_rolls
from rules.rolls.language import hushes, reader, wording
from rules.rolls.language.closing import Closing
from rules.rolls.language.hushes import hush_refusal, hush_remark
from rules.state.actors import Actor
from rules.state.requests import Request

LONGEST_READING = 300


class Phrase(Model):
    """Plain data, with any saved roll written out, so that it can be stored and made later."""

    text: str  # as typed
    request: Request
    rolled: str = ""  # faces by hand
    remarks: list[str] = Field(default_factory=list)  # on how it was read


@dataclass(frozen=True)
class Meaning:
    text: str  # with any saved roll written out
    is_dice: bool
    secret: Secrecy | None = None  # said among dice, or before anything
    unsure: str = ""  # words among dice that may have been meant as `secret`
    is_label: bool = False  # as `Closing` has it
    unsure_saved: str = ""  # as `Closing` has it
    settled: bool = False  # it is a saved action, and nothing that was added to it may mean `secret`


async def resolve(
    context: Context, actor: Actor | None, text: str, secret: Secrecy | None = None, rolled: str = ""
) -> Phrase:
    """Changes nothing. With no actor, only dice are taken."""
    meant = await meaning(context, actor, text)
    secret = hushes.agreed(secret, meant.secret)
    if meant.is_dice:
        if meant.unsure and not secret:
            raise hush_refusal(meant.unsure, is_label=meant.is_label)
        remarks = [hush_remark(meant.unsure_saved)] if meant.unsure_saved and not secret else []
        request = Request(kind="dice", what=meant.text, secret="gm" if remarks else secret)
        return Phrase(text=text, request=request, rolled=rolled, remarks=remarks)
    given = Request(kind="check", secret=secret)
    read = reader.read(context.world, actor or someone(context), meant.text, given, rolled, settled=meant.settled)
    return Phrase(text=text, request=read.request, rolled=read.rolled, remarks=read.remarks)


def make_alone(context: Context, actor: Actor | None, phrase: Phrase) -> Result | None:
    """As the whole of an action. It may ask a question first, and it sees to its own replay."""
    if phrase.request.kind == "dice":
        result = throwing.throw(context, actor, phrase.request, context.entered(phrase.rolled))
        for remark in phrase.remarks:
            context.card.note(remark)
        return result
    return context.do(make_for, (actor or context.me()).id, phrase)


def make_for(context: Context, actor_id: str, phrase: Phrase) -> Result | None:
    with pending.keeping(phrase.remarks):
        return _make(context, context.control(context.world.present(actor_id)), phrase)


def make(context: Context, actor: Actor, request: Request) -> None:
    """With nobody there to answer, so that what would be a question is a refusal. Its maker checks access."""
    try:
        _make(context, actor, Phrase(text="", request=request.model_copy(update={"actor": actor.id})), typed=False)
    except Instead as question:
        raise Refusal(str(question)) from None
    context.card.offers = [offer for offer in context.card.offers if offer.verb != "again"]


def _make(context: Context, actor: Actor, phrase: Phrase, *, typed: bool = True) -> Result | None:
    request = phrase.request.model_copy(deep=True)
    if request.kind == "dice":
        return throwing.throw_now(context, actor, request, context.entered(phrase.rolled))
    world, earlier = context.world, len(context.world.deeds)
    if request.kind == "use":
        result = using.use(context, actor, request, phrase.rolled)
    else:
        result = acting.attempt(context, actor, request, context.entered(phrase.rolled))
    # A public reply shows what was typed, and a hidden foe's may hold its numbers.
    world.card.apart |= world.hides(actor) and request.kind != "use"
    # A check's first line has its words, and a call's numbers may be secret.
    if typed and request.kind != "check" and not world.deeds[earlier].request.ask:
        made = wording.as_command(
            world.deeds[earlier].request, with_numbers=not world.hides(actor), rolled=phrase.rolled
        )
        world.card.note(f"Taken as {code(shortened(made, LONGEST_READING))}")
    for remark in phrase.remarks:
        world.card.note(remark)
    return result


async def meaning(context: Context, actor: Actor | None, text: str) -> Meaning:
    """A saved roll's whole name comes first, then dice, then an action, and then a part of a saved roll's name."""
    saved = await macros.saved_rolls(context) if len(text) <= LONGEST_TEXT and saved_rolls.may_name_one(text) else {}
    if saved and (found := _saved(context, text, saved, guess=False)):
        return found
    try:
        dice.parse(text)
    except dice.DiceError as error:
        if found := await _after_hush(context, actor, text, saved):
            return found
        if not reader.in_words(text):
            raise
        begun = reader.verb_of(text) and saved_rolls.is_begun(text, saved)
        if context.game_id and not begun and reader.is_action(context.world, actor, text):
            return Meaning(text, is_dice=False)
        if found := _saved(context, text, saved, guess=True):
            return found
        if isinstance(error, dice.NotDice) and actor:
            advice = reader.what_would_work(context.world, actor, text)
            raise dice.NotDice(f"That is neither dice nor an action that this game knows. {advice}") from None
        if isinstance(error, dice.NotDice) and context.game_id:
            raise dice.NotDice(
                f"{error} An action in words needs a character: make one, or name one with as."
            ) from None
        raise
    closing = Closing(context.world)
    return _of_dice(closing.taken_from(text), closing)


async def _after_hush(context: Context, actor: Actor | None, text: str, saved: dict[str, str]) -> Meaning | None:
    """`secret 1d20`, `secret volley` or `secret attack the ogre`."""
    lead = hushes.leading(text)
    if not lead:
        return None
    hush, rest = lead

    def is_action(words: str) -> bool:
        return bool(context.game_id) and reader.in_words(words) and reader.is_action(context.world, actor, words)

    only_rest_acts = hush.kind != "vague" and (reader.verb_of(rest) or (is_action(rest) and not is_action(text)))
    if STARTS_AS_DICE.match(fold(rest)) or only_rest_acts:
        found: Meaning | None = await meaning(context, actor, rest)
    else:
        found = _saved(context, rest, saved, guess=False) if saved and hush.kind != "vague" else None
    return replace(found, secret=hush.secret if found.secret in (None, "gm") else found.secret) if found else None


def _saved(context: Context, text: str, saved: dict[str, str], *, guess: bool) -> Meaning | None:
    closing = Closing(context.world)
    if action := saved_rolls.action(text, saved, guess=guess, close=closing.taken_from):
        as_saved = names.fold(action) in map(names.fold, saved.values())
        return Meaning(action, is_dice=False, secret=closing.secret, settled=as_saved or not hushes.holds_one(text))
    notation = saved_rolls.expand(
        text, saved, guess=guess, close=closing.taken_from_added, close_saved=closing.taken_from_saved
    )
    return _of_dice(notation, closing) if notation else None


def _of_dice(notation: str, closing: Closing) -> Meaning:
    if closing.openly and closing.secret:
        raise Refusal(f"That roll says secret, so {code('public')} cannot open it. Leave out one, or type its dice.")
    unsure_saved = "" if closing.openly else closing.unsure_saved
    return Meaning(notation, True, closing.secret, closing.unsure, closing.is_label, unsure_saved)


async def notation_for(context: Context, actor: Actor | None, text: str) -> str | None:
    """The dice that the text is, or that it names. None: it is an action."""
    meant = await meaning(context, actor, text)
    return meant.text if meant.is_dice else None


def someone(context: Context) -> Actor:
    """Whose action it is, where nobody is named."""
    if not context.caller.place:
        raise Refusal(f"There are no character sheets here. Give dice, such as {code('1d20+5')}.")
    return context.me()
