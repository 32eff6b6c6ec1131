"""Hit points."""

import pytest

from rules.actors import health
from rules.base.text import bold
from tests.rules.worlds import borne, flags


def test_damage_comes_off_hit_points(world, wren):
    assert health.hurt(world, wren, 7) == 7
    assert wren.hp == 13
    assert (world.reported("harmed"), world.reported("defeated")) == ([("Wren", 7, "")], [])


def test_at_0_hit_points_one_is_defeated_once_and_not_dead(world, wren):
    assert health.hurt(world, wren, 25) == 20
    assert health.hurt(world, wren, 5) == 0
    assert (wren.hp, wren.down, wren.dead) == (0, True, False)
    assert world.reported("defeated") == [("Wren", 0, "")]


def test_damage_wakes_a_sleeper_and_a_blow_for_0_does_not(world, ogre):
    world.give(ogre, "Sleep", flags("wakes"))
    health.hurt(world, ogre, 0)
    assert borne(ogre) == ["Sleep"]
    health.hurt(world, ogre, 1)
    assert borne(ogre) == []
    assert "ends Sleep on Ogre" in world.card.notes[0]


def test_a_truce_ends_when_its_bearer_harms_one_of_that_kind(world, wren, ogre):
    wolf = world.npc("Wolf", traits=["animal"])
    world.give(wren, "Animal Friend", flags("breaks", traits=["animal"]))
    health.hurt(world, ogre, 1, wren)
    health.hurt(world, wolf, 0, wren)
    assert borne(wren) == ["Animal Friend"]
    health.hurt(world, wolf, 1, wren)
    assert borne(wren) == []
    assert "Animal Friend ends" in world.card.notes[0]


def test_charmed_ends_only_on_harm_from_the_charmer(world, wren, ogre):
    world.afflict(ogre, "Pinned").source = wren.id
    world.afflict(ogre, "Charmed").source = wren.id
    health.hurt(world, ogre, 1, world.hero("Robin"))
    assert (borne(ogre), world.card.notes) == (["Pinned", "Charmed"], [])
    health.hurt(world, ogre, 1, wren)
    assert borne(ogre) == ["Pinned"]
    assert "no longer Charmed" in world.card.notes[0]


@pytest.mark.parametrize(("damage", "reminders"), [(1, 1), (16, 0)])
def test_a_charm_of_unknown_source_stays_with_a_reminder_while_its_bearer_stands(world, wren, ogre, damage, reminders):
    world.afflict(ogre, "Charmed")
    health.hurt(world, ogre, damage, wren)
    assert (borne(ogre), len(world.card.notes)) == (["Charmed"], reminders)


@pytest.mark.parametrize(
    ("summoned", "hp", "attacks", "vanishes"),
    [(True, 0, 0, True), (False, 0, 0, False), (True, 1, 0, False), (True, 0, 1, False)],
)
def test_only_a_conjured_thing_that_is_broken_vanishes(world, summoned, hp, attacks, vanishes):
    wall = world.npc("Wall", hp=hp, attacks=attacks)
    world.give(wall, "Wall of Ice", summoned=summoned)
    health.vanish_if_broken(world, wall)
    assert (world.actor(wall.id) is None) == vanishes
    assert any("Wall" in line for line in world.news) == vanishes


@pytest.mark.parametrize(("hp", "amount", "gained"), [(10, 4, 4), (18, 6, 2), (20, 6, 0), (10, -3, 0), (0, 1, 1)])
def test_healing_stops_at_the_maximum_and_revives_the_defeated(world, hp, amount, gained):
    patient = world.hero(hp=hp)
    assert health.heal(patient, amount) == gained
    assert (patient.hp, patient.down) == (hp + gained, False)


def test_the_dead_are_not_healed(world):
    assert health.heal(world.hero(hp=0, dead=True), 5) == 0


@pytest.mark.parametrize(("before", "after"), [(12, 17), (0, 0)])
def test_a_new_level_raises_hit_points_by_the_gain_but_puts_nobody_on_their_feet(world, before, after):
    hero = world.hero(hp=before)
    health.grow(hero, 5)
    assert (hero.hp, hero.max_hp) == (after, 25)


@pytest.mark.parametrize(
    ("hp", "word"),
    [(20, "unhurt"), (19, "scratched"), (15, "scratched"), (14, "hurt"), (8, "hurt"), (7, "badly hurt")],
)
def test_a_foes_hit_points_are_told_only_as_a_share(world, hp, word):
    assert health.report(world, world.npc(hp=hp, max_hp=20)) == f"Ogre is {word}."


def test_a_foes_numbers_are_shown_to_the_gm_or_where_the_game_shows_them(world, ogre):
    assert health.state(world, ogre, openly=True) == "16/16 hp"
    world.game.settings.foe_stats = "shown"
    assert health.report(world, ogre) == "Ogre: 16/16 hp."


def test_the_defeated_are_told_from_the_dead(world):
    assert health.state(world, world.hero(hp=0)) == "0/20 hp, defeated"
    assert health.state(world, world.hero(hp=0, dead=True)) == "0/20 hp, dead"
    assert health.report(world, world.npc(hp=0)) == f"Ogre is {bold('defeated')}."


def test_nothing_is_said_of_hit_points_that_are_not_kept(world):
    assert health.report(world, world.hero(hp=0, max_hp=0)) == ""


def test_one_who_is_still_down_is_said_to_be_defeated_or_dead(world, wren):
    assert "still defeated" in health.still_down(world.hero(hp=0))
    assert "still dead" in health.still_down(world.hero(dead=True))
    assert health.still_down(wren) == ""
