"""What a half-typed action could go on to be, so that it takes a few taps on a phone."""

import re
from collections.abc import Iterator, Sequence

from rules.actors import gear
from rules.base import names
from rules.base.features import Feature
from rules.rolls.language import attacks, reader, uses
from rules.rolls.language.said_options import offered
from rules.rolls.language.sentences import AIMS, MEANS
from rules.state.actors import Actor, Figure
from rules.state.world import World

_WORD = re.compile(r"\S+")
_OWNERS = ("the", "my")


class Completions:
    def __init__(self, world: World, actor: Actor, others: Sequence[Figure]) -> None:
        """`others`: all whom the one typing may know of, the likeliest target first."""
        self._world, self._actor = world, actor
        self._anyone = [other.name for other in others]
        self._foes = [other.name for other in others if other.foe != actor.foe]
        self._usable = uses.usable(world, actor)
        self._aids = [name for name in self._usable if attacks.is_aid(world, name)]
        self._weapons = [gear.title(item) for item in gear.weapons(actor)] or self._words("weapon", "attack")

    def of(self, typed: str) -> list[str]:
        """Whole actions, for the caller to narrow to those that hold what was typed."""
        kind = reader.verb_of(typed)
        if kind and (kind not in reader.NEEDED or self._world.has(reader.NEEDED[kind])):
            return self._continued(kind, typed.rstrip())
        return list(self._begun())

    def _begun(self) -> Iterator[str]:
        if self._world.has(Feature.ATTACKS):
            yield "attack"
            yield from (f"attack {name}" for name in self._foes)
            yield from (f"attack with {name}" for name in (*self._weapons, *self._aids))
        if self._world.has(Feature.DEFENSE):
            yield "defend"
        yield from (f"use {name}" for name in self._usable)
        yield from (f"check {name}" for name in self._words("what", "check"))
        yield from (f"save {name}" for name in self._words("what", "save"))

    def _continued(self, kind: reader.Kind, typed: str) -> list[str]:
        """Any of its last words may begin a name, since a name may itself hold `on` or `and`."""
        for start in (*(word.start() for word in _WORD.finditer(typed)), len(typed) + 1):
            head, tail = f"{typed} "[:start], names.fold(typed[start:])
            found: list[str] = []
            for name in self._fitting(kind, head):
                if names.fold(name) == tail:
                    found += (f"{head}{name} {more}" for more in self._following(kind, head, name))
                elif names.fold(name).startswith(tail):
                    found.append(head + name)
            if found:
                return found
        return []

    def _fitting(self, kind: reader.Kind, head: str) -> list[str]:
        """The names that can come after these words."""
        said = [word for word in head.lower().split() if word not in _OWNERS]
        if not said or not reader.verb_of(head):
            return []
        follows_verb = not reader.verb_of(" ".join(said[:-1]))
        if not (follows_verb or said[-1] in (*AIMS, *MEANS, "and") or said[-1].endswith(",")):
            return []
        if kind == "attack":
            link = next((word for word in reversed(said) if word in (*AIMS, *MEANS)), "")
            return [*self._weapons, *self._aids] if link in MEANS else self._foes
        if kind == "use":
            return self._usable if follows_verb else self._anyone
        return self._foes if kind == "defense" else self._words("what", kind)

    def _following(self, kind: reader.Kind, head: str, name: str) -> list[str]:
        if kind == "use" and name in self._usable:
            return [f"on {other}" for other in self._anyone]
        if kind == "attack" and name in self._weapons:
            return [f"and {aid}" for aid in self._aids if aid not in head]
        if kind == "attack" and name in self._foes:
            return [f"with {means}" for means in (*self._weapons, *self._aids)]
        return []

    def _words(self, option: str, command: str) -> list[str]:
        return offered(self._world, self._actor, option, command)
