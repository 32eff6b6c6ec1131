import asyncio

from tests.harness import hero
from tests.play.fights.helpers import begin


async def test_undo_restores_everything_and_says_so_in_public(table, robin):
    before = await robin.sheet()
    await robin("/attack", weapon="sword", with_="Strike to Kill", diff=1, rolled="10 3")
    reply = await robin("/undo")
    assert not reply.private and "undid" in reply and "Robin Hood hits" in reply
    assert await robin.sheet() == before


async def test_the_roll_stays_in_the_log(robin):
    await robin("/defend", diff=4, rolled="2")
    await robin("/undo")
    assert [(e["undone"], e["rolls"][0]["dice"]) for e in await robin.log() if e["rolls"]] == [(True, [2])]


async def test_repeating_it_goes_further_back_past_undos_and_reads(robin):
    for change in ("-1", "-2", "-4"):
        await robin("/hp", change=change)
    for hp in (28, 30, 31):
        await robin("/sheet")
        await robin("/undo")
        assert (await robin.sheet())["hp"] == hp


async def test_a_player_undoes_their_own_last_and_the_gm_the_games(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    await robin("/hp", change="-1")
    await robin("/hp", change="-2")
    await wren("/hp", change="-3")
    await robin("/undo")
    assert ((await robin.sheet())["hp"], (await wren.sheet())["hp"]) == (30, 6)
    await table.gm("/undo")
    assert ((await robin.sheet())["hp"], (await wren.sheet())["hp"]) == (30, 9)


async def test_with_nothing_to_undo(table):
    reply = await table.player("/undo")
    assert reply.private and "nothing to undo" in reply


async def test_an_unrelated_later_change_to_the_same_sheet_is_kept(robin):
    card = await robin("/hp", change="-5")
    await robin("/condition add", name="Hexed")
    await robin.press("Undo", on=card)
    sheet = await robin.sheet()
    assert (sheet["hp"], [c["name"] for c in sheet["conditions"]]) == (31, ["Hexed"])


async def test_a_refusal_names_the_later_actions_that_depend_on_it(table, robin):
    card = await robin("/use", ability="Stealth")
    await robin("/condition add", name="Wanted")
    await robin("/check", what="sneak past the guard", rolled="10")
    reply = await robin.press("Undo", on=card)
    assert reply.private and "sneak past the guard" in reply and "Wanted" not in reply
    assert (await robin.sheet())["rp"] == 6


async def test_a_character_in_a_fight_cannot_be_undone_out_of_existence(table):
    card = await table.player("/character example")
    await table.gm("/init start", foes="ogre 4")
    reply = await table.player.press("Undo", on=card)
    assert reply.private and "A fight begins" in reply
    assert len((await table.state())["characters"]) == 1


async def test_a_double_press_undoes_once_and_greys_the_card(table, robin):
    await robin("/hp", change="-1")
    card = await robin("/hp", change="-2")
    press = robin.button("Undo", on=card)
    replies = await asyncio.gather(press(), press())
    assert sorted(reply.private for reply in replies) == [False, True]
    assert (await robin.sheet())["hp"] == 30
    assert "undone" in table.latest(card) and not table.latest(card).buttons


async def test_only_its_author_or_the_gm_undoes_an_action(table, robin):
    card = await robin("/hp", change="-2")
    assert (await table.players[1].press("Undo", on=card)).private
    assert (await robin.sheet())["hp"] == 29
    await table.gm.press("Undo", on=card)
    assert (await robin.sheet())["hp"] == 31


async def test_an_undo_can_itself_be_taken_back(table, robin):
    sheet = await robin.sheet()
    undone = await robin("/undo")
    assert (await table.state())["characters"] == []
    redo = robin.button("Redo", on=undone)
    await redo()
    assert await robin.sheet() == sheet
    assert (await redo()).private
    await robin("/undo")
    assert (await table.state())["characters"] == []


async def test_buttons_outlive_a_restart(table, robin):
    card = await robin("/defend", diff=4, rolled="2")
    await table.restart()
    await robin.press("Undo", on=card)
    assert (await robin.sheet())["hp"] == 31


async def test_a_button_of_an_ended_game_does_not_reach_the_next(table, robin):
    press = robin.button("Undo", on=await robin("/hp", change="-2"))
    await table.gm.press("Confirm", on=await table.gm("/game end"))
    await table.gm("/game start")
    await robin("/character example")
    await robin("/hp", change="-2")
    assert "has ended" in await press()
    assert (await robin.sheet())["hp"] == 29


async def test_an_action_too_old_to_undo_says_so(robin):
    card = await robin("/hp", change="-2")
    for _ in range(250):
        await robin("/roll", dice="1")
    assert "too old" in await robin.press("Undo", on=card)


async def test_an_undone_answer_can_be_rolled_again_on_the_same_card(table, robin):
    card = await table.gm("/ask", what="stealth", diff=2)
    await robin.press("Roll", on=card)
    await robin("/undo")
    assert [message.id for message in table.messages() if "Roll" in message.buttons] == [card.messages[0].id]
    assert "Waiting on Robin Hood" in table.latest(card)
    table.dice.script(9)
    assert "d20 (9)" in await robin.press("Roll", on=card)


async def test_a_consented_attack_is_its_attackers_to_undo(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    asked = await robin("/attack", target="Wren", weapon="sword", rolled="2 3")
    card = await wren.press("Confirm", on=asked)
    assert (await wren.sheet())["hp"] == 5
    assert (await wren.press("Undo", on=card)).private
    await robin.press("Undo", on=card)
    assert (await wren.sheet())["hp"] == 9


async def test_undoing_the_gms_secret_is_said_in_public_without_the_secret(table):
    await table.gm("/npc add", name="Lurker", diff=8)
    reply = await table.gm("/undo")
    assert not reply.private and "Lurker" in reply.messages[1] and reply.messages[1].private
    assert not [message for message in table.player.sees() if "Lurker" in message]
    assert "Lurker" not in str(await table.player.log()) and (await table.state())["npcs"] == []


async def test_reaching_past_a_fights_start_or_others_actions_is_said(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    await robin("/hp", change="-1")
    assert "from before" not in await robin("/undo")
    await robin("/hp", change="-1")
    await wren("/hp", change="-3")
    assert "from before 1 action by others" in await robin("/undo")
    await wren("/check", what="climb", diff=3, rolled="9")
    await robin("/use", ability="Stealth")
    await begin(table, "goblin 1", 20, 20)
    undone = await robin("/undo")
    assert "from before the fight began" in undone and "#" not in undone.text


async def test_undoing_a_reaction_says_how_the_roll_is_left(table, robin):
    ada = table.players[1]
    await ada.upload(hero("Ada", "Fighter", 3, "Inspire"))
    failed = await robin("/check", diff=3, rolled="7")
    await ada.press("Ada: Inspire", on=failed)
    assert "That leaves: Robin Hood fails: 12 against 13" in await ada("/undo")
