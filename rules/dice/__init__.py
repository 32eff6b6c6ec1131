"""Dice notation: parse once, then roll, describe or work out the odds (`chances`)."""

from rules.dice.errors import DiceError, NotDice
from rules.dice.notation.reader import formula, parse
from rules.dice.roller import Result, evaluate, roll
from rules.dice.source import RandomSource, Source
from rules.dice.syntax import Formula, Script
from rules.dice.text import describe

__all__ = [
    "DiceError",
    "Formula",
    "NotDice",
    "RandomSource",
    "Result",
    "Script",
    "Source",
    "describe",
    "evaluate",
    "formula",
    "parse",
    "roll",
]
