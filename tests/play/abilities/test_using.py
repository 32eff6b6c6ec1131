"""What all abilities share: targets, options, resisting, time, and the round's one use."""

import pytest

from tests.play.abilities.stage import asks_first, cast, fight, hp, rp, timers, total, use


@pytest.fixture
async def orcs(table):
    await table.gm("/npc add", name="Orc", diff=2, hp=37, count=3)


@pytest.mark.parametrize(
    ("role", "ability", "targets", "option", "shown"),
    [
        ("Cleric", "Heal", "Wren, Ilse", "hit points", "Wren heals 1"),
        ("Cleric", "Heal", "Wren", "single target", "Wren heals 3"),
        ("Cleric", "Heal", "Wren", "remove condition", "Ended for Wren: Ablaze"),
        ("Cleric", "Heal", "Wren", "burning", "Ended for Wren: Ablaze"),
        ("Cleric", "Blessing", "Wren", "+1", "+1 on d20"),
        ("Fighter", "Iron Body", None, "poison", "3 hours"),
        ("Fighter", "Iron Body", None, "damage", "3 less damage"),
        ("Fighter", "Step of the Wind", None, "run across water", "3 rounds"),
        ("Magic-User", "Deadly Blast", "Orc 1", "cold damage", "6 cold damage"),
        ("Magic-User", "Deadly Blast", "Orc 1, Orc 2", "aging", "entropy damage each"),
        ("Magic-User", "Eldritch Blast", "Orc 1", "group: frost", "3 cold damage"),
        ("Magic-User", "Elemental Resistance", None, "Fire damage", "3 less fire"),
        ("Magic-User", "Metamagic", None, "number of targets", "for targets"),
        ("Magic-User", "Curse", "Orc 1", "blind", "is Blinded"),
        ("Magic-User", "Illuminate", "Orc 1", "Blinded", "is Blinded"),
        ("Magic-User", "Shield", None, "block", "once"),
        ("Magic-User", "Familiar", None, "owl", "Owl appears"),
        ("Magic-User", "Summoning", None, "several wolves", "Wolves 3"),
        ("Magic-User", "Enchant Weapon", None, "sword +2", "285 days"),
        ("Magic-User", "Enchant Weapon", "sword", None, "27 days"),
        ("Rogue", "Heroic Song", None, "saves", "+1 on save"),
        ("Rogue", "Cutting Words", "Orc 1", "attack", "−3"),
        ("Rogue", "Poison Use", None, "paralyze", "Paralyzed"),
    ],
)
async def test_an_option_in_plain_words(table, orcs, role, ability, targets, option, shown):
    ilse = await cast(table, role, 3, ability, gear=["mace", "sword"])
    wren = await cast(table, "Fighter", 3, seat=1, name="Wren")
    await wren("/hp", change="=1")
    await wren("/condition add", name="Ablaze")
    assert shown in await use(ilse, ability, targets=targets, option=option, rolled="15")


@pytest.mark.parametrize(
    ("role", "ability", "options"),
    [
        ("Magic-User", "Curse", {"targets": "Orc 1", "option": "Cursed"}),
        ("Magic-User", "Elemental Resistance", {"option": "psychic"}),
        ("Magic-User", "Eldritch Blast", {"targets": "Orc 1, Orc 2, Orc 3"}),
        ("Magic-User", "Stun", {"targets": "Orc 1", "option": "banana"}),
        ("Magic-User", "Stun", {"targets": "Orc 1", "level": 3}),
        ("Magic-User", "Deadly Blast", {"targets": "Orc 1, Orc 2", "rolled": "15 15"}),
        ("Cleric", "Inspire", {"targets": "Ilse"}),
        ("Cleric", "Raise Dead", {"targets": "Orc 1"}),
        ("Fighter", "Rally", {"targets": "Ilse"}),
    ],
)
async def test_a_use_that_cannot_be_is_refused_and_free(table, orcs, role, ability, options):
    ilse = await cast(table, role, 2, ability)
    reply = await ilse("/use", ability=ability, **options)
    assert reply.private and not reply.buttons and await rp(ilse) == 2


async def test_menus_fill_in_what_was_left_out(table, orcs):
    ilse = await cast(table, "Magic-User", 3, "Curse", "Eldritch Blast")
    await table.gm("/npc reveal", name="orcs")
    table.dice.always(15)
    whom = await ilse.choose("deafened", on=await ilse("/use", ability="Curse"))
    assert whom.private and await rp(ilse) == 3
    await ilse.choose("Orc 2", on=whom)
    assert await timers(table, "Orc 2") == {"Deafened": 10}
    await ilse.choose("Orc 1", "Orc 3", on=await ilse("/use", ability="Eldritch Blast"))
    assert await hp(table, "Orc 1", "Orc 2", "Orc 3") == [34, 37, 34]


async def test_the_only_foe_in_a_fight_needs_no_naming(table):
    ilse = await cast(table, "Magic-User", 3, "Hex")
    await fight(table, "ogre 4")
    await use(ilse, "Hex")
    assert await timers(table, "Ogre") == {"Hexed": 1}


async def test_one_resist_roll_meets_each_targets_number_and_sets_each_duration(table):
    ilse = await cast(table, "Rogue", 4, "Charm Audience")
    for name, diff in (("Duke", 7), ("Page", 1), ("Knight", 4)):
        await table.gm("/npc add", name=name, diff=diff)
    reply = await use(ilse, "Charm Audience", targets="Duke, Page, Knight", rolled="11")
    assert [await timers(table, name) for name in ("Duke", "Page", "Knight")] == [{}, {"Charmed": 30}, {"Charmed": 1}]
    assert not any(hidden in reply for hidden in (17, 14, 7, "against"))
    assert [roll["tn"] for roll in (await ilse.log())[-1]["rolls"]] == [None]


async def test_damage_shows_no_foes_hit_points(table, orcs):
    ilse = await cast(table, "Magic-User", 3, "Eldritch Blast")
    reply = await use(ilse, "Eldritch Blast", targets="Orc 1", rolled="15")
    assert not any(hidden in reply for hidden in (12, 31, 37))


async def test_a_character_must_consent_and_resists_with_their_level(table):
    ilse = await cast(table, "Magic-User", 5, "Paralyze", "Polymorph")
    wren = await cast(table, "Rogue", 3, seat=1, name="Wren")
    asked = await ilse("/use", ability="Paralyze", targets="Wren", rolled="8")
    assert (await ilse.press("Confirm", on=asked)).private and await rp(ilse) == 5
    assert "13 against 13" in await wren.press("Confirm", on=asked)
    await use(ilse, "Polymorph", targets="Wren", option="willing")
    assert await timers(table, "Wren") == {"Paralyzed": 20, "Polymorph": 50}


async def test_one_ability_a_round_unless_the_gm_or_the_setting_allows(table):
    ilse = await cast(table, "Magic-User", 5, "Haste", "Fly", "Wise")
    await cast(table, "Rogue", 3, seat=1, name="Wren")
    await fight(table, "ogre 4")
    await use(ilse, "Haste")
    assert (await ilse("/use", ability="Wise")).private
    await use(table.gm, "Wise", as_="Ilse")
    await table.gm("/game settings", name="one_ability_per_round", value="off")
    await use(ilse, "Fly")


async def test_haste_gives_two_actions(table):
    ilse = await cast(table, "Magic-User", 5, "Haste")
    wren = await cast(table, "Rogue", 3, seat=1, name="Wren")
    await fight(table, "giant 15")
    await use(ilse, "Haste", targets="Wren")
    for up in ("before", "foes"):
        await wren("/attack", target="Giant")
        assert (await table.fight())["up"] == up


@pytest.mark.parametrize("ability", ["All-Out Assault", "Flurry of Blows"])
async def test_an_extra_attack_can_ride_on_the_first(table, ability):
    ilse = await cast(table, "Fighter", 3, ability, gear=["sword"])
    await fight(table, "giant 15")
    assert not (await ilse("/attack", with_=ability)).private
    assert (await table.fight())["up"] == "before"
    await ilse("/attack")
    assert ((await table.fight())["up"], await rp(ilse)) == ("foes", 2)


async def test_the_gm_picks_who_gets_the_free_attack(table):
    ilse = await cast(table, "Fighter", 3, "All-Out Assault")
    await fight(table, "ogre 4, rat 1")
    button = ilse.button("Free attack: Ogre", on=await use(ilse, "All-Out Assault"))
    table.dice.always(2)
    assert (await button()).private
    await table.gm.press(button)
    assert (await table.gm.press(button)).private and await hp(table, "Ilse") == 10


async def test_with_refuses_what_cannot_help_the_attack(table, orcs):
    ilse = await cast(table, "Fighter", 4, "Ki Strike", "Divine Smite", "Strong", "Vow")
    for ability in ("Ki Strike", "Divine Smite", "Strong"):
        assert (await ilse("/attack", target="Orc 1", weapon="mace", with_=ability)).private
    assert await total(ilse, "/attack", target="Orc 1", with_="Vow") == 18
    assert await total(ilse, "/attack", target="Orc 2") == 14
    assert (await total(ilse, "/attack", target="Orc 1"), await rp(ilse)) == (14, 3)


async def test_an_attack_bonus_stays_out_of_an_abilitys_damage(table, orcs):
    ilse = await cast(table, "Rogue", 3, "Sneak Attack", "Vicious Mockery")
    await use(ilse, "Sneak Attack")
    await use(ilse, "Vicious Mockery", targets="Orc 1", rolled="15 2")
    assert (await hp(table, "Orc 1"), await timers(table, "Ilse")) == (32, {"Sneak Attack": None})


async def test_a_one_shot_waits_for_a_roll_on_which_it_counts(table):
    ilse = await cast(table, "Fighter", 3, "Evasion", gear=["heavy armor"])
    question = await ilse("/use", ability="Evasion")
    assert asks_first(question)
    await ilse.press("Confirm", on=question)
    assert [await total(ilse, command) for command in ("/defend", "/save", "/save")] == [16, 13, 10]


async def test_the_armor_spell_never_adds_to_worn_armor(table):
    ilse = await cast(table, "Magic-User", 3, "Armor", gear=["light armor"])
    await table.gm("/game settings", name="armor_stacks", value="on")
    await ilse.press("Confirm", on=await ilse("/use", ability="Armor"))
    assert (await total(ilse, "/defend"), await total(ilse, "/save")) == (12, 10)


async def test_fix_moves_a_use_to_another_target_with_the_same_dice(table, orcs):
    ilse = await cast(table, "Magic-User", 3, "Vicious Mockery", "Wild Surge")
    await use(ilse, "Wild Surge", rolled="5")
    card = await use(ilse, "Vicious Mockery", targets="Orc 1", rolled="15 2")
    await ilse.submit(await ilse.press("Fix", on=card), targets="Orc 2")
    assert (await hp(table, "Orc 1", "Orc 2"), await rp(ilse)) == ([37, 37 - 2 - 4], 2)
