"""A turn: how it begins, what it allows, and when the fight moves on."""

import pytest

from rules.base.errors import Refusal
from rules.fights import turns
from rules.fights.order import AFTER, BEFORE, FOES
from rules.state.requests import Cost
from tests.rules.worlds import GM, names

ACTION = Cost(action=True)
MELEE = Cost(action=True, forms=("melee",))
RANGED = Cost(action=True, forms=("ranged",))


def done(fight, actor):
    return fight.seats[actor.id].done == fight.round


def actions_allowed(world, fight, actor, cost):
    for count in range(1, 10):
        turns.take_action(world, fight, actor, cost)
        if done(fight, actor):
            return count
    return None


def next_round(world, fight):
    world.will_roll(13, 12)
    for _ in range(3):
        turns.advance(world, fight)


def launch(world, fight, owed):
    turns.advance(world, fight)
    fight.launched = True
    fight.owed = {victim.id: [foe.id for foe in foes] for victim, foes in owed}
    world.card.news.clear()
    world.card.offers.clear()


def buttons(world):
    return [(offer.label, offer.verb, *offer.args, offer.style) for offer in world.card.offers]


@pytest.mark.parametrize(
    ("condition", "character", "npc"),
    [("Stunned", True, True), ("Paralyzed", True, False), ("Unconscious", False, False)],
)
def test_the_stunned_still_act_and_a_paralyzed_character_can_still_think(world, wren, ogre, condition, character, npc):
    world.afflict(wren, condition)
    world.afflict(ogre, condition)
    assert (turns.able(wren), turns.able(ogre)) == (character, npc)


def test_the_defeated_and_things_with_no_attack_have_no_turn(world):
    assert not turns.able(world.hero(hp=0))
    assert not turns.able(world.npc("Wall", attacks=0))


def test_bleeding_does_1d6_minus_2_once_at_the_start_of_the_turn(world, fight, wren):
    world.afflict(wren, "Bleeding")
    world.will_roll(5)
    assert turns.begin_turn(world, fight, wren)
    assert turns.begin_turn(world, fight, wren)
    assert (wren.hp, done(fight, wren)) == (17, False)
    assert f"{fight.dice_of('turn', wren.id)}#1" in world.trace.tapes


def test_one_who_takes_no_action_bleeds_when_the_group_closes(world, fight, wren):
    world.afflict(wren, "Bleeding")
    world.will_roll(6)
    turns.advance(world, fight)
    assert wren.hp == 16


def test_one_who_falls_as_the_turn_begins_loses_it(world, fight, wren):
    world.afflict(wren, "Ablaze")
    wren.hp = 1
    world.will_roll(3)
    assert (turns.begin_turn(world, fight, wren), done(fight, wren)) == (False, True)


def test_one_who_was_already_down_keeps_the_turn_for_when_they_are_healed(world, fight, wren):
    wren.hp = 0
    assert (turns.begin_turn(world, fight, wren), done(fight, wren)) == (True, False)


@pytest.mark.parametrize(("face", "kept"), [(10, True), (11, False)])
def test_confused_loses_the_turn_on_11_or_more(world, fight, wren, face, kept):
    world.afflict(wren, "Confused")
    world.will_roll(face)
    assert (turns.begin_turn(world, fight, wren), done(fight, wren)) == (kept, not kept)


def test_a_turn_has_one_action(world, fight, wren):
    assert (actions_allowed(world, fight, wren, MELEE), world.card.notes) == (1, [])
    assert (world.reported("acted"), world.moment) == ([("Wren", 1, "")], fight.moment)


def test_a_further_action_is_accepted_with_a_note(world, fight, wren):
    turns.take_action(world, fight, wren, ACTION)
    turns.take_action(world, fight, wren, ACTION)
    assert "already acted" in world.card.notes[0]


def test_an_action_out_of_turn_is_that_rounds_action(world, fight, robin):
    assert actions_allowed(world, fight, robin, ACTION) == 1
    assert "Out of turn" in world.card.notes[0]


def test_haste_gives_two_actions_in_each_round(world, fight, wren):
    world.give(wren, "Haste", {"do": "extra", "actions": 1})
    assert actions_allowed(world, fight, wren, ACTION) == 2
    assert "may act again" in world.card.notes[0]
    next_round(world, fight)
    assert actions_allowed(world, fight, wren, MELEE) == 2


@pytest.mark.parametrize(
    ("forms", "cost", "allowed"), [([], MELEE, 2), ([], ACTION, 1), (["ranged"], RANGED, 2), (["ranged"], MELEE, 1)]
)
def test_an_extra_attack_is_only_for_attacks_of_its_form(world, fight, wren, forms, cost, allowed):
    world.give(wren, "Second Attack", {"do": "extra", "attacks": 1, "forms": forms})
    assert actions_allowed(world, fight, wren, cost) == allowed


def test_a_turn_held_open_for_an_extra_attack_allows_no_other_kind_but_by_the_gm(world, fight, wren):
    world.give(wren, "Flurry", {"do": "extra", "attacks": 2, "forms": ["melee", "psychic"]})
    turns.take_action(world, fight, wren, MELEE)
    with pytest.raises(Refusal, match="Flurry is for melee or psychic attacks only"):
        turns.take_action(world, fight, wren, RANGED)
    world.by_gm = True
    turns.take_action(world, fight, wren, RANGED)
    assert "adds none to this one" in world.card.notes[-1]


@pytest.mark.parametrize("costs", [(MELEE, RANGED, RANGED), (RANGED, MELEE, RANGED), (RANGED, RANGED, MELEE)])
def test_haste_and_an_extra_shot_give_a_blow_and_two_shots_in_any_order(world, fight, wren, costs):
    world.give(wren, "Rapid Shot", {"do": "extra", "attacks": 1, "forms": ["ranged"]})
    world.give(wren, "Haste", {"do": "extra", "actions": 1})
    for cost in costs:
        assert not done(fight, wren)
        turns.take_action(world, fight, wren, cost)
        assert any("adds none" in note for note in world.card.notes) == (cost is MELEE)
        world.card.notes.clear()
    assert done(fight, wren)


def test_an_attack_after_the_turn_is_over_is_accepted_whatever_its_form(world, fight, wren):
    world.give(wren, "Rapid Shot", {"do": "extra", "attacks": 1, "forms": ["ranged"]})
    turns.take_action(world, fight, wren, MELEE)
    turns.take_action(world, fight, wren, MELEE)
    assert "already acted" in world.card.notes[-1]


@pytest.mark.parametrize(("cost", "allowed"), [(MELEE, 3), (ACTION, 1)])
def test_an_npc_makes_all_its_attacks_or_one_other_action(world, fight, ogre, cost, allowed):
    ogre.attacks = 3
    assert actions_allowed(world, fight, ogre, cost) == allowed


def test_a_fight_allows_one_ability_a_round(world, fight, wren):
    turns.check_ability(world, wren, by_gm=False)
    turns.count_ability(world, wren)
    with pytest.raises(Refusal, match="Wren has already used an ability"):
        turns.check_ability(world, wren, by_gm=False)
    next_round(world, fight)
    assert turns.may_use_ability(world, wren)


def test_the_gm_may_allow_a_second_ability_and_the_card_says_so(world, fight, wren):
    turns.count_ability(world, wren)
    turns.check_ability(world, wren, by_gm=True)
    assert world.card.notes[0].startswith("A second ability")


def test_abilities_are_not_limited_outside_a_fight_or_where_the_game_says_so(world, fight, wren):
    tuck = world.hero("Tuck")
    turns.count_ability(world, tuck)
    turns.count_ability(world, wren)
    assert turns.may_use_ability(world, tuck)
    world.game.settings.one_ability_per_round = "off"
    assert turns.may_use_ability(world, wren)


def test_a_late_reaction_counts_in_the_round_of_the_blow(world, fight, wren):
    fight.round = 3
    turns.count_ability(world, wren, 1)
    turns.count_ability(world, wren, 2)
    assert turns.may_use_ability(world, wren)
    with pytest.raises(Refusal):
        turns.check_ability(world, wren, by_gm=False, round=2)
    turns.count_ability(world, wren)
    assert fight.seats[wren.id].abilities == [2, 3]


def test_a_group_closes_when_all_in_it_have_acted(world, wren, robin, ogre, start):
    fight = start([wren, robin, ogre], 13, 13)
    for actor, up, moved in ((robin, BEFORE, False), (wren, FOES, True)):
        turns.take_action(world, fight, actor, ACTION)
        assert turns.settle(world, fight) is moved
        assert fight.up == up


def test_a_fight_that_is_won_or_lost_stays_put(world, fight, wren, robin, ogre):
    turns.end_turn(world, fight, wren)
    ogre.hp = 0
    turns.settle(world, fight)
    ogre.hp, wren.hp, robin.hp = 16, 0, 0
    turns.settle(world, fight)
    assert fight.up == BEFORE


def test_a_fight_in_which_nobody_can_act_stays_put(world, wren, ogre, start):
    world.afflict(wren, "Unconscious")
    world.afflict(ogre, "Unconscious")
    fight = start([wren, ogre], 13)
    turns.settle(world, fight)
    assert (fight.round, fight.up, world.news) == (1, BEFORE, [])


def test_empty_groups_are_passed_over_into_the_next_round(world, wren, ogre, start):
    fight = start([wren, ogre], 13)
    turns.advance(world, fight)
    world.will_roll(2)
    turns.advance(world, fight)
    assert (fight.round, fight.up) == (2, FOES)


def test_one_who_wakes_as_the_round_ends_acts_in_the_next(world, wren, robin, start):
    world.afflict(robin, "Unconscious", 1)
    fight = start([wren, robin], 13, 13)
    world.will_roll(2, 13)
    turns.advance(world, fight)
    assert (fight.round, names(turns.waiting(world, fight))) == (2, ["Robin"])


def test_once_the_foes_have_attacked_the_fight_waits_for_the_defenses(world, fight, robin, ogre):
    launch(world, fight, [(robin, [ogre])])
    turns.settle(world, fight)
    assert turns.waiting(world, fight) == [robin]
    turns.announce(world, fight)
    assert (world.news, buttons(world)) == (
        ["Round 1: Robin must defend."],
        [("Defend", "defend", fight.moment, "main")],
    )


def test_a_round_does_not_end_by_itself_while_a_defense_is_owed(world, fight, wren, robin, ogre):
    fight.owed = {wren.id: [ogre.id]}
    turns.end_turn(world, fight, wren)
    assert turns.waiting(world, fight) == []
    fight.up = AFTER
    assert turns.waiting(world, fight) == [robin]
    turns.end_turn(world, fight, robin)
    assert turns.waiting(world, fight) == [wren]


def test_the_attack_of_a_foe_who_falls_is_dropped(world, fight, wren, robin, ogre):
    rat = world.npc("Rat", hp=0)
    turns.join(world, fight, [rat])
    launch(world, fight, [(wren, [rat]), (robin, [rat, ogre])])
    assert turns.settle(world, fight)
    assert fight.owed == {robin.id: [ogre.id]}
    assert world.reported("dropped") == [("Rat", 0, "Wren"), ("Rat", 0, "Robin")]
    assert world.news == ["The attack of Rat is dropped."]


@pytest.mark.parametrize("gone", [False, True])
def test_a_fight_that_only_drops_an_attack_has_changed(world, fight, wren, robin, ogre, gone):
    rat = world.npc("Rat", hp=0)
    turns.join(world, fight, [rat])
    launch(world, fight, [(wren, [rat] if gone else [rat, ogre]), (robin, [ogre])])
    if gone:
        world.records.drop(f"npc:{rat.id}")
    assert [turns.settle(world, fight), turns.settle(world, fight)] == [True, False]
    assert fight.up == FOES


def test_moving_on_from_the_foes_drops_the_attacks_still_owed(world, fight, wren, ogre):
    launch(world, fight, [(wren, [ogre])])
    turns.advance(world, fight)
    assert (fight.up, fight.owed) == (AFTER, {})


def test_a_new_round_forgets_the_foes_attacks_and_targets(world, fight, wren, ogre):
    fight.launched, fight.aims, fight.further_aims = True, {ogre.id: wren.id}, {ogre.id: [wren.id]}
    next_round(world, fight)
    assert (fight.round, fight.launched, fight.aims, fight.further_aims) == (2, False, {}, {})


@pytest.mark.parametrize(("round", "reminded"), [(9, False), (10, True), (11, False), (20, True)])
def test_the_exhausted_are_reminded_every_tenth_round(world, fight, wren, ogre, round, reminded):
    world.afflict(wren, "Exhausted")
    world.give(ogre, "Mending", {"do": "tick", "heal": 1})
    fight.round = round - 1
    next_round(world, fight)
    assert [line[:17] for line in world.news if not line.startswith("Round")] == ["Wren is Exhausted"] * reminded


def test_those_who_are_up_are_named_and_their_players_called(world, wren, robin, start):
    start([wren, robin], 13, 13)
    assert (world.news, buttons(world)) == (["Round 1: Wren and Robin are up."], [("My turn", "help", "main")])
    assert world.card.pings == {1: "your turn", 2: "your turn"}


def test_the_foes_turn_calls_the_gm_with_buttons_for_that_moment(world, fight):
    turns.advance(world, fight)
    assert (world.news, list(world.card.pings)) == (["Round 1: Wren is up.", "Round 1: The foes are up."], [1, GM])
    assert buttons(world)[1:] == [  # after Wren's
        ("Go (GM)", "go", fight.moment, "plain"),
        ("Targets (GM)", "targets", fight.moment, "plain"),
        ("Moves (GM)", "moves", fight.moment, "plain"),
    ]


def test_no_more_than_six_are_named_as_up(world, start):
    start([world.hero(name) for name in "ABCDEFG"], *[13] * 7)
    assert world.news == ["Round 1: A, B, C, D, E and 2 more are up."]


def test_a_replay_catches_up_to_a_later_moment_with_defenses_still_owed(world, fight, wren, ogre):
    fight.owed = {wren.id: [ogre.id]}
    world.will_roll(13, 13)
    assert turns.catch_up(world, f"{fight.id}.2.{FOES}")
    assert (fight.round, fight.up, fight.owed) == (2, FOES, {wren.id: [ogre.id]})


def test_a_replay_cannot_catch_up_to_the_present_the_past_or_another_fight(world, fight):
    fight.round = 2
    for moment in (fight.moment, f"{fight.id}.1.{FOES}", f"77.2.{FOES}"):
        assert not turns.catch_up(world, moment)
    assert (fight.round, fight.up) == (2, BEFORE)


@pytest.mark.parametrize("later", [{"started": 2}, {"done": 2}, {"abilities": [1, 2]}])
def test_an_undo_has_gone_too_far_if_someone_acted_in_a_later_round(world, fight, wren, robin, later):
    turns.end_turn(world, fight, wren)
    assert turns.ahead_of_time(fight) is None
    fight.seats[robin.id] = fight.seats[robin.id].model_copy(update=later)
    assert turns.ahead_of_time(fight) == robin.id
