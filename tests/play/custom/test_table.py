"""A declared game with several people: calls, contests, fights, prep and posts."""

from tests.rules.custom.packs import GAMES

PREP = b"""
[creature.ghoul]
hp = 9
tn = 14
bonus = 2
diff = 3
hidden = true
moves = [{ name = "Shriek", kind = "psychic", damage = "3", condition = "Weary" }]
[clock.dawn]
size = 4
"""


async def test_a_call_costs_only_a_failure(server, vex):
    other = server.players[1]
    await other.upload({"system": "custom", "name": "Ash"})
    assert "Leave tn out" in await server.gm("/ask", what="cool", tn="8")
    call = await server.gm("/ask", what="keep your head", condition="Rattled")
    server.dice.script(3, 3, 3, 3)
    await vex.press("Roll", on=call)
    card = await other.press("Roll", on=call)
    assert "You hold, but it shows" in card and "Ash is Rattled" in card and "Vex is Rattled" not in card
    assert (await other.sheet())["counters"] == {"harm": 1}


async def test_a_contest_throws_the_games_dice_for_both(server, vex):
    assert "Vex wins" in await vex("/contest", against="+1", using="cool", rolled="3 3 3 3")
    other = server.players[1]
    await other.upload({"system": "custom", "name": "Ash", "stats": {"cool": 3}})
    challenge = await vex("/contest", against="Ash", using="poise")
    server.dice.script(1, 1, 1, 1)
    assert "Ash wins" in await other.press("Roll", on=challenge)
    assert (await vex.sheet())["counters"] == {"harm": 0}


async def test_rolling_under_the_better_outcome_wins_a_contest(playing):
    doctor = await playing("percentile")
    assert "Okafor wins" in await doctor("/contest", against="40", using="notice", rolled="28 25")
    assert "The opponent wins" in await doctor("/contest", against="40", using="notice", rolled="50 35")


async def test_a_fight_with_the_packs_own_creature(server):
    gm, bram = server.gm, server.player
    started = await gm("/game start", file=GAMES["d20"].encode() + PREP)
    assert [message.private for message in started.messages if "diff" in message.text] == [True]
    assert "Dawn" in await gm("/clock list")
    await bram("/character example")
    await gm("/npc reveal", name="Ghoul")
    server.dice.script(15, 3)
    await gm("/init start", foes="Ghoul")
    assert list((await server.fight())["groups"]) == ["Bram", "Ghoul"]
    await bram("/gear add", item="Axe", damage="1d8")
    hit = await bram("/attack", target="Ghoul", rolled="11 5")
    assert "+ 3 Might" in hit and "5 damage" in hit and "against 14" not in hit
    assert (await server.npc("Ghoul"))["hp"] == 4
    shriek = await gm("/use", ability="Shriek", as_="Ghoul", targets="Bram")
    server.dice.script(11)
    saved = await bram.press("Save", on=shriek)
    assert "+ 2 Grit" in saved and "3 damage" in saved and "Bram is Weary" in saved


async def test_a_game_whose_roll_is_no_sum_orders_turns_with_a_d20(server, playing):
    await playing("pool")
    server.dice.script(4, 17)
    await server.gm("/init start", foes="guard")
    assert list((await server.fight())["groups"]) == ["Guard", "Moth"]


async def test_an_encounters_odds(server, playing):
    await (await playing("d20"))("/gear add", item="Axe", damage="1d8")
    await server.gm("/npc add", name="Wolf", hp=6, damage="1d4")
    assert "%" in await server.gm("/encounter odds", foes="Wolf")


async def test_a_post(server, vex):
    server.dice.script(1, 1)
    await vex("/say", text="She holds still. [[keep your head]]")
    assert (await vex.log())[-1]["rolls"][0]["band"] == "Miss" and (await vex.sheet())["counters"] == {"harm": 1}


async def test_a_roll_in_a_post_can_be_pushed(server, playing):
    sunniva = await playing("pushed-pool")
    server.dice.script(1, 2, 2, 2, 6, 2, 2)
    await sunniva("/say", text="She heaves at the door. [[brawn]]")
    assert not (await sunniva.press("Push")).private
    assert (await sunniva.sheet())["counters"] == {"wear": 1}
