"""The readers of foes and of durations answer any text with a result or a refusal."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import clean
from rules.content import durations
from rules.fights import foes
from rules.state.game import Game
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import SYSTEMS

quickly = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def phrases(*words):
    return st.lists(st.sampled_from(words) | st.text(max_size=3), max_size=10).map("".join).map(clean)


def empty_world():
    records = Records({})
    records.put("game", Game(name="Test", system="intrigue"))
    return World(records, random.Random(0), SYSTEMS)


@quickly
@given(phrases("2 ", "3x ", " 4", " -1", " (diff 2)", "goblin", "Goblin 1", "party", "ß" * 25, ",", ";", " ", "9" * 12))
def test_any_foes_are_refused_or_can_be_saved_under_distinct_names(typed):
    world = empty_world()
    with suppress(Refusal):
        foes.read(world, typed)
        foes.read(world, typed)
    world.records.checkpoint()
    assert len({names.fold(npc.name) for npc in world.npcs}) == len(world.npcs)


@quickly
@given(st.integers(1, 20), st.from_regex("[A-Z][b-m]{3,12}( [b-m]{5,12})?", fullmatch=True), st.integers(1, 1000))
def test_count_name_and_diff_are_read_back(count, name, diff):
    made = foes.read(empty_world(), f"{count} {name} {diff}")
    assert [(npc.name.startswith(name), npc.diff, npc.hp) for npc in made] == [(True, diff, 4 * diff)] * count


@quickly
@given(phrases("1", "30", ".5", "0", "9" * 9, " ", "h", "min", "rounds", "d", "years", "an ", "and ", ",", "-"))
def test_any_duration_is_refused_or_within_bounds(typed):
    with suppress(Refusal):
        assert 1 <= durations.parse(typed) <= durations.LONGEST


@quickly
@given(st.integers(1, durations.HOUR))
def test_a_spoken_duration_reads_back(rounds):
    assert durations.parse(durations.spoken(rounds)) == rounds


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [
        ("3 rounds", 3),
        ("10 MIN", 100),
        ("1h30m", 900),
        ("an hour", 600),
        ("1.5 days", 21600),
        ("1d12h", 21600),
        ("7s", 2),
    ],
)
def test_durations(typed, rounds):
    assert durations.parse(typed) == rounds


@pytest.mark.parametrize("typed", ["3", "0 min", "-1h", "soon", "1d6 minutes", "2d4min", "101 years"])
def test_bad_durations(typed):
    with pytest.raises(Refusal):
        durations.parse(typed)
