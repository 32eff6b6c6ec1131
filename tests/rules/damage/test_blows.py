"""A blow in Adventure and Intrigue, from the roll that decides it to the hit points lost."""

import pytest

from rules.actors import riders
from rules.base.text import plain
from rules.fights import turns
from rules.state.effects import Effect, Rider
from rules.state.rolls import Modifier, Roll
from rules.systems.intrigue.rolls import damage
from tests.rules.worlds import borne, flags, modify

COVER = {"do": "guard", "how": "cover"}


@pytest.fixture
def attack(world, wren, ogre):
    """Wren's sword, 1d6+1, on the ogre."""

    def attack(outcome, *faces, victim=ogre, veiled=False, **fields):
        blow = damage.aimed(world, wren, victim, ["melee"], [])
        roll = Roll(kind="attack", outcome=outcome, veiled=veiled)
        boosts = damage.boosts(wren, victim, ["melee"])
        blow = blow.model_copy(update={"roll": roll, "damage": "1d6+1", "boosts": boosts} | fields)
        world.will_roll(*faces)
        damage.land(world, blow)
        return blow

    return attack


@pytest.fixture
def defend(world, wren, ogre):
    """Wren against the ogre's 5 damage."""

    def defend(outcome, *faces, form="melee", kind="defense", **fields):
        blow = damage.aimed(world, ogre, wren, [form], [])
        blow = blow.model_copy(update={"roll": Roll(kind=kind, outcome=outcome), "damage": "5"} | fields)
        world.will_roll(*faces)
        damage.land(world, blow)
        return blow

    return defend


def told(world, blow):
    return [plain(line) for line in damage.tell(world, blow)]


def test_a_hit_does_its_weapons_damage(world, attack, ogre):
    blow = attack("success", 4)
    assert (blow.dealt, blow.lost, ogre.hp) == (5, 5, 11)
    assert [(roll.kind, roll.character, roll.total) for roll in world.rolls] == [("damage", "Wren", 5)]


@pytest.mark.parametrize("outcome", ["failure", "fumble"])
def test_a_miss_rolls_no_damage(world, attack, ogre, outcome):
    assert (told(world, attack(outcome)), ogre.hp) == ([], 16)


def test_a_natural_20_does_maximum_damage(attack):
    assert attack("critical").dealt == 7


def test_a_blow_takes_no_more_hit_points_than_there_are(world, attack):
    blow = attack("success", 6, victim=world.npc("Rat", hp=4))
    assert (blow.dealt, blow.lost) == (7, 4)


def test_damage_is_rolled_once_however_often_the_blow_lands(world, attack):
    blow = attack("success", 4)
    damage.land(world, blow)
    assert (blow.dealt, len(world.rolls)) == (5, 1)


def test_only_the_highest_damage_bonus_adds(world, attack, wren):
    world.give(wren, "Strike to Kill", modify(5, on=["damage"], forms=["melee"]))
    world.give(wren, "Rage", modify(2, on=["damage"]))
    world.give(wren, "Deadeye", modify(9, on=["damage"], forms=["ranged"]))
    assert told(world, attack("success", 4, damage="1d6")) == [
        "9 damage: d6 (4) + 5 Strike to Kill. Ogre is hurt.",
        "Not counted: Rage +2 (Strike to Kill is higher)",
    ]


def test_bonus_damage_against_one_target_stays_on_it(world, wren, ogre):
    world.give(wren, "Mark", modify(2, on=["damage"]), bound=ogre.id)
    assert [boost.value for boost in damage.boosts(wren, ogre, ["melee"])] == [2]
    assert damage.boosts(wren, world.npc("Troll"), ["melee"]) == []


def test_shocked_takes_3_off_a_characters_damage_but_no_condition_changes_an_npcs(world, wren, ogre):
    for actor in (wren, ogre):
        world.afflict(actor, "Shocked")
        world.give(actor, "Rage", modify(2, on=["damage"]))
    assert [boost.value for boost in damage.boosts(wren, ogre, ["melee"])] == [-3, 2]
    assert [boost.value for boost in damage.boosts(ogre, wren, ["melee"])] == [2]


def test_a_reaction_asks_what_its_own_effect_would_add_or_take_off(world, wren, ogre):
    reaction = [Effect(name="Twist", parts=[modify(4, on=["damage", "reduction"])])]
    blow = damage.aimed(world, ogre, wren, ["melee"], [])
    assert [boost.value for boost in damage.boosts(ogre, wren, ["melee"], reaction)] == [4]
    assert [cut.value for cut in damage.cuts(blow, wren, ogre, reaction)] == [4]


@pytest.mark.parametrize(("outcome", "lost"), [("critical", 0), ("success", 0), ("failure", 5), ("fumble", 10)])
def test_a_defense_avoids_an_attack_and_a_natural_1_doubles_it(defend, wren, outcome, lost):
    defend(outcome)
    assert wren.hp == 20 - lost


@pytest.mark.parametrize("kind", ["defense", "save"])
@pytest.mark.parametrize(("outcome", "lost"), [("critical", 0), ("success", 2), ("failure", 5), ("fumble", 10)])
def test_a_hazard_does_nothing_on_a_20_half_on_a_success_and_double_on_a_1(defend, wren, kind, outcome, lost):
    defend(outcome, form="hazard", kind=kind)
    assert wren.hp == 20 - lost


def test_a_blocked_blow_does_nothing(world, defend, wren):
    blow = defend("fumble", blocked=True, condition="Prone")
    assert (wren.hp, borne(wren), told(world, blow)) == (20, [], [])


def test_a_reaction_that_turns_the_roll_takes_away_damage_already_rolled(world, defend):
    blow = defend("failure")
    blow.roll.outcome = "success"
    assert (damage.due(world, blow), told(world, blow)) == (0, [])


@pytest.mark.parametrize(
    ("outcome", "line"),
    [
        ("success", "1 damage: d6 (6), halved for the success − 2 Tough. Wren: 19/20 hp."),
        ("failure", "4 damage: d6 (6) − 2 Tough. Wren: 16/20 hp."),
        ("fumble", "10 damage: d6 (6), doubled for the natural 1 − 2 Tough. Wren: 10/20 hp."),
    ],
)
def test_reductions_come_after_halving_and_doubling(world, defend, wren, outcome, line):
    world.give(wren, "Tough", modify(2, on=["reduction"]))
    assert told(world, defend(outcome, 6, form="hazard", damage="1d6")) == [line]


@pytest.mark.parametrize(("amount", "dealt"), [(13, 3), (10, 0), (4, 0)])
def test_petrified_takes_10_off_each_hit_down_to_0(world, wren, amount, dealt):
    world.afflict(wren, "Petrified")
    assert damage.deal(world, None, wren, amount, []).dealt == dealt


def test_only_the_highest_reduction_counts(world, wren):
    world.give(wren, "Tough", modify(2, on=["reduction"]))
    world.give(wren, "Stone Skin", modify(3, on=["reduction"]))
    assert told(world, damage.deal(world, None, wren, 8, [])) == [
        "5 damage: 8 − 3 Stone Skin. Wren: 15/20 hp.",
        "Not counted: Tough +2 (Stone Skin is higher)",
    ]


def test_a_reduction_holds_only_against_its_own_type_form_or_kind_of_attacker(world, wren, ogre):
    world.give(wren, "Fire Ward", modify(1, on=["reduction"], topics=["fire"]))
    world.give(wren, "Deflect", modify(2, on=["reduction"], forms=["ranged"]))
    world.give(wren, "Holy Ward", modify(3, on=["reduction"], traits=["undead"]))
    assert damage.deal(world, ogre, wren, 4, ["cold"]).dealt == 4
    assert damage.deal(world, ogre, wren, 4, ["fire"]).dealt == 3
    assert damage.deal(world, ogre, wren, 4, [], ["ranged"]).dealt == 2
    assert damage.deal(world, world.npc("Ghoul", traits=["undead"]), wren, 4, []).dealt == 1


def test_a_one_shot_reduction_is_rolled_and_spent_only_on_a_hit(world, defend, wren):
    world.give(wren, "Parry", modify("1d4", on=["reduction"]), uses=1)
    defend("success")
    assert borne(wren) == ["Parry"]
    assert defend("failure", 3).dealt == 2
    assert borne(wren) == []


def test_a_reduction_below_nothing_adds_to_a_hit_and_leaves_a_miss_alone(world, defend, wren):
    world.give(wren, "Brittle", modify(-2, on=["reduction"]))
    assert defend("success").dealt == 0
    assert told(world, damage.deal(world, None, wren, 3, [])) == ["5 damage: 3 + 2 Brittle. Wren: 15/20 hp."]


def test_damage_that_no_roll_stops_is_never_a_gain(world, wren):
    assert told(world, damage.deal(world, None, wren, -1, [])) == ["0 damage. Wren: 20/20 hp."]


def test_a_friend_who_covers_takes_the_damage_instead(world, defend, wren):
    robin = world.hero("Robin")
    world.give(wren, "Shield Ally", COVER, source=robin.id)
    assert defend("success").taker is None
    assert told(world, defend("failure")) == ["5 damage to Robin instead. Robin: 15/20 hp."]
    assert wren.hp == 20


def test_the_first_friend_who_covers_and_still_stands_takes_it(world, defend, wren):
    friends = [world.hero("Mage"), world.hero("Fallen", hp=0), world.hero("Robin"), world.hero("Tuck")]
    world.give(wren, "Mirror", {"do": "guard", "how": "decoy"}, source=friends[0].id)
    for friend in friends[1:]:
        world.give(wren, f"Cover of {friend.name}", COVER, source=friend.id)
    defend("failure")
    assert [friend.hp for friend in friends] == [20, 0, 15, 20]


def test_a_friend_who_cannot_move_covers_nobody(world, defend, wren):
    robin = world.hero("Robin")
    world.give(wren, "Shield Ally", COVER, source=robin.id)
    world.afflict(robin, "Paralyzed")
    defend("failure")
    assert (wren.hp, robin.hp) == (15, 20)


def test_a_blow_remembers_the_sleep_that_it_ended(world, wren):
    sleep = world.give(wren, "Sleep", flags("wakes"))
    assert damage.deal(world, None, wren, 0, []).woke is None
    assert damage.deal(world, None, wren, 1, []).woke == sleep


def test_a_blow_from_the_charmer_ends_the_charm(world, wren, ogre):
    world.afflict(ogre, "Prone")
    charmed = world.afflict(ogre, "Charmed")
    charmed.source = wren.id
    assert damage.deal(world, wren, ogre, 1, []).ended == [charmed]
    assert borne(ogre) == ["Prone"]


@pytest.mark.parametrize(("outcome", "lines"), [("success", []), ("failure", ["Wren is Prone."])])
def test_a_successful_defense_stops_a_condition(world, defend, wren, outcome, lines):
    assert told(world, defend(outcome, damage="", condition="Prone")) == lines
    assert len(wren.effects) == len(lines)


@pytest.mark.parametrize(("level", "diff"), [(5, 5), (0, 2)])
def test_poison_has_its_sources_diff_or_else_2(defend, wren, level, diff):
    blow = defend("failure", 3, condition="Poisoned", level=level)
    assert (wren.effects[blow.given].diff, wren.effects[blow.given].rounds) == (diff, 30)


def test_a_blow_remembers_the_shorter_condition_that_it_replaced(world, defend, wren):
    brief = world.afflict(wren, "Prone", rounds=1)
    assert defend("failure", condition="Prone").displaced == brief
    assert defend("failure", condition="Prone").given is None


def test_a_blow_belongs_to_the_round_of_its_fight(world, wren, ogre):
    world.will_roll(13)
    turns.start(world, 1, [wren, ogre]).round = 3
    assert damage.aimed(world, None, wren, [], []).round == 3
    assert damage.aimed(world, wren, None, [], []).round == 3


def test_damage_to_someone_untracked_is_told_without_hit_points(world, attack):
    assert told(world, attack("success", 4, victim=None, damage="1d6")) == ["4 damage: d6 (4)."]


def test_a_flat_damage_is_logged_only_for_an_open_attack_roll(world, attack, defend):
    defend("failure")
    attack("success", damage="3", veiled=True)
    assert world.rolls == []
    attack("success", damage="3")
    defend("failure", 2, damage="1d6")
    assert [roll.total for roll in world.rolls] == [3, 2]


def test_the_working_does_not_give_away_a_hidden_foes_flat_damage(world, defend, wren):
    assert damage.working(world, defend("fumble")) == "the full amount, doubled for the natural 1"
    assert damage.working(world, defend("failure", boosts=[Modifier(source="Rage", value=2)])) == "+ 2 Rage"
    world.give(wren, "Tough", modify(2, on=["reduction"]))
    assert damage.working(world, defend("failure")) == "less 2 Tough"
    assert damage.working(world, defend("success")) == ""


@pytest.mark.parametrize(("outcome", "faces", "dealt"), [("success", [1], 4), ("critical", [], 7)])
def test_a_resistance_holds_against_its_own_part_of_the_damage(world, attack, ogre, outcome, faces, dealt):
    world.give(ogre, "Scales", modify(3, on=["reduction"], topics=["fire"]))
    assert attack(outcome, *faces, damage="1d6 fire + 4 slashing").dealt == dealt


@pytest.mark.parametrize(("outcome", "given"), [("success", ["Prone"]), ("failure", [])])
def test_a_trip_rides_on_a_hit(attack, ogre, outcome, given):
    attack(outcome, damage="1", rider=Rider(condition="Prone"))
    assert borne(ogre) == given


@pytest.mark.parametrize(("outcome", "given"), [("failure", ["Prone"]), ("success", [])])
def test_a_moves_condition_rides_on_a_failed_defense(defend, wren, outcome, given):
    defend(outcome, rider=Rider(condition="Prone"))
    assert borne(wren) == given


def test_a_blocked_blow_gives_no_condition(defend, wren):
    defend("failure", rider=Rider(condition="Prone"), blocked=True)
    assert borne(wren) == []


def test_a_shove_gives_its_condition_to_whom_the_check_is_against(world, wren, ogre):
    blow = damage.aimed(world, ogre, wren, [], []).model_copy(update={"roll": Roll(kind="check")})
    assert damage.ridden(world, blow) is ogre


def test_a_players_trip_waits_for_the_gm(world, attack, ogre):
    attack("success", damage="1", rider=Rider(condition="Prone", unconfirmed=True))
    assert borne(ogre) == []
    riders.confirm(world, world.action)
    assert borne(ogre) == ["Prone"]


def test_damage_with_no_victim_is_still_logged(world, attack):
    attack("success", 4, victim=None)
    assert world.reported("dealt") == [("", 5, "")]
