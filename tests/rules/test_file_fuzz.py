"""Damaged files are refused or load into something usable. Nothing else may happen."""

import json
import random
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules import dice
from rules.actors import story_time
from rules.base.errors import Refusal
from rules.content import amounts
from rules.content.checking import bounds
from rules.fights import board, turns
from rules.files import game_files, game_reader, pack_files, sheet_files, uploads
from rules.state.game import Game
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import SYSTEMS

V1 = Path(__file__).parents[1] / "fixtures/v1"
SEEDED = settings(derandomize=True, deadline=None, max_examples=100, database=None)
ODD_VALUES = [
    *(None, True, -1, 0, 1, 3, 999_999, 10**12, 1.5, [], {}, ["x"], [{}], {"name": "x"}, {"1": 1}),
    *("", " ", "0", "1", "party", "foes", "Robin Hood", "Ogre", "\x0512\x05", "\ud800", "²", "x" * 2000),
    *("1/0", "LVL/DIFF", "1d6", "{", "{1/0}", "all", "open"),
]


def empty_world(system="intrigue"):
    stored = {"game": Game(name="Fuzz", system=system).model_dump_json()}
    return World(Records(stored), dice.RandomSource(random.Random(1)), SYSTEMS)


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def damaged(data, seed):
    """With a value or two swapped, removed, or moved to another key."""
    chance, data = random.Random(seed), json.loads(json.dumps(data))
    for _ in range(chance.randint(1, 2)):
        everywhere = list(slots(data))
        (holder, key), (other, other_key) = chance.choice(everywhere), chance.choice(everywhere)
        odd = json.loads(json.dumps(chance.choice([*ODD_VALUES, *[other[other_key]] * 8])))
        if chance.random() < 0.8:
            holder[key] = odd
        else:
            moved = holder.pop(key)
            if isinstance(holder, dict) and isinstance(odd, str):
                holder[odd] = moved
    return json.dumps(data).encode()


def play_on(world):
    """What was accepted must be shown, fought with and written again without even a refusal."""
    world.records.checkpoint()
    for actor in world.actors:
        world.system.describe(world, actor)
    for fight in world.fights:
        turns.advance(world, fight)
        board.draw(world, fight)
    story_time.pass_for_all(world, 600)
    world.records.checkpoint()
    assert b"\\u000" not in uploads.write_json(game_files.write(world))


@pytest.mark.parametrize("system", SYSTEMS)
@SEEDED
@given(seed=st.integers())
def test_a_damaged_character(system, seed):
    world, sample = empty_world(system), json.loads((V1 / f"character-{system}.json").read_bytes())
    try:
        world.add(sheet_files.read(world, uploads.read_json(damaged(sample, seed))))
        world.records.checkpoint()
    except (Refusal, ValidationError):
        return
    play_on(world)


@pytest.mark.parametrize("system", ["intrigue", "protagonist"])
@SEEDED
@given(seed=st.integers())
def test_a_damaged_game(system, seed):
    world, sample = empty_world(), json.loads((V1 / f"game-{system}.json").read_bytes())
    del sample["log"]
    try:
        file = game_reader.parse(uploads.read_json(damaged(sample, seed)))
        homes = list(range(1, len(file.fights) + 1))
        game_reader.read(world, file, game_reader.system_of(file, SYSTEMS, world.system), homes)
    except (Refusal, ValidationError):
        return
    play_on(world)


@SEEDED
@given(seed=st.integers())
def test_a_damaged_pack(seed):
    world, sample = empty_world(), tomllib.loads((V1 / "pack.toml").read_text("utf-8"))
    try:
        pack_files.install(world, pack := pack_files.read(uploads.read_json(damaged(sample, seed))))
    except Refusal:
        return
    world.records.checkpoint()
    for role in pack.role.values():
        world.add(world.system.quick(world, role.name, 5))
    play_on(world)
    assert pack_files.read(pack_files.write(pack)) == pack


@SEEDED
@given(st.binary(max_size=60) | st.text('{}[]=".,:\n aformat1\\u', max_size=60).map(str.encode))
def test_any_bytes(file):
    for read in (uploads.read_json, uploads.read_toml):
        with suppress(Refusal):
            assert isinstance(read(file), dict)


FORMULAS = st.recursive(
    st.sampled_from(["LVL", "DIFF", "0", "1", "3", "1d6", "2d4kh1", "1d6!", "4dF", "3d6>4"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{}-{}", "({})*({})", "({})/({})", "({})%({})", "max({}, {})", "abs({})", "({})d6"]),
        inner,
        inner,
    ),
    max_leaves=5,
)


@settings(SEEDED, max_examples=300)
@given(FORMULAS)
def test_a_formula_that_passes_can_always_be_worked_out(formula):
    try:
        bounds.Scope((0, 6), (0, 6)).check_formula(formula, largest=50)
    except Refusal:
        return
    source = dice.RandomSource(random.Random(1))
    for level in range(7):
        for diff in range(7):
            total = amounts.work_out(formula, source, {"LVL": level, "DIFF": diff})
            assert abs(total) <= 50 or "!" in formula
