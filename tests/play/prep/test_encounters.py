"""Saved encounters."""

import json

import pytest

from rules.campaign import encounters
from rules.systems.registry import SYSTEMS


async def npc_names(table):
    return [npc["name"] for npc in (await table.state())["npcs"]]


@pytest.mark.parametrize("system", SYSTEMS)
async def test_one_interaction_starts_a_prepared_fight(server, system):
    gm, player = server.gm, server.player
    await gm("/game start", system=system)
    await player("/character example")
    await gm("/npc add", name="Bog Hag", hp=9)
    saved = await gm("/encounter save", name="Fog and Teeth", foes="2 Bog Hag, 1d4 leeches 1", notes="They want teeth")
    assert saved.private and not saved.posts and await npc_names(server) == ["Bog Hag"]
    assert "Only the GM" in await player("/encounter list")
    assert not await player.suggestions("/init start", "foes") and not await player.suggestions(
        "/encounter delete", "name"
    )
    assert "Fog" not in json.dumps(await player.log())

    server.dice.script(3)
    begun = await gm("/init start", foes="fog and teeth")
    assert begun.private and "They want teeth" in begun
    assert await npc_names(server) == ["Bog Hag", "Bog Hag 1", "Bog Hag 2", "Leech 1", "Leech 2", "Leech 3"]
    assert not [message for message in player.sees() if "teeth" in message.text.lower()]
    await gm("/undo")
    await gm.choose("Fog and Teeth", on=await gm("/encounter list"))
    await gm("/init add", foes="Fog and Teeth, ogre 4")
    assert {"Bog Hag 4", "Ogre"} <= set(await npc_names(server))


async def test_an_encounter_is_replaced_deleted_undone_and_kept_in_the_file(table):
    await table.gm("/encounter save", name="Ogre", foes="ogre 4", notes="Asleep")
    assert "replaced" in await table.gm("/encounter save", name="ogre", foes="Ogre, 2 wolf 2")
    kept = [{"name": "ogre", "foes": "Ogre, 2 wolf 2", "notes": "Asleep"}]
    await table.gm("/encounter delete", name="ogre")
    assert (await table.state())["encounters"] == []
    await table.gm("/undo")
    other = await table.other_server()
    await other.gm("/game import", file=(await table.gm("/game export")).file)
    assert (await other.state())["encounters"] == kept
    await other.gm("/init start", foes="ogre")
    assert await npc_names(other) == ["Ogre", "Wolf 1", "Wolf 2"]


async def test_a_list_that_could_not_start_or_a_slip_in_a_name_is_refused(table):
    await table.gm("/npc add", name="Bog Hag", diff=3)
    await table.gm("/encounter save", name="Causeway", foes="2 Bog Hag")
    before = await table.state()
    for command, foes, why in [
        ("/encounter save", "some goblins", "how many"),
        ("/encounter save", "100 rat 1, 100 bat 1", "150"),
        ("/encounter save", "2 Bog Hog", "Did you mean Bog Hag"),
        ("/init start", "causway", "Did you mean Causeway"),
        ("/init start", "2 causeway", "no count"),
    ]:
        assert why in await table.gm(command, foes=foes, name="Bad" if "save" in command else None)
    assert await table.state() == before


async def test_the_limit_is_refused_with_its_number(table):
    full = [{"name": f"Room {number}", "foes": "rat 1"} for number in range(encounters.MOST_KEPT)]
    await table.gm("/game import", file=json.dumps({"format": 1, "characters": [], "encounters": full}).encode())
    assert 200 in await table.gm("/encounter save", name="One more", foes="rat 1")
    assert "replaced" in await table.gm("/encounter save", name="Room 7", foes="bat 1")
    assert "Room 12" in await table.gm.press("More", on=await table.gm("/encounter list"))


async def test_an_encounter_brings_no_leftovers(table, robin):
    await table.gm("/encounter save", name="Pond", foes="2 frog")
    await table.gm("/init start", foes="Pond")
    await table.gm("/hp", change="-1", who="Frog 1")
    await table.gm("/init end")
    await table.gm("/init start", foes="Pond")
    seated = (await table.fight())["groups"]["foes"]
    assert len(seated) == 2 and "Frog 1" not in seated


async def test_renaming_an_npc_names_the_encounters_that_lose_it(table):
    await table.gm("/npc add", name="Ogre Chief", diff=5)
    await table.gm("/encounter save", name="Den", foes="2 Ogre Chief")
    assert "Save Den again" in await table.gm("/npc edit", name="Ogre Chief", rename="Grug")
