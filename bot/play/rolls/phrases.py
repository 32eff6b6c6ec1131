"""An action said in words, as `/roll`, a post's brackets and orders take it: resolved first, and then made."""

import re
from dataclasses import dataclass, replace

from bot.play.core.context import Context, Instead
from bot.play.core.results import Result
from bot.play.rolls import acting, macros, throwing, using, wording
from rules import dice
from rules.base.card import Card, Secrecy
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.dice.notation import words
from rules.rolls import described, saved_rolls
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.rolls import Roll

_REPEATED = re.compile(r"[0-9]+(?:#|x )")  # `2#fireball` asks for two rolls, and a check is one
_USE = re.compile(r"(?:use|cast) (.+?)(?: on (.+))?", re.IGNORECASE)
_OUTCOMES = {
    "attack": ("hit", "miss"),
    "defense": ("defended", "hit"),
    "save": ("saved", "failed"),
}


class Phrase(Model):
    """Plain data, with any saved roll written out, so that it can be stored and made later."""

    text: str  # as typed
    request: Request
    rolled: str = ""  # faces by hand


@dataclass(frozen=True)
class Made:
    short: str  # for prose, such as `19, hit`. Fit for anyone who may see the post
    card: Card  # all that this one action said
    rolls: list[Roll]


async def resolve(
    context: Context, actor: Actor | None, text: str, secret: Secrecy | None = None, rolled: str = ""
) -> Phrase:
    """Changes nothing. With no actor, only dice are taken."""
    if notation := await notation_for(context, actor, text):
        return Phrase(text=text, request=Request(kind="dice", what=notation, secret=secret), rolled=rolled)
    actor = actor or context.me()
    request = Request(kind="check", what=text, secret=secret)
    if use := _USE.fullmatch(text):
        request = Request(kind="use", ability=use[1], targets=use[2] or "", secret=secret)
    elif described.COMMAND.fullmatch(text):
        request = described.request_for(context.world, actor, text, Request(kind="check", secret=secret))
    request, rolled = wording.read(context.world, actor, request, wording.options_of(request), rolled)
    return Phrase(text=text, request=request, rolled=rolled)


def make_alone(context: Context, actor: Actor | None, phrase: Phrase) -> Result | None:
    """As the whole of an action. It may ask a question first, and it sees to its own replay."""
    if phrase.request.kind == "dice":
        return throwing.throw(context, actor, phrase.request, context.entered(phrase.rolled))
    return context.do(make_for, (actor or context.me()).id, phrase)


def make_for(context: Context, actor_id: str, phrase: Phrase) -> Result | None:
    return _make(context, context.control(context.world.present(actor_id)), phrase)


def make(context: Context, actor: Actor | None, phrase: Phrase, label: str = "") -> Made:
    """As one part of an action, whose maker checks access. What would be a question is a refusal.

    `label` tells its Fix button from the others.
    """
    world, whole = context.world, context.card
    earlier = len(world.rolls)
    phrase = phrase.model_copy(deep=True)
    phrase.request.actor = actor.id if actor else ""
    world.card = part = Card()
    try:
        _make(context, actor, phrase)
    except Instead as question:
        raise Refusal(str(question)) from None
    finally:
        world.card = whole
    part.offers = [
        replace(offer, label=f"{offer.label} {label}".strip()) if offer.verb == "fix" else offer
        for offer in part.offers
        if offer.verb != "again"  # which repeats a whole action
    ]
    _add(whole, part)
    rolls = world.rolls[earlier:]
    return Made("secret" if part.secret else _short(phrase.request, rolls), part, rolls)


def _make(context: Context, actor: Actor | None, phrase: Phrase) -> Result | None:
    request = phrase.request.model_copy(deep=True)
    if request.kind == "dice":
        return throwing.throw_now(context, actor, request, context.entered(phrase.rolled))
    actor = actor or context.me()
    if request.kind == "use":
        return using.use(context, actor, request, phrase.rolled)
    return acting.attempt(context, actor, request, context.entered(phrase.rolled))


def _add(whole: Card, part: Card) -> None:
    """One secret part makes the whole a secret, since the log keeps an action as one entry."""
    whole.tone = "plain" if whole.lines else part.tone
    logged = [part.summary] if part.summary else part.headlines or part.lines[:1]
    whole.headlines = [*(whole.headlines or whole.lines[:1]), *logged]
    whole.say(*part.lines)
    whole.sections += part.sections
    for note in part.notes:
        keys = [key for key, line in part.readouts.items() if line == note]
        if keys:
            whole.read_out(keys[0], note)
        else:
            whole.note(note)
    whole.news += part.news
    whole.footer += [remark for remark in part.footer if remark not in whole.footer]
    whole.pings |= part.pings
    whole.offers += [offer for offer in part.offers if offer not in whole.offers]
    whole.menus += part.menus
    whole.private |= part.private
    whole.apart |= part.apart
    whole.sealed |= part.sealed
    whole.secret = max(whole.secret, part.secret, key=(None, "me", "gm", "blind").index)
    whole.cover = whole.cover or part.cover


def _short(request: Request, rolls: list[Roll]) -> str:
    if request.kind == "use":
        return request.ability
    own = [roll for roll in rolls if roll.kind == request.kind]
    return "; ".join(map(_result_of, own)) or "no roll"


def _result_of(roll: Roll) -> str:
    good, bad = _OUTCOMES.get(roll.kind, ("success", "failure"))
    outcome = "" if not roll.outcome else good if roll.succeeded else bad
    return ", ".join(filter(None, ["" if roll.veiled else str(roll.total), outcome]))


async def notation_for(context: Context, actor: Actor | None, text: str) -> str | None:
    """The dice that the text is, or that it names. None: it is a check."""
    saved = await macros.saved_rolls(context) if saved_rolls.may_name_one(text) else {}
    if saved and (notation := saved_rolls.expand(text, saved)):
        return notation
    try:
        dice.parse(text)
    except dice.DiceError:
        what = words.described(text).what
        if not _is_words(what):
            raise
        if actor and (described.COMMAND.fullmatch(what) or _USE.fullmatch(what)):
            return None
        may_be_check = context.game_id and not _REPEATED.match(what)
        if may_be_check and Rolls.of(context.world).reads_as_check(context.world, actor, what):
            return None
        if notation := saved_rolls.expand(text, saved, guess=True):
            return notation
        raise
    return text


def _is_words(text: str) -> bool:
    try:
        dice.parse(text)
    except dice.DiceError as error:
        return isinstance(error, dice.NotDice)
    return False
