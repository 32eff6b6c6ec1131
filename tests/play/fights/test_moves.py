"""Foes' moves in Adventure and Intrigue. Robin defends at +2 (+5 in armor) with 31 hp, and Wren has 9."""

import json
import re

import pytest

from tests.play.fights.helpers import begin, board, conditions, hp, logged, moment, next_round, pinged

BREATH = {"move": "Fire Breath", "damage": "4", "kind": "hazard", "condition": "Blinded", "targets": "all", "every": 3}


@pytest.fixture
async def drake(table, robin, wren):
    await table.gm("/npc add", name="Drake", diff=7, damage="3")
    await table.gm("/npc move", name="Drake", duration="2 rounds", **BREATH)
    await table.gm("/npc move", name="Drake", move="Tail Sweep", condition="Prone", targets="2")
    return table


@pytest.fixture
async def up(drake):
    """The foes are up, and both characters act after them."""
    await begin(drake, "Drake, ogre 4", 2, 2)
    return drake


async def test_go_makes_the_proposed_move_and_each_target_defends(up, robin, wren):
    card = await up.gm.press("Go")
    assert "Drake's Fire Breath → Robin Hood" in card and pinged(card) == {robin.id, wren.id}
    await robin("/defend", rolled="18")
    assert (await hp(robin), await conditions(robin)) == (29, [])
    await wren("/defend", rolled="5 19 19")
    blinded = (await wren.sheet())["conditions"][0]
    assert (await hp(wren), blinded["name"], blinded["rounds"]) == (5, "Blinded", 2)
    assert await moment(up) == (1, "after")


async def test_a_move_recharges_and_says_when(up):
    await up.gm("/init foes", attacks="drake: fire > party, Ogre > nobody")
    for round in (2, 3):
        up.dice.script(2, 2)
        await next_round(up)
        before = await up.state()
        refusal = await up.gm("/init foes", attacks="Drake: Fire Breath > party")
        assert refusal.private and "round 4" in refusal and await up.state() == before
        assert "Drake: Tail Sweep >" in (await up.gm.press("Targets")).form["attacks"], round
    up.dice.script(2, 2)
    await next_round(up)
    assert "Fire Breath" in await up.gm("/init foes", attacks="Drake: Fire Breath > Wren")


async def test_menus_change_a_move_and_its_targets_in_private(up, robin, wren):
    assert "Only the GM" in await robin.press("Moves")
    before = up.interactions
    view = await up.gm.press("Moves")
    assert view.private and "Fire Breath → Robin Hood and Wren" in view
    view = await up.gm.choose("Drake: Tail Sweep", on=view)
    assert up.interactions - before == 2 and "Tail Sweep → Robin Hood and Wren" in view
    view = await up.gm.choose("Wren", on=view)
    seen = " ".join(message.text for message in robin.sees()) + json.dumps(await robin.log())
    assert "Tail" not in seen and "Breath" not in seen and "→ Wren" in board(up)
    assert not (await up.gm.press("Go", on=view)).private
    await wren("/defend", rolled="2 19")
    assert (await hp(wren), await conditions(wren), await hp(robin)) == (9, ["Prone"], 31)


async def test_undo_and_fix_reach_a_move(up, robin, wren):
    go = await up.gm.press("Go")
    await up.gm.press("Undo", on=go)
    assert "recharging" not in await up.npc("Drake")
    await up.gm.press("Go", on=board(up))
    card = await robin("/defend", rolled="12")
    assert (await hp(robin), await conditions(robin)) == (27, ["Blinded"])
    fixed = await robin.submit(await robin.press("Fix", on=card), bonus="+5")
    assert (await hp(robin), await conditions(robin)) == (29, [])
    await robin.press("Undo", on=fixed)
    await robin("/defend", kind="hazard", rolled="1")
    assert await hp(robin) == 23


async def test_a_fight_with_a_move_under_way_survives_its_file(up, robin):
    await up.gm.press("Go")
    before = await up.state()
    other = await up.other_server()
    await other.gm("/game import", file=json.dumps(before).encode())
    after = await other.state()
    assert (after["npcs"], after["characters"]) == (before["npcs"], before["characters"])
    other.dice.always(5)
    await other.gm("/defend", as_="Robin Hood")
    assert await hp(other.gm, "Robin Hood") == 27


async def test_next_drops_a_move_that_is_not_yet_met(up, robin):
    await up.gm.press("Go")
    await up.gm.press("Next")
    await robin("/defend", against="Drake", rolled="2")
    assert (await hp(robin), await conditions(robin)) == (28, [])


async def test_a_move_made_by_hand_holds_the_foes_turn_open(drake, robin):
    await begin(drake, "Drake", 2, 2)
    await drake.gm("/use", ability="Fire Breath", as_="Drake")
    assert await moment(drake) == (1, "foes")
    await robin.press("Defend")
    await drake.gm.press("Defend")
    assert (len(await logged(drake.gm, "defense")), await moment(drake)) == (2, (1, "after"))


async def test_outside_a_fight_each_target_defends_and_time_recharges(drake, robin, wren):
    assert (await robin("/use", ability="Fire Breath", as_="Drake")).private
    card = await drake.gm("/use", ability="Fire Breath", as_="Drake", targets="party")
    assert not card.private and pinged(card) == {robin.id, wren.id}
    await robin("/defend", rolled="5")
    assert (await robin.press("Defend", on=card)).private
    drake.dice.script(20)
    await wren.press("Defend", on=card)
    assert (await hp(robin), await hp(wren)) == (27, 9)
    assert "in 3 rounds" in await drake.gm("/use", ability="Fire Breath", as_="Drake", targets="Wren")
    await drake.gm("/time pass", duration="3 rounds")
    card = await drake.gm("/use", ability="Fire Breath", as_="Drake", targets="Wren", rolled="5")
    assert await hp(wren) == 5
    await drake.gm.submit(await drake.gm.press("Fix Drake", on=card), targets="Robin Hood")
    assert (await hp(robin), await hp(wren)) == (23, 9)


async def test_a_move_is_changed_in_part_and_bad_ones_change_nothing(drake, robin):
    await drake.gm("/npc move", name="Drake", move="fire breath", damage="2d6", condition="none")
    await drake.gm("/npc move", name="Drake", move="Tail", remove=True)
    kept = [{"name": "Fire Breath", "damage": "2d6", "kind": "hazard", "targets": "all", "every": 3}]
    assert (await drake.npc("Drake"))["moves"] == kept
    for bad, cause in (
        ({"targets": "many"}, "1 to 150, or all"),
        ({"targets": "0"}, "1 to 150, or all"),
        ({"damage": "lots"}, "lots"),
        ({"condition": "Zonked"}, "Zonked"),
        ({"duration": "2 rounds"}, "Give condition"),
        ({"condition": "Prone", "duration": "ages"}, "length of time"),
        ({"remove": True}, "no move"),
    ):
        assert cause in await drake.gm("/npc move", name="Drake", move="Bite", **bad)
    assert "Only the GM" in await robin("/npc move", name="Drake", move="Bite")
    assert (await drake.npc("Drake"))["moves"] == kept
    assert await robin.suggestions("/npc move", "move", name="Drake") == []
    assert "Breath" not in str(await robin.suggestions("/use", "ability", as_="Drake"))
    assert "Breath" in str(await drake.gm.suggestions("/use", "ability", as_="Drake"))


async def test_a_players_trip_waits_for_the_gm(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)

    async def borne():
        return [(effect["name"], effect.get("rounds")) for effect in (await table.npc("Ogre"))["conditions"]]

    missed = await robin("/attack", target="Ogre", condition="prone", rolled="2")
    assert "Confirm" not in missed.buttons
    card = await robin("/attack", target="Ogre", condition="prone", duration="2 rounds", rolled="10 1")
    assert "Only the GM" in await robin.press("Confirm", on=card) and await borne() == []
    await table.gm.press("Confirm", on=card)
    assert await borne() == [("Prone", 2)] and (await table.gm.press("Confirm", on=card)).private
    await robin.submit(await robin.press("Fix", on=card), bonus="-9")
    assert await borne() == []
    card = await robin("/check", against="Ogre", condition="Blinded", rolled="19")
    await table.gm.press("Confirm", on=card)
    assert await borne() == [("Blinded", None)]
    await table.gm.press("Undo", on=card)
    assert await borne() == []
    for bad in ({}, {"against": "Ogre", "secret": "gm"}, {"against": "Ogre", "duration": "soon"}):
        assert "succeeds" not in await robin("/check", condition="Prone", rolled="19", **bad)


async def test_the_gms_trip_needs_no_confirm(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/attack", as_="Ogre", target="Robin Hood", condition="Prone", rolled="19")
    assert await conditions(robin) == []
    await table.gm("/attack", as_="Ogre", target="Robin Hood", condition="Prone", rolled="2")
    assert await conditions(robin) == ["Prone"]


async def test_the_bot_answers_an_ask_for_npcs_and_shows_no_number_of_a_foes(table, robin):
    await table.gm("/npc add", name="Ogre", diff=37)
    await table.gm("/npc add", name="Tuck", diff=3, ally=True)
    table.dice.script(6, 4)
    card = await table.gm("/ask", what="balance", who="Robin Hood, Ogre, Tuck", diff=2, condition="Prone")
    assert not card.private and "Ogre succeeds" in card and "Tuck fails" in card and "Waiting on Robin Hood" in card
    assert [effect["name"] for effect in (await table.npc("Tuck"))["conditions"]] == ["Prone"]
    await robin.press("Roll", on=card)
    seen = " ".join(message.text for message in robin.sees()) + json.dumps([e["rolls"] for e in await robin.log()])
    assert not re.search(r"\b(37|43)\b", seen)
    await table.gm.submit(await table.gm.press("Fix Tuck"), bonus="+9")
    assert (await table.npc("Tuck"))["conditions"] == []


async def test_an_encounters_odds_are_private_and_change_nothing(up, robin):
    before = await up.state()
    answer = await up.gm("/encounter odds", foes="Drake, 2 goblin 1", who="Robin Hood")
    assert answer.private and "Robin Hood drops in" in answer and "Wren" not in answer and "no abilities" in answer
    assert re.search(r"# The party wins \d+%.*[🟧⬛]{5} Robin", answer.embeds[0]["description"], re.DOTALL)
    assert await up.state() == before
    assert "Only the GM" in await robin("/encounter odds", foes="Drake")
    assert "at most 40" in await up.gm("/encounter odds", foes="50 rat 1")


async def test_a_hidden_foes_move_brings_it_out(drake, robin):
    await drake.gm("/npc edit", name="Drake", hidden=True)
    await begin(drake, "Drake, ogre 4", 2, 2)
    await drake.gm.choose("Drake: Tail Sweep", on=await drake.gm.press("Moves"))
    assert "Drake" not in " ".join(message.text for message in robin.sees()) + json.dumps(await robin.log())
    assert "Drake's Tail Sweep" in await drake.gm.press("Go", on=board(drake)) and "Drake" in board(drake)


async def test_a_foe_with_a_kept_place_makes_its_move_there(up, robin):
    await up.gm("/init set", who="Drake", total=20, keep=True)
    view = await up.gm.press("Moves", on=board(up))
    assert "Fire Breath" in view and "Ogre:" not in view
    up.dice.script(5)
    await robin.press("Defend", on=await up.gm.press("Go", on=view))
    assert (await hp(robin), await moment(up)) == (27, (1, "foes"))
    assert "Drake" not in await up.gm.press("Moves", on=board(up))


async def test_entered_dice_are_a_d20_for_each_target(drake):
    use = {"ability": "Fire Breath", "as_": "Drake", "targets": "Robin, Wren"}
    assert "one d20 for each" in await drake.gm("/use", rolled="2 19 3", **use)
    await drake.gm("/npc move", name="Drake", move="Fire Breath", damage="2d6")
    drake.dice.script(3, 4)
    await drake.gm("/use", rolled="2 20", **use)
    assert [sheet["hp"] for sheet in (await drake.state())["characters"]] == [31 - 7, 9]


async def test_an_entered_die_meets_the_new_move_and_not_one_that_waits(drake):
    await drake.gm("/use", ability="Fire Breath", as_="Drake", targets="Wren")
    swept = await drake.gm("/use", ability="Tail Sweep", as_="Drake", targets="Wren", rolled="2")
    assert "Prone" in swept and "Fire Breath" not in swept
