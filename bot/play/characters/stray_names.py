"""A name typed into the wrong option, as in `/hp -3 wren`. It is refused with the command that would work."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.play.core.context import Context
from rules import dice
from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.text import code, shortened
from rules.state.world import World

_MOST_WORDS = 16  # in what is looked through
_ANY_GAME = ("me", "myself", "party", "everyone", "stash")
_LINKS = ("to", "for", "on", "from", "by", "off", "is", "are", "who:")
_PART_OF_A_LABEL = ("by", "of", "with", "from", "at", "against", "vs", "near", "behind", "about")
OF_A_CAUSE = ("from", "by")
ALL_ONE_NAME = " If it is all one name, give who as well."
_SIGNED = re.compile(r"[-+=−–—]")


@dataclass(frozen=True)
class Stray:
    whom: str  # as typed
    link: str  # such as `to`
    rest: str

    def refusal(self, command: str, option: str = "who", otherwise: str = "") -> Refusal:
        mended = code(shortened(f"{command} {option}:{self.whom}", 200))
        return Refusal(f"“{shortened(self.whom, 60)}” names someone, and goes in {option}: {mended}.{otherwise}")

    def refusal_of_giving(self, context: Context, command: str, who: str, otherwise: str = "") -> Refusal:
        """For what someone gets or suffers, where `from ogre` is more likely its cause than its subject."""
        if self.link not in OF_A_CAUSE:
            return self.refusal(command, otherwise=otherwise)
        said = shortened(f"{self.link} {self.whom}", 60)
        mended = code(shortened(command + f" who:{who}" * bool(who), 200))
        advice = f"If “{said}” is the cause, leave it out: {mended}."
        if self.link == "from" and not who and works(context.subjects, self.whom):
            advice += f" If it happens to them: {code(shortened(f'{command} who:{self.whom}', 200))}."
        return Refusal(advice)


def other_options(context: Context, *left_out: str) -> str:
    """As they were given, so that a mended command loses none."""
    return "".join(f" {name}:{value}" for name, value in context.caller.options.items() if name not in left_out)


def found_in(context: Context, typed: str, *, surely: bool = False) -> Iterator[Stray]:
    """The longest first. `surely`: the words make sense as they are, so only a plain name at either end counts."""
    if context.is_replay:  # the words were accepted once, whoever has that name by now
        return
    world, said = context.world, typed.split()
    for size in range(len(said) - 1, 0, -1) if len(said) <= _MOST_WORDS else ():
        for start in range(len(said) - size + 1):
            before, span, after = said[:start], said[start : start + size], said[start + size :]
            whom = " ".join(span).strip(",:")
            if any(map(_SIGNED.match, span)) or (surely and after and (before or not _leads(world, whom, after[0]))):
                continue
            entries = groups.entries(whom, (name for name, _ in world.ids_by_name))
            if whom[:1].isalpha() and entries and all(_is_someone(world, one, surely=surely) for one in entries):
                if surely and before and before[-1].lower() in _PART_OF_A_LABEL:
                    return  # nor is the end of that name a stray, as in `letter from Wren Ash`
                beside, at = (before, -1) if before else (after, 0)
                link = beside.pop(at).lower() if beside[at].lower() in _LINKS else ""
                if rest := " ".join([*before, *after]).strip(","):
                    yield Stray(whom, link, rest)


def _leads(world: World, typed: str, next_word: str) -> bool:
    """As in `wren sword` and `ogre is slowed`, but not in `ogre tooth`, nor in Flint's `flint and steel`."""
    if next_word.lower() in ("and", "&", "of"):
        return False
    heroes = ((hero.name, hero.id) for hero in world.listed_party)
    return next_word.lower() in ("is", "are") or bool(names.exactly(typed, heroes))


def _is_someone(world: World, typed: str, *, surely: bool) -> bool:
    named, bare = world.nameable(typed), names.without_article(typed)
    one = names.exactly(bare, named) or groups.by_number(typed, named)
    if one or names.fold(bare) in _ANY_GAME:
        return True
    if not surely and (groups.plural_of(typed, named) or groups.all_or_range(typed, named)):
        return True
    among = [(hero.name, hero.id) for hero in world.whole_party] if surely else named
    return any(set(names.words(bare)) <= set(names.words(name)) for name, _ in names.matches(bare, among))


def works(reading: Callable[[str], object], typed: str) -> bool:
    with suppress(Refusal):
        reading(typed)
        return True
    return False


def check_change(context: Context, command: str, change: str) -> None:
    """`-3 fire` is a type of damage, whoever is called Fire."""
    if _is_change(change):
        return
    for stray in found_in(context, change):
        if _is_change(stray.rest):
            mended, who = f"{command} change:{stray.rest}", context.caller.options.get("who", "")
            raise stray.refusal_of_giving(context, mended, who, " If it is only a label, leave it out.")


def _is_change(typed: str) -> bool:
    return works(dice.formula, typed[1:].strip() if _SIGNED.match(typed) else typed)
