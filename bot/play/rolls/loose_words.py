"""A whole action typed into a command's first option, as in `/attack ogre with my sword +2`."""

from collections.abc import Callable
from functools import partial, wraps

from bot.play.core.context import Context, Instead
from bot.play.core.results import Result
from bot.play.rolls.pending import ask_with_remarks
from bot.play.rolls.phrases import LONGEST_READING
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import code, shortened
from rules.rolls.language import reader, uses, wording
from rules.rolls.language.sentences import Reading
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

Command = Callable[[Context, Request, str, str], Result | None]

_FIRST_OPTION = {"attack": ("attack", "targets"), "defense": ("defend", "targets"), "use": ("use", "ability")}
_OTHER_OPTIONS = ("weapon", "ability", "range", "level", "option", "form", "what")


def understood(command: Command) -> Command:
    """The words are read only once they have named nothing, and the journal keeps the command that they mean."""

    @wraps(command)
    def attempt(context: Context, request: Request, as_: str, rolled: str) -> Result | None:
        try:
            return command(context, request, as_, rolled)
        except names.Unknown as unknown:
            # The rules have written their defaults into the request, and the call has it as it was typed.
            given = Request.model_validate(context.call.args[0]) if context.call else request
            reading = _reread(context.world, context.roller(as_), given, rolled, unknown)
            if reading is None:
                raise
            raise Instead(str(unknown), partial(_make, command=command, reading=reading, as_=as_)) from None

    return attempt


def _reread(world: World, actor: Actor, given: Request, rolled: str, unknown: names.Unknown) -> Reading | None:
    """None if the words say no more than a name that is not known."""
    verb, first = _FIRST_OPTION[given.kind]
    typed = getattr(given, first)
    if " " not in typed or not set(names.words(unknown.typed)) & set(names.words(typed)):
        return None
    if given.kind == "use" and not uses.starts_with_own(world, actor, typed):
        return None
    beside = given.model_copy(update={first: "", "what": ""})
    reading = reader.read(world, actor, f"{verb} {typed}", beside, rolled)
    read = reading.request
    if read.kind != given.kind or getattr(read, first) == typed:
        return None
    if not getattr(read, first) and (given.kind != "attack" or reading.remarks):  # it would be against a stranger
        return None
    for option in _OTHER_OPTIONS:
        if option != first and (value := getattr(given, option)):
            if (said := getattr(read, option)) and names.fold(str(said)) != names.fold(str(value)):
                raise Refusal(f"The words say {said}, and an option says {value}. Give one of them.")
            setattr(read, option, value)
    return reading


def _make(context: Context, command: Command, reading: Reading, as_: str) -> Result | None:
    try:
        result = context.do(command, reading.request.model_copy(deep=True), as_, reading.rolled)
    except Instead as question:
        context.enter(context.transaction.game)
        return ask_with_remarks(context, question, reading.remarks)
    hidden = context.world.hides(context.roller(as_))
    # A public reply shows what was typed, and a hidden foe's may hold its numbers.
    context.card.apart |= hidden and reading.request.kind != "use"
    made = wording.as_command(reading.request, with_numbers=not hidden, rolled=reading.rolled)
    for remark in (f"Taken as {code(shortened(made, LONGEST_READING))}", *reading.remarks):
        context.card.note(remark)
    return result
