"""What time does to effects."""

import pytest

from rules.actors import effects, story_time
from rules.base.text import plain
from rules.content.packs import Mode
from rules.dice.cup import Tape
from rules.fights import turns
from rules.state.effects import Known, Spell
from rules.state.rolls import Exchange
from tests.rules.worlds import borne


def pause(*conditions):
    return {"do": "immune", "conditions": list(conditions), "pauses": True}


@pytest.fixture
def fight(world, wren, ogre):
    """Wren acts first."""
    world.will_roll(13)
    return turns.start(world, 1, [wren, ogre])


def finish_round(world, fight):
    world.will_roll(13)
    turns.advance(world, fight)
    turns.advance(world, fight)


def test_an_effect_ends_when_its_last_round_has_passed(world, wren):
    hexed = world.afflict(wren, "Hexed", 10)
    world.afflict(wren, "Prone")
    assert (effects.age(world, wren, 9), hexed.rounds) == ([], 1)
    assert (effects.age(world, wren, 1), borne(wren)) == (["Hexed"], ["Prone"])


def test_story_time_moves_the_clock_and_passes_for_everyone(world, wren, ogre):
    world.afflict(wren, "Hexed", 10)
    world.afflict(wren, "Prone", 20)
    cursed = world.afflict(ogre, "Cursed", 700)
    story_time.pass_for_all(world, 600)
    story_time.pass_for_all(world, 10)
    assert (world.game.clock, cursed.rounds) == (610, 90)
    assert [plain(line) for line in world.card.lines] == ["Ended for Wren: Hexed and Prone"]


def test_once_time_has_passed_no_blow_can_be_answered(world, wren):
    wren.recent.exchanges["1"] = Exchange()
    story_time.pass_for(world, [wren], 1)
    assert wren.recent.exchanges == {}


def test_poison_asks_a_save_each_minute_that_it_lasts_and_then_ends(world, wren):
    world.afflict(wren, "Poisoned", 20)
    world.will_roll(10, 11)  # with Defense +1, against 12
    story_time.pass_for(world, [wren], 600)
    assert (wren.hp, borne(wren)) == (17, [])
    assert (len(world.news), world.news[-1]) == (2, "Ended for Wren: Poisoned")


def test_short_stretches_add_up_to_poisons_minute(world, wren):
    world.afflict(wren, "Poisoned", 20)
    for rounds in (4, 5):
        story_time.pass_for(world, [wren], rounds)
    world.will_roll(10)
    story_time.pass_for(world, [wren], 1)
    assert wren.hp == 17


def test_what_ticks_uses_the_bots_dice_and_not_those_entered(world, wren):
    world.afflict(wren, "Poisoned", 10)
    world.will_roll(10)
    with world.rolling(Tape(spare=[20])):
        story_time.pass_for(world, [wren], 10)
    assert wren.hp == 17


@pytest.mark.parametrize("system", ["afg"])
def test_in_a_game_without_upkeep_effects_only_run_out(world, wren):
    world.afflict(wren, "Poisoned", 10)
    assert effects.tick(world, wren, None)
    story_time.pass_for(world, [wren], 10)
    assert (wren.hp, borne(wren)) == (20, [])


@pytest.mark.parametrize(("held_for", "left", "age"), [(4, 14, 6), (30, 20, 0), (None, 20, 0)])
def test_a_paused_conditions_timer_stands_still_while_the_pause_lasts(world, wren, held_for, left, age):
    poisoned, hexed = world.afflict(wren, "Poisoned", 20), world.afflict(wren, "Hexed", 20)
    namesake = world.give(wren, "Hexed", rounds=25, level=1)
    world.give(wren, "Slow Poison", pause("poisoned"), rounds=held_for)
    effects.age(world, wren, 10)
    assert (poisoned.rounds, poisoned.age, hexed.rounds, namesake.rounds) == (left, age, 10, 15)


def test_a_suppressed_condition_neither_ticks_nor_stops_running_out(world, wren):
    poisoned = world.afflict(wren, "Poisoned", 20)
    world.give(wren, "Grit", {"do": "immune", "conditions": ["Poisoned"]})
    story_time.pass_for(world, [wren], 10)
    assert (wren.hp, poisoned.rounds) == (20, 10)


def test_a_summoned_creature_goes_when_its_time_is_up(world):
    wolf = world.npc("Wolf", ally=True)
    world.give(wolf, "Summoned", rounds=3, summoned=True)
    effects.age(world, wolf, 3)
    assert (world.npcs, world.reported("gained")) == ([], [])


def test_work_takes_effect_when_its_time_is_up(world):
    healer = world.hero(hp=10)
    mode = Mode(effects=[{"do": "restore", "hp": "LVL"}])
    work = Spell(known=Known(name="Long Prayer", role="Fighter"), level=2, mode=mode, targets=[healer.id])
    world.give(healer, "Praying", rounds=600, work=work)
    story_time.pass_for(world, [healer], 600)
    assert (healer.hp, borne(healer)) == (12, [])


def test_the_present_round_counts_for_a_bearer_who_is_still_to_act(world, fight, wren):
    world.afflict(wren, "Hexed", 1)
    finish_round(world, fight)
    assert borne(wren) == []
    assert "Ended for Wren: Hexed" in world.news


def test_the_present_round_does_not_count_once_the_bearers_turn_is_over(world, fight, wren):
    turns.end_turn(world, fight, wren)
    hexed = world.afflict(wren, "Hexed", 2)
    finish_round(world, fight)
    assert hexed.rounds == 2
    finish_round(world, fight)
    assert hexed.rounds == 1


def test_story_time_counts_in_full_even_after_the_bearers_turn(world, fight, wren):
    turns.end_turn(world, fight, wren)
    hexed = world.afflict(wren, "Hexed", 5)
    story_time.pass_for(world, [wren], 2)
    assert hexed.rounds == 3


def test_a_fights_rounds_pass_only_for_those_in_it(world, fight):
    hexed = world.afflict(world.hero("Robin"), "Hexed", 1)
    finish_round(world, fight)
    assert hexed.rounds == 1


def test_a_fights_last_round_counts_for_those_who_had_their_turn(world, fight, wren, ogre):
    world.afflict(wren, "Hexed", 1)
    world.afflict(ogre, "Hexed", 1)
    wren.recent.exchanges["1"] = Exchange()
    turns.end_turn(world, fight, wren)
    turns.finish(world, fight)
    assert (borne(wren), borne(ogre), world.fights, wren.recent.exchanges) == ([], ["Hexed"], [], {})
