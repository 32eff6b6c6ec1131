"""Duels of honor, against an NPC and between characters."""

import asyncio

import pytest

from tests.harness import hero


@pytest.fixture
async def duel(table, robin):
    """Starts Robin (initiative +5, Attack +5, Defense +2 and light armor) against the Diff 4 Sheriff."""
    await table.gm("/npc add", name="Sheriff", diff=4)

    async def start(initiative=10, **options):
        return await table.gm("/scene duel", who="Robin", against="Sheriff", rolled=str(initiative), **options)

    return start


async def last_roll(person):
    return [roll for entry in await person.log() for roll in entry["rolls"]][-1]


@pytest.mark.parametrize(("face", "winner"), [(10, "Robin Hood"), (9, "Sheriff")])
async def test_fifteen_wins_initiative(duel, robin, face, winner):
    card = await duel(face)
    assert f"{winner} wins initiative" in card and card.pings == {robin.id}


@pytest.mark.parametrize(
    ("label", "said", "hp", "goes_on"),
    [
        ("1 damage", "deals 1 damage", 15, True),
        ("Disarm", "disarmed", 16, True),
        ("Scar", "scarred", 16, True),
        ("Humiliate", "humiliated", 16, True),
        ("Force surrender", "Robin Hood wins the duel", 16, False),
    ],
)
async def test_a_hit_buys_one_of_five_outcomes(table, robin, duel, label, said, hp, goes_on):
    await robin("/effect add", name="Fury", bonus="+4", on="damage")
    await duel()
    table.dice.script(20)
    assert "Robin Hood hits Sheriff" in await robin.press("Attack first")
    press = robin.button(label)
    reply, _ = await asyncio.gather(press(), press())
    assert said in reply and ("Defend" in reply.buttons) == goes_on
    assert (await table.npc("Sheriff"))["hp"] == hp


async def test_attacks_and_defenses_carry_their_modifiers_and_hide_the_foe(table, robin, duel):
    await robin("/condition add", name="Hexed")
    await duel()
    table.dice.script(11)
    missed = await robin.press("Attack first")
    assert "misses Sheriff: 13" in missed and "3 Hexed" in missed and 14 not in missed and 16 not in missed
    assert (await last_roll(robin))["tn"] is None and (await last_roll(table.gm))["tn"] == 14
    table.dice.script(5)
    hit = await robin.press("Defend")
    assert "Sheriff hits Robin Hood" in hit and "light armor" in hit
    assert (await robin.press("1 damage")).private
    assert "Attack" in (await table.gm.press("1 damage")).buttons
    assert (await robin.sheet())["hp"] == 30


async def test_the_winner_may_make_the_other_speak_and_words_ignore_armor(table, robin, duel):
    await duel(style="poetry")
    assert "speak first" in await robin.press("Make them speak")
    table.dice.script(12)
    assert "Sheriff misses" in await robin.press("Defend")
    assert (await last_roll(robin))["total"] == 14


async def test_the_disarmed_lose_their_weapons_magic(table, robin, duel):
    await robin("/gear add", item="Oathblade", damage="1d8", bonus=2)
    await duel()
    table.dice.script(2, 2, 2)
    assert "2 Oathblade" in await robin.press("Attack first")
    await robin.press("Defend")
    await table.gm.press("Disarm")
    assert "Oathblade" not in await robin.press("Attack")


async def test_the_last_hit_point_ends_it_with_a_word_on_dishonor(table, robin, duel):
    await table.gm("/hp", change="=1", who="Sheriff")
    card = await duel()
    table.dice.script(15)
    await robin.press("Attack first")
    end = await robin.press("1 damage")
    assert "Robin Hood wins the duel" in end and "Dishonor" in end
    await robin.press("Undo", on=card)
    assert (await table.npc("Sheriff"))["hp"] == 1 and "Disarm" in table.latest(card).buttons


async def test_two_characters_compare_totals_and_the_defender_rolls(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    assert (await robin("/scene duel", who="Robin", against="Wren")).private
    card = await table.gm("/scene duel", who="Robin", against="Wren", rolled="10 12 3 6")
    assert "Wren wins initiative" in card
    assert (await robin.press("Attack first")).private
    await wren.press("Attack first")
    assert (await wren.press("Defend")).private
    await robin.press("Defend")
    roll = await last_roll(robin)
    assert (roll["kind"], roll["character"], roll["tn"]) == ("defense", "Robin Hood", 13)


async def test_withdrawing_loses_and_the_gm_calls_it_off(table, robin, duel):
    await duel()
    assert (await table.players[1].press("Withdraw")).private
    assert "Sheriff wins the duel" in await robin.press("Withdraw")
    await duel()
    assert "called off" in await table.gm.press("Withdraw")


async def test_a_button_from_an_undone_step_only_redraws(table, robin, duel):
    card = await duel()
    table.dice.script(15)
    await robin.press("Attack first")
    outcome = robin.button("1 damage", on=card)
    await robin("/undo")
    await outcome()
    assert (await table.npc("Sheriff"))["hp"] == 16 and "Attack first" in table.latest(card).buttons


async def test_a_duelist_felled_or_removed_elsewhere_ends_it(table, robin, duel):
    first, second = await duel(), await duel()
    await table.gm("/hp", change="=0", who="Sheriff")
    assert "Robin Hood wins the duel" in await robin.press("Attack first", on=first)
    stale = robin.button("Attack first", on=second)
    await table.gm("/npc remove", name="Sheriff")
    await stale()
    assert "Sheriff has left the game" in table.latest(second) and "Attack first" not in table.latest(second).buttons


async def test_who_cannot_duel(table, duel):
    await table.gm("/npc add", name="Guy", diff=2)
    await table.gm("/hp", change="=0", who="Guy")
    for who, against, why in [("Robin", "Robin", "two"), ("Sheriff", "Guy", "character"), ("Guy", "Robin", "down")]:
        reply = await table.gm("/scene duel", who=who, against=against)
        assert reply.private and why in reply
