"""Names among the words of a call, which may say who rolls or what the roll is about."""

import re
from typing import NamedTuple

from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import code, listed
from rules.rolls.language.said_options import Reader
from rules.state.world import World

_ROLLS = r"(?:to )?(rolls?|makes?)(?: (?:for|an?))? "
_OTHERS_ROLL = re.compile(r"(?:[,;.]| and| then) (?:\S+ ){1,3}(?:rolls?|makes?) \w", re.IGNORECASE)
_A_ROLL = re.compile(r"\b(?:check|save|throw|test|roll)s?\b", re.IGNORECASE)
_SHORTEST_NAME = 3


class Called(NamedTuple):
    what: str
    who: str = ""
    hint: str = ""  # for the GM alone


def read(world: World, what: str) -> Called:
    """For a call with no `who`."""
    reader = Reader(world, None)
    party = _spellings(world, reader)
    everyone = {npc.name.lower(): [npc.name] for npc in world.listed_npcs} | party

    def whom(typed: str) -> list[str]:
        said = re.findall(_any_of(everyone), typed.lower())
        return list(dict.fromkeys(name for one in said for name in everyone[one]))

    def match(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, what, re.IGNORECASE)

    def names_all(found: re.Match[str]) -> bool:
        return not _OTHERS_ROLL.search(what, found.end(1))

    def is_name(typed: str) -> bool:
        return reader.is_listed(typed.split()[0]) and reader.is_one_name(typed)

    if (told := match(rf"({_several(everyone)})[,:]? {_ROLLS}(.+)")) and names_all(told):
        # `ogre rolls a boulder` and `wren makes a noise` tell what happens.
        bidden = told[2].lower().startswith("roll") and re.fullmatch(_several(party), told[1], re.IGNORECASE)
        if bidden or is_name(told[3]) or _A_ROLL.search(told[3]):
            return Called(told[3], ", ".join(whom(told[1])))
    first = match(rf"({_several(party)})([,:]?) (.+)")
    if first and names_all(first) and (first[2] or is_name(first[3])):
        return Called(first[3], ", ".join(whom(first[1])))
    last = match(rf".+?(?: for| from| by|,) ({_several(party)})(?:,? (?:diff|dc|tn|vs|secret)\b.*|\.)?")
    if unsure := first or last:
        named = whom(unsure[1])
        raise Refusal(
            f"{listed(named)} could be who rolls, or what the roll is about. "
            f"Add {code('who:' + ', '.join(named))}, or {code('who:party')} to call on everyone."
        )
    if named := whom(what) if re.search(_any_of(party), what.lower()) or match(rf"{_any_of(everyone)} .+") else []:
        option = code("who:" + ", ".join(named))
        return Called(
            what, hint=f"The whole party is called. To call on {listed(named)} instead, Undo and add {option}."
        )
    return Called(what)


def _spellings(world: World, reader: Reader) -> dict[str, list[str]]:
    """A character's name, its first word, or their player's mention. A word of the game, such as Will, is none."""
    found: dict[str, list[str]] = {}
    for one in world.listed_party:
        first = names.without_article(one.name).split()[0]
        for spelling in {one.name, *[first] * (len(first) >= _SHORTEST_NAME), *(f"<@{user}>" for user in one.players)}:
            if not reader.is_named(spelling):
                found.setdefault(spelling.lower(), []).append(one.name)
    # A whole name is not also the first word of another.
    return found | {one.name.lower(): [one.name] for one in world.listed_party if one.name.lower() in found}


def _any_of(spellings: dict[str, list[str]]) -> str:
    return rf"(?<![\w-])(?:{'|'.join(map(re.escape, sorted(spellings, key=len, reverse=True))) or '(?!)'})(?![\w-])"


def _several(spellings: dict[str, list[str]]) -> str:
    one = _any_of(spellings)
    return rf"{one}(?:(?:,? and |, ?| & | ){one})*+"
