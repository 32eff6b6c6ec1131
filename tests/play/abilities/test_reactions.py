"""Buttons that answer a roll or a hit."""

import asyncio

import pytest

from tests.play.abilities.stage import cast, fight, hp, offers, rp, timers, use

MISS = {"diff": 4, "rolled": "2"}  # 5 damage


@pytest.fixture
async def brakka(table):
    return await cast(table, "Fighter", 3, "Shake It Off", "Evasion", "Deflect Missiles", name="Brakka")


async def test_only_what_would_help_is_offered(brakka):
    async def offered(**options):
        reply = await brakka("/defend", diff=4, **options)
        await brakka("/undo")
        return {label.removeprefix("Brakka: ") for label in offers(reply, "Brakka: ")}

    assert await offered(rolled="14") == set()
    assert await offered(rolled="10") == {"Shake It Off"}
    assert await offered(rolled="11") == {"Shake It Off", "Evasion"}
    assert await offered(rolled="2", kind="ranged") == {"Shake It Off", "Deflect Missiles"}
    await brakka("/condition add", name="Paralyzed")
    assert await offered(rolled="11") == {"Shake It Off"}
    await brakka("/rp", change="=0")
    assert await offered(rolled="11") == set()


async def test_evasion_rewinds_even_a_felling_blow(table, brakka):
    card = await brakka("/defend", diff=4, damage="40", rolled="11")
    assert await hp(table, "Brakka") == 0
    await brakka.press("Brakka: Evasion", on=card)
    assert (await hp(table, "Brakka"), await rp(brakka)) == (15, 2)


async def test_it_is_pressed_once_and_only_by_its_player_or_the_gm(table, brakka):
    button = brakka.button("Brakka: Shake It Off", on=await brakka("/defend", **MISS))
    assert (await table.players[1].press(button)).private
    replies = await asyncio.gather(button(), button(), table.gm.press(button))
    assert sum(not reply.private for reply in replies) == 1
    assert (await hp(table, "Brakka"), await rp(brakka)) == (13, 2)


async def test_undo_takes_back_the_reaction_and_then_the_hit(table, brakka):
    card = await brakka("/defend", **MISS)
    button = brakka.button("Brakka: Shake It Off", on=card)
    answer = await button()
    await brakka.press("Undo", on=answer)
    assert (await hp(table, "Brakka"), await rp(brakka)) == (10, 3)
    await brakka.press("Undo", on=await button())
    await brakka.press("Undo", on=card)
    assert (await button()).private
    assert (await hp(table, "Brakka"), await rp(brakka)) == (15, 3)


async def test_healing_in_between_is_not_lost(table, brakka):
    card = await brakka("/defend", **MISS)
    await brakka("/hp", change="+4")
    await brakka.press("Brakka: Shake It Off", on=card)
    assert await hp(table, "Brakka") == 15


async def test_reductions_do_not_add(table, brakka):
    answer = await brakka.press("Brakka: Shake It Off", on=await brakka("/defend", kind="ranged", **MISS))
    assert not offers(answer, "Deflect") and await hp(table, "Brakka") == 13


async def test_a_reaction_is_the_rounds_one_ability(table, brakka):
    await fight(table, "ogre 4")
    first, second = [await brakka("/defend", **MISS) for _ in range(2)]
    await brakka.press("Brakka: Shake It Off", on=first)
    assert (await brakka.press("Brakka: Shake It Off", on=second)).private
    assert (await brakka("/use", ability="Evasion")).private
    assert not offers(await brakka("/defend", damage="1", **MISS), "Brakka: ")
    reply = await table.gm.press("Brakka: Shake It Off", on=second)
    assert not reply.private, reply


async def test_with_auto_defend_it_stays_open_until_someone_acts_in_the_next_round(table, brakka):
    wren = await cast(table, "Rogue", 3, seat=1, name="Wren")
    await table.gm("/game settings", name="auto_defend", value="on")
    await fight(table, "ogre 4, rat 1")

    async def foes_attack():
        await table.gm("/init next")
        table.dice.script(2, 2)
        return await table.gm("/init foes", attacks="Rat > Brakka, Ogre > Brakka")

    card = await foes_attack()
    assert ((await table.fight())["round"], await hp(table, "Brakka"), await rp(brakka)) == (2, 15 - 5 - 2, 3)
    await brakka.press("Brakka: Shake It Off", on=card)
    assert await hp(table, "Brakka") == 11  # it met the harder blow
    await use(brakka, "Evasion")  # the reaction belonged to round 1
    await brakka("/undo")
    card = await foes_attack()
    await wren("/attack", target="Ogre")
    assert "passed" in await brakka.press("Brakka: Shake It Off", on=card)


async def test_one_of_several_blows_on_someone_who_fell(table, brakka):
    await brakka("/hp", change="=6")
    await table.gm("/npc add", name="Ogre", diff=4, count=2)
    card = await brakka("/defend", against="Ogre 1, Ogre 2", rolled="2 2")
    await brakka.press("Brakka: Shake It Off", on=card)
    assert await hp(table, "Brakka") == 0


async def test_shield_ally_takes_the_blow_with_the_takers_own_reductions(table):
    ilse = await cast(table, "Magic-User", 5, "Elemental Resistance")
    brakka = await cast(table, "Fighter", 3, "Shield Ally", seat=1, name="Brakka")
    assert not offers(await brakka("/defend", damage="1", **MISS), "Shield Ally")
    await use(ilse, "Elemental Resistance", option="fire")
    card = await ilse("/defend", damage="9", what="fire", **MISS)
    assert (await ilse.press("Brakka: Shield Ally", on=card)).private
    await brakka.press("Brakka: Shield Ally", on=card)
    assert await hp(table, "Ilse", "Brakka") == [10, 14 - 6]


@pytest.mark.parametrize(
    ("threat", "blocked"),
    [
        ({"kind": "ranged"}, True),
        ({"kind": "psychic"}, True),
        ({"kind": "hazard", "what": "a dart trap"}, True),
        ({"kind": "hazard", "what": "thirst"}, False),
        ({"what": "an ambush"}, False),
        ({"what": "a spell"}, True),
        ({}, False),
    ],
)
@pytest.mark.parametrize("armed", [True, False])
async def test_shield_blocks_what_it_can_and_rerolls_the_rest(table, threat, blocked, armed):
    ilse = await cast(table, "Magic-User", 6, "Shield")
    table.dice.always(1)
    if armed:
        await use(ilse, "Shield")
    card = await ilse("/defend", **threat, **MISS)
    if not armed:
        await ilse.press("Ilse: Shield", on=card)
    assert (await hp(table, "Ilse"), await rp(ilse)) == (12 if blocked else 2, 5)  # the second roll stands


async def test_cutting_words_turns_a_foes_roll_or_damage_but_not_a_cliff(table, brakka):
    wren = await cast(table, "Rogue", 3, "Cutting Words", seat=1, name="Wren")
    await table.gm("/npc add", name="Ogre", diff=4)
    await wren.press("Wren: Cutting Words", on=await brakka("/defend", against="Ogre", rolled="11"))
    assert await hp(table, "Brakka") == 15
    await wren.press("Wren: Cutting Words", on=await brakka("/defend", against="Ogre", rolled="2"))
    assert await hp(table, "Brakka") == 13
    assert not offers(await brakka("/check", what="climb", rolled="10"), "Cutting")
    assert not offers(await brakka("/defend", kind="hazard", **MISS), "Cutting")
    card = await brakka("/attack", target="Ogre", weapon="mace", rolled="8 6")
    answer = await wren.press("Wren: Cutting Words", on=card)
    assert await hp(table, "Ogre") == 10
    assert not any(hidden in answer for hidden in (14, 16, 10, "against"))


async def test_inspire_answers_an_allys_failed_roll(table, brakka):
    odo = await cast(table, "Cleric", 3, "Inspire", seat=1, name="Odo")
    assert not offers(await odo("/check", rolled="10"), "Inspire")
    assert "succeeds" in await odo.press("Odo: Inspire", on=await brakka("/check", rolled="9"))


async def test_divine_smite_follows_a_melee_hit_on_the_unholy(table):
    ilse = await cast(table, "Fighter", 3, "Divine Smite")
    await table.gm("/npc add", name="Ghoul", diff=2, hp=30, traits="undead")
    await table.gm("/npc add", name="Orc", diff=2, hp=30)
    for target, weapon, rolled in (("Orc", "mace", "15 1"), ("Ghoul", "longbow", "15 1"), ("Ghoul", "mace", "2")):
        assert not offers(await ilse("/attack", target=target, weapon=weapon, rolled=rolled), "Smite")
    await ilse.press("Ilse: Divine Smite", on=await ilse("/attack", target="Ghoul", weapon="mace", rolled="15 2"))
    assert await hp(table, "Ghoul") == 30 - 1 - 8


async def test_savage_blow_counts_on_a_sleeper_whom_the_hit_woke(table):
    ilse = await cast(table, "Magic-User", 3, "Sleep")
    brakka = await cast(table, "Fighter", 3, "Savage Blow", seat=1, name="Brakka")
    await table.gm("/npc add", name="Orc", diff=2, hp=30)
    await use(ilse, "Sleep", targets="Orc", rolled="15")
    card = await brakka("/attack", target="Orc", weapon="mace", rolled="5 2")
    await brakka.press("Brakka: Savage Blow", on=card)
    assert (await hp(table, "Orc"), await timers(table, "Orc")) == (22, {})


async def test_a_roll_that_a_reaction_changes_is_headed_like_any_other(brakka):
    card = await brakka.press("Brakka: Evasion", on=await brakka("/defend", diff=4, rolled="11"))
    assert "reacts with Evasion" in card and "✅ Success: " in card and "against 14" in card


async def test_inspire_answers_the_missed_attack_of_a_friend_who_has_no_reaction(table, robin):
    await cast(table, "Rogue", 2, "Stealth", seat=1, name="Wren")
    assert offers(await table.gm("/attack", as_="Wren", tn="12", rolled="8"), "Robin Hood: ")


async def test_the_only_character_may_react_for_an_allied_npc(table, robin):
    await table.gm("/npc add", name="Squire", diff=1, ally=True)
    await table.gm("/npc reveal", name="Squire")
    assert offers(await table.gm("/check", as_="Squire", tn="12", rolled="9"), "Robin Hood: ")
