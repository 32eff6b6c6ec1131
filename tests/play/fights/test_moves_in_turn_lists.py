"""Foes' moves in the two games with a turn list."""

import json
import re

import pytest

from tests.play.fights.helpers import conditions, hp, logged


async def game(server, system):
    """A Drake whose saves are against 47, and a character with 20 hp."""
    gm, player = server.gm, server.player
    await gm("/game start", system=system)
    await player("/character example")
    await gm("/character edit", field="max_hp", value="20", who=(await player.sheet())["name"])
    await player("/hp", change="=20")
    await gm("/npc add", name="Drake", bonus=37, hp=30, damage="2")
    await gm(
        "/npc move", name="Drake", move="Frost", damage="4", kind="hazard", condition="Slow", targets="all", every=2
    )
    await gm("/npc move", name="Drake", move="Bite", damage="3", condition="Held", duration="1 round")
    server.dice.always(10)
    return gm, player


@pytest.mark.parametrize("system", ["protagonist", "afg"])
async def test_a_hazard_is_met_with_a_save_whose_number_is_hidden(server, system):
    gm, player = await game(server, system)
    server.dice.script(5, 5, 5)
    await gm("/init start", foes="Drake")
    view = await gm.press("Moves")
    assert view.private and "Frost →" in view
    card = await gm.press("Go", on=view)
    assert (await server.fight())["up"] != "Drake"
    saved = await player.press("Save", on=card)
    assert (await hp(player), await conditions(player)) == (16, ["Slow"])
    assert [roll["tn"] for roll in await logged(gm, "save")] == [47]
    seen = " ".join(message.text for message in player.sees()) + json.dumps([e["rolls"] for e in await player.log()])
    assert not re.search(r"\b47\b", seen) and "Bite" not in seen
    fixed = await player.submit(await player.press("Fix", on=saved), bonus="+50")
    assert (await hp(player), await conditions(player)) == (20, [])
    await player.press("Undo", on=fixed)
    await player("/save", rolled="3")
    assert await hp(player) == 16
    assert "round 3" in await gm("/use", ability="Frost", as_="Drake")


async def test_a_bite_is_an_attack_against_armor_class(server):
    gm, player = await game(server, "protagonist")
    await gm("/use", ability="Bite", as_="Drake", targets="party", rolled="1")
    assert await hp(player) == 20
    card = await gm("/use", ability="Bite", as_="Drake", targets="party")
    assert (await hp(player), await conditions(player), 47 in card, 37 in card) == (17, ["Held"], False, False)
    await gm.submit(await gm.press("Fix attack", on=card), bonus="-50")
    assert (await hp(player), await conditions(player)) == (20, [])
    assert "no role abilities" in await player("/use", ability="Bite")


async def test_a_players_shove_waits_for_the_gm(server):
    gm, player = await game(server, "protagonist")
    card = await player("/attack", target="Drake", condition="Prone", rolled="19")
    assert (await server.npc("Drake"))["conditions"] == []
    await gm.press("Confirm", on=card)
    assert [effect["name"] for effect in (await server.npc("Drake"))["conditions"]] == ["Prone"]


async def test_odds_need_combat_rules_and_hit_points(server):
    gm, _ = await game(server, "protagonist")
    assert "no hit points" in await gm("/encounter odds", foes="goblin 2")
    assert "The party wins" in await gm("/encounter odds", foes="Drake")
