"""The example adventure, as the GM's guide plays it."""

import json

from tests.harness import hero
from tests.play.prep.test_prep_files import ADVENTURE

# In the order in which the table learns them. Some it never does.
SECRETS = ["odile", "forty silver", "crab", "ringer", "flood peal", "eel", "tam marsh", "floodwater", "slept", "coin"]


async def learnt(player):
    for command in (
        "/npc list",
        "/party",
        "/log show",
        "/homebrew list",
        "/clock list",
        "/note show",
        "/chapter recap",
    ):
        await player(command)
    await player("/rules", topic="creatures")
    offered = [await player.suggestions("/attack", "target"), await player.suggestions("/note show", "title")]
    seen = json.dumps([[message.text for message in player.sees()], offered, await player.log()]).casefold()
    return [secret for secret in SECRETS if f" {secret}" in seen or f'"{secret}' in seen]


async def test_the_drowned_bell_from_its_prep_file_to_its_recap(table, robin):
    gm, wren = table.gm, table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    table.dice.always(5)
    assert "4 creatures, 2 encounters, 3 notes and 1 clock" in await gm("/homebrew add", file=ADVENTURE)
    assert (await gm("/note show", title="Running the evening")).private
    block = await gm("/rules", topic="Ringer")
    assert block.private and "18/18 hp" in block and "once in 3 rounds" in block
    assert await learnt(robin) == []

    await gm("/chapter start", title="The Drowned Bell")
    assert "Odile Marsh" in await gm.suggestions("/npc reveal", "name")
    await gm("/npc reveal", name="Odile Marsh")
    assert "slept" in await gm("/sheet", who="Odile Marsh")
    await gm.press("Reveal", on=await gm("/note show", title="Odile's notice"))
    await gm("/time pass", duration="2h")
    assert (await table.state())["clocks"][0]["filled"] == 2
    assert await learnt(robin) == SECRETS[:2]

    before = table.interactions
    await gm("/init start", foes="Towpath")
    assert table.interactions == before + 1
    assert (await table.fight())["groups"]["foes"] == ["Silt Crab 1", "Silt Crab 2", "Silt Crab 3"]
    await robin("/attack", target="Silt Crab 1", weapon="sword", rolled="19 6")
    await gm("/hp", who="silt crabs", change="=0")
    await gm("/init end")
    assert await learnt(robin) == SECRETS[:3]

    assert "Hold the eel back" in await gm("/init start", foes="Sunken Belfry")
    assert "Flood Peal: hazard · 3 damage · Prone" in await gm("/sheet", who="Ringer")
    await gm("/init foes", attacks="Ringer: Flood Peal > party, Belfry Eel > nobody")
    await robin("/defend", rolled="2")
    await wren("/defend", rolled="20")
    assert [(await player.sheet())["hp"] for player in (robin, wren)] == [28, 9]
    await gm("/init next")
    assert await learnt(robin) == SECRETS[:5]

    assert "Belfry Eel comes out of hiding" in await gm.press("Go")
    await gm.press("Reveal", on=await gm("/note show", title="The name on the bell"))
    await gm("/init end")
    await gm("/money", amount="+40 silver", who="stash")
    recap = await gm("/chapter recap")
    assert all(words in recap for words in ("Silt Crab", "Ringer and Belfry Eel", "The name on the bell", "40 silver"))
    assert await learnt(robin) == SECRETS[:7]
