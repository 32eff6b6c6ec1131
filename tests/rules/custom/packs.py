"""Declared games for tests."""

import random
from pathlib import Path

from rules import dice
from rules.state.game import Game
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems import starting
from rules.systems.registry import READY_GAMES, RULEBOOKS

NIGHT_SHIFT = """name = "Night Shift"
[game]
roll = "act"
[stat.cool]
aliases = ["poise"]
min = -3
max = 3
default = 0
[stat.hard]
min = -3
max = 3
[counter.harm]
max = "4+@cool"
start = 0
[roll.act]
dice = "2d6+STAT"
outcomes = [
  { name = "Miss", up_to = 6, is = "failure", marks = { harm = 1 } },
  { name = "Weak hit", up_to = 9, is = "partial", text = "It works, at a price." },
  { name = "Strong hit", is = "success" },
]
[move.keep-your-head]
stat = "cool"
roll = "act"
results = { "Weak hit" = "You hold, but it shows." }
[condition.rattled]
effects = [{ do = "modify", value = -1 }]
"""
_EXAMPLES = Path(__file__).parents[3] / "examples"
GAMES = {key: game.file.decode() for key, game in READY_GAMES.items()} | {
    key: (_EXAMPLES / f"{key}.toml").read_text("utf-8") for key in ("pushed-pool", "step-dice", "challenge-dice")
}


def one_roll(dice, *bounds, more="", stat="min = 1\nmax = 20"):
    """Outcomes B1, B2 and so on, each a little better than the last, of which the last has no bound."""
    kinds = ["failure", *["partial"] * (len(bounds) - 1), "success"]
    bands = [f'{{ name = "B{n}", is = "{kinds[n - 1]}"{", " * bool(b)}{b} }}' for n, b in enumerate([*bounds, ""], 1)]
    return f'[game]\nroll = "r"\n[stat.s]\n{stat}\n[roll.r]\ndice = "{dice}"\n{more}\noutcomes = [{", ".join(bands)}]'


def world_of(pack):
    records = Records({"game": Game(name="Test", system="intrigue").model_dump_json()})
    world = World(records, dice.RandomSource(random.Random(1)), RULEBOOKS)
    starting.change_rules(world, "custom", starting.read_pack(pack.encode() if isinstance(pack, str) else pack))
    return world
