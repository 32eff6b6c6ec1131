"""The words of a list of foes, as a GM writes it: `3 goblins and an ogre 4`, `goblin x3`, `1d4 wolves 2`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.text import shortened

_IN_ORDER = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_NUMERALS = {word: count for count, word in enumerate(_IN_ORDER.split(), 1)} | {"thirty": 30, "forty": 40, "fifty": 50}
_COUNTS = {
    "half a dozen": 6,
    "two dozen": 24,
    "a dozen": 12,
    "a pair of": 2,
    "a couple of": 2,
    "a couple": 2,
    **{f"twenty{gap}{word}": 20 + count for word, count in _NUMERALS.items() if count < 10 for gap in " -"},
    **_NUMERALS,
    "another": 1,
    "an": 1,
    "a": 1,
}
_NUMERAL = "|".join(_NUMERALS)
_AMOUNT = r"(?:[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?|[0-9]{1,9})"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_LINE_BREAK = _pattern(r"[\r\n•]+")
_BULLET = _pattern(r"^(?:[-*] |[0-9]{1,2}[.)] )|[.!]$")
_STRAY_DIFF = _pattern(r" ?, ?(?=diff(?:iculty)?:? ?[0-9])")
_JOINED = _pattern(rf" (?:plus|led by|\+(?= {_AMOUNT} [^\W\d]| [^\W\d])|with(?= (?:{_AMOUNT}|{_NUMERAL}) )) ")
_SPOKEN_NEXT = _pattern(rf"(\S+) (?=(?:an?|{_NUMERAL}) )")
_DICE_BONUS = _pattern(r"(?<=d[0-9]) \+ (?=[0-9])|(?<=d[0-9]{2}) \+ (?=[0-9])")
_INNER_AMOUNT = _pattern(rf"(?<=\S) (?={_AMOUNT}x? ([^\W\d][^0-9]*))")
_SPOKEN_COUNT = _pattern(rf"({'|'.join(_COUNTS)}) (?:more )?(.+)")
_COUNT_BEFORE = _pattern(rf"[x×]?({_AMOUNT})(?: ?[x×*] | ?[×*]|x| )(?:more )?(.+)")
_COUNT_AFTER = _pattern(rf"(?: \(?[x×*] ?|[×*])({_AMOUNT})\)?(?= |$)| \(?([0-9]{{1,9}})[x×]\)?(?= |$)")
_NUMBER = _pattern(r"(.+?)(?::| -| at| of)? \(?(?:diff(?:iculty)?:? ?)?(?:\+ ?)?(-?[0-9]{1,9})\)?(?: each)?")
_VAGUE = _pattern(r"(?:some|several|many|a few|lots of|a lot of|a bunch of|[0-9]+ ?(?:-|to|or) ?[0-9]+) ")
_OTHER_NUMBER = _pattern(r"[0-9] ?(?:hp|hit points|ac|damage|dmg)\b|\b(?:hp|ac|cr|damage|dmg):? ?[0-9]")
_LEVEL = _pattern(r"\b(?:level|lvl?)[.:]? ?[0-9]")
_LOOSE_NUMBER = _pattern(rf"(?:^| )[(+-]?{_AMOUNT}\)?(?: |$)")
_EXAMPLE = "Write foes like 5 goblin 1, ogre 4."


@dataclass(frozen=True)
class Wanted:
    name: str
    count: str = ""  # a number, or dice
    number: int | None = None  # the Diff, or the initiative bonus


def entries(typed: str, known: Iterable[str]) -> list[str]:
    """One for each kind of foe. A known name stays whole."""
    whole = {names.fold(name): name for name in known}
    listing = _STRAY_DIFF.sub(" ", _LINE_BREAK.sub(",", typed.replace("−", "-")))
    found = []
    for entry in groups.entries(listing, whole.values()):
        found += [entry] if names.fold(entry) in whole else _run_together(_BULLET.sub("", entry).strip())
    return [entry for entry in found if entry]


def _run_together(entry: str) -> list[str]:
    """Discord makes one line of a pasted list, so a count before a plural starts another entry."""
    if _OTHER_NUMBER.search(entry):
        return [entry]

    def divide(gap: re.Match[str]) -> str:
        after_number = entry[gap.start() - 1].isdigit()
        return "\n" if after_number or groups.singular(gap[1].strip()) != gap[1].strip() else " "

    def divide_spoken(last: re.Match[str]) -> str:
        return last[1] + ("\n" if last[1].isdecimal() or groups.singular(last[1]) != last[1] else " ")

    entry = _SPOKEN_NEXT.sub(divide_spoken, _JOINED.sub("\n", _DICE_BONUS.sub("+", entry)))
    return _INNER_AMOUNT.sub(divide, entry).split("\n")


def wanted(entry: str) -> Wanted:
    shown = f"“{shortened(entry, 40)}”"
    if _VAGUE.match(entry):
        raise Refusal(f"{shown} does not say how many. Give a number or dice, such as 3 goblins or 1d4 wolves.")
    if _OTHER_NUMBER.search(entry):
        raise Refusal(f"{shown} has numbers that a list of foes cannot hold. Make it with /npc add, and name it here.")
    if _LEVEL.search(entry):
        raise Refusal(f"{shown} gives a level, and foes have none. Put a bare number after the name. {_EXAMPLE}")
    count, rest = _counted(entry)
    numbered = _NUMBER.fullmatch(rest)
    name = numbered[1] if numbered else rest
    if not any(letter.isalpha() for letter in name):
        raise Refusal(f"{shown} has no name. {_EXAMPLE}")
    if _LOOSE_NUMBER.search(name) or _COUNT_AFTER.search(name):
        raise Refusal(
            f"{shown} has a number that could mean two things. {_EXAMPLE} A name with a number in it needs /npc add."
        )
    return Wanted(name.removeprefix("the "), count, int(numbered[2]) if numbered else None)


def _counted(entry: str) -> tuple[str, str]:
    if before := _COUNT_BEFORE.fullmatch(entry):
        return before[1], before[2]
    if (after := _COUNT_AFTER.search(entry)) and any(map(str.isalpha, entry[: after.start()])):
        return after[1] or after[2], entry[: after.start()] + entry[after.end() :]
    spoken = _SPOKEN_COUNT.fullmatch(entry)
    if spoken and (count := _COUNTS.get(spoken[1].lower())) and not _is_a_name(spoken[1], spoken[2]):
        return str(count), spoken[2]
    return "", entry


def _is_a_name(first: str, rest: str) -> bool:
    """`One Eye` and `Two Face` are names, and `Two Wolves` is not."""
    name = groups.stem(rest)
    return first.lower() in _NUMERALS and first[0].isupper() and rest[0].isupper() and groups.singular(name) == name
