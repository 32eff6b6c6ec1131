"""Gaining an effect, using it up, and saying what it does."""

import pytest

from rules.actors import effects
from rules.base.errors import Refusal
from rules.content.packs import Condition, Mode
from rules.state.effects import Effect, Known, Spell
from rules.state.rolls import Modifier
from tests.rules.worlds import borne, modify, names


def test_a_condition_has_no_duration_unless_given_one(world, wren):
    hexed = world.afflict(wren, "hexed")
    assert (hexed.name, hexed.condition, hexed.rounds, hexed.level) == ("Hexed", True, None, 0)
    assert world.reported("afflicted") == [("Wren", 0, "Hexed")]


def test_poisoned_lasts_1d6_minutes_at_diff_2(world):
    world.will_roll(4)
    poisoned = effects.named_condition(world, "Poisoned")
    assert (poisoned.rounds, poisoned.level, poisoned.diff) == (40, 2, 2)


def test_a_given_duration_and_diff_replace_the_conditions_own(world):
    poisoned = effects.named_condition(world, "Poisoned", 7, 5)
    assert (poisoned.rounds, poisoned.level, poisoned.diff) == (7, 5, 5)


def test_a_conditions_duration_may_depend_on_its_sources_diff(world):
    dazed = Condition(name="Dazed", lasts={"rounds": "DIFF"})
    assert effects.from_condition(world, dazed, level=3).rounds == 3


def test_an_unknown_condition_is_refused_where_the_book_lists_them(world):
    with pytest.raises(Refusal, match="no condition called"):
        effects.named_condition(world, "soggy")


@pytest.mark.parametrize("system", ["afg", "protagonist"])
def test_in_the_other_games_any_word_is_a_condition_that_does_nothing(world):
    soggy = effects.named_condition(world, "soggy", 3)
    assert (soggy.name, soggy.condition, soggy.rounds, soggy.parts) == ("Soggy", True, 3, [])


@pytest.mark.parametrize(("first", "second", "kept"), [(3, 5, 5), (5, 3, 5), (None, 5, None), (5, None, None)])
def test_reapplying_a_condition_keeps_the_longer(world, wren, first, second, kept):
    world.afflict(wren, "Hexed", first)
    assert world.afflict(wren, "Hexed", second).rounds == kept
    assert [effect.rounds for effect in wren.effects.values()] == [kept]


def test_of_two_as_long_the_first_stays(world, wren):
    assert world.afflict(wren, "Hexed", 3) is world.afflict(wren, "Hexed", 3)


@pytest.mark.parametrize(("first", "second", "kept"), [(1, 2, 2), (2, 1, 2), (1, 1, 1), (None, 1, 1)])
def test_reapplying_an_effect_keeps_the_one_with_more_uses(world, wren, first, second, kept):
    world.give(wren, "Inspire", uses=first)
    world.give(wren, "Inspire", uses=second)
    assert [effect.uses for effect in wren.effects.values()] == [kept]


def test_renewed_poison_does_not_start_its_minute_again(world, wren):
    world.afflict(wren, "Poisoned", 10).age = 7
    assert world.afflict(wren, "Poisoned", 30).age == 7


def test_effects_of_one_name_with_other_numbers_both_stay(world, wren):
    world.give(wren, "Blessing", modify("LVL"), level=1)
    world.give(wren, "Blessing", modify("LVL"), level=3)
    assert len(wren.effects) == 2


def test_two_of_one_potion_can_be_brewing(world, wren):
    work = Spell(known=Known(name="Brew", role="Cleric"), level=1, mode=Mode())
    world.give(wren, "Brewing", work=work)
    world.give(wren, "Brewing", work=work)
    assert len(wren.effects) == 2


def test_nobody_bears_more_than_60_effects(world, wren):
    for number in range(60):
        world.give(wren, f"Mark {number}")
    with pytest.raises(Refusal, match="60 effects"):
        world.give(wren, "One more")


def test_an_ignored_condition_is_suppressed_and_not_cured(world, wren):
    world.afflict(wren, "Hexed")
    world.afflict(wren, "Prone")
    grit = world.give(wren, "Grit", {"do": "immune", "conditions": ["hexed", "grit"]})
    assert names(effects.active(wren)) == ["Prone", "Grit"]
    assert not effects.has_condition(wren, ["Hexed", "Grit"])
    effects.end(world, wren, grit)
    assert effects.has_condition(wren, ["Hexed"])


def test_an_effect_ends_with_its_last_use(world, wren):
    luck, blessing = world.give(wren, "Luck", uses=2), world.give(wren, "Blessing")
    effects.use(world, wren, luck)
    effects.use(world, wren, blessing)
    assert (luck.uses, borne(wren)) == (1, ["Luck", "Blessing"])
    effects.use(world, wren, luck)
    assert borne(wren) == ["Blessing"]


def test_one_roll_takes_one_use_however_many_of_its_modifiers_count(world, wren):
    luck = world.give(wren, "Luck", uses=3)
    spent = Modifier(source="Luck", spends=(wren.id, luck.id))
    gone = [Modifier(source="Gone", spends=(wren.id, "77")), Modifier(source="Gone", spends=("77", "78"))]
    effects.use_up(world, [spent, spent, *gone, Modifier(source="Luck")])
    effects.use_up(world, [spent.model_copy(update={"verdict": "beaten"})])
    assert luck.uses == 2


def test_ending_an_effect_twice_is_harmless(world, wren):
    hexed = world.afflict(wren, "Hexed")
    effects.end(world, wren, hexed)
    effects.end(world, wren, hexed)
    assert borne(wren) == []


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({}, "Luck"),
        ({"rounds": 30}, "Luck (3 minutes)"),
        ({"rounds": 2, "uses": 1}, "Luck (1 use, 2 rounds)"),
        ({"uses": 3, "parts": [{"do": "ask"}]}, "Luck (3 questions)"),
    ],
)
def test_an_effects_label_tells_what_is_left_of_it(fields, label):
    assert effects.label(Effect(name="Luck", **fields)) == label


@pytest.mark.parametrize(
    ("parts", "gist"),
    [
        ([modify("LVL")], "+3 on d20 rolls"),
        ([modify("1d4+LVL", on=["attack", "defense"])], "1d4+3 on attack and defense"),
        ([modify(keep="lowest", topics=["sight", "hearing"])], "roll twice, keep the lowest on sight or hearing"),
        ([modify(2, topics=["focus"], against=["fear", "pain"])], "+2 on focus or resisting fear or pain"),
        (
            [modify(2, on=["attack"], forms=["melee", "ranged"], topics=["mounted"])],
            "+2 on melee or ranged attack (mounted)",
        ),
        ([modify(10, on=["reduction"])], "10 less damage"),
        ([modify("LVL", on=["reduction"], topics=["fire"], forms=["ranged"])], "3 less fire or ranged damage"),
        ([modify(-3), {"do": "ask"}, modify(-3, on=["damage"])], "−3 on d20 rolls; −3 on damage"),
    ],
)
def test_an_effects_gist_gives_its_worked_out_size_and_every_roll_that_it_touches(parts, gist):
    assert effects.gist(Effect(name="Thing", parts=parts, level=3)) == gist
