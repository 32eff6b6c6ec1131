"""The words after a verb, taken apart: the names in them, the options, and the clauses that are left."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count

from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.text import code
from rules.dice.notation.spellings import DIE, fold
from rules.rolls.language import hushes, wording
from rules.rolls.language.said_options import Option, Reader, described, masked, without
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

MEANS = ("with", "using", "weapon")
AIMS = ("against", "vs", "versus", "at", "on", "upon", "target", "targets")

_TOKEN = re.compile(r"[^\s,;:()=]+|[,;:()=]")
_MINUS = re.compile(r"- ?(?=d?[0-9])")
_MOST_TOKENS = 12  # in one name
_FIRST_MARK = 0x4E00  # letters with no case, from here on
_LINK = re.compile(rf"(?<![^ ,;])({'|'.join((*MEANS, *AIMS))}|and|option)\.?(?: ?: ?| |$)|[,;] ?|& ", re.IGNORECASE)
_OWNED = re.compile(r"(?:(?:my|his|her|its|our|their)(?: own)?|the|an?) ", re.IGNORECASE)
_LOOSE_DICE = re.compile(rf"(?<![\w+-])(?<![+-] )[0-9]*{DIE}")


@dataclass(frozen=True)
class Clause:
    link: str  # the word before it, such as `with`. Empty at the start, and after a comma or `and`
    text: str
    is_name: bool  # it is one known name, and no more
    holds_name: bool

    @property
    def bare(self) -> str:
        """Without `my` or `the`."""
        return self.text if self.is_name else without_owner(self.text)


@dataclass
class Reading:
    request: Request
    rolled: str = ""  # faces by hand
    remarks: list[str] = field(default_factory=list)  # for the card


class Sentence:
    """Each known name stands as one letter while it is read, so that `Jack on the Green` holds no `on`."""

    def __init__(self, world: World, actor: Actor, text: str, reading: Reading, known: Iterable[str]) -> None:
        self.world, self.actor, self.reading = world, actor, reading
        self._names: dict[int, str] = {}
        self._left = self._marked(text, {_key(name) for name in (*known, *(name for name, _ in world.ids_by_name))})

    @property
    def text(self) -> str:
        """What has not been taken."""
        return self._left.translate(self._names)

    def give(self, **fields: object) -> None:
        self.reading.request = Request.model_validate(self.reading.request.model_dump() | fields)

    def take_options(self, takes: Collection[Option]) -> None:
        self._left = self._without_options(self._left, takes)
        refuse_dice(self._left)

    def take(self, pattern: re.Pattern[str]) -> str:
        """The value of an option that only this kind of action has."""
        found = pattern.search(self._left)
        if not found:
            return ""
        self._left = f"{self._left[: found.start()]} {self._left[found.end() :]}".strip()
        self._left = " ".join(self._left.split())
        return found["value"].translate(self._names)

    def take_first_name(self) -> str:
        """The known name with which it starts, if any."""
        start = without_owner(self._left)
        if not start or ord(start[0]) not in self._names:
            return ""
        self._left = start[1:].strip()
        return self._names[ord(start[0])]

    def clauses(self) -> list[Clause]:
        """A bonus or an edge at the end of any of them is the roll's."""
        first, *others = _LINK.split(self._left)
        found, link = [], ""
        for word, piece in [("", first), *zip(others[::2], others[1::2], strict=True)]:
            link = link if not word or word.lower() == "and" else word.lower()
            if text := self._without_options(piece.strip(), ()) if piece.strip() else "":
                marks = sum(ord(letter) in self._names for letter in text)
                found.append(Clause(link, text.translate(self._names), marks == len(text) == 1, marks > 0))
                link = ""
        return found

    def is_only_options(self, text: str) -> bool:
        said = Reader(self.world, self.actor, ends_action=True).options_in(text)
        return not described(self.world, without(text, said)).what

    def unsure_hush(self) -> str:
        """A word that is no name, and may have been meant as `secret`."""
        said = Reader(self.world, self.actor, ends_action=True).options_in(self._left)
        if any(one.option == "secret" for one in said):
            return ""
        left = described(self.world, without(self._left, [one for one in said if one.option])).what
        word = hushes.unsure_among_words(masked(self.world, left), Reader(self.world, self.actor))
        return "" if word == fold(left) and self.names_someone(word) else word

    def names_exactly(self, typed: str) -> bool:
        """Whether it is someone's whole name."""
        return any(names.exactly(name, self.world.ids_by_name) for name in (typed, without_owner(typed)))

    def names_someone(self, typed: str) -> bool:
        """Or a group, or the start of a name."""
        named = self.world.nameable(typed)
        ways = (names.matches, groups.plural_of, groups.by_number, groups.all_or_range)
        return any(way(typed, named) for way in ways)

    def _without_options(self, text: str, takes: Collection[Option]) -> str:
        reading = self.reading
        said = reading.request.model_copy(update={"what": text})
        request, reading.rolled = wording.read(self.world, self.actor, said, takes, reading.rolled, ends_action=True)
        reading.request = request.model_copy(update={"what": ""})
        return request.what

    def _marked(self, text: str, known: set[str]) -> str:
        marks = (point for point in count(_FIRST_MARK) if chr(point) not in text)
        pieces, at = [], 0
        for start, end in _spans(text, known):
            self._names[mark := next(marks)] = text[start:end]
            pieces += [text[at:start], chr(mark)]
            at = end
        return "".join([*pieces, text[at:]])


def refuse_dice(text: str) -> None:
    """`save 1d20+3` is not a save with a bonus."""
    if _LOOSE_DICE.search(fold(text)):
        raise Refusal(
            f"Put the dice first and the words after, as in {code('1d20+5 stealth')}. "
            f"In an action, dice are a bonus, such as {code('+1d4')}."
        )


def without_owner(text: str) -> str:
    return text[owner.end() :] if (owner := _OWNED.match(text)) else text


def _spans(text: str, known: set[str]) -> Iterator[tuple[int, int]]:
    """Of the names in it, the longest first where two start alike."""
    tokens, at = list(_TOKEN.finditer(text)), 0
    keys = [
        "-" if _MINUS.match(fold(text), token.start()) and len(token[0]) == 1 else _key(token[0]) for token in tokens
    ]
    while at < len(tokens):
        ends = range(min(at + _MOST_TOKENS, len(tokens)), at, -1)
        end = next((end for end in ends if keys[at] and "".join(keys[at:end]) in known), None)
        if end:
            yield tokens[at].start(), tokens[end - 1].end()
        at = end or at + 1


@lru_cache(maxsize=8192)
def _key(name: str) -> str:
    """A minus sign stays, since `Goblin 1 -2` is not Goblin 12."""
    said = _TOKEN.findall(_MINUS.sub("-", fold(name)))
    return "".join("-" * bool(_MINUS.match(word)) + names.fold(word) for word in said)
