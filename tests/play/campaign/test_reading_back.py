import json

from tests.harness import hero


async def test_a_recap_tells_one_chapter_and_no_secret(table, robin):
    gm = table.gm
    await gm("/init start", foes="ghoul 1")
    await robin("/hp", change="-4")
    await gm("/init end")
    await gm("/chapter start", title="The bridge")
    await robin("/hp", change="-1")
    await gm("/note add", title="Traitor", text="The miller", secret=True)
    await gm.press("Reveal", on=await gm("/note add", title="Toll", text="Two coins", secret=True))
    await gm("/clock add", name="Flood", size=4)
    await gm("/clock tick", name="Flood")
    await gm("/init start", foes="troll 1")
    await robin("/attack", target="Troll", weapon="sword", rolled="20")
    await gm("/init end")
    await robin("/check", rolled="3")
    await robin("/check", rolled="1", secret="gm")
    await robin("/check", rolled="2")
    await robin("/undo")
    await robin("/character levelup", role="Fighter", ability="Tough", raise_="attack")
    recap = await gm("/chapter recap")
    for told in ("Chapter 2: The bridge", "Troll: won", "Toll", "Flood is at 1/4", "25 on a 20", "8 on a 3", "1 level"):
        assert told in recap
    assert not recap.private and "ghoul" not in recap and "Traitor" not in recap
    first = await robin("/chapter recap", number=1)
    assert "Ghoul: broken off" in first and "27/31" in first and "Troll" not in first
    assert "2 chapters" in await robin("/chapter recap", number=3)

    elsewhere = await table.other_server()
    await elsewhere.gm("/game import", file=json.dumps(await gm.export("/game export", log=True)).encode())
    assert (await elsewhere.gm("/chapter recap", number=1)).text == first.text


async def test_the_first_chapter_started_before_any_play_is_chapter_1(table):
    assert "Chapter 1: Arrival" in await table.gm("/chapter start", title="Arrival")


async def test_the_log_pages_and_searches(table, robin):
    await robin("/check", what="juggle the émeralds", rolled="9")
    await table.gm("/chapter start")
    await robin("/check", what="juggle knives", secret="gm")
    for number in range(100, 120):
        await table.players[1]("/roll", dice=str(number))
    page = await table.players[1]("/log show")
    assert 119 in page and 104 not in page
    older = await table.players[1].press("Older", on=page)
    assert 104 in older and 105 not in older and "émeralds" in older and "knives" not in older
    assert "knives" not in await table.players[1]("/log show", search="JUGGLE")
    found = await robin("/log show", search="juggle", chapter=2)
    assert found.private and "knives" in found and "émeralds" not in found
    assert 119 not in await robin("/log show", who="Robin", search="emeralds")


async def test_the_log_takes_several_names_and_the_party(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    await table.gm("/npc add", name="Ogre", diff=4)
    for name, what in (("Robin Hood", "climb"), ("Wren", "sneak"), ("Ogre", "shove")):
        await table.gm("/check", as_=name, what=what)
    for who, wanted in (("party", "climb sneak"), ("party except Wren", "climb"), ("Wren, Ogre", "sneak shove")):
        page = await table.gm("/log show", who=who)
        assert [what for what in ("climb", "sneak", "shove") if what in page] == wanted.split()
