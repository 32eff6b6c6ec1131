"""Turning the name of a saved roll, and what is typed with it, into dice notation or the words of an action."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from rapidfuzz import fuzz

from rules import dice
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import clean, code, counted, listed, shortened
from rules.dice.errors import MOST_ROLLS
from rules.dice.notation import words
from rules.dice.notation.spellings import (
    EDGE_WORD,
    MARKED_COMMENT,
    OTHER_D,
    STARTS_AS_DICE,
    WITH,
    fold,
    without_full_stop,
)
from rules.dice.syntax import Tagged, walk
from rules.rolls.language import clauses, hushes, reader

Saved = Mapping[str, str]

_LONGEST_NAME = 100  # as typed, with any spacing
_SLIP = 85  # how alike, out of 100, a misspelt name is
_BLANK = re.compile(r"\$([1-9][0-9]*)")
_ARGUMENT = re.compile(rf",? ?(?<![^ ,])([-+]?(?:[0-9]*[d{OTHER_D}][0-9]+|[0-9]+|@\w+))(?![\w.])")
_REPEAT_BEFORE = re.compile(r"([0-9]{1,3})(?: ?#|x| x | ) ?")
_REPEAT_AFTER = re.compile(r" x([0-9]{1,3})(?=$|[ ;])")
_NAME_END = re.compile(r"(?<! )(?=[-+*/ ;#,<>=≥≤\[]|$)")
_NOTATION = re.compile(rf" ?(?:[+*/;#<>=]|-[ 0-9d@])| (?:x?[0-9]|!|{WITH}?{EDGE_WORD}|vs\b)|$")
_JOINING = re.compile(r"(?:,| and| then| &)+ ")
_NUMBERS = re.compile(rf"(?: ?[-+]? ?(?:[0-9][0-9d]*|@\w+)| {WITH}?{EDGE_WORD}\b| x[0-9]+| vs)*+ ")
_SUBTRACTION = re.compile(r"-(?: ?[0-9]|$)")
_LIKE_A_DIE = re.compile(rf"[{OTHER_D}][0-9]")  # a roll saved as `w1` stays that roll


@dataclass(frozen=True)
class _Call:
    name: str
    repeats: int
    end: int  # of the name, in what was typed


def may_name_one(typed: str) -> bool:
    """False for the usual run of dice, which need no look at anyone's saved rolls."""
    try:
        dice.parse(typed)
    except dice.DiceError:
        return True
    first = clean(typed)[0]
    return ";" in typed or (first.isalpha() and first not in "dD")


def expand(
    typed: str,
    saved: Saved,
    *,
    guess: bool = False,
    close: Callable[[str], str] = str,
    close_saved: Callable[[str], str] | None = None,
) -> str | None:
    """The notation, if the text names a saved roll. With `guess`, the start of a name is enough.

    `close` takes the closing options off all that is not a name, and `close_saved` off what a name stands for.
    """
    typed = _tidied(typed, saved)
    rolls, comments, named = [], [], False
    while typed:
        call = _call(typed, saved, guess)
        start = call.end if call else 0
        if call:
            typed = typed[:start] + _parted(typed[start:], saved)
        mark = MARKED_COMMENT.search(fold(typed), start + (0 if call else _repeat_length(typed)))
        own, _, others = typed[start : mark.start() if mark else None].partition(";")
        if call:
            _refuse_action(call.name, saved)
            _refuse_unjoined(call.name, own, saved)
            roll, comment = _filled(call, (close_saved or close)(clean(saved[call.name])), close(own.rstrip()))
            comments.append(comment)
        rolls.append(roll if call else close(own))
        named |= call is not None
        if mark and not others.strip():
            comments.append(close(typed[mark.start() :])[len(mark[0]) :].strip())
        typed = typed[start + len(own) + 1 :].strip() if others.strip() else ""
    if not named:
        return None
    comment = " · ".join(dict.fromkeys(filter(None, comments)))
    return "; ".join(rolls) + (f" # {comment}" if comment else "")


def action(typed: str, saved: Saved, *, guess: bool = False, close: Callable[[str], str] = str) -> str | None:
    """The words, if the text names a saved action, with whatever was typed after its name.

    `close` takes the closing options off each comment, since the words are put in another order.
    """
    typed = _tidied(typed, saved)
    call = _call(typed, saved, guess)
    if not (call and is_action(saved[call.name])):
        return None
    text, extra = clean(saved[call.name]), typed[call.end :]
    if call.repeats != 1 or _REPEAT_AFTER.search(fold(extra)) or ";" in _parted(extra, saved):
        _refuse_action(call.name, saved)
    _refuse_unjoined(call.name, extra, saved)
    arguments, extra = _arguments(call.name, text, extra)
    text, extra = _BLANK.sub(lambda blank: _nth(arguments, blank), without_full_stop(text)), extra.strip(" ,")
    if not extra:
        return text
    (text, own), (extra, added) = clauses.without_comment(text), clauses.without_comment(extra)
    kept = (close(f" # {comment}").strip(" #,") for comment in (own, added) if comment)
    comment = f" # {joined}" if (joined := " · ".join(filter(None, kept))) else ""
    if reader.verb_of(text) in ("attack", "use"):
        return ", ".join(filter(None, [text, extra])) + comment
    last = words.described(text)  # its own bonus counts only at the end
    comma = "," * hushes.says_openly(f", {extra.partition(',')[0]}")
    return " ".join(filter(None, [last.what + comment + comma, extra, last.bonus, last.edge]))


def is_action(text: str) -> bool:
    """Whether what is saved is words, and not dice."""
    return reader.in_words(with_examples(clean(text)))


def with_examples(text: str) -> str:
    """With a number in each blank."""
    return _BLANK.sub("1", text)


def is_begun(typed: str, saved: Saved) -> bool:
    """Whether it is the start of a name, as `attack` is of `attack bow`."""
    return any(names.fold(name).startswith(names.fold(typed)) for name in saved)


def checked(text: str) -> dice.Script:
    """Dice that are fit to save. Blanks are tried with small and large numbers, as some suit only one."""
    text = clean(text)
    blanks = _blanks(text)
    trials = [["6"] * blanks, ["6", *["1"] * blanks], ["1", *["6"] * blanks]]
    for arguments in trials[1:] if blanks else []:
        with contextlib.suppress(dice.DiceError):
            return dice.parse(_with_arguments(text, arguments[:blanks]))
    try:
        return dice.parse(_with_arguments(text, trials[0]))
    except dice.DiceError:
        if not blanks and _BLANK.search(text):
            raise Refusal(f"Number the blanks from {code('$1')} with none missing, as in {code('$1d6+$2')}.") from None
        raise


def example(name: str, text: str) -> str:
    """How to roll it."""
    return " ".join([name, *map(str, range(_blanks(text) + 1, 1, -1))])


def _tidied(typed: str, saved: Saved) -> str:
    typed = clean(typed)
    typed = next((name for name, text in saved.items() if _is_label(typed, name, text)), typed)
    return typed if _exactly(typed, saved) or MARKED_COMMENT.search(typed) else without_full_stop(typed)


def _nth(arguments: list[str], blank: re.Match[str]) -> str:
    return arguments[int(blank[1]) - 1] if int(blank[1]) <= len(arguments) else blank[0]


def _refuse_action(name: str, saved: Saved) -> None:
    if is_action(saved[name]):
        raise Refusal(f"{name} is an action, {code(shortened(saved[name], 100))}, so it is made once and by itself.")


def _refuse_unjoined(name: str, extra: str, saved: Saved) -> None:
    """In `volley smite`, the second may be another roll or a label."""
    numbers = _NUMBERS.match(fold(extra))
    if other := numbers and _longest(extra[numbers.end() :], saved):
        both, label = code(f"{name} and {other[0]}"), code(f"{name} # {other[0]}")
        raise Refusal(f"{other[0]} is a saved roll too. For both, write {both}. For a label, write {label}.")


def _parted(rest: str, saved: Saved) -> str:
    """In `volley and smite 2 1`, the `and` is a semicolon."""
    mark = MARKED_COMMENT.search(fold(rest))
    for joining in _JOINING.finditer(fold(rest), 0, mark.start() if mark else len(rest)):
        if _longest(rest[joining.end() :], saved):
            return f"{rest[: joining.start()]}; {rest[joining.end() :]}"
    return rest


def _is_label(typed: str, name: str, text: str) -> bool:
    """Discord may send a suggestion's label, perhaps cut short, in place of its value."""
    label = clean(f"{name}: {text}")
    return typed == label or (typed.endswith("…") and len(typed) > len(name) and label.startswith(typed[:-1]))


def _repeat_length(typed: str) -> int:
    """The `#` of `3#1d20` is no comment mark."""
    repeat = _REPEAT_BEFORE.match(fold(typed))
    return repeat.end() if repeat and STARTS_AS_DICE.match(fold(typed), repeat.end()) else 0


def _call(typed: str, saved: Saved, guess: bool) -> _Call | None:
    """A number before a name repeats the roll, unless it is part of the name."""
    repeat = _REPEAT_BEFORE.match(fold(typed))
    if repeat and not _longest(typed, saved) and not _is_dice(typed.partition(";")[0]):
        found = _named(typed[repeat.end() :], saved, guess)
        return _Call(found[0], int(repeat[1]), repeat.end() + found[1]) if found else None
    found = _named(typed, saved, guess)
    return _Call(found[0], 1, found[1]) if found else None


def _named(typed: str, saved: Saved, guess: bool) -> tuple[str, int] | None:
    """The name that the text starts with, and where it ends. A slip in a longer name is refused."""
    found = _longest(typed, saved)
    if found and (found[1] == len(typed) or _LIKE_A_DIE.match(fold(typed))):
        return found
    if not typed or _is_dice(typed.partition(";")[0]):
        return None
    notation = _NOTATION.search(fold(typed), 1)
    name = typed[: notation.start() if notation else None]
    for head in _heads(name):
        is_longer = len(head) > (found[1] if found else 0)
        if is_longer and (head == name or " " in head) and (meant := _misspelt(head, saved)):
            raise Refusal(f"There is no saved roll called “{head}”. Did you mean {meant}?")
    if not found and guess and (names.matches(name, saved.items()) or names.nearest(name, saved)):
        return names.pick(name, saved, "saved roll"), len(name)
    return found


def _longest(typed: str, saved: Saved) -> tuple[str, int] | None:
    return next(((name, len(head)) for head in _heads(typed) if (name := _exactly(head, saved))), None)


def _heads(typed: str) -> Iterator[str]:
    ends = [found.start() for found in _NAME_END.finditer(fold(typed), 1) if found.start() <= _LONGEST_NAME]
    return (typed[:end] for end in reversed(ends))


def _exactly(head: str, saved: Saved) -> str | None:
    """Names are compared without hyphens, but `volley -2` is not the roll named `volley 2`."""
    subtracts = bool(_SUBTRACTION.search(fold(head)))
    alike = [name for name in saved if bool(_SUBTRACTION.search(fold(name))) >= subtracts]
    return head if head in saved else names.exactly(head, ((name, name) for name in alike))


def _misspelt(head: str, saved: Saved) -> str:
    """The start of a name, or a name with more after it, is no slip."""
    key = names.fold(head)
    for name in names.nearest(head, saved):
        other = names.fold(name)
        if fuzz.ratio(key, other) >= _SLIP and not key.startswith(other) and not other.startswith(key):
            return name
    return ""


def _is_dice(text: str) -> bool:
    try:
        dice.parse(text)
    except dice.DiceError:
        return False
    return True


def _filled(call: _Call, text: str, extra: str) -> tuple[str, str]:
    """The saved roll with its arguments and whatever was added, and the comment for it."""
    arguments, extra = _arguments(call.name, text, extra)
    text, repeats = _with_arguments(text, arguments), call.repeats
    if after := _REPEAT_AFTER.search(fold(extra)):
        repeats, extra = repeats * int(after[1]), extra[: after.start()] + extra[after.end() :]
    script = dice.parse(text)
    end = script.parts[-1].places.end
    comment = text[end:].lstrip("; ")[1:].strip() if script.comment else call.name
    text = text[:end]
    if extra:
        text = _with_extra(call.name, text, extra.removeprefix(","))
        comment = " · ".join(filter(None, [comment, f"{extra.strip()} on the first roll" * (len(script.parts) > 1)]))
    return _repeated(text, repeats), comment


def _blanks(text: str) -> int:
    """`$5` with no `$1` is money."""
    text = fold(text)
    mark = MARKED_COMMENT.search(text, _repeat_length(_BLANK.sub(lambda blank: "1" * len(blank[0]), text)))
    numbers = {int(number) for number in _BLANK.findall(text[: mark.start() if mark else None])}
    return len(numbers) if numbers == set(range(1, len(numbers) + 1)) else 0


def _arguments(name: str, text: str, extra: str) -> tuple[list[str], str]:
    arguments: list[str] = []
    at, wanted = 0, _blanks(text)
    while len(arguments) < wanted and (found := _ARGUMENT.match(fold(extra), at)):
        arguments.append(found[1].removeprefix("+"))
        at = found.end()
    if missing := [code(f"${number}") for number in range(len(arguments) + 1, wanted + 1)]:
        raise Refusal(
            f"{name} is {code(shortened(text, 100))}, and needs {counted(wanted, 'number')}. "
            f"What is {listed(missing)}? Type them after the name, as in {code(f'/roll {example(name, text)}')}."
        )
    return arguments, extra[at:]


def _with_arguments(text: str, arguments: list[str]) -> str:
    spelled = {str(number): each if each.isdigit() else f"({each})" for number, each in enumerate(arguments, 1)}
    if any(not spelled.get(number, "1").isdigit() for number in re.findall(r"\$([0-9]+)#", text)):
        raise Refusal("Give the number of rolls as a whole number, such as 3.")
    return _BLANK.sub(lambda blank: spelled.get(blank[1], blank[0]), text)


def _with_extra(name: str, text: str, extra: str) -> str:
    """What is added joins the first roll's own sum, and so never its target, its label or the roll after it."""
    first, sign = dice.parse(text).parts[0], fold(extra).lstrip()[:1]
    if sign.isdigit():
        raise Refusal(f"That is more numbers than {name} takes. For a bonus, write {code(f'{name} +2')}.")
    start, end, _, part_end = first.places
    own = text[start:end]
    labelled = any(isinstance(node, Tagged) for node in walk(first.expression))
    if sign in "*/" or (labelled and not (sign in "+-" and STARTS_AS_DICE.match(fold(extra)))):
        if edge := re.match(r"([-+])d20(?![0-9])", fold(own)):  # only at the very start is this sign advantage
            own = f"{own[1:]} {'adv' if edge[1] == '+' else 'dis'}"
        own = f"({own})"
    joined = text[:start] + own + extra
    label = dice.parse(joined).parts[0].places.notation_end
    return joined[:label] + text[end:part_end] + joined[label:] + text[part_end:]


def _repeated(text: str, repeats: int) -> str:
    if not 1 <= repeats <= MOST_ROLLS:
        raise Refusal(f"One command makes from 1 to {MOST_ROLLS} rolls.")
    first, *others = dice.parse(text).parts
    if repeats == 1 or others or first.places.start:
        return "; ".join([text] * repeats)
    return f"{repeats}#{text}"
