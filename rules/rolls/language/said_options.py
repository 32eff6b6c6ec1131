"""Options that were typed among the words of a roll: `sneak diff 4`, `passive perception`, `dex 15`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.features import Feature
from rules.dice.notation import words
from rules.dice.notation.spellings import DAMAGE_TYPE, fold
from rules.rolls.language import clauses, hushes, sheet_terms
from rules.rolls.language.clauses import ENDS
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor
from rules.state.world import World

Option = Literal["diff", "tn", "mode", "secret", "rolled", "damage", "bonus", "edge", "targets"]

_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TEENS = ("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_SPELT = {word: str(number) for number, word in enumerate((*_COUNTS, *_TEENS, "twenty"))}
_NUMBER = rf"(?:[0-9]{{1,6}}|{'|'.join(_SPELT)})(?![\w%]|[-+.,/]\w| (?:{'|'.join(_COUNTS)})\b)"
_IS = r"(?: ?[:=] ?| of | is | )?"
_AMOUNT = r"(?:[0-9]*d)?[0-9]+(?: ?[-+] ?(?:[0-9]*d)?[0-9]+)*"
_VAGUE_GRADES = ("easy", "medium", "moderate", "hard", "very hard", "difficult")
_ROLL_WORDS = ("check", "save", "roll")
_LONGEST_NAME = 2  # words, as in `dex save`
_SHORTEST_NAME = 3  # as in `str` and `ref`
_LONGEST_SHORT_NAME = 4  # as in `fort`


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w+-])(?:{pattern})")


_DIFFICULTY = _phrase(rf"(?P<key>diff|difficulty|dc|tn|target number){_IS}(?P<value>{_NUMBER})")
_VERSUS_NUMBER = _phrase(rf"(?:vs\.? ?|versus |against |needs? |(?:to )?beat )(?P<value>{_NUMBER}){ENDS}")
_AGAINST_DIFFICULTY = re.compile(r"\b(?:vs\.?|versus|against|at|with)(?: a)? $")
_TAKING = _phrase(r"tak(?:e|ing) ?(?P<value>10|20|ten|twenty)\b")
_AFTER_TAKING = re.compile(rf"{ENDS}| (?:on|to|for|with|and)\b")
_ROLLED = _phrase(rf"(?:i )?rolled:? ?(?P<value>[0-9]+(?: [0-9]+)*){ENDS}")
_DAMAGE = _phrase(
    rf"(?:for |or take )?(?P<value>{_AMOUNT})(?P<type> {DAMAGE_TYPE})? (?:damage|dmg)\b"
    rf"|(?:damage|dmg){_IS}(?P<after>{_AMOUNT}){ENDS}"
)
_PASSIVE = _phrase(r"passive(?:ly)?(?![\w-])")
_UNSURE = _phrase(
    r"(?:rolled an?|nat(?:ural)?) ?[0-9]+\b|(?:diff|difficulty|dc|tn)[:=]? ?-?[0-9]\S*"
    r"|(?:using|mode|against|diff|tn|project|hope):\S+"
    r"|^roll [0-9]{1,2}\b|(?:with )?(?:proficiency|expertise)(?=$|[,;.)])"
)
_LONE_NUMBER = _phrase(rf"[0-9]{{1,2}}{ENDS}")
_FIRST_NUMBER = re.compile(r"[0-9]{1,2}(?= )")
_VERSUS = re.compile(r" (?:vs\.?|versus|against) ")
_NOUN = re.compile(r"(?:ion|[ae]nce|ics?|ness|ing|ry|al|th|sight|ana)$")  # as in `perception`, which is not done hard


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
            if self.is_listed(clauses.word_after(text, link.end() - 1)):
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
        for hush in hushes.among_words(text, self, ends_action=self.ends_action):
            yield Said(hush.start, hush.end, "secret", hush.which)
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
            if word := clauses.word_before(text, found.start()):
                if self.is_listed(word) or Rolls.of(self.world).reads_as_check(self.world, self.actor, word):
                    yield Said(*found.span(), None)
            elif clauses.stands_apart(text, *found.span()):
                yield Said(*found.span(), None)

    def _qualifies_roll(self, text: str, found: re.Match[str]) -> bool:
        return clauses.qualifies_roll(text, *found.span(), self.is_listed)

    def _is_adverb(self, text: str, found: re.Match[str]) -> bool:
        """As in `push hard`, where an everyday word stands for the topic."""
        before = clauses.word_before(text, found.start())
        everyday = (alias for topic in self.world.content.topics for alias in topic.aliases)
        if not (found[0].endswith("hard") and before) or _NOUN.search(before):
            return False
        return before in everyday

    def _is_before_name(self, text: str, found: re.Match[str]) -> bool:
        return self.is_listed(clauses.word_after(text, found.end()))

    def is_listed(self, word: str) -> bool:
        """Whether it is a role, a score, a save, a skill or a topic, by the name that the game offers."""
        if not (key := names.fold(word)):
            return False
        begins_one = len(key) >= _SHORTEST_NAME and any(name.startswith(key) for name in self._made_with)
        return begins_one or key in self._subjects

    def is_named(self, word: str) -> bool:
        """As `is_listed`, by the whole name."""
        return names.fold(word) in (*self._made_with, *self._subjects)

    def is_skill(self, word: str) -> bool:
        """As `is_named`, or short for a name, as `fort` is. `fight` is not short for Fighter."""
        is_short = len(word) <= _LONGEST_SHORT_NAME and self.is_listed(word)
        return is_short or word in self._subjects or word in self._made_with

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


def vague_grade(text: str) -> str:
    """Such as `hard`, which sets no number."""
    found = _phrase(_any_of(_VAGUE_GRADES)).search(fold(text))
    return found[0] if found else ""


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
