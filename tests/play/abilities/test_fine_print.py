"""Rules that are easy to get nearly right."""

import pytest

from tests.play.abilities.stage import asks_first, cast, fight, find, hp, rp, timers, total, use


@pytest.fixture
async def guard(table):
    await table.gm("/npc add", name="Guard", diff=2, hp=50)


async def test_only_harm_from_the_charmer_ends_a_charm(table, guard):
    ilse = await cast(table, "Magic-User", 5, "Charm")
    wren = await cast(table, "Rogue", 1, seat=1, name="Wren")
    await use(ilse, "Charm", targets="Guard", rolled="15")
    await wren("/attack", target="Guard", weapon="dagger", rolled="15 4")
    await ilse("/attack", target="Guard", weapon="punch", rolled="15 2")
    assert await timers(table, "Guard") == {"Charmed": 30}
    assert "no longer Charmed" in await ilse("/attack", target="Guard", weapon="dagger", rolled="15 4")
    assert await timers(table, "Guard") == {}


async def test_a_one_shot_lapses_at_a_rest_and_what_is_no_one_shot_stays(table):
    known = ("Strike to Kill", "Evasion", "Shield Ally", "Sneak Attack", "Combat Reflexes", "Meditation")
    ilse = await cast(table, "Fighter", 9, *known)
    await cast(table, "Rogue", 1, seat=1, name="Wren")
    for ability in known:
        await use(ilse, ability, targets="Wren" if ability == "Shield Ally" else None)
    assert "Evasion lapses unused" in await ilse("/rest", hours=1, rolled="1 1")
    assert (set(await timers(table, "Ilse")), await timers(table, "Wren")) == ({"Combat Reflexes", "Meditation"}, {})
    assert await rp(ilse) == 9 - 6 + 4 + 1


async def test_a_one_shot_from_a_potion_gives_no_role_point_back(table):
    potion = {"name": "Flask", "charges": 1, "holds": {"name": "Shield", "id": "shield", "role": "Mage", "level": 1}}
    ilse = await cast(table, "Magic-User", 5, "Shield", gear=[potion])
    await ilse("/rp", change="=0")
    await use(ilse, "Flask")
    await ilse("/rest", hours=1, rolled="1 1")
    assert (await timers(table, "Ilse"), await rp(ilse)) == ({}, 1)


@pytest.mark.parametrize(
    ("role", "ability", "trouble", "deed", "bonus"),
    [
        ("Fighter", "Fearless", "fear", "scare the guard", 3),
        ("Fighter", "Oath", "fear", "scare the guard", 3),
        ("Fighter", "Tough", "poison", "poison the well", 3),
        ("Cleric", "Wise", "fear", "scare the guard", 1),
    ],
)
async def test_against_means_resisting(table, role, ability, trouble, deed, bonus):
    ilse = await cast(table, role, 3, ability)
    await use(ilse, ability)
    assert await total(ilse, "/save", what=trouble) == 10 + bonus
    assert await total(ilse, "/check", what=f"resist the {trouble}", using="none") == 10 + bonus
    assert await total(ilse, "/check", what=deed, using="none") == 10


async def test_paradox_spares_weapons_and_blinded_does_not(table):
    ilse = await cast(table, "Magic-User", 3, "Telekinetic Barrage")
    await ilse("/tracker", name="Paradox", change="=3")
    assert (await ilse.roll("/attack", weapon="sword", diff=9, rolled="10"))["total"] == 13
    assert await total(ilse, "/defend") == 10
    assert await total(ilse, "/check", what="spot the guard", using="none") == 9
    assert await total(ilse, "/use", ability="Telekinetic Barrage", diff=9) == 12
    await ilse("/condition add", name="Blinded")
    assert (await ilse.roll("/attack", weapon="sword", diff=9, rolled="10 4"))["total"] == 7


async def test_the_unwilling_resist_a_shroud_and_its_caster_does_not(table, guard):
    ilse = await cast(table, "Magic-User", 3, "Shroud")
    await use(ilse, "Shroud", targets="Guard, Ilse", rolled="8")
    assert await timers(table, "Guard") == {} and "Blinded" in await timers(table, "Ilse")
    await use(ilse, "Shroud", targets="Guard", rolled="9 9")
    assert await timers(table, "Guard") == {"Blinded": 30, "Deafened": 30}


async def test_defensive_riding_is_for_the_dangers_of_battle(table):
    ilse = await cast(table, "Fighter", 3, "Defensive Riding")
    await use(ilse, "Defensive Riding")
    for threat in ({}, {"kind": "psychic"}, {"kind": "hazard"}, {"what": "a poisoned blade"}):
        assert await total(ilse, "/defend", **threat) == 13
    assert await total(ilse, "/defend", kind="hazard", what="thirst") == 10
    saves = {"poison": 10, "fear": 10, "a fall from the saddle": 13, "the cavalry charge": 13}
    assert {what: await total(ilse, "/save", what=what) for what in saves} == saves


async def test_metamagic_asks_before_it_is_wasted_and_gives_way_to_a_boost_that_helps(table, guard):
    ilse = await cast(table, "Magic-User", 4, "Metamagic", "Pact Boon", "Telekinetic Strike")
    await use(ilse, "Pact Boon")
    await use(ilse, "Metamagic", option="duration")
    asked = await ilse("/use", ability="Telekinetic Strike", targets="Guard", rolled="15")
    assert asks_first(asked) and "no duration" in asked and await rp(ilse) == 2
    await ilse.press("Confirm", on=asked)
    assert await hp(table, "Guard") == 50 - 2 * 5


async def test_a_surge_asks_before_it_goes_on_what_no_level_changes(table):
    ilse = await cast(table, "Magic-User", 3, "Wild Surge", "Shield", "Fly")
    await use(ilse, "Wild Surge", rolled="4 1")
    assert asks_first(await ilse("/use", ability="Shield"))
    assert "4 minutes" in await use(ilse, "Fly")


async def test_in_suspended_animation_nothing_is_done_and_bleeding_waits(table):
    ilse = await cast(table, "Magic-User", 2, "Suspended Animation", "Fly")
    await ilse("/condition add", name="Bleeding", duration="5 rounds")
    await use(ilse, "Suspended Animation")
    for refused in (await ilse("/attack", diff=1), await ilse("/use", ability="Fly")):
        assert refused.private and "under Suspended Animation" in refused
    await table.gm("/time pass", duration="13 days")
    assert (await timers(table, "Ilse"))["Bleeding"] == 5
    await table.gm("/time pass", duration="1 day 2 rounds")
    assert (await timers(table, "Ilse"), await hp(table, "Ilse")) == ({"Bleeding": 3}, 4)


@pytest.mark.parametrize(("ability", "trait"), [("Charm", "undead"), ("Drain Lifeforce", "construct")])
async def test_what_needs_the_living_asks_first(table, ability, trait):
    await table.gm("/npc add", name="Thing", diff=1, traits=trait)
    ilse = await cast(table, "Magic-User", 3, ability)
    asked = await ilse("/use", ability=ability, targets="Thing")
    assert asks_first(asked) and trait in asked and await rp(ilse) == 3


async def test_a_dose_goes_with_the_hit(table, guard):
    ilse = await cast(table, "Rogue", 10, "Poison Use", "Sneak Attack")
    for option in ("damage", "paralyzed"):
        await use(ilse, "Poison Use", option=option)
    await table.gm("/time pass", duration="1 hour")
    await use(ilse, "Deadly Poison")
    await ilse("/attack", target="Guard", weapon="dagger", rolled="1")
    assert await timers(table, "Ilse") == {"Deadly Poison": None}
    await ilse("/attack", target="Guard", weapon="dagger", with_="Sneak Attack", rolled="10 3")
    assert (await hp(table, "Guard"), await timers(table, "Ilse")) == (50 - 2 - 20, {})
    await use(ilse, "Paralyzing Poison")
    assert "The target is Paralyzed (6 minutes)" in await ilse("/attack", diff=4, weapon="dagger", rolled="10 4 3")
    assert await timers(table, "Ilse") == {}


async def test_no_boost_takes_a_potion_above_its_brewer(table):
    ilse = await cast(table, "Magic-User", 3, "Brew Potion", "Pact Boon", "Fly")
    await use(ilse, "Pact Boon")
    for level in (None, 4):
        assert (await ilse("/use", ability="Brew Potion", option="Fly", level=level)).private
    await use(ilse, "Brew Potion", option="Fly", level=3)
    await table.gm("/time pass", duration="3 days")
    assert [item["holds"]["level"] for item in (await ilse.sheet())["gear"]] == [3]


@pytest.mark.parametrize(("option", "gains"), [(None, [1, 0, 0]), ("defence", [0, 1, 0]), ("save", [0, 0, 1])])
async def test_heroic_song_helps_one_kind_of_roll(table, option, gains):
    ilse = await cast(table, "Rogue", 3, "Heroic Song")
    wren = await cast(table, "Rogue", 1, seat=1, name="Wren")
    await use(ilse, "Heroic Song", option=option)
    rolled = [await total(wren, "/attack", diff=9) - 1, await total(wren, "/defend"), await total(wren, "/save")]
    assert [number - 10 for number in rolled] == gains


async def test_a_natural_1_misses_the_helpless(table, guard):
    await table.gm("/npc add", name="Ogre", diff=9)
    await table.gm("/condition add", name="Unconscious", who="Guard, Ogre")
    ilse = await cast(table, "Fighter", 1)
    for target in ("Ogre", "Guard, Ogre"):
        assert (await ilse.roll("/attack", target=target, weapon="mace", rolled="1"))["outcome"] == "fumble"
    await ilse("/attack", target="Ogre", weapon="mace", rolled="2 3")
    assert await hp(table, "Guard", "Ogre") == [50, 36 - 3]


async def test_a_spell_is_dispelled_whole_whatever_its_note_says(table):
    given = [{"name": name, "parts": [], "magic": True, "cause": "Shroud"} for name in ("Blinded", "Deafened")]
    await table.player.upload(
        {"name": "Ilse", "roles": {"Magic-User": 1}, "abilities": ["Dispel Magic"], "conditions": given}
    )
    await use(table.player, "Dispel Magic", option="Shroud")
    assert (await find(table, "Ilse"))["conditions"] == []


async def test_a_one_shot_lapses_with_the_fight_even_on_a_foe(table):
    ilse = await cast(table, "Fighter", 3, "Strike to Kill")
    wren = await cast(table, "Rogue", 2, "Cutting Words", seat=1, name="Wren")
    await fight(table, "ogre 4")
    await use(ilse, "Strike to Kill")
    await use(wren, "Cutting Words")
    await table.gm("/init end")
    assert (await timers(table, "Ilse"), await timers(table, "Ogre")) == ({}, {})
    assert (await rp(ilse), await rp(wren)) == (3, 2)


@pytest.fixture
async def monk(table):
    ilse = await cast(table, "Fighter", 3, "Flurry of Blows", gear=["sword"])
    await cast(table, "Rogue", 1, seat=1, name="Wren")
    await fight(table, "ogre 9")
    return ilse


async def test_flurry_holds_the_turn_open_for_bare_hands_only(monk):
    await use(monk, "Flurry of Blows")
    first = await monk("/attack")
    assert "with a punch" in first and "may act again" in first
    refused = await monk("/attack", weapon="sword")
    assert refused.private and "unarmed attacks only" in refused
    second = await monk("/attack", weapon="kick")
    assert not second.private and "already acted" not in second and "may act again" not in second


async def test_flurry_adds_nothing_to_a_sword(monk):
    await monk("/attack", weapon="sword")
    asked = await monk("/use", ability="Flurry of Blows")
    assert asks_first(asked) and "no unarmed attack" in asked
    assert "may act again" not in await monk.press("Confirm", on=asked)
    assert "already acted" in await monk("/attack", weapon="punch")


async def test_a_charm_is_back_when_the_blow_that_broke_it_is_evaded(table):
    await cast(table, "Magic-User", 5, "Charm")
    wren = await cast(table, "Rogue", 2, "Evasion", seat=1, name="Wren")
    await use(table.gm, "Charm", as_="Ilse", targets="Wren", rolled="15")
    card = await table.gm("/attack", as_="Ilse", target="Wren", weapon="mace", rolled="14 1")
    assert await timers(table, "Wren") == {}
    await wren.press("Wren: Evasion", on=card)
    assert await timers(table, "Wren") == {"Charmed": 30}


@pytest.mark.parametrize("condition", ["Unconscious", "Petrified"])
async def test_the_helpless_neither_duel_nor_investigate(table, guard, condition):
    ilse = await cast(table, "Fighter", 1)
    await ilse("/condition add", name=condition)
    assert "the GM decides" in await ilse("/contest", against="Guard")
    for reply in (await ilse("/scene investigate"), await table.gm("/scene duel", who="Ilse", against="Guard")):
        assert reply.private and f"Ilse is {condition}, and cannot" in reply


async def test_a_nudge_says_whom_it_favors(table):
    card = await table.gm("/scene chase", distance=15)
    await table.gm.choose("Favors the evader (−4 on the die)", on=card)
    table.dice.script(10)
    await table.gm.press("Next round", on=card)
    assert "−4 nudge in the evader's favor" in table.latest(card) and "20 m" in table.latest(card)


async def test_a_bonus_that_reaches_no_sheet_says_so(table, robin):
    assert "Nobody in the game gets it" in await robin("/use", ability="Bardic Inspiration")
    assert "Nobody in the game gets it" not in await robin("/use", ability="Strike to Kill")
    ilse = await cast(table, "Magic-User", 4, "Suggestion", seat=1)
    assert "Nobody in the game gets it" not in await use(ilse, "Suggestion", diff=1, rolled="20")


async def test_a_comment_outlasts_a_confirmation(table):
    ilse = await cast(table, "Cleric", 3, "Heal")
    assert asks_first(await ilse("/roll", dice="use Heal on Ilse # just in case"))
    assert "just in case" in await ilse.press("Confirm")
