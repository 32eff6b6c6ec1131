"""A declared game with several people: calls, contests, fights, prep and posts."""

import pytest

from bot.play.fights import forecasts
from tests.rules.custom.packs import GAMES, NIGHT_SHIFT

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


async def test_help_keeps_a_move_with_a_colon_in_its_name_whole(server):
    pack = GAMES["bands"].replace("[move.keep-your-head]", '[move.act]\nname = "Act: Now"\n[move.keep-your-head]')
    await server.gm("/game start", file=pack.encode())
    brief = await server.player.choose("brief", on=await server.player("/help"))
    assert "`/check Act: Now`\nMake a move" in brief.raw


async def test_a_call_costs_only_a_failure(server, vex):
    other = server.players[1]
    await other.upload({"system": "custom", "name": "Ash"})
    assert "Leave the tn option out" in await server.gm("/ask", what="cool", tn="8")
    call = await server.gm("/ask", what="keep your head", condition="Rattled")
    server.dice.script(3, 3, 3, 3)
    await vex.press("Roll", on=call)
    card = await other.press("Roll", on=call)
    assert "You hold, but it shows" in card and "Ash is Rattled" in card and "Vex is Rattled" not in card
    assert (await other.sheet())["counters"] == {"harm": 1}


async def test_a_partial_answer_is_no_plain_success(server, vex):
    call = await server.gm("/ask", what="cool")
    server.dice.script(3, 3)
    card, alone = await vex.press("Roll", on=call), await vex("/check", using="cool", rolled="3 3")
    assert "⚠️ Vex" in card and "✅" not in card and card.embeds[0]["color"] == alone.embeds[0]["color"]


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


async def test_an_encounters_odds(server, playing, monkeypatch):
    monkeypatch.setattr(forecasts, "FEWEST_FIGHTS", 10)
    await (await playing("d20"))("/gear add", item="Axe", damage="1d8")
    await server.gm("/npc add", name="Wolf", hp=1, damage="0")
    assert "wins 100%" in await server.gm("/encounter odds", foes="Wolf")


async def test_an_attack_in_a_fight_goes_to_the_first_foe_standing(server, playing):
    bram = await playing("d20")
    await server.gm("/npc add", name="Wolf", hp=6, count=2)
    await server.gm("/init start", foes="Wolf 1, Wolf 2")
    for damage in ("6", "2"):
        await bram("/attack", damage=damage, rolled="19")
    assert [(await server.npc(name))["hp"] for name in ("Wolf 1", "Wolf 2")] == [0, 4]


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


async def test_a_push_tells_the_table_nothing_of_a_secret_roll(server):
    await server.gm("/game start", file=GAMES["d20"].replace("tn = 12", "push = { keep = [20] }\ntn = 12").encode())
    await server.player("/character example")
    await server.gm("/npc add", name="Ghoul", tn=14)
    await server.gm("/npc reveal", name="Ghoul")
    server.dice.script(2, 19)
    card = await server.player("/check", using="might", against="Ghoul", secret="gm")
    pushed = await server.player.press("Push", on=card)
    assert "Failure" in card and "Success" in pushed
    assert "outcome changed" not in " ".join(message.text for message in server.players[1].sees())
    await server.player.submit(await server.player.press("Fix"), bonus="-15")
    assert "outcome changed" in server.players[1].sees()[-1]


@pytest.mark.parametrize("secret", [{}, {"secret": "gm"}])
async def test_a_push_after_a_fix_is_still_a_push(server, secret):
    await server.gm("/game start", file=GAMES["d20"].replace("tn = 12", "push = { keep = [20] }\ntn = 12").encode())
    await server.player("/character example")
    await server.gm("/npc add", name="Ghoul", tn=14)
    await server.gm("/npc reveal", name="Ghoul")
    server.dice.script(2, 19)
    await server.player("/check", using="might", against="Ghoul", **secret)
    await server.player.submit(await server.player.press("Fix"), bonus="+1")
    assert "Success" in await server.player.press("Push")
    told = [message.text for message in server.players[1].sees() if "outcome changed" in message.text]
    assert ["pushed a roll" in line for line in told] == ([] if secret else [True])


async def test_a_contest_names_the_marks_that_it_does_not_make(vex):
    assert "Not marked in a contest: Vex's +1 harm" in await vex(
        "/contest", against="+1", using="cool", rolled="1 1 1 1"
    )
    assert "Not marked" not in await vex("/contest", against="+1", using="cool", rolled="6 6 1 1")


async def test_an_opponents_bonus_counts_in_a_roll_with_no_stat(playing):
    calloway = await playing("step-dice")
    assert "The opponent wins" in await calloway("/contest", against="+2", what="turn order", rolled="5 4")
    assert "Trait cannot be rolled with a stat of 1" in await calloway("/contest", against="+1", using="ride")


async def test_turns_by_a_roll_under_go_to_whoever_is_furthest_under(server):
    await server.gm("/game start", file=GAMES["percentile"].replace('= "order"', '= "notice"').encode())
    await server.player("/character example")
    server.dice.script(45, 50, 10)
    await server.gm("/init start", foes="Guard, Dog")
    assert [roll["total"] for roll in (await server.gm.log())[-1]["rolls"]] == [15, -10, 30]
    assert list((await server.fight())["groups"]) == ["Dog", "Dr. Okafor", "Guard"]


async def test_a_targets_defense_counts_against_an_attack(server, playing):
    bram, gm = await playing("d20"), server.gm
    await gm("/npc add", name="Ogre", hp=20, tn=12)
    await gm("/effect add", who="Ogre", name="Cover", bonus="+2", on="defense")
    await gm("/effect add", who="Ogre", name="Rage", bonus="+5")
    card = await bram("/attack", target="Ogre", rolled="9")
    assert "Failure: 10" in card and "− 2 Ogre's Cover" in card and "Rage" not in card
    await gm("/effect add", who="Ogre", name="Smoke", bonus="1d4", on="defense")
    await gm("/effect add", who="Ogre", name="Blur", bonus="advantage", on="defense")
    assert (await bram.roll("/attack", target="Ogre", rolled="19 9 3"))["total"] == 7
    assert (await bram.roll("/check", using="might", against="Ogre", rolled="9"))["total"] == 12


async def test_armor_counts_against_blows_and_is_named_elsewhere(server):
    gm, bram = server.gm, server.player
    more = '[armor.plate]\nbonus = 2\n[creature.rat]\nmoves = [{ name = "Bite", kind = "melee", damage = "1" }]'
    await gm("/game start", file=(GAMES["d20"] + more).encode())
    await bram("/character example")
    await bram("/gear add", item="plate")
    await gm("/npc add", name="Rat")
    assert (await gm.roll("/attack", as_="Rat", target="Bram", rolled="10"))["total"] == 8
    assert "Not counted: Plate +2" in await bram("/save", using="grit")
    assert "+ 2 Plate" in await bram.press("Save", on=await gm("/use", ability="Bite", as_="Rat", targets="Bram"))


async def test_versus_names_the_roll_of_an_opponent_who_is_a_number(server, vex):
    await server.gm("/homebrew add", file=b'[roll.fortune]\ndice = "1d4+STAT"')
    assert "d4 (3) + 1" in await vex("/contest", against="+1", using="cool", versus="fortune", rolled="1 1 3")
    assert "Not counted: banana" in await vex("/contest", against="+1", using="cool", versus="banana")


async def test_the_attack_move_as_a_check_says_that_it_deals_nothing(server, vex):
    await server.gm("/homebrew add", file=NIGHT_SHIFT.replace("[game]", '[game]\nattack = "keep-your-head"').encode())
    assert "/attack" in await vex("/roll", dice="keep your head") and "/attack" not in await vex("/attack")
