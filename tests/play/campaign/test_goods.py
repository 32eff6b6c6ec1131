"""Money, stacks, found potions and the stash."""

import asyncio
import json
import random
from collections import Counter

import pytest

from tests.harness import hero


@pytest.fixture
async def wren(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    return table.players[1]


def counts(holder):
    return {item["name"]: item["count"] for item in holder["gear"]}


async def test_amounts_as_people_type_them(table, robin):
    table.dice.script(3, 4)
    for typed in (
        "+1,200 Gold",
        "−200 gold pieces",
        "+2d6x10 credits and 3 rubies",
        "-1 credit",
        "+1 ruby",
        "+1",
        "+2 coin",
    ):
        assert not (await robin("/money", amount=typed)).private, typed
    purse = {"gold": 1000, "credits": 69, "rubies": 4, "coins": 3}
    assert (await robin.sheet())["money"] == purse and "1,000 gold" in await robin("/sheet")
    for typed in ("5 gold", "+1.5 gold", "+1 000 gold", "+1,20 gold", "+5k", "gold", "-1 silver", "-1 gold, 5 rubies"):
        assert (await robin("/money", amount=typed)).private, typed
    for typed in ("+5 x 3 gold", "+3 d6 gold", "+5 gold3", "+5 gold each", "+5 gold from Bob", "+5 @everyone"):
        assert (await robin("/money", amount=typed)).private, typed
    for typed in ("+5 रुपया, 2$ and d1 moon-shell", "-all रुपया, 2 $, 1 moon-shell"):
        assert not (await robin("/money", amount=typed)).private, typed
    assert 20 in await robin("/money", amount=", ".join(f"+1 {letter}x" for letter in "abcefghijklmnopqr"))
    assert (await robin.sheet())["money"] == purse
    await robin("/money", amount="=0 gold, 2 rubies")
    assert (await robin.sheet())["money"] == {"credits": 69, "rubies": 2, "coins": 3}


async def test_sharing_leaves_the_remainder_and_only_gains_are_recapped(table, robin, wren):
    await table.gm("/money", amount="+31 gold", who="stash")
    await wren("/money", amount="all gold", who="the stash", to="party")
    await robin("/money", amount="-5 gold")
    assert (await wren("/money", amount="1 gold", who="Robin Hood", to="Wren")).private
    assert (await table.new_person("Guest")("/money", amount="-1 gold", who="stash")).private
    state = await table.state()
    assert [one["money"]["gold"] for one in (*state["characters"], state["stash"])] == [10, 15, 1]
    assert "26 gold" in await robin("/chapter recap")


async def test_a_foes_purse_and_pack_stay_secret(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/npc reveal", name="Ogre")
    await table.gm("/money", amount="+777 gold", who="Ogre")
    await table.gm("/gear add", item="Opal", who="Ogre", count=55)
    await table.gm("/money", amount="100 gold", who="Ogre", to="party")
    await robin("/money", amount="1 gold", to="Ogre")
    assert "opal" not in await robin("/sheet", who="Ogre")
    await table.gm("/gear give", item="Opal", who="Ogre", to="stash")
    assert "99 gold" in (recap := await robin("/chapter recap")) and "Opal (the stash)" in recap
    await robin("/log show")
    assert not [number for message in robin.sees() for number in (777, 677, 678, 55, 54) if number in message]


@pytest.mark.parametrize("system", ["intrigue", "protagonist", "afg"])
async def test_stacks_the_stash_and_their_files(server, system):
    await server.gm("/game start", system=system)
    player = server.player
    await player("/character example")
    await player("/gear add", item="20 Spikes")
    await player("/gear add", item="spike", count=2)
    await player("/gear give", item="spike", to="stash", count=10)
    await player("/gear give", item="Spikes", who="stash", to=(await player.sheet())["name"])
    await player("/gear remove", item="spikes", count=3)
    assert 10 in await player("/gear remove", item="spikes", count=11)
    await player("/money", amount="+9 gold", who="party, stash")
    await player("/away")
    assert "Spikes (×9)" in await player("/party")
    assert await player.suggestions("/gear give", "item", who="stash") == ["Spikes (×9)"]
    saved = await server.state()
    assert (counts(saved["characters"][0])["Spikes"], counts(saved["stash"])) == (10, {"Spikes": 9})
    mine = json.loads((await player("/privacy export")).file)["games"][0]["characters"][0]
    assert (mine["money"], mine["away"]) == ({"gold": 9}, True)
    other = await server.other_server()
    await other.gm("/game import", file=json.dumps(saved).encode())
    restored = await other.state()
    assert (restored["stash"], restored["characters"]) == (saved["stash"], saved["characters"])


async def test_found_potions(table, robin, wren):
    await robin("/hp", change="=10")
    await table.gm("/gear add", item="Red Vial", who="stash", ability="heal", level=3, count=3)
    await robin("/gear give", item="Red Vial", who="stash", to="Robin Hood", count=2)
    await robin("/use", ability="Red Vial")
    assert counts(await robin.sheet())["Red Vial"] == 1
    await robin("/use", ability="Red Vial")
    sheet = await robin.sheet()
    assert (sheet["hp"], sheet["rp"]) == (16, 7) and "Red Vial" not in counts(sheet)
    await wren("/gear add", item="Leaf", ability="Heal (Ranger)")
    held = [(await table.state())["stash"]["gear"][0]["holds"], (await wren.sheet())["gear"][-1]["holds"]]
    assert [(one["id"], one["level"]) for one in held] == [("heal", 3), ("heal-ranger", 1)]
    assert (await wren("/gear add", item="Leaf", level=2)).private


@pytest.mark.parametrize("seed", range(2))
async def test_moving_and_sharing_never_make_or_lose_a_coin(table, robin, wren, seed):
    chance, start = random.Random(seed), Counter(gold=150, gems=21)
    await table.gm("/money", amount="+50 gold, 7 gems", who="party, stash")
    undos, seen = [], set()

    async def act(player):
        if undos and chance.random() < 0.3:
            await table.gm.press(undos.pop(chance.randrange(len(undos))))
            return
        amount = f"{chance.choice([1, 2, 3, 7, 20, 45, 'all'])} {chance.choice(['gold', 'Gold', 'gem', 'gems'])}"
        to = chance.choice(["stash", "party", "Wren", "Robin Hood", "party except Wren", "Wren, stash"])
        reply = await player("/money", amount=amount, who=chance.choice([None, "stash"]), to=to)
        if not reply.private:
            undos.append(player.button("Undo", on=reply))

    for _ in range(25):
        await asyncio.gather(act(robin), act(wren))
        state = await table.state()
        purses = [one["money"] for one in (*state["characters"], state["stash"])]
        assert sum(map(Counter, purses), Counter()) == start
        assert all(amount > 0 for purse in purses for amount in purse.values())
        seen.add(str(purses))
    assert len(seen) > 10 and any(entry["undone"] for entry in await table.gm.log())


async def test_a_number_in_words_is_no_currency(table, robin):
    for typed in ("+2 hundred gold", "+5 k gold", "+3 dozen"):
        assert "not a whole amount" in await robin("/money", amount=typed)
    await robin("/money", amount="+10 gold")
    assert "Nothing was changed. After the sums before it" in await robin("/money", amount="-4 gold, 2 silver")


async def test_level_chooses_between_potions_of_one_name(table, robin):
    for level in (1, 5):
        await robin("/gear add", item="Vial", ability="Heal", level=level)
    await robin("/hp", change="-10")
    assert "LVL 1 and 5" in await robin("/use", ability="Vial")
    assert "26/31" in await robin("/use", ability="Vial", level=5)
    assert "27/31" in await robin("/use", ability="Vial")
