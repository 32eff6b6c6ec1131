"""Reading a description for what its roll is about. A wrong topic is worse than none, so most words set none."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from rules.base.names import fold
from rules.content.packs import Topic
from rules.content.vocabulary.topics import DETERMINERS, Match, Phrases, Token, respelt, tokens

MOST_WORDS = 60  # a roll is about how its description begins
_MEANWHILE = frozenset({"before", "while", "until", "so"})
_OTHERS = frozenset({"he", "she", "they"})


class Weight(IntEnum):
    UNLESS = 0
    HINT = 1
    WORD = 2


class Sense(NamedTuple):
    topic: str
    weight: Weight


@dataclass(frozen=True)
class _Mention:
    topics: tuple[str, ...]
    weight: Weight
    places: tuple[int, ...]


def senses(topic: Topic) -> Iterator[tuple[str, Sense]]:
    """A name or an alias that is also among the hints is only a hint."""
    hints = set(map(fold, topic.hints))
    named = [name for name in (topic.name, *topic.aliases) if fold(name) not in hints]
    for phrases, weight in (
        (named + topic.words, Weight.WORD),
        (topic.hints, Weight.HINT),
        (topic.unless, Weight.UNLESS),
    ):
        yield from ((phrase, Sense(topic.name, weight)) for phrase in phrases)


def _mentions(phrases: Phrases[Sense], typed: list[Token]) -> list[_Mention]:
    return [_weightiest(alike) for alike in phrases.find(typed)]


def _weightiest(alike: list[Match[Sense]]) -> _Mention:
    weight = max(match.meaning.weight for match in alike)
    topics = dict.fromkeys(match.meaning.topic for match in alike if match.meaning.weight == weight)
    return _Mention(tuple(topics), weight, alike[0].places)


class TopicReader:
    """Homebrew is searched apart from the book's words, so that no longer phrase of the book's can hide it."""

    def __init__(self, topics: Iterable[Topic], book: Phrases[Sense], homebrew: Phrases[Sense]) -> None:
        self._follows = {topic.name: set(topic.follows) for topic in topics}
        self._book = book
        self._homebrew = homebrew

    def read(self, text: str, *, hints: bool = True) -> list[str]:
        if not text:
            return []
        typed = respelt(tokens(text)[:MOST_WORDS], self._homebrew.speller, self._book.speller)
        added = _mentions(self._homebrew, typed)
        blocked = {place for mention in added if mention.weight == Weight.UNLESS for place in mention.places}
        asides = _asides(typed)
        found = _mentions(self._book, typed)
        mentions = [one for one in found if blocked.isdisjoint(one.places) and one.places[0] not in asides]
        read = self._of_the_deeds([mention for mention in mentions if mention.weight == Weight.WORD], typed)
        read += [topic for mention in added if mention.weight == Weight.WORD for topic in mention.topics]
        if read or not hints:
            return list(dict.fromkeys(read))
        hinted = Counter(topic for hint in (*added, *mentions) if hint.weight == Weight.HINT for topic in hint.topics)
        return [topic for topic, _ in hinted.most_common(1)]

    def _of_the_deeds(self, mentions: list[_Mention], typed: list[Token]) -> list[str]:
        """Each clause's first deed counts. In "convince him to unlock it", what comes after is only its object."""
        deeds = [mention for mention in mentions if not _is_a_thing(mention, typed)] or mentions
        leads = {typed[deed.places[0]].clause: deed for deed in reversed(deeds)}
        led = {topic for lead in leads.values() for topic in lead.topics}
        read: list[str] = []
        last = None  # the place of the last word that counted
        for mention in mentions:
            start = mention.places[0]
            listed = last == start - 1 and typed[start].word in mention.topics  # as in "stealth acrobatics"
            if mention in leads.values() or listed:
                read += mention.topics
                last = mention.places[-1]
            else:
                read += [topic for topic in mention.topics if self._may_follow(topic, led)]
        return read

    def _may_follow(self, topic: str, leads: set[str]) -> bool:
        return not self._follows[topic] or not self._follows[topic].isdisjoint(leads)


def _asides(typed: list[Token]) -> set[int]:
    """The places of what others do meanwhile, as in "hide it before they search me"."""
    places: set[int] = set()
    for start, (first, second) in enumerate(pairwise(typed)):
        if start and first.word in _MEANWHILE and second.word in _OTHERS:
            places.update(place for place in range(start + 1, len(typed)) if typed[place].clause == first.clause)
    return places


def _is_a_thing(mention: _Mention, typed: list[Token]) -> bool:
    """As "the lookout" is."""
    return mention.places[0] > 0 and typed[mention.places[0] - 1].word in DETERMINERS
