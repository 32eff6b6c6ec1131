"""The cards that the release left in the channel, pressed after an upgrade."""

import json

import pytest

from tests.play.test_old_files import lost
from tests.released import TABLES, released

SYSTEMS = ("intrigue", "afg", "protagonist")


async def fix(person, card, label="Fix", **fields):
    return await person.submit(await person.press(label, on=card), **fields)


async def standing(table):
    return [roll for entry in await table.gm.log() if not entry["undone"] for roll in entry["rolls"]]


async def results(table):
    return [(roll["character"], roll["total"], roll["outcome"]) for roll in await standing(table)]


async def hit_points(table):
    return {npc["name"]: npc["hp"] for npc in (await table.state())["npcs"]}


async def test_every_game_and_its_log_read_whole(upgraded):
    for name, seen in released(TABLES).items():
        table, _ = await upgraded(name)
        assert lost(seen["game"], await table.state()) == []
        assert lost(seen["log"], await table.gm.log()) == []


@pytest.mark.parametrize(
    ("system", "first", "wren"), [("intrigue", 13, 13 + 3), ("afg", 8, 13 + 1), ("protagonist", 9, 13 + 2)]
)
async def test_an_open_ask_takes_the_other_roll_and_a_fix(upgraded, system, first, wren):
    table, cards = await upgraded(system)
    name = (await table.player.sheet())["name"]
    assert (await table.player.press("Roll", on=cards["ask"])).private
    table.dice.script(13)
    await table.players[1].press("Roll", on=cards["ask"])
    card = table.latest(cards["ask"])
    assert f"{name} fails (spot the ambush): {first} against 14" in card and f"Wren succeeds: {wren} against 14" in card

    await fix(table.gm, card, f"Fix {name}", bonus="+6")
    card = table.latest(cards["ask"])
    assert f"{name} succeeds: {first + 6} against 14" in card and f"Wren succeeds: {wren} against 14" in card
    now = await results(table)
    assert (name, first + 6, "success") in now and (name, first, "failure") not in now


@pytest.mark.parametrize(("system", "total"), [("intrigue", 22), ("afg", 17), ("protagonist", 17)])
async def test_a_secret_is_viewed_only_by_its_own_until_revealed(upgraded, system, total):
    table, cards = await upgraded(system)
    other = table.players[1]
    for person in (table.player, table.gm):
        seen = await person.press("View", on=cards["notice"])
        assert seen.private and total in seen and "pocket the key" in seen
    refused = await other.press("View", on=cards["notice"])
    assert refused.private and total not in refused and "pocket" not in refused
    assert "pocket" not in json.dumps(await other.log())

    await table.gm.press("Reveal", on=cards["notice"])
    assert any("pocket the key" in message and total in message for message in other.sees())


@pytest.mark.parametrize(("system", "up"), [("intrigue", None), ("afg", "Wren"), ("protagonist", "Troll")])
async def test_next_moves_the_fight_on_and_the_old_board_follows(upgraded, system, up):
    table, _ = await upgraded(system)
    board = table.gm.button("Next").message
    assert not (await table.gm.press("Next", on=board)).private
    newest = next(message for message in reversed(table.messages()) if "X-Card" in message.buttons)
    assert (f"Waiting on {up}" if up else "Foes ◀ now") in newest
    assert table.latest(board).text != board.text
    assert (await table.fight())["round"] == 1


@pytest.mark.parametrize(
    ("system", "dice", "total"), [("intrigue", [9], 14), ("afg", [9, 15], 17), ("protagonist", [9], 12)]
)
async def test_a_check_is_fixed_with_the_same_dice_and_then_undone(upgraded, system, dice, total):
    table, cards = await upgraded(system)
    old, *later = await standing(table)
    assert (old["dice"], old["total"]) == (dice, total)
    await fix(table.player, cards["check"], bonus="+2")
    assert f"= {total + 2} against" in table.latest(cards["check"])
    (new,) = [roll for roll in await standing(table) if roll not in later]
    assert (new["dice"], new["total"]) == (dice, total + 2)

    await table.player.press("Undo", on=cards["check"])
    assert await standing(table) == later


@pytest.mark.parametrize(
    ("system", "said"),
    [("intrigue", "Robin Hood: 16 to 15"), ("afg", "Dagna: 14 to 10"), ("protagonist", "Cassia: 15 to 11")],
)
async def test_a_settled_contest_is_fixed_the_other_way(upgraded, system, said):
    table, cards = await upgraded(system)
    count = len(await standing(table))
    await fix(table.players[1], cards["contest"], "Fix Wren", bonus="+8")
    assert f"Wren wins against {said}".replace(":", "\n🏆 Winner:") in table.latest(cards["contest"])
    assert len(await standing(table)) == count


@pytest.mark.parametrize("system", SYSTEMS)
async def test_redo_brings_back_what_was_undone_once(upgraded, system):
    table, cards = await upgraded(system)
    redo = table.gm.button("Redo", on=cards["undone"])
    await redo()
    assert (await hit_points(table))["Troll"] == 40 - 5
    assert (await redo()).private
    await table.gm("/undo")
    assert (await hit_points(table))["Troll"] == 40


@pytest.mark.parametrize(
    ("system", "card", "foe", "before", "after"),
    [
        ("intrigue", "attack", "Goblin 1", 0, 4),
        ("afg", "wound", "Ogre", 27, 30),
        ("protagonist", "attack", "Ogre", 27, 30),
    ],
)
async def test_undo_takes_back_a_blow(upgraded, system, card, foe, before, after):
    table, cards = await upgraded(system)
    assert (await hit_points(table))[foe] == before
    await table.gm.press("Undo", on=cards[card])
    assert (await hit_points(table))[foe] == after
    if system == "intrigue":
        assert (await table.player.sheet())["rp"] == 7


async def test_fix_moves_an_attack_to_another_foe_and_is_paid_for_once(upgraded):
    table, cards = await upgraded("intrigue")
    await fix(table.player, cards["attack"], targets="Troll")
    assert await hit_points(table) == {"Troll": 40 - (1 + 1 + 5), "Goblin 1": 4, "Goblin 2": 4}
    assert 12 + 5 + 5 in table.latest(cards["attack"])
    assert (await table.player.sheet())["rp"] == 6


async def test_fix_turns_a_hit_into_a_miss(upgraded):
    table, cards = await upgraded("protagonist")
    await fix(table.gm, cards["attack"], bonus="-6")
    assert "Cassia misses Ogre" in table.latest(cards["attack"]) and 19 - 6 in table.latest(cards["attack"])
    assert await hit_points(table) == {"Troll": 40, "Ogre": 30}


async def test_spare_damage_spills_once(upgraded):
    table, cards = await upgraded("intrigue")
    spill = table.player.button("Spill 3 → Goblin 2", on=cards["attack"])
    await spill()
    assert (await spill()).private
    assert await hit_points(table) == {"Troll": 40, "Goblin 1": 0, "Goblin 2": 4 - 3}


@pytest.mark.parametrize(
    ("system", "card", "topic", "said"),
    [
        ("intrigue", "check", "Heat −1?", "13 against 12"),
        ("intrigue", "contest", "Robin Hood: Heat −1?", "14 to 8"),
        ("intrigue", "ask", "Robin Hood: Heat −1?", "12 against 14"),
        ("afg", "check", "Stonework +5?", "22 against 14"),
    ],
)
async def test_a_topic_counts_with_the_same_dice(upgraded, system, card, topic, said):
    table, cards = await upgraded(system)
    await table.player.press(topic, on=cards[card])
    assert said in table.latest(cards[card])


@pytest.mark.parametrize(
    ("system", "card", "faces", "total"),
    [
        ("intrigue", "dice", (6, 5), 6 + 5 + 1),
        ("intrigue", "check", (3,), 3 + 5),
        ("afg", "check", (3, 4), 4 + 2),
        ("protagonist", "check", (3,), 3 + 3),
    ],
)
async def test_again_rolls_new_dice(upgraded, system, card, faces, total):
    table, cards = await upgraded(system)
    count = len(await standing(table))
    table.dice.script(*faces)
    assert total in await table.player.press("Again", on=cards[card])
    assert [roll["total"] for roll in (await standing(table))[count:]] == [total]


async def test_a_reaction_answers_an_old_hit(upgraded):
    table, cards = await upgraded("scenes")
    brakka = table.players[1]
    await brakka.press("Brakka: Shake It Off", on=cards["defense"])
    sheet = await brakka.sheet()
    assert (sheet["hp"], sheet["rp"]) == (15 - 5 + 3, 2)


async def test_a_duel_a_chase_and_a_challenge_go_on(upgraded):
    table, cards = await upgraded("scenes")
    robin, brakka, *_ = table.players
    table.dice.script(5)
    assert "Sheriff hits Robin Hood" in await robin.press("Defend", on=cards["duel"])
    await table.gm.press("1 damage", on=cards["duel"])
    assert (await robin.sheet())["hp"] == 31 - 1

    table.dice.script(20)
    await table.gm.press("Next round", on=cards["chase"])
    assert "caught" in table.latest(cards["chase"])

    table.dice.script(13)
    assert "Brakka wins against Robin Hood\n🏆 Winner: 16 to 15" in await brakka.press("Roll", on=cards["challenge"])


async def test_what_followed_a_roll_is_undone_and_then_the_roll(upgraded):
    table, cards = await upgraded("followed")
    robin, brakka, *_ = table.players
    assert await hit_points(table) == {"Goblin 1": 0, "Goblin 2": 4 - 2}
    await robin.press("Undo", on=cards["spill"])
    assert await hit_points(table) == {"Goblin 1": 0, "Goblin 2": 4}
    await robin.press("Undo", on=cards["attack"])
    assert await hit_points(table) == {"Goblin 1": 4, "Goblin 2": 4}

    for card, hp in (("reaction", 15 - 5), ("defense", 15)):
        await brakka.press("Undo", on=cards[card])
        sheet = await brakka.sheet()
        assert (sheet["hp"], sheet["rp"]) == (hp, 3)
