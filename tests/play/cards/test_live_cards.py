"""The card of a call or of a contest stays true, and has only buttons that work."""

import pytest

from rules.rolls import checks, outcomes
from rules.rolls.together import asks
from tests.harness import hero

GAMES = ["intrigue", "afg", "protagonist", "d20"]


async def two_players(server, system):
    await server.gm("/game start", system=system)
    for player, name in zip(server.players, ("Ann", "Bo"), strict=False):
        await player("/character example")
        await player("/character edit", field="name", value=name)
    server.dice.always(10)
    return server.players[:2]


async def challenged_by_an_ogre(server, system, foe_stats):
    ann, _ = await two_players(server, system)
    await server.gm("/game settings", name="foe_stats", value=foe_stats)
    await server.gm("/npc add", name="Ogre")
    await server.gm("/contest", against="Ann", as_="Ogre")
    return ann, next(message for message in server.messages() if "challenges" in message)


def now(table, message):
    return next(one for one in table.messages() if one.id == message.id)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("secret", [None, "gm"])
async def test_a_call_keeps_its_undo_which_takes_the_answers_too(server, system, secret):
    ann, _ = await two_players(server, system)
    await server.gm("/ask", what="climb", secret=secret)
    card = next(message for message in server.messages() if "Roll" in message.buttons)
    await ann.press("Roll", on=card)
    assert "or the GM" in await ann.press("Undo the call", on=now(server, card))
    undone = await server.gm.press("Undo the call", on=now(server, card))
    assert "With it goes" in undone and not now(server, card).buttons
    await server.gm.press("Redo")
    assert {"Roll", "Undo the call (GM)"} <= {*now(server, card).buttons}


async def test_a_call_can_be_undone_after_a_fix_of_the_answer_that_came_with_it(table, robin):
    await table.gm("/npc add", name="Guide", diff=1, ally=True)
    table.dice.always(10)
    card = await table.gm("/ask", what="climb", who="Guide, Robin Hood")
    await table.gm.submit(await table.gm.press("Fix Guide", on=card), bonus="+1")
    await robin.press("Roll", on=table.latest(card))
    assert "With it goes" in await table.gm.press("Undo the call", on=table.latest(card))


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("foe_stats", ["hidden", "shown"])
async def test_a_contest_is_off_while_its_npc_is_gone(server, system, foe_stats):
    ann, card = await challenged_by_an_ogre(server, system, foe_stats)
    roll = ann.button("Roll", on=card)
    removed = await server.gm("/npc remove", name="Ogre")
    assert "contest is off" in now(server, card) and not now(server, card).buttons
    assert "contest is off" in await roll()
    await server.gm.press("Undo", on=removed)
    await ann.press("Roll", on=now(server, card))
    assert "challenges" not in now(server, card) and "Fix" in " ".join(now(server, card).buttons)


async def test_a_contest_settled_from_todo_leaves_no_roll_button(server):
    ann, card = await challenged_by_an_ogre(server, "intrigue", "shown")
    assert "Winner" in await ann.press("Roll", on=await ann("/todo"))
    assert "Ogre and Ann have rolled" in now(server, card) and not now(server, card).buttons


async def test_a_call_stops_waiting_on_someone_who_leaves(server):
    ann, bo = await two_players(server, "intrigue")
    card = await server.gm("/ask", what="climb")
    await bo("/character retire", name="Bo")
    assert "Bo" not in server.latest(card) and "Roll" in server.latest(card).buttons
    await bo("/undo")
    assert "⏳ Bo" in server.latest(card)
    await ann.press("Roll", on=server.latest(card))
    await bo("/character retire", name="Bo")
    assert "Roll" not in server.latest(card).buttons


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("kind", ["check", "save"])
async def test_a_row_does_not_repeat_the_call_however_a_roll_is_worded(server, monkeypatch, system, kind):
    def caption(made, about):
        return f"{about} by {made.character}"

    ann, _ = await two_players(server, system)
    monkeypatch.setattr(checks, "_caption", caption)
    monkeypatch.setattr(outcomes, "READ_AS", "Understood: ")
    using = "Will" if (system, kind) == ("protagonist", "save") else None
    card = await ann.press("Roll", on=await server.gm("/ask", what="scale the tower", kind=kind, using=using))
    assert card.text.casefold().count("scale the tower") == 1 and "by Ann" in card
    assert "Understood" not in card.embeds[0]["description"]


@pytest.mark.parametrize("name", ["Read as: stealth", "X succeeds (stealth)", "Straße"])
async def test_an_odd_name_gets_its_row(table, name):
    await table.player.upload(hero(name, "Rogue", 3))
    table.dice.always(15)
    card = await table.player.press("Roll", on=await table.gm("/ask", what="stealth"))
    assert f"✅ {name} succeeds: 18 against 15\nd20 (15) + 3 Rogue" in card


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("way", ["on its card", "from /todo", "in secret"])
async def test_a_contest_that_is_redone_is_settled_again(server, system, way):
    ann, bo = await two_players(server, system)
    await ann("/contest", against="Bo", secret="blind" if way == "in secret" else None)
    card = next(message for message in server.messages() if "challenges" in message)
    await bo.press("Roll", on=await bo("/todo") if way == "from /todo" else card)
    await server.gm("/undo")
    assert "Roll" in now(server, card).buttons
    await server.gm.press("Redo")
    assert "Ann and Bo have rolled" in now(server, card) and not now(server, card).buttons


async def test_a_call_that_a_redo_crowds_out_is_not_said_to_be_undone(table, robin):
    oldest, *_ = [await table.gm("/ask", what="climb") for _ in range(asks.MOST_KEPT + 1)]
    await table.gm("/undo")
    await table.gm.press("Redo")
    assert "undone" not in table.latest(oldest)


async def test_a_save_is_not_repeated_for_someone_who_has_left(server):
    ann, bo = await two_players(server, "protagonist")
    card = await server.gm("/ask", what="gaze", using="Will", tn="30", hope="fear")
    await server.gm.press("Roll", on=card)
    await bo("/character retire", name="Bo")
    await server.gm.press("Repeat", on=server.latest(card))
    assert [roll["character"] for roll in (await ann.log())[-1]["rolls"]] == ["Ann"]
