"""Options that were typed among the words of a roll: `sneak diff 4`, `passive perception`, `dex 15`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import code
from rules.dice.notation import words
from rules.dice.notation.spellings import DAMAGE_TYPE, EDGE_WORD, MARKED_COMMENT, WITH, fold
from rules.rolls.language import hushes, sheet_terms
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor
from rules.state.world import World

Option = Literal["diff", "tn", "mode", "secret", "rolled", "damage", "bonus", "edge", "targets"]

_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TEENS = ("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_SPELT = {word: str(number) for number, word in enumerate((*_COUNTS, *_TEENS, "twenty"))}
_NUMBER = rf"(?:[0-9]{{1,6}}|{'|'.join(_SPELT)})(?![\w%]|[-+.,/]\w| (?:{'|'.join(_COUNTS)})\b)"
_IS = r"(?: ?[:=] ?| of | is | )?"
# What shows that a number counts nothing, as it does in `against 3 guards`.
_ENDS = rf"(?=$|[,;.)]| [-+(]| {WITH}?{EDGE_WORD}\b| (?:dc|tn|diff|difficulty|vs|rolled|secret)\b)"
_AMOUNT = r"(?:[0-9]*d)?[0-9]+(?: ?[-+] ?(?:[0-9]*d)?[0-9]+)*"
_VAGUE_GRADES = ("easy", "medium", "moderate", "hard", "very hard", "difficult")
_ROLL_WORDS = ("check", "save", "roll")
_LONGEST_NAME = 2  # words, as in `dex save`
_SHORTEST_NAME = 3  # as in `str` and `ref`
_LONGEST_SHORT_NAME = 4  # as in `fort`


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w+-])(?:{pattern})")


_DIFFICULTY = _phrase(rf"(?P<key>diff|difficulty|dc|tn|target number){_IS}(?P<value>{_NUMBER})")
_VERSUS_NUMBER = _phrase(rf"(?:vs\.? ?|versus |against |needs? |(?:to )?beat )(?P<value>{_NUMBER}){_ENDS}")
_AGAINST_DIFFICULTY = re.compile(r"\b(?:vs\.?|versus|against|at|with)(?: a)? $")
_TAKING = _phrase(r"tak(?:e|ing) ?(?P<value>10|20|ten|twenty)\b")
_AFTER_TAKING = re.compile(rf"{_ENDS}| (?:on|to|for|with|and)\b")
_ROLLED = _phrase(rf"(?:i )?rolled:? ?(?P<value>[0-9]+(?: [0-9]+)*){_ENDS}")
_DAMAGE = _phrase(
    rf"(?:for |or take )?(?P<value>{_AMOUNT})(?P<type> {DAMAGE_TYPE})? (?:damage|dmg)\b"
    rf"|(?:damage|dmg){_IS}(?P<after>{_AMOUNT}){_ENDS}"
)
_SECRET = _phrase(rf"secret(?:(?:: ?| (?=(?:gm|blind){_ENDS}))(?P<value>me|gm|blind))?(?![\w-])")
# Other words for it. All but the first may also say what is done: `fight blind`, `stay hidden`, `move secretly`.
_HUSH = _phrase(
    r"(?:(?P<sure>(?:for |to )?(?:the )?[gd]m(?:['’]s eyes)?[ -]only|gm ?roll|(?:blind|hidden|private) roll)"
    rf"|blind(?:ly)?|hidden|secretly|privately|(?:in )?private|whisper(?:ed)?)(?:{_ENDS}|(?= ?#))"
)
# As in `save against blind` and `find what is hidden`, which say nothing of who sees the roll.
_DESCRIBES = re.compile(r"\b(?:against|vs\.?|versus|is|are|am|was|be|being|of|spot|anything|something|anyone) $")
_AFTER_NOTATION = re.compile(rf"(?:^|[0-9%!#)\]}}]|\b(?:[0-9]*df|{EDGE_WORD})) ?$")
_OPENLY = re.compile(r"(?:, ?| \()(?:public(?:ly)?|openly)\)?(?![\w-])")
_PASSIVE = _phrase(r"passive(?:ly)?(?![\w-])")
_UNSURE = _phrase(
    r"(?:rolled an?|nat(?:ural)?) ?[0-9]+\b|(?:diff|difficulty|dc|tn)[:=]? ?-?[0-9]\S*"
    r"|(?:using|mode|against|diff|tn|project|hope):\S+"
    r"|^roll [0-9]{1,2}\b|(?:with )?(?:proficiency|expertise)(?=$|[,;.)])"
)
_LONE_NUMBER = _phrase(rf"[0-9]{{1,2}}{_ENDS}")
_FIRST_NUMBER = re.compile(r"[0-9]{1,2}(?= )")
_VERSUS = re.compile(r" (?:vs\.?|versus|against) ")
_LAST_WORD = re.compile(r"(\w+) $")
_OWNER = re.compile(r"(?:\b(?:the|an?|my|your|his|her|its|our|their|this|that|it)|['’]s) $")  # as in `learn his secret`
_NOUN = re.compile(r"(?:ion|[ae]nce|ics?|ness|ing|ry|al|th|sight|ana)$")  # as in `perception`, which is not done hard
_NEXT_WORD = re.compile(r" (\w+)")


@dataclass(frozen=True)
class Said:
    start: int
    end: int
    option: Option | None  # None: it looks like one, and what it means is not sure
    value: str = ""
    stays: str = ""  # the part of it that also says what the roll is about


@dataclass(frozen=True)
class Reader:
    """A word such as `secret` is an option only beside the name of a roll, or when it stands apart."""

    world: World
    actor: Actor | None
    ends_action: bool = False  # the text is a whole action, whose last words are its options

    def options_in(self, text: str) -> list[Said]:
        """In the order typed. Of two that overlap, the surer one."""
        folded = fold(text)
        found: list[Said] = []
        plain = masked(self.world, text)
        for said in (*self._with_numbers(folded), *self._in_a_word(folded), *self._unsure(folded)):
            if plain[said.start : said.end] != text[said.start : said.end]:
                continue
            if all(said.end <= other.start or other.end <= said.start for other in found):
                found.append(said)
        return sorted(found, key=lambda said: said.start)

    def sides(self, text: str) -> tuple[str, str]:
        """The two rolls of `str vs dex`. The second is empty if the text names only one."""
        for link in _VERSUS.finditer(fold(text)):
            theirs = _NEXT_WORD.match(text, link.end() - 1)
            if theirs and self.is_listed(theirs[1]):
                return text[: link.start()], text[link.end() :]
        return text, ""

    def _with_numbers(self, text: str) -> Iterator[Said]:
        for found in _DIFFICULTY.finditer(text):
            is_diff = found["key"] == "diff" or (found["key"] == "difficulty" and self.world.has(Feature.DIFF))
            lead = _AGAINST_DIFFICULTY.search(text, 0, found.start()) or found
            yield Said(lead.start(), found.end(), "diff" if is_diff else "tn", _digits(found["value"]))
        for found in _VERSUS_NUMBER.finditer(text):
            yield Said(*found.span(), "tn", _digits(found["value"]))
        for found in _TAKING.finditer(text):
            if _AFTER_TAKING.match(text, found.end()) or self._is_before_name(text, found):
                yield Said(*found.span(), "mode", f"take {_digits(found['value'])}")
        for found in _ROLLED.finditer(text):
            yield Said(*found.span(), "rolled", found["value"])
        for found in _DAMAGE.finditer(text):
            yield Said(*found.span(), "damage", found["value"] or found["after"], found["type"] or "")

    def _in_a_word(self, text: str) -> Iterator[Said]:
        for found in _SECRET.finditer(text):
            if (
                text.startswith(" roll", found.end())
                and not found["value"]
                and not text[found.end() + 5 :][:1].isalpha()
            ):
                continue  # both words are the option
            if found["value"] or self._qualifies_roll(text, found):
                yield Said(*found.span(), "secret", found["value"] or "")
            elif self.ends_action and (said := _as_last_word(text, found)):
                yield said
        for found in _HUSH.finditer(text):
            if self._is_hush(text, found):
                yield _hush(found)
        for hush in hushes.found_in(text, self.is_listed):
            if hush.secret:
                yield Said(hush.start, hush.end, "secret", "blind" * (hush.secret == "blind"))
        for found in _PASSIVE.finditer(text):
            yield Said(*found.span(), "mode" if self._qualifies_roll(text, found) else None, "passive")
        grades = {name.lower(): name for name in self._offered("tn", "check") if not name.isdecimal()}
        for found in _phrase(_any_of([*grades, *_VAGUE_GRADES])).finditer(text):
            if self._qualifies_roll(text, found) and not self._is_adverb(text, found):
                yield Said(*found.span(), "tn" if found[0] in grades else None, grades.get(found[0], ""))

    def _unsure(self, text: str) -> Iterator[Said]:
        for found in _UNSURE.finditer(text):
            yield Said(*found.span(), None)
        if (first := _FIRST_NUMBER.match(text)) and self._is_before_name(text, first):  # as in `3 stealth`
            yield Said(*first.span(), None)
        for found in _LONE_NUMBER.finditer(text):
            before = _LAST_WORD.search(text, 0, found.start())
            if before:
                word = before[1]
                if self.is_listed(word) or Rolls.of(self.world).reads_as_check(self.world, self.actor, word):
                    yield Said(*found.span(), None)
            elif _stands_apart(text, found):
                yield Said(*found.span(), None)

    def _qualifies_roll(self, text: str, found: re.Match[str]) -> bool:
        """`secret perception`, `perception secret` and `look about, secret`, but not `find the secret door`."""
        if _stands_apart(text, found):
            return True
        if _starts_clause(text, found):
            return self._is_before_name(text, found)
        before = _LAST_WORD.search(text, 0, found.start())
        follows_name = before is not None and (before[1].isdecimal() or self.is_listed(before[1]))
        return follows_name and _ends_clause(text, found)

    def _is_hush(self, text: str, found: re.Match[str]) -> bool:
        """Beside the name of a roll, `hidden` and `whisper` may still be what is looked or listened for."""
        if found["sure"]:
            return True
        if not found.start() or _OPENLY.match(text, found.end()):
            return False
        if _stands_apart(text, found):
            return True
        before = _LAST_WORD.search(text, 0, found.start())
        if not before or found[0].startswith(("hidden", "whisper")):
            return False
        word = before[1]
        is_short = len(word) <= _LONGEST_SHORT_NAME and self.is_listed(word)  # `fight` is not short for Fighter
        return word.isdecimal() or is_short or word in self._subjects or word in self._made_with

    def closing_hush(self, text: str) -> Said | None:
        """Another word for `secret` that ends dice. One that is unsure has no option."""
        folded = fold(text)
        comment = MARKED_COMMENT.search(folded, 1 + folded.find("#") if re.match(r"[0-9]+ ?#", folded) else 0)
        for found in _HUSH.finditer(folded):
            if _OPENLY.match(folded, found.end()):
                continue
            if _AFTER_NOTATION.search(folded, 0, found.start()) or self._is_hush(folded, found):
                return _hush(found)
            if _may_hush(folded, found) and not (comment and comment.start() < found.start()):
                return Said(*found.span(), None, found[0])
        return None

    def _is_adverb(self, text: str, found: re.Match[str]) -> bool:
        """As in `push hard`, where an everyday word stands for the topic."""
        before = _LAST_WORD.search(text, 0, found.start())
        everyday = (alias for topic in self.world.content.topics for alias in topic.aliases)
        if not (found[0].endswith("hard") and before) or _NOUN.search(before[1]):
            return False
        return before[1] in everyday

    def _is_before_name(self, text: str, found: re.Match[str]) -> bool:
        following = _NEXT_WORD.match(text, found.end())
        return following is not None and self.is_listed(following[1])

    def is_listed(self, word: str) -> bool:
        """Whether it is a role, a score, a save, a skill or a topic, by the name that the game offers."""
        key = names.fold(word)
        begins_one = len(key) >= _SHORTEST_NAME and any(name.startswith(key) for name in self._made_with)
        return begins_one or key in self._subjects

    def is_named(self, word: str) -> bool:
        """As `is_listed`, by the whole name."""
        return names.fold(word) in (*self._made_with, *self._subjects)

    def is_one_name(self, text: str) -> bool:
        """Whether it is a word or two with options, and so no sentence."""
        return len(without(text, self.options_in(text)).split()) <= _LONGEST_NAME

    @cached_property
    def _made_with(self) -> list[str]:
        return [names.fold(name) for command in ("check", "save") for name in self._offered("using", command)]

    @cached_property
    def _subjects(self) -> set[str]:
        common = Rolls.of(self.world).common_skills
        ends = (skill.split()[end] for skill in common for end in (0, -1))
        return set(map(names.fold, (*_ROLL_WORDS, *self._offered("what", "check"), *common, *ends, *self._topics())))

    def _topics(self) -> list[str]:
        return [name for topic in self.world.content.topics for name in (topic.name, *topic.aliases)]

    def _offered(self, option: str, command: str) -> list[str]:
        return offered(self.world, self.actor, option, command)


def offered(world: World, actor: Actor | None, option: str, command: str) -> list[str]:
    """The game's own words for a command's option."""
    return [choice.value for choice in Sheets.of(world).words(world, actor, option, command)]


def masked(world: World, text: str) -> str:
    """With the game's own names blanked out, since a stat called Hard, or a move Gain Advantage, is no option."""
    if not (own := world.content.rollable_names):
        return text
    text = sheet_terms.replaced(world.content, text, "q")
    return re.sub(rf"(?<![\w-]){_any_of(own)}", lambda name: "q" * len(name[0]), text, flags=re.IGNORECASE)


def uncounted_in(world: World, text: str) -> list[str]:
    """As `words.uncounted_in`, which passes over the game's own names, and still quotes them as typed."""
    plain = masked(world, text)
    return [text[plain.index(piece) :][: len(piece)] for piece in words.uncounted_in(plain)]


def described(world: World, text: str) -> words.Description:
    """As `words.described`, which leaves the game's own names whole."""
    found = words.described(masked(world, text))
    return words.Description(text[: len(found.what)], found.bonus, found.edge)


def closing_secret(text: str) -> Said | None:
    """The `secret` that only other options, or a comment, follow."""
    folded = fold(text)
    return next(filter(None, (_as_last_word(folded, found) for found in _SECRET.finditer(folded))), None)


def holds_hush(text: str) -> bool:
    return bool(_HUSH.search(fold(text).rstrip(".! "))) or hushes.holds_one(text)


def vague_grade(text: str) -> str:
    """Such as `hard`, which sets no number."""
    found = _phrase(_any_of(_VAGUE_GRADES)).search(fold(text))
    return found[0] if found else ""


def unsure_hush(text: str) -> str:
    """Of words whose options have been taken: the last, if it may have been meant as `secret`."""
    folded = fold(text).rstrip(".! ")
    last = next((found for found in _HUSH.finditer(folded) if found.end() == len(folded)), None)
    return last[0] if last and _may_hush(folded, last) else ""


class UnsureSecret(Refusal):
    """Words may have asked for a secret roll."""


def hush_refusal(word: str, *, is_label: bool = False) -> Refusal:
    openly = f"write it last, as {code(f'# {word}')}" if is_label else f"end with {code(', public')}"
    return UnsureSecret(
        f"“{word}” could say who sees the roll, or what it is about. For a secret roll, end with {code('secret')}, "
        f"or with {code('secret:blind')} for the GM's eyes alone. For an open one, {openly}."
    )


def hush_remark(word: str) -> str:
    """For a saved roll, which is not refused. A secret can be revealed, and an open roll cannot be taken back."""
    return (
        f"“{word}” in the saved roll could say who sees it, so it is secret. For an open roll, end with "
        f"{code(', public')}. To settle it, save it again with that or {code('secret')} at its end."
    )


def _may_hush(text: str, found: re.Match[str]) -> bool:
    return not (_OWNER.search(text, 0, found.start()) or _DESCRIBES.search(text, 0, found.start()))


def _hush(found: re.Match[str]) -> Said:
    return Said(*found.span(), "secret", "blind" if found[0].startswith("blind") else "")


def _as_last_word(text: str, found: re.Match[str]) -> Said | None:
    is_last = _ends_clause(text, found) or text.startswith((" #", "#"), found.end())
    if not found["value"] and (not is_last or _OWNER.search(text, 0, found.start())):
        return None
    start = found.start() - len("in ") * text.endswith(" in ", 0, found.start())
    return Said(start, found.end(), "secret", found["value"] or "")


def without(text: str, taken: list[Said]) -> str:
    """The words that are left, with no empty brackets or stray commas."""
    if not taken:
        return text
    for said in reversed(taken):
        text = f"{text[: said.start]}{said.stays} {text[said.end :]}"
    text = re.sub(r"\([ ,]*\)", " ", text)
    return re.sub(r" ?(?:[,;] ?)+", ", ", " ".join(text.split())).strip(" ,.")


def _digits(number: str) -> str:
    return _SPELT.get(number, number)


def _any_of(phrases: Iterable[str]) -> str:
    return rf"(?:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})(?![\w-])"


def _starts_clause(text: str, found: re.Match[str]) -> bool:
    return text[: found.start()].rstrip()[-1:] in ("", ",", ";", "(")


def _ends_clause(text: str, found: re.Match[str]) -> bool:
    return bool(re.compile(_ENDS).match(text, found.end()))


def _stands_apart(text: str, found: re.Match[str]) -> bool:
    return _starts_clause(text, found) and _ends_clause(text, found)
