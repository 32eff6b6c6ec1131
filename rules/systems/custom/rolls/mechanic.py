"""Throwing, judging and pricing a declared roll."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field

from rules import dice
from rules.base.text import bold, strike
from rules.content.declared import Band, DeclaredRoll
from rules.dice.chances.odds import Odds
from rules.dice.detail import MOST_DETAIL, cut, dropped
from rules.dice.syntax import Formula
from rules.rolls import modifiers
from rules.rolls.mechanic import Mechanic, Prospects, Wager, roll_modifiers
from rules.rolls.modifiers import Stacking
from rules.state.rolls import Modifier, Roll
from rules.state.world import World
from rules.systems.custom import formulas
from rules.systems.custom.formulas import BONUS, STAT, TN
from rules.systems.custom.rolls import bands, chances
from rules.systems.custom.rolls.setting import Setting, setting_of


@dataclass
class _Thrown:
    result: dice.Result
    against: dice.Result | None = None
    before: dice.Result | None = None  # the push
    again: tuple[int, ...] = ()  # the places of the dice that the push threw

    @property
    def drawn(self) -> list[tuple[int, int]]:
        """Each face with its die's sides, in the order in which they were drawn."""
        first = [self.before or self.result, *([self.against] if self.against else [])]
        faces = [pair for result in first for pair in zip(result.faces, result.sides, strict=True)]
        return faces + [(self.result.faces[place], self.result.sides[place]) for place in self.again]

    def judged(self, setting: Setting) -> tuple[Band | None, int]:
        total, opposed = self.result.total + setting.added, self.against.faces if self.against else []
        showing = {} if setting.at_zero else Counter(self.result.faces)
        throw = bands.Throw(total, showing, sum(total > face for face in opposed), len(set(opposed)) == 1)
        return bands.fitting(setting.roll, setting.limits, throw), total


class _Pushing:
    """A source that gives the same faces again, but for those that are not kept."""

    def __init__(self, source: dice.Source, faces: Iterator[int], keep: list[int]) -> None:
        self._source = source
        self._faces = faces
        self._keep = keep

    def draw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        earlier = [next(self._faces) for _ in range(count)]
        return [face if face in self._keep else self._source.draw(1, sides, lowest)[0] for face in earlier]


class Banded(Mechanic):
    """An edge throws all its dice again, and keeps the better or the worse throw."""

    rethrows: ClassVar[bool] = True

    roll: DeclaredRoll
    values: dict[str, int]  # the sheet's
    pushed: bool = False
    showing: list[int] = Field([])  # the faces of the throw that counted

    def throw(self, world: World, made: Roll, stacking: Stacking) -> None:
        in_dice = not {STAT, BONUS}.isdisjoint(formulas.names_in(self.roll.dice))
        shaping = bool(self.roll.at_zero) or (in_dice and not bands.added_name(self.roll))
        if shaping:
            # A bonus die decides what is thrown, so it comes first, and takes none of the entered faces.
            with world.rolling(scope=f"bonus of {made.character}"):
                roll_modifiers(world, made)
        extra = modifiers.extra_dice(made.modifiers, stacking)
        setting = self._setting(made.modifiers, stacking, made.tn)
        throws = [self._thrown(world, setting, number) for number in range(1 + abs(extra))]
        if not shaping:
            roll_modifiers(world, made)
            setting = self._setting(made.modifiers, stacking, made.tn)
        kept = (min if extra < 0 else max)(throws, key=lambda one: bands.standing(self.roll, *one.judged(setting)))
        if self.pushed:
            self._push(world, setting, kept)
        band, _ = kept.judged(setting)
        drawn = [pair for one in throws for pair in one.drawn]
        made.dice = [*(face for face, _ in drawn), *made.dice]
        made.sides = [*(sides for _, sides in drawn), *made.sides]
        made.base, made.natural, made.band = kept.result.total, kept.result.natural, band.name if band else ""
        shown = [dropped(_worded(one, setting)) for one in throws if one is not kept]
        made.detail = cut(" ".join([*shown, _worded(kept, setting)]), MOST_DETAIL)
        made.rethrown = any(modifier.dice for modifier in made.modifiers)
        self.showing = kept.result.faces

    def judge(self, made: Roll, stacking: Stacking) -> None:
        modifiers.stack(made.modifiers, stacking)
        made.total = made.base + modifiers.added(made.modifiers)
        made.outcome = band.kind if (band := self.band_of(made)) else None

    def band_of(self, made: Roll) -> Band | None:
        return next((band for band in self.roll.outcomes if band.name == made.band), None)

    def standing(self, made: Roll) -> tuple[int, ...]:
        return bands.standing(self.roll, self.band_of(made), made.total)

    def marks(self, made: Roll) -> dict[str, int]:
        return band.marks if (band := self.band_of(made)) else {}

    def notation(self, counted: list[Modifier], stacking: Stacking) -> str:
        return self._setting(counted, stacking, None).notation

    def odds(self, wager: Wager, rng: random.Random) -> Odds:
        return chances.of_totals(self.roll, self.values, wager)

    def names_outcomes(self, wager: Wager) -> bool:
        return bool(self.roll.outcomes) and (wager.tn is not None or TN not in bands.names_used(self.roll))

    def prospects(self, wager: Wager) -> Prospects:
        return chances.of_bands(self.roll, self.values, wager)

    def _setting(self, counted: list[Modifier], stacking: Stacking, tn: int | None) -> Setting:
        modifiers.stack(counted, stacking)
        return setting_of(self.roll, self.values, counted, tn)

    def _thrown(self, world: World, setting: Setting, number: int) -> _Thrown:
        with world.dice.apart(f"throw {number}"):
            thrown = _Thrown(dice.evaluate(Formula(setting.tree, True), world.dice, setting.values))
            if self.roll.against:
                with world.dice.apart("against"):
                    thrown.against = dice.evaluate(formulas.shape(self.roll.against), world.dice)
        return thrown

    def _push(self, world: World, setting: Setting, thrown: _Thrown) -> None:
        keep, first = self.roll.push.keep if self.roll.push else [], thrown.result
        with world.dice.apart("push"):
            source = _Pushing(world.dice, iter(first.faces), keep)
            thrown.result = dice.evaluate(Formula(setting.tree, True), source, setting.values)
        thrown.before = first
        thrown.again = tuple(place for place, face in enumerate(first.faces) if face not in keep)


def _worded(thrown: _Thrown, setting: Setting) -> str:
    words = thrown.result.detail
    if thrown.before:
        words = f"{dropped(thrown.before.detail)} pushed: {words}"
    if thrown.against:
        total = thrown.result.total + setting.added
        faces = ", ".join(strike(face) if total > face else bold(face) for face in thrown.against.faces)
        words = f"Against {setting.roll.against} ({faces}): {words}"
    return words
