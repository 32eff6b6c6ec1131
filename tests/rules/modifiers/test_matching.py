"""Which effects bear on a roll."""

import pytest

from rules.rolls import modifiers
from rules.rolls.modifiers import Situation
from rules.state.effects import Effect, Item
from tests.rules.worlds import modify


def gathered(actor, *kinds, **situation):
    return modifiers.gather(actor, Situation(kinds, **situation))


def counting(actor, *kinds, **situation):
    return [modifier.value for modifier in gathered(actor, *kinds, **situation) if modifier.applied]


@pytest.mark.parametrize(("kind", "values"), [("attack", [-3]), ("defense", [-3]), ("check", []), ("initiative", [])])
def test_hexed_is_minus_3_on_attack_and_defense_only(world, wren, kind, values):
    world.afflict(wren, "Hexed")
    assert counting(wren, kind) == values


@pytest.mark.parametrize(("condition", "on_damage"), [("Infected", []), ("Shocked", [-3])])
def test_infected_and_shocked_touch_initiative_but_only_shocked_touches_damage(world, wren, condition, on_damage):
    world.afflict(wren, condition)
    assert counting(wren, "initiative") == [-3]
    assert counting(wren, "damage") == on_damage


@pytest.mark.parametrize(("form", "values"), [("ranged", [3]), ("melee", [-3]), ("psychic", [])])
def test_prone_is_plus_3_against_ranged_and_minus_3_against_melee(world, wren, form, values):
    world.afflict(wren, "Prone")
    assert counting(wren, "defense", forms=(form,)) == values


def test_blinded_keeps_the_lowest_die_on_a_roll_that_relies_on_sight(world, wren):
    world.afflict(wren, "Blinded")
    (blinded,) = gathered(wren, "attack", forms=("melee",), senses=("sight",))
    assert (blinded.dice, blinded.verdict) == (-1, "applied")


def test_an_effect_may_keep_the_highest_die(world, wren):
    world.give(wren, "Luck", modify(keep="highest"))
    assert [modifier.dice for modifier in gathered(wren, "check")] == [1]


def test_an_ability_is_worth_the_level_of_its_role(world, wren):
    world.give(wren, "Stealth", modify("LVL", topics=["stealth"]), level=3)
    assert counting(wren, "check", topics=("Stealth",)) == [3]


def test_half_of_level_1_is_no_modifier_at_all(world, wren):
    world.give(wren, "Mark", modify("LVL/2"), level=1)
    assert gathered(wren, "attack") == []


def test_a_bonus_with_dice_has_its_level_filled_in_and_waits_for_the_roll(world, wren):
    world.give(wren, "Guidance", modify("1d4+LVL"), level=3, ability="guidance")
    (guidance,) = gathered(wren, "check")
    assert (guidance.formula, guidance.value, guidance.kind) == ("1d4+3", 0, "ability")


def test_an_effect_on_another_topic_waits_for_it(world, wren):
    world.give(wren, "Stealth", modify(3, topics=["stealth", "hiding"]))
    (stealth,) = gathered(wren, "check", topics=("lore",))
    assert (stealth.verdict, stealth.why, stealth.topics) == ("waiting", "stealth", ["stealth", "hiding"])


def test_a_weapon_blow_leaves_a_topic_in_doubt_only_for_an_effect_on_attacks(world, wren):
    world.give(wren, "Training", modify(3, topics=["stealth"]), modify(2, on=["attack"], topics=["mounted"]))
    assert [(m.value, m.verdict) for m in gathered(wren, "attack", forms=("melee",))] == [(2, "waiting")]
    assert [m.value for m in gathered(wren, "attack", forms=("ranged",))] == [2]
    assert [m.value for m in gathered(wren, "attack", forms=("psychic",))] == [3, 2]


def test_a_bonus_against_fear_counts_only_on_a_roll_that_withstands_it(world, wren):
    world.give(wren, "Brave", modify(2, against=["fear"]))
    assert counting(wren, "save", topics=("fear",)) == [2]
    assert counting(wren, "defense", topics=("fear",)) == [2]
    assert counting(wren, "check", topics=("fear",), resisted=("fear",)) == [2]
    assert counting(wren, "check", topics=("fear",)) == []


@pytest.mark.parametrize(
    ("what", "values"), [("ride a horse", [2]), ("calm horses", [2]), ("foxes", [2]), ("swim", [])]
)
def test_a_word_or_its_plural_stands_in_for_a_topic(world, wren, what, values):
    world.give(wren, "Handler", modify(2, topics=["animals"], words=["horse", "fox"]))
    assert counting(wren, "check", what=what) == values


def test_an_effect_does_not_count_on_a_topic_that_it_excepts(world, wren):
    world.give(wren, "Ward", modify(2, unless=["magic"]))
    assert counting(wren, "save", topics=("magic",)) == []
    assert counting(wren, "save", topics=("fire",)) == [2]


@pytest.mark.parametrize("topic", ["stealth", "lore"])
def test_of_like_parts_the_one_that_fits_speaks_for_the_rest(world, wren, topic):
    world.give(wren, "Sly", modify(2, topics=["stealth"]), modify(2, topics=["lore"]))
    assert [(m.value, m.verdict) for m in gathered(wren, "check", topics=(topic,))] == [(2, "applied")]


def test_a_part_with_no_topic_speaks_for_a_like_one_that_waits(world, wren):
    world.give(wren, "Sly", modify(2, topics=["stealth"]), modify(2))
    assert counting(wren, "check") == [2]


def test_a_vow_counts_only_against_its_one_opponent(world, wren, ogre):
    world.give(wren, "Vow", modify(2), bound=ogre.id)
    assert [(m.value, m.personal) for m in gathered(wren, "attack", opponent=ogre)] == [(2, True)]
    assert counting(wren, "attack", opponent=world.npc("Troll")) == []
    assert counting(wren, "attack") == []


def test_a_bonus_against_a_trait_needs_it_of_a_tracked_opponent_only(world, wren, ogre):
    world.give(wren, "Smite", modify(2, traits=["undead"]))
    assert counting(wren, "attack", opponent=world.npc("Ghoul", traits=["Undead"])) == [2]
    assert counting(wren, "attack", opponent=ogre) == []
    assert counting(wren, "attack", opponent=world.hero("Robin")) == []
    assert [(m.value, m.personal) for m in gathered(wren, "attack")] == [(2, True)]


def test_a_bonus_against_a_condition_needs_the_opponent_to_have_it(world, wren, ogre):
    world.give(wren, "Pounce", modify(2, conditions=["prone"]))
    world.afflict(ogre, "Hexed")
    assert counting(wren, "attack", opponent=ogre) == []
    world.afflict(ogre, "Prone")
    assert [(m.value, m.personal) for m in gathered(wren, "attack", opponent=ogre)] == [(2, True)]


def test_gear_counts_only_while_it_is_worn(wren):
    wren.gear["1"] = Item(name="Ring", gives=[modify("LVL")], level=2, worn=True)
    wren.gear["2"] = Item(name="Cloak", gives=[modify(5)])
    assert [(m.source, m.value, m.kind) for m in gathered(wren, "check")] == [("Ring", 2, "gear")]


def test_given_effects_take_the_place_of_the_bearers_own_and_of_gear(world, wren):
    world.afflict(wren, "Infected")
    wren.gear["1"] = Item(name="Ring", gives=[modify(2)], worn=True)
    found = modifiers.gather(wren, Situation(("check",)), [Effect(name="Heat", parts=[modify(-1)])])
    assert [modifier.value for modifier in found] == [-1]


def test_a_modifier_knows_what_kind_of_thing_gave_it(world, wren):
    world.afflict(wren, "Hexed")
    world.give(wren, "Blessing", modify(1), ability="blessing")
    world.give(wren, "High ground", modify(1))
    aid = world.give(wren, "Aid", modify(1), uses=1)
    assert [(m.kind, m.spends, m.personal) for m in gathered(wren, "attack")] == [
        ("condition", None, False),
        ("ability", None, False),
        ("effect", None, False),
        ("favor", (wren.id, aid.id), False),
    ]


def test_the_armor_spell_counts_as_armor(world, wren):
    world.give(wren, "Armor", modify(2, armor=True))
    world.give(wren, "Blessing", modify(1))
    assert [modifier.group for modifier in gathered(wren, "defense")] == ["armor", "bonus"]


def test_a_typed_bonus_is_a_number_or_dice():
    assert [(m.kind, m.value, m.formula) for m in modifiers.typed("+2-5")] == [("typed", -3, "")]
    assert [(m.kind, m.value, m.formula) for m in modifiers.typed("1d4")] == [("typed", 0, "1d4")]
    assert modifiers.typed("") == []


@pytest.mark.parametrize(
    ("typed", "sizes"),
    [("+2 -3", [2, -3]), ("3, 1d4", [3, "1d4"]), ("1d4 -1", ["1d4 -1"]), ("+2 - 3", [-1]), ("max(1, 2), -1", [2, -1])],
)
def test_typed_bonuses_stay_apart(typed, sizes):
    assert [m.formula or m.value for m in modifiers.typed(typed)] == sizes


@pytest.mark.parametrize(
    ("edge", "dice"), [("advantage", 1), ("disadvantage", -1), ("2 extra rolls", 2), ("3 extra rolls", 3)]
)
def test_a_typed_edge_adds_dice_beside_the_bonus(edge, dice):
    assert [(m.kind, m.value, m.dice) for m in modifiers.typed("2", edge)] == [("typed", 2, 0), ("typed", 0, dice)]
