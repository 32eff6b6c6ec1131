"""Undo and Fix with what came after: reactions, spills, other rolls and the turn passing."""

import pytest

from tests.harness import hero
from tests.play.fights.helpers import begin, board, conditions, hp, logged, moment, next_round, npc_hp
from tests.play.history.test_fix import fix, standing_rolls


@pytest.fixture
async def odo(table, robin):
    await table.players[1].upload(hero("Odo", "Cleric", 3, "Heal", gear=["sword"]))
    return table.players[1]


@pytest.fixture
async def fight(table, robin, odo):
    await begin(table, "goblin 1, ogre 4", 20, 20)
    return table


async def test_fix_uses_the_sheet_as_it_was_and_spends_nothing_armed_since(robin):
    check = await robin("/check", what="climb the wall", rolled="11")
    await robin("/condition add", name="Shocked")
    await fix(robin, check, bonus="+1")
    attack = await robin("/attack", diff=1, weapon="sword", rolled="12 3")
    await robin("/use", ability="Strike to Kill")
    await fix(robin, attack, bonus="+1")
    assert [roll["total"] for roll in await standing_rolls(robin)] == [17, 15, 1]
    assert "Strike to Kill" in [effect["name"] for effect in (await robin.sheet())["effects"]]


async def test_undo_takes_back_a_saved_roll_and_not_the_roll_before_it(table, robin):
    await robin("/macro save", name="volley", dice="2d6")
    await robin("/hp", change="-2")
    await robin("/macro save", name="volley", dice="3d6")
    await robin("/undo")
    assert "2d6" in await robin("/macro list") and await hp(robin) == 29
    await robin("/macro delete", name="volley")
    await table.gm("/undo")
    assert "2d6" not in await robin("/macro list") and await hp(robin) == 31


async def test_undo_says_what_it_cannot_take_back(table, robin):
    await robin("/hp", change="-2")
    await table.gm("/game gm", user=table.players[2])
    reply = await table.gm("/undo")
    assert reply.private and "/game gm" in reply and await hp(robin) == 29
    await table.gm.press("Undo", on=reply)
    assert await hp(robin) == 31


async def test_a_fixed_secret_roll_has_one_notice_and_stays_as_secret_as_it_was(table, robin):
    card = await robin("/check", what="climb", secret="gm", rolled="12")
    card = await fix(robin, card, bonus="+61")
    assert sum("made a secret roll" in message for message in table.messages()) == 1
    assert 78 in await table.gm.press("View") and not [m for m in table.players[1].sees() if 78 in m]
    await robin.press("Reveal")
    await fix(robin, card, bonus="+62")
    assert [m for m in table.players[1].sees() if 79 in m]
    assert (await standing_rolls(table.players[1]))[-1]["total"] == 79


async def test_a_spill_goes_with_its_attack_and_comes_back_with_it(fight, robin):
    attack = await robin("/attack", target="Goblin", weapon="sword", rolled="15 6")
    await robin.press("Spill", on=attack)
    undone = await robin.press("Undo", on=attack)
    assert await npc_hp(fight) == {"Goblin": 4, "Ogre": 16} and "With it goes" in undone
    await robin.press("Redo", on=undone)
    assert await npc_hp(fight) == {"Goblin": 0, "Ogre": 13}


async def test_fix_replays_a_spill_that_still_makes_sense_and_names_one_that_does_not(fight, robin):
    attack = await robin("/attack", target="Goblin", weapon="sword", rolled="15 6")
    await robin.press("Spill", on=attack)
    kept = await fix(robin, attack, bonus="+1")
    assert await npc_hp(fight) == {"Goblin": 0, "Ogre": 13} and "carries 3 damage" in kept
    assert not [label for label in kept.buttons if label.startswith("Spill")]
    assert "This no longer applies" in await fix(robin, attack, targets="Ogre")
    assert await npc_hp(fight) == {"Goblin": 4, "Ogre": 9}


@pytest.mark.parametrize(("bonus", "points"), [("-1", 6), ("+5", 7)])
async def test_an_allys_reaction_is_kept_or_refunded_by_a_fix(fight, robin, odo, bonus, points):
    attack = await odo("/attack", target="Ogre", weapon="sword", rolled="10 2")
    await robin.press("Robin Hood: Bardic", on=attack)
    await fix(odo, attack, bonus=bonus)
    assert ((await npc_hp(fight))["Ogre"], (await robin.sheet())["rp"]) == (13, points)
    await odo.press("Undo", on=attack)
    assert ((await npc_hp(fight))["Ogre"], (await robin.sheet())["rp"]) == (16, 7)


async def test_a_blow_that_felled_keeps_its_whole_damage_when_an_earlier_one_is_undone(fight, robin, odo):
    first = await robin("/attack", target="Ogre", damage="10", rolled="15")
    await odo("/attack", target="Ogre", damage="10", rolled="15")
    await robin.press("Undo", on=first)
    assert (await npc_hp(fight))["Ogre"] == 6


async def test_automatic_defenses_and_the_gms_rolls_for_several_can_each_be_fixed(fight, robin, odo):
    await fight.gm("/game settings", name="auto_defend", value="on")
    await fight.gm("/init next")
    fight.dice.script(2, 2)
    go = await fight.gm("/init foes", attacks="Ogre > Odo, Goblin > Robin Hood")
    assert (await robin.press("Fix Odo", on=go)).private
    await odo.submit(await odo.press("Fix Odo", on=go), bonus="+20")
    assert (await hp(odo), await hp(robin)) == (12, 29)
    fight.dice.script(3, 4)
    ask = await fight.gm.press("Roll", on=await fight.gm("/ask", what="climb", tn="12", damage="1"))
    await fight.gm.submit(await fight.gm.press("Fix Odo", on=ask), bonus="+20")
    assert (await hp(odo), await hp(robin)) == (12, 28)


async def test_a_duel_and_an_investigation_can_be_fixed(table, robin):
    await table.gm("/npc add", name="Sheriff", diff=4)
    card = await table.gm("/scene duel", who="Robin Hood", against="Sheriff", rolled="15")
    table.dice.script(8)
    await robin.press("Attack first", on=card)
    await fix(robin, card, bonus="+1")
    assert "1 damage" in table.latest(card).buttons and "14" in table.latest(card)
    study = await robin("/scene investigate", subject="the ledger", rolled="3")
    assert "10 questions" in await fix(robin, study, bonus="+17")


async def test_a_cumulative_check_is_fixed_after_others_have_added_to_it(server):
    await server.gm("/game start", system="protagonist")
    first, second, *_ = server.players
    for person in (first, second):
        await person("/character example")
    await server.gm("/scene project", name="Cipher", thresholds="90: a name")
    card = await first("/check", using="dex", project="Cipher", rolled="10")
    await second("/check", using="dex", project="Cipher", rolled="5")
    await fix(first, card, bonus="+2")
    assert (await server.state())["projects"][0]["total"] == 13 + 6


async def test_the_diff_that_the_gm_asked_for_is_the_gms_to_change(table, robin):
    card = await table.gm("/ask", what="climb", diff=9)
    table.dice.script(10)
    await robin.press("Roll", on=card)
    assert "only the GM" in await fix(robin, card, diff="1")
    assert "Diff runs from 0" in await fix(table.gm, card, diff="-5")
    notice = (await fix(table.gm, card, diff="1")).messages[-1]
    assert "outcome changed" in notice and not notice.private and notice.id != card.messages[0].id
    assert [(e["undone"], e["rolls"][0]["outcome"]) for e in await robin.log() if e["rolls"]] == [
        (True, "failure"),
        (False, "success"),
    ]


async def test_fix_takes_its_own_prefilled_text(table, robin):
    await table.gm("/npc add", name="Grim, the Elder", diff=1, hp=50)
    await robin("/effect add", name="Luck, mostly", bonus="+1")
    card = await robin("/attack", target="Grim, the Elder", weapon="psychic", tn="12", rolled="15 3")
    card = await fix(robin, card, dropped="Luck, mostly")
    assert "20 against 12" in await fix(robin, card)


async def test_a_secret_roll_that_changes_the_game_is_the_gms_to_see(fight, robin):
    await robin("/attack", target="Ogre", secret="me", bonus="+30", damage="9", rolled="10")
    assert (await logged(fight.gm, "attack"))[-1]["total"] == 45
    card = await robin("/defend", diff=1, secret="me", rolled="19")
    assert await logged(fight.gm, "defense") == []
    await fix(robin, card, bonus="-20")
    assert await hp(robin) == 29 and len(await logged(fight.gm, "defense")) == 1


async def test_probing_a_hidden_number_in_secret_is_announced_each_time(table, robin):
    await table.gm("/npc add", name="Guard", diff=7)
    card = await robin("/check", what="climb", against="Guard", secret="me", rolled="10")
    for bonus in ("+1", "+9", "+0"):
        card = await fix(robin, card, bonus=bonus)
    assert sum("hidden number" in message for message in table.players[1].sees()) == 2


async def test_the_gms_undo_says_why_it_stops_at_a_deleted_fighter(fight, robin, odo):
    await robin("/attack", target="Ogre", weapon="sword", rolled="15 2")
    await odo("/attack", target="Ogre", weapon="sword", rolled="15 4")
    await odo.press("Confirm", on=await odo("/privacy delete"))
    reply = await fight.gm("/undo")
    assert reply.private and "deletes their data" in reply


async def test_someone_saved_by_a_reaction_keeps_their_turn(table, robin, odo):
    await begin(table, "ogre 4", 2, 20)
    await robin("/hp", change="=3")
    await odo("/init done")
    await table.gm("/init foes", attacks="Ogre > Robin Hood")
    hit = await robin("/defend", rolled="9")
    assert (await moment(table))[0] == 2
    await robin.press("Robin Hood: Evasion", on=hit)
    assert (await hp(robin), await moment(table)) == (3, (1, "after"))
    await robin("/init done")
    assert (await moment(table))[0] == 2


async def test_a_reaction_that_turns_an_answer_takes_back_its_stakes(table, robin, odo):
    card = await table.gm("/ask", what="climb", who="Odo", tn="14", using="none", damage="4", condition="Prone")
    table.dice.script(10)
    await odo.press("Roll", on=card)
    assert (await hp(odo), await conditions(odo)) == (8, ["Prone"])
    await robin.press("Robin Hood: Bardic", on=card)
    assert (await hp(odo), await conditions(odo)) == (12, [])
    assert "✅ Odo succeeds" in table.latest(card) and "fails" not in table.latest(card)


async def test_evasion_leaves_the_prone_that_was_there_before(table, robin):
    await robin("/condition add", name="Prone", duration="3 rounds")
    card = await table.gm("/ask", what="rockfall", kind="hazard", diff=4, condition="Prone")
    assert "5 damage and Prone" in card
    table.dice.script(9)
    await robin.press("Roll", on=card)
    await robin.press("Robin Hood: Evasion", on=card)
    assert [(c["name"], c["rounds"]) for c in (await robin.sheet())["conditions"]] == [("Prone", 3)]


async def test_a_spill_or_a_reaction_goes_stale_with_its_round_and_its_fight(fight, robin, odo):
    spill = robin.button("Spill", on=await robin("/attack", target="Goblin", weapon="sword", rolled="15 6"))
    await next_round(fight)
    assert "round is over" in await spill()
    inspire = robin.button("Robin Hood: Bardic", on=await odo("/attack", target="Ogre", rolled="10"))
    await fight.gm("/init end")
    assert "passed" in await inspire()
    assert ((await npc_hp(fight))["Ogre"], (await robin.sheet())["rp"]) == (16, 7)


async def test_undoing_an_answered_contest_brings_its_roll_button_back(table, robin, odo):
    card = await robin("/contest", against="Odo")
    await odo.press("Roll", on=card)
    await odo.press("Undo", on=card)
    assert "wins against" in await odo.press("Roll", on=card) or "ties" in table.latest(card)


class TestOwedAttacks:
    @pytest.fixture
    async def owed(self, fight):
        await fight.gm("/init next")
        await fight.gm("/init foes", attacks="Ogre > Robin Hood, Goblin > Odo")
        return fight

    async def test_a_hazard_does_not_settle_one(self, owed, robin):
        await robin.press("Roll", on=await owed.gm("/ask", what="rockfall", kind="hazard", tn="12"))
        await robin.press("Defend", on=board(owed))
        assert [roll["tn"] for roll in await logged(owed.gm, "defense")] == [12, 14]

    async def test_one_is_owed_again_after_a_late_undo(self, owed, robin, odo):
        defense = await robin("/defend", rolled="2")
        await odo("/defend", rolled="19")
        await odo("/attack", target="Ogre", rolled="2")
        await robin.press("Undo", on=defense)
        assert await hp(robin) == 31
        await robin.press("Defend", on=board(owed))
        assert [roll["tn"] for roll in await logged(owed.gm, "defense")] == [11, 14]

    async def test_one_outlasts_leaving_and_joining(self, owed, robin, odo):
        await robin("/init remove", who="Robin Hood")
        await odo("/defend", rolled="19")
        await robin("/init join")
        await robin.press("Defend", on=board(owed))
        assert [roll["tn"] for roll in await logged(owed.gm, "defense")] == [11, 14]

    async def test_a_defeated_foes_is_dropped(self, owed, robin):
        assert "dropped" in "".join(post.text for post in (await owed.gm("/hp", who="Ogre", change="=0")).posts)
        assert "No attack is waiting" in await robin.press("Defend", on=board(owed))

    async def test_a_foe_makes_as_many_as_it_has_on_whom_the_gm_says(self, table, robin, odo):
        await table.gm("/npc add", name="Boss", diff=1, attacks=2)
        await begin(table, "Boss", 2, 2)
        assert "listed 3 times" in await table.gm("/init foes", attacks="Boss > Odo, Boss > Odo, Boss > Odo")
        await table.gm("/init foes", attacks="Boss > Robin Hood, Boss > Odo")
        assert [len(foes) for foes in (await table.fight())["owed"].values()] == [1, 1]
        await table.gm("/undo")
        await table.gm("/attack", as_="Boss", target="Odo")
        await table.gm("/init foes")
        assert [len(foes) for foes in (await table.fight())["owed"].values()] == [1]


async def test_the_board_offers_to_end_a_fight_that_the_party_has_lost(fight):
    await fight.gm("/hp", who="party", change="=0")
    assert "End the fight (GM)" in board(fight).buttons and await moment(fight) == (1, "before")


async def test_a_topics_button_says_all_that_it_changes_and_is_not_on_attacks(table, robin):
    await table.gm("/tracker", name="Heat", change="=3")
    await robin.upload(hero("Vex", "Fighter", 5) | {"roles": {"Fighter": 5, "Rogue": 2}, "abilities": ["Stealth"]})
    await robin("/use", ability="Stealth")
    label = next(label for label in (await robin("/check")).buttons if "Heat" in label)
    assert "Stealth +2" in label and "Heat −1" in label and "Rogue +2" in label
    assert not [label for label in (await robin("/attack", diff=1)).buttons if label.endswith("?")]
