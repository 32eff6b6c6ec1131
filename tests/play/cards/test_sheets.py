"""A sheet and its pages, and the board's bars."""

import pytest

from tests.harness import hero
from tests.play.fights.helpers import begin, board


async def test_a_sheet_has_bars_and_the_readied_weapon_as_it_would_roll(table, robin):
    await robin("/character edit", field="portrait", value="https://example.com/robin.png")
    await robin("/hp", change="=12")
    await robin("/tracker", name="Stress", change="=2")
    await robin("/condition add", name="Hexed")
    await robin("/effect add", name="Blessing", bonus="+2")
    await robin("/effect add", name="Luck", bonus="1d4")
    await robin("/use", ability="Strike to Kill")
    sheet = await robin("/sheet")
    assert sheet.embeds[0]["author"]["icon_url"] == "https://example.com/robin.png"
    assert sheet.text.splitlines()[:9] == [
        "Fighter 5, Rogue 2",
        "Robin Hood",
        "🟨🟨⬛⬛⬛ 12/31 hp",
        "🟦🟦🟦🟦🟦🟦⬛ Role points 6/7",
        "🟧🟧⬛⬛⬛⬛ Stress 2/6",
        "",
        "⚔️ Readied: longbow",
        "+7 to hit, 1d6 +5 damage",
        "+5 Attack, −3 Hexed, +5 Strike to Kill, Luck: 1d4, +5 damage from Strike to Kill",
    ]
    attack = await robin("/attack", diff=1, rolled="10 1 1")
    assert "Hit: 17" in attack and "6 damage" in attack


@pytest.mark.parametrize(("system", "name"), [("intrigue", "Robin Hood"), ("afg", "Dagna"), ("bands", "Vex")])
async def test_a_sheet_with_no_portrait_leads_with_the_name_and_says_how_to_add_one(server, system, name):
    await server.gm("/game start", system=system)
    new = await server.player("/character example")
    assert new.embeds[0]["title"] == name and "author" not in new.embeds[0] and "field:portrait" in new
    assert "field:portrait" not in await server.player("/sheet")


async def test_the_other_games_have_their_own_bars_and_weapons(server):
    await server.gm("/game start", system="protagonist")
    await server.player("/character example")
    await server.player("/gear add", item="axe", damage="1d8", bonus=1)
    sheet = await server.player("/sheet")
    assert "+8 to hit, 1d8 +1 damage" in sheet and sheet.buttons == ["Gear", "Notes"]
    other = await server.other_server()
    await other.gm("/game start", system="bands")
    await other.player("/character example")
    assert "⬛" in await other.player("/sheet")


async def test_pages_are_private_turn_in_place_and_use_an_ability(table, robin):
    sheet = await robin("/sheet")
    assert "Use Stealth" not in (await table.players[1].press("Abilities", on=sheet)).buttons
    page = await robin.press("Abilities", on=sheet)
    assert page.private and table.latest(sheet).text == sheet.text
    assert "Rogue LVL 2: Sneak Attack, Stealth" in page and len(page.text.splitlines()) == 5
    read = await robin.choose("Strike to Kill", on=page)
    assert "Strike to Kill · Fighter LVL 5\nOne attack gets +5 to hit" in read and "Stealth · " not in read
    assert read.messages[0].id == page.messages[0].id and read.buttons == page.buttons
    used = await robin.press("Use Stealth", on=page)
    assert not used.private and (await robin.sheet())["rp"] == 6
    gear = await robin.press("Gear", on=page)
    assert gear.messages[0].id == page.messages[0].id and "Weapons\nlongbow (1d6" in gear
    assert "Role points 6/7" in await robin.press("Sheet", on=gear)


async def test_a_long_list_of_abilities_goes_on(table):
    await table.player.upload(hero("Ilse", "Wizard", 12))
    for number in range(10):
        await table.player("/character learn", ability=f"Trick {number}", text="It is clever.")
    page = await table.player.press("Abilities", on=await table.player("/sheet"))
    assert "Use Trick 7" in page.buttons and "Trick 8" not in page
    page = await table.player.press("More", on=page)
    assert "Use Trick 9" in page.buttons and "9 to 10 of 10" in page
    assert "Trick 9 · " in await table.player.choose("Trick 9", on=page)
    assert "Trick 0" in await table.player.press("More", on=page)


async def test_a_foes_bar_tells_no_more_than_its_word_and_only_the_gm_gets_the_numbers(table, robin):
    await table.gm("/npc add", name="Wyrm", diff=7, hp=100)
    await table.gm("/npc add", name="Lurker", hidden=True)
    await begin(table, "Wyrm, Lurker")
    rows = {}
    for hp in (100, 99, 75, 74, 40, 39, 1):
        await table.gm("/hp", change=f"={hp}", who="Wyrm")
        rows.setdefault(next(line for line in board(table).text.splitlines() if "Wyrm" in line), []).append(hp)
    assert rows == {
        "🟩🟩🟩🟩🟩 Wyrm: unhurt": [100],
        "🟩🟩🟩🟩⬛ Wyrm: scratched": [99, 75],
        "🟨🟨🟨⬛⬛ Wyrm: hurt": [74, 40],
        "🟥⬛⬛⬛⬛ Wyrm: badly hurt": [39, 1],
    }
    refused, shown = await robin.press("Foe stats"), await table.gm.press("Foe stats")
    assert refused.private and "Only the GM" in refused and "Lurker" not in board(table)
    assert shown.private and all(fact in shown for fact in ("1/100 hp", "Diff 7", "Lurker: hidden"))


async def test_an_ability_with_a_bar_in_its_name_can_be_used_from_its_page(robin):
    await robin("/character learn", ability="Feint|Lunge", text="It is clever.")
    page = await robin.press("Abilities", on=await robin("/sheet"))
    assert "It is clever" in await robin.press("Use Feint", on=page)


@pytest.mark.parametrize(
    ("system", "numbers"),
    [
        ("d20", "1d20 +4 to hit, 1d8 +1 damage\n+3 Might, +1 axe"),
        ("pool", "2d6kh1 to hit, 1d8 +1 damage\n+1 Brawl, +1 axe"),
        ("bands", "1d8 +1 damage\n+1 damage from axe"),  # its stat is chosen at each attack
    ],
)
async def test_a_declared_games_sheet_has_the_readied_weapon_too(server, system, numbers):
    await server.gm("/game start", system=system)
    await server.player("/character example")
    assert "Readied" not in await server.player("/sheet")
    await server.player("/gear add", item="axe", damage="1d8", bonus=1)
    sheet = await server.player("/sheet")
    assert f"Readied: axe +1\n{numbers}" in sheet and "No stat" not in sheet
    assert ("Moves\nKeep Your Head" in sheet) == (system == "bands")


async def test_the_first_page_has_its_buttons_however_it_is_reached(table, robin):
    await table.gm("/game levelup")
    sheet = await robin("/sheet")
    again = await robin.press("Sheet", on=await robin.press("Gear", on=sheet))
    assert "Level up" in sheet.buttons and again.buttons == sheet.buttons
