import re

import pytest

from bot.play.lookup.help_pages import PAGES
from cogs.ui.catalogue import catalogue
from rules.systems.registry import RULEBOOKS, SYSTEMS

TAPPABLE = re.compile(r"</([a-z ]+):(\d+)>")


def tappable(reply):
    return [name for name, _ in TAPPABLE.findall(reply.raw)]


async def next_steps(person, **options):
    return tappable(await person("/help", **options))


async def test_a_player_is_led_by_what_waits_on_them(server):
    player, gm = server.player, server.gm
    newcomer = await player("/help")
    assert newcomer.private and newcomer.buttons == ["Play Robin Hood", "Make a character"]
    assert tappable(newcomer) == ["character example", "character new", "game start", "roll", "party"]
    await gm("/game start")
    await player("/character example")
    settled = await player("/help")
    assert "You are Robin Hood" in settled and tappable(settled) == ["check", "attack", "use", "sheet", "roll"]

    await gm("/ask", what="spot the ambush", channel=server.new_channel(private_to=[gm]))
    assert "ambush" not in await player("/help")
    await gm("/ask", what="climb the wall")
    asked = await player("/help")
    assert tappable(asked)[0] == "todo" and "climb the wall" in asked
    await player.press("Roll", on=asked)
    assert tappable(settled) == await next_steps(player)

    await gm("/game levelup")
    assert (await next_steps(player))[0] == "character levelup"
    server.dice.always(20)
    await gm("/init start", foes="ogre 4")
    up = await player("/help")
    assert "It is your turn" in up and tappable(up)[:3] == ["attack", "check", "init done"]
    await player.press("Done", on=up)
    assert (await next_steps(gm))[0] == "init foes"
    await gm("/init foes")
    attacked = await player("/help")
    assert tappable(attacked)[0] == "defend"
    assert "Ogre" in await player.press("Defend", on=attacked)

    await server.players[1]("/character new", name="Wren", quick="Rogue")
    assert (await next_steps(server.players[1]))[0] == "init join"


async def test_a_gm_is_led_by_what_the_game_lacks(table):
    gm = table.gm
    assert await next_steps(gm) == ["character example", "npc add", "ask", "init start", "encounter save"]
    await table.player("/character example")
    await gm("/npc add", name="Ogre", diff=4)
    await gm("/encounter save", name="Ambush", foes="Ogre")
    assert await next_steps(gm) == ["encounter list", "ask", "init start", "encounter save", "party"]


async def test_a_mention_bears_the_id_that_discord_gave(table):
    ids = {command["name"]: command["id"] for command in table.discord.commands}
    mentions = TAPPABLE.findall((await table.gm("/help")).raw)
    assert len(mentions) == 5 and all(ids[name.split()[0]] == id for name, id in mentions)


async def every_page(person, **options):
    page = await person("/help", **options)
    pages = []
    for title in page.options:
        pages.append(page := await person.choose(title, on=page))
        assert page.private and "more line" not in page
    return pages


@pytest.mark.parametrize("system", [*SYSTEMS, "bands"])
async def test_the_pages_reach_every_command_of_the_game_once(server, system):
    await server.gm("/game start", system=system)
    pages = await every_page(server.player)
    features = RULEBOOKS[(await server.state())["system"]].features
    has = [one for one in catalogue(server.discord.bot) if features.issuperset(one.needs)]
    reached = [name for page in pages for name in tappable(page)]
    assert sorted(reached) == sorted(one.name for one in has if not one.of_a_message)
    assert all(any(one.name in page for page in pages) for one in has if one.of_a_message)
    assert "What to do next" in await server.player.choose("👉 What to do next", on=pages[-1])


async def test_a_dm_is_shown_only_what_works_there(server):
    player = server.player
    assert (await next_steps(player, channel=player.dm))[:3] == ["roll", "odds", "macro save"]
    reached = {name for page in await every_page(player, channel=player.dm) for name in tappable(page)}
    assert {"roll", "rules", "privacy delete"} <= reached and not {"attack", "sheet"} & reached


async def test_no_page_names_a_command_that_is_gone(discord):
    names = {name for one in catalogue(discord.bot) for name in (one.name, one.name.split()[0])}
    assert {name for page in PAGES for name in page.names.split(", ")} <= names
