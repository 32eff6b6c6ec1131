"""/rules."""

import pytest

from rules.content.shelves import content_of
from rules.lookup import search
from rules.systems.registry import SYSTEMS
from tests.harness import hero

PACK = b"""
name = "Frost"

[ability.rime]
roles = ["Fighter"]
lasts = { rounds = "LVL*2" }
effects = [{ do = "modify", on = ["defense"], value = "LVL" }]

[table.thaws]
rows = ["Slush", { weight = 3, text = "A mammoth stirs" }]

[creature.yeti]
diff = 37
"""


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_entry_is_found_by_name_and_shown_whole(server, system):
    await server.gm("/game start", system=system)
    pages = search.pages_of(content_of(system))
    assert pages
    for page in pages:
        reply = await server.player("/rules", topic=page.title)
        assert not reply.private and page.entry.name in reply
        assert "{" not in reply and "more line" not in reply
        assert not page.entry.house_rule or "House rule:" in reply
        assert not page.entry.ruling or "Ruling:" in reply
        assert all(row.text in reply for row in getattr(page.entry, "rows", ()))


async def test_aliases_prefixes_typos_and_words(server):
    for typed, fact in [
        ("DEXTEROUS", "Dextrous"),
        ("hunter’s mark", "Hunter's Mark (ability)"),
        ("petri", "10 less"),
        ("petrifeid", "10 less"),
        ("parabox", "Paradox (tracker)"),
        ("how does resting work", "Rest (rule)"),
        ("murderous", "Reactions"),
        ("undead", "Divine Judgment (ability)"),
        ("avalanhce", "Hazards 8"),
    ]:
        reply = await server.player("/rules", topic=typed)
        assert fact in reply and not reply.private


async def test_nothing_found_is_refused(server):
    for typed in ("zzzzqq", "---", "{qqq/0}", "x" * 900):
        assert (await server.player("/rules", topic=typed)).private


async def test_namesakes_are_both_shown_and_can_be_told_apart(server):
    heal = await server.player("/rules", topic="heal")
    assert "Heal (Cleric)" in heal and "Heal (Ranger)" in heal
    shield = await server.player("/rules", topic="shield")
    assert "Magic-User" in shield and "Defense: +1" in shield
    assert "Magic-User" not in await server.player("/rules", topic="shield (armor)")
    assert {"Heal (Cleric)", "Heal (Ranger)"} <= set(await server.player.suggestions("/rules", "topic", "hea"))


async def test_the_readers_numbers_are_filled_in(table, robin):
    assert "+2 to hit and +4 damage" in await robin("/rules", topic="sneak attack")
    cleric = table.players[1]
    assert "For LVL rounds" in await cleric("/rules", topic="blessing")
    await cleric.upload(hero("Wren {x}", "Cleric", 3, "Blessing"))
    blessing = await cleric("/rules", topic="blessing")
    for fact in ("Range: 9 m (30 feet)", "Lasts: 3 rounds", "up to 3 people", "Wren {x}'s numbers: Cleric LVL 3"):
        assert fact in blessing
    command = await cleric("/rules", topic="command")
    assert "3 − Diff minutes" in command and "has not learned it" in command


async def test_each_kind_gives_its_facts(table, robin):
    await robin("/tracker", name="Stress", change="=4")
    for topic, fact in [
        ("inspire", "Cleric, Fighter, Magic-User and Rogue (Bard)"),
        ("shotgun", "1d6+2"),
        ("longbow", "110 m"),
        ("reactions", "9–10 Suspicious"),
        ("unleash chaos", "5 You get 2 role points"),
        ("fighter", "Barbarian: Danger Sense"),
        ("stress", "Robin Hood has 4"),
        ("weapons", "rocket launcher"),
    ]:
        assert fact in await robin("/rules", topic=topic)


async def test_the_index_and_the_menus_lead_to_pages(server):
    index = await server.player("/rules")
    assert "Conditions (29)" in index and "Initiative" in index
    assert "Wild Surge" in await server.player.choose("Abilities", on=index)
    hits = await server.player("/rules", topic="fire")
    assert "Ruling" not in hits
    assert "House rule" in await server.gm.choose("Ablaze", on=hits)


async def test_homebrew_is_found_in_its_own_game_only(table, robin):
    await table.gm("/homebrew add", file=("frost.toml", PACK))
    rime = await robin("/rules", topic="rime")
    assert "Lasts: 10 rounds" in rime and "+5 on defense" in rime
    assert "2–4 A mammoth stirs" in await robin("/rules", topic="mammoth")
    assert 37 not in await robin("/rules", topic="yeti")
    await table.gm("/game settings", name="foe_stats", value="shown")
    assert 37 in await robin("/rules", topic="yeti")
    assert (await robin("/rules", topic="mammoth", channel=robin.dm)).private
