"""What a replay must leave alone: whom an action was about, its dice, and other people's reactions."""

import pytest

from tests.harness import hero
from tests.play.fights.helpers import begin, board, hp, logged, moment, npc_hp

GAMES = pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])


async def fix(person, card, label="Fix", **fields):
    return await person.submit(await person.press(label, on=card), **fields)


async def game(server, system):
    await server.gm("/game start", system=system)
    await server.player("/character example")
    return server.gm, server.player, (await server.player.sheet())["name"]


async def another(person, system, name="Wren"):
    return await person(
        "/character new", name=name, quick={"intrigue": "Rogue", "afg": "Miner", "protagonist": "Ranger"}[system]
    )


@pytest.fixture
async def odo(table, robin):
    await table.players[1].upload(hero("Odo", "Cleric", 3, "Heal", gear=["sword"]))
    return table.players[1]


@GAMES
async def test_undo_of_a_switch_leaves_later_actions_on_their_character(server, system):
    gm, p, first = await game(server, system)
    await another(p, system)
    await gm("/hp", who=f"{first}, Wren", change="=4")
    switch = await p("/character switch", name=first)
    await p("/effect add", name="Cursed", bonus="-2")
    await p("/gear add", item="crown")
    await p.press("Undo", on=switch)
    wren = await p.sheet("Wren")
    assert not wren["effects"] and "crown" not in str(wren["gear"]).lower()


@GAMES
async def test_undo_of_an_npc_does_not_move_later_actions_to_another(server, system):
    gm, _p, _ = await game(server, system)
    first = await gm("/npc add", name="Guard", hp=10)
    await gm("/npc add", name="Guard", hp=30)
    await gm("/hp", who="Guard", change="-4")
    await gm.press("Undo", on=first)
    assert await npc_hp(server) in ({"Guard": 6, "Guard 2": 30}, {"Guard 2": 30}, {"Guard": 30})


@GAMES
async def test_undo_of_an_npc_does_not_remove_another(server, system):
    gm, _p, _ = await game(server, system)
    await gm("/npc add", name="Ogre King", hp=50)
    first = await gm("/npc add", name="Ogre", hp=10)
    await gm("/npc remove", name="Ogre")
    assert await npc_hp(server) == {"Ogre King": 50}
    await gm.press("Undo", on=first)
    assert await npc_hp(server) == {"Ogre King": 50}


async def test_a_bonus_die_does_not_take_the_damage_die(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    table.dice.script(15, 1)
    card = await robin("/attack", target="Ogre", weapon="sword")
    table.dice.script(6)
    await fix(robin, card, bonus="+1d6")
    assert [r["dice"] for r in await logged(robin, "damage")] == [[1]]


async def test_a_bonus_die_does_not_take_the_damage_die_protagonist(server):
    gm, p, _ = await game(server, "protagonist")
    await gm("/npc add", name="Ogre", hp=30, ac=10)
    card = await p("/attack", target="Ogre", damage="1d4", bonus="1d4", rolled="15 1 4")
    await fix(p, card, bonus="")
    assert [r["dice"] for r in await logged(p, "damage")] == [[4]]


async def test_damage_rolled_by_a_reaction_keeps_its_die(table, robin, odo):
    await begin(table, "ogre 4", 20, 20)
    table.dice.script(10, 1)
    card = await odo("/attack", target="Ogre", weapon="sword")
    await robin.press("Robin Hood: Bardic", on=card)
    before = await npc_hp(table)
    table.dice.script(6)
    await fix(odo, card, bonus="+5")
    table.dice.waiting.clear()
    assert await npc_hp(table) == before


async def test_fixing_one_defense_keeps_anothers_reaction(table, robin):
    b = table.players[1]
    await b.upload(hero("Brakka", "Fighter", 3, "Shake It Off"))
    await table.gm("/game settings", name="auto_defend", value="on")
    await begin(table, "ogre 4, troll 4", 2, 2)
    table.dice.script(9, 2)
    go = await table.gm("/init foes", attacks="Ogre > Robin Hood, Troll > Brakka")
    await b.press("Brakka: Shake", on=go)
    before = await hp(b)
    await fix(robin, go, "Fix Robin", bonus="+20")
    assert await hp(b) == before


async def test_fixing_one_answer_keeps_anothers_reaction(table, robin):
    b = table.players[1]
    await b.upload(hero("Brakka", "Fighter", 3, "Shake It Off"))
    card = await table.gm("/ask", what="rockfall", kind="hazard", diff=4, condition="Prone")
    table.dice.script(2, 2)
    await table.gm.press("Roll", on=card)
    await b.press("Brakka: Shake", on=card)
    before = await hp(b)
    await fix(table.gm, card, "Fix Robin", bonus="+20")
    assert await hp(b) == before


async def test_fix_of_one_automatic_defense_keeps_the_dice_of_each_attack(table, robin):
    await begin(table, "ogre 4, goblin 1", 2)
    await table.gm("/init foes")
    table.dice.script(2, 18)
    card = await robin.press("Defend")
    await fix(robin, card, bonus="+1d20")
    assert [r["natural"] for r in await logged(robin, "defense")] == [2, 18]


async def test_a_threshold_reached_through_a_fix_is_told(server):
    gm, p, _ = await game(server, "protagonist")
    q = server.players[1]
    await q("/character example")
    await gm("/scene project", name="Cipher", thresholds="20: the butler; 90: more")
    card = await p("/check", using="dex", project="Cipher", rolled="10")
    await q("/check", using="dex", project="Cipher", rolled="5")
    await fix(p, card, bonus="+4")
    await q("/check", using="dex", project="Cipher", rolled="5")
    assert any("the butler" in m for m in q.sees())


async def test_a_crisis_reached_through_an_undo_is_told(table, robin):
    await robin("/tracker", name="Stress", change="=4")
    ease = await robin("/tracker", name="Stress", change="-4")
    await robin("/tracker", name="Stress", change="+4")
    r = await robin.press("Undo", on=ease)
    assert r.private or 8 in r


async def test_fix_there_and_back_does_not_reroll_initiative(table, robin):
    await begin(table, "goblin 1", 2)
    await table.gm("/init next")
    table.dice.script(2, 3)
    card = await robin("/attack", target="Goblin", weapon="sword")
    before = await moment(table)
    table.dice.script(6)
    await fix(robin, card, bonus="+20")
    table.dice.script(19)
    await fix(robin, card, bonus="")
    table.dice.waiting.clear()
    assert await moment(table) == before


@pytest.mark.parametrize("condition", ["Paralyzed", "Unconscious"])
async def test_a_foe_made_helpless_between_go_and_defend(table, robin, condition):
    await begin(table, "ogre 4", 2)
    await table.gm("/init foes")
    await table.gm("/condition add", name=condition, who="Ogre")
    await robin("/defend", rolled="2")
    assert await hp(robin) == 31


async def test_retiring_and_coming_back_dodges_no_attack(table, robin, odo):
    await begin(table, "ogre 4", 2, 2)
    await table.gm("/init foes", attacks="Ogre > Robin Hood")
    await robin("/character retire")
    await robin("/character restore")
    await robin("/init join")
    assert "Defend" in board(table).buttons


async def test_undo_after_game_start_says_what_to_use(table):
    assert "/game" in (await table.gm("/undo"))


async def test_again_works_once_its_roll_is_undone(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4, hp=40)
    card = await robin("/attack", target="Ogre", weapon="sword", rolled="15 2")
    await robin.press("Undo", on=await robin.press("Again", on=card))
    assert not (await robin.press("Again", on=card)).private


async def test_a_crisis_table_after_undo(table, robin):
    card = await robin("/tracker", name="Paradox", change="=20")
    await table.gm.press("Roll", on=card)
    await table.gm("/undo")
    assert "has been rolled" not in (await table.gm.press("Roll", on=card))


@GAMES
async def test_log_show_keeps_both_results(server, system):
    _gm, p, _ = await game(server, system)
    card = await p("/check", what="climb", tn="15", rolled="2 2", **({} if system == "intrigue" else {"using": "str"}))
    await fix(p, card, bonus="+20")
    assert "fails" in (await p("/log show"))


async def test_a_secret_hit_stays_the_gms_to_see_after_a_fix(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    card = await robin("/attack", target="Ogre", weapon="sword", rolled="15 2", secret="me")
    await fix(robin, card, bonus="-20")
    assert "Only" not in (await table.gm.press("View"))


async def test_redo_of_a_roll_made_afresh_since(table, robin, odo):
    await begin(table, "ogre 4", 20, 20)
    undone = await robin.press("Undo", on=await robin("/attack", target="Ogre", weapon="sword", rolled="15 2"))
    await robin("/attack", target="Ogre", weapon="sword", rolled="15 3")
    r = await robin.press("Redo", on=undone)
    assert r.private or "already acted" in r


async def test_undo_an_ask_that_was_aided(server):
    gm, p, _ = await game(server, "afg")
    await another(server.players[1], "afg")
    card = await gm("/ask", what="climb", using="str", tn="12")
    undo = gm.button("Undo", on=card)
    await p.press("Aid", on=card)
    assert not (await undo()).private


async def test_the_save_that_the_gm_asked_for_is_the_gms_to_change(server):
    gm, p, name = await game(server, "protagonist")
    card = await gm("/ask", what="poison", kind="save", using="fortitude", tn="25", damage="3")
    server.dice.script(5)
    await p.press("Roll", on=card)
    r = await fix(p, card, f"Fix {name}", using="will")
    assert r.private


@GAMES
async def test_leave_out_takes_only_the_effect(server, system):
    _gm, p, _ = await game(server, system)
    name, using = ("Fighter", "Fighter") if system == "intrigue" else ("Strength", "str")
    plain = await p.roll("/check", using=using, rolled="10 10")
    await p("/effect add", name=name, bonus="+2")
    card = await p("/check", using=using, rolled="10 10")
    await fix(p, card, dropped=name)
    assert (await logged(p, "check"))[-1]["total"] == plain["total"]


@GAMES
async def test_undo_of_a_new_character(server, system):
    _gm, p, first = await game(server, system)
    card = await another(p, system)
    await p("/gear add", item="crown")
    await p("/character retire")
    await p.press("Undo", on=card)
    assert first in [c["name"] for c in (await server.state())["characters"] if not c.get("retired")]


async def test_undone_rest_of_project_says_total(server):
    gm, p, _ = await game(server, "protagonist")
    q = server.players[1]
    await q("/character example")
    await gm("/scene project", name="Cipher", thresholds="90: more")
    card = await p("/check", using="dex", project="Cipher", rolled="10")
    await q("/check", using="dex", project="Cipher", rolled="5")
    assert 6 in (await p.press("Undo", on=card))


async def test_fix_to_a_foe_added_since(table, robin):
    await table.gm("/npc add", name="Ogre King", diff=4)
    card = await robin("/attack", diff=4, weapon="sword", rolled="15 2")
    await table.gm("/npc add", name="Ogre", diff=4)
    await fix(robin, card, targets="Ogre", diff="")
    assert (await npc_hp(table))["Ogre King"] == 16


async def test_entered_mark(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    table.dice.script(3)
    card = await robin("/attack", target="Ogre", weapon="sword", rolled="15")
    before = [(r["kind"], r["by_hand"]) for e in await robin.log() if not e["undone"] for r in e["rolls"]]
    await fix(robin, card, bonus="+1")
    assert [(r["kind"], r["by_hand"]) for e in await robin.log() if not e["undone"] for r in e["rolls"]] == before


async def test_a_passive_check_does_not_block_undo_for_ever(server):
    gm, p, _ = await game(server, "protagonist")
    card = await p("/effect add", name="Keen", bonus="+2")
    await gm("/scene passive", using="wis")
    await gm("/undo")
    await p.press("Undo", on=card)
    assert not (await p.sheet())["effects"]


async def test_undo_after_a_passive_check_leaves_an_unrelated_action(server):
    gm, _p, _ = await game(server, "protagonist")
    await gm("/npc add", name="Ogre", hp=9)
    await gm("/scene passive", using="wis")
    await gm("/undo")
    assert await npc_hp(server)


async def test_a_reaction_uses_the_entered_damage_die(table, robin, odo):
    await begin(table, "ogre 4", 20, 20)
    card = await odo("/attack", target="Ogre", weapon="sword", rolled="10 2")
    table.dice.script(6)
    await robin.press("Robin Hood: Bardic", on=card)
    assert await npc_hp(table) == {"Ogre": 13}


async def test_a_late_redo_says_how_things_stand_now(robin):
    await robin("/hp", change="-5")
    undone = await robin("/undo")
    await robin("/hp", change="-20")
    assert "Now: Robin Hood: 6/31" in await robin.press("Redo", on=undone)


async def test_a_fix_that_moves_a_hit_is_announced(table, robin):
    await begin(table, "goblin 1, ogre 4")
    card = await robin("/attack", target="Goblin", weapon="sword", rolled="15 6")
    assert "outcome changed" in await fix(robin, card, targets="Ogre")
