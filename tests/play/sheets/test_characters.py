import asyncio

import pytest

from tests.harness import hero


def numbers(sheet):
    return [sheet[key] for key in ("max_hp", "max_rp", "attack", "defense")]


def names(items):
    return [item["name"] for item in items]


async def test_robin_hood_as_printed(robin):
    sheet = await robin.sheet()
    assert (sheet["roles"], numbers(sheet)) == ({"Fighter": 5, "Rogue": 2}, [31, 7, 5, 2])
    assert names(sheet["gear"]) == ["light armor", "longbow", "sword", "dagger", "staff"]
    card = await robin("/sheet")
    assert "+4 with light armor" in card and "Bardic Inspiration" in card


@pytest.mark.parametrize(("role", "hp"), [("cleric", 4), ("Fighter", 5), ("magic user", 2), ("ROG", 3)])
@pytest.mark.parametrize("level", [1, 7])
async def test_a_quick_character_is_legal_and_armed(server, role, hp, level):
    await server.player("/character new", quick=role, level=level)
    sheet = await server.player.sheet()
    assert (sheet["hp"], sheet["rp"], sheet["attack"] + sheet["defense"]) == (hp * level, level, level)
    assert len(set(names(sheet["abilities"]))) == level and sheet["gear"]


async def test_the_builder_takes_under_ten_interactions(table):
    player, began = table.player, table.interactions
    assert (await player("/character new")).private
    await player.submit(await player.press("Enter the name"), name="Brakka")
    for picks in (["Fighter"], ["Level 2"], ["Strike to Kill", "Evasion"], ["Attack +1, Defense +1"], ["mace"]):
        assert (await player.choose(*picks)).private
    await player.choose("medium armor and shield")
    assert table.interactions - began < 10
    sheet = await player.sheet()
    assert (sheet["name"], numbers(sheet)) == ("Brakka", [10, 2, 1, 1])
    assert set(names(sheet["abilities"])) == {"Strike to Kill", "Evasion"}
    assert (await player.roll("/defend", rolled="10"))["total"] == 16


async def test_the_builder_pages_searches_goes_back_and_outlives_a_restart(table):
    player = table.player
    await player("/character new", name="Ilse", level=2)
    await player.choose("Cleric")
    await player.press("Back")
    listed = (await player.choose("Magic-User")).options
    for _ in range(3):
        listed += (await player.press("More")).options
    assert len({option for option in listed if not option.startswith("Magic-User 1")}) == 79
    assert "Nothing matches" in await player.submit(await player.press("Search"), search="xyzzy")
    await player.submit(await player.press("Search"), search="webb")
    await player.choose("Webbing")
    await table.restart()
    assert "Choose 1 ability" in await player("/character new")
    for _ in range(4):
        await player.press("Pick for me")
    sheet = await player.sheet()
    assert (sheet["name"], sheet["max_hp"], names(sheet["abilities"])[0]) == ("Ilse", 4, "Webbing")


async def test_a_double_press_answers_one_question(table):
    await table.player("/character new", name="Odo")
    button = table.player.button("Pick for me")
    await asyncio.gather(button(), button())
    assert "What level" in await table.player("/character new")


async def test_a_level_raises_present_points_by_the_gain_and_can_be_undone(robin):
    await robin("/hp", change="=10")
    await robin("/rp", change="=1")
    before = await robin.sheet()
    assert not (await robin("/character levelup", role="Cleric", ability="Heal", raise_="defense")).private
    sheet = await robin.sheet()
    assert (numbers(sheet), sheet["hp"], sheet["rp"]) == ([35, 8, 5, 3], 14, 2)
    await robin("/undo")
    assert await robin.sheet() == before


async def test_the_builder_asks_for_what_a_level_up_leaves_out(robin):
    menu = await robin("/character levelup", role="Rogue")
    assert "Stealth" not in menu.options
    await robin.choose("Deception")
    await robin.choose("attack")
    assert numbers(await robin.sheet()) == [34, 8, 6, 2]
    await robin("/use", ability="Stealth")
    assert (await robin.roll("/check", what="hide", using="Rogue", rolled="10"))["total"] == 16


async def test_an_ability_is_taken_once_in_a_role_and_unusual_picks_are_warned_of(robin):
    assert "already known" in await robin("/character levelup", role="Rogue", ability="Stealth", raise_="attack")
    assert "two roles" in await robin("/character learn", ability="Sneak Attack", role="Fighter")
    assert "not on the Rogue list" in await robin("/character learn", ability="Sleep", role="Rogue")
    await robin("/character forget", ability="sleep")
    assert names((await robin.sheet())["abilities"])[7:] == ["Sneak Attack"]


async def test_a_role_and_an_ability_of_ones_own(robin):
    assert (await robin("/character levelup", role="Pilot", raise_="attack")).private
    await robin("/character levelup", role="Pilot", hp=3, raise_="attack")
    await robin("/character learn", ability="Barrel Roll", role="Pilot", text="Spin {out} of *trouble*")
    assert "of *trouble*" in await robin("/use", ability="barrel")
    sheet = await robin.sheet()
    assert (sheet["roles"]["Pilot"], sheet["max_hp"], sheet["rp"]) == (1, 34, 7)
    assert (await robin.roll("/check", using="Pilot", rolled="10"))["total"] == 11


async def test_a_books_role_keeps_its_own_hit_points(robin):
    await robin("/character levelup", role="cleric", hp=9, ability="Heal", raise_="attack")
    assert ((await robin.sheet())["roles"]["Cleric"], (await robin.sheet())["max_hp"]) == (1, 35)


async def test_editing(robin):
    assert "usually add up" in await robin("/character edit", field="attack", value="6")
    await robin("/character edit", field="Rogue", value="1")
    await robin("/character edit", field="max_hp", value="29", name="Robin of Locksley")
    sheet = await robin.sheet()
    assert (sheet["name"], numbers(sheet), sheet["hp"]) == ("Robin of Locksley", [29, 6, 6, 2], 29)
    for options in ({}, {"field": "max_hp", "value": "-99"}, {"field": "luck", "value": "1"}, {"name": "party"}):
        assert (await robin("/character edit", **options)).private
    assert await robin.sheet() == sheet


async def test_several_characters_and_a_name_that_is_taken(table, robin):
    await robin("/character new", name="Much", quick="Rogue")
    await table.players[1]("/character example")
    assert (await table.players[1].sheet())["name"] == "Robin Hood 2"
    assert "Robin Hood 2" not in (listing := await robin("/character list")) and "Much" in listing
    assert "Much" in (party := await robin("/party")) and "Robin Hood:" not in party
    await robin("/character switch", name="robin")
    assert (await robin.sheet())["name"] == "Robin Hood"
    assert (await robin("/character switch", name="Robin Hood 2")).private


async def test_a_loan_lets_another_play_but_not_rewrite(table, robin):
    friend = table.players[1]
    await robin("/character lend", user=friend)
    assert (await friend.roll("/check", as_="Robin Hood", rolled="10"))["total"] == 15
    assert (await friend("/character edit", name="Mine", who="Robin Hood")).private
    assert (await friend("/character give", user=friend, who="Robin Hood")).private
    await robin("/character lend")
    assert (await friend("/check", as_="Robin Hood")).private


async def test_a_gift_changes_hands_for_good(table, robin):
    await robin("/character give", user=table.players[1])
    assert (await table.players[1].sheet())["name"] == "Robin Hood"
    assert (await robin("/hp", change="-1", who="Robin Hood")).private


async def test_retiring_is_reversible(table, robin):
    await robin("/hp", change="-4")
    before = await robin.sheet()
    await robin("/character retire")
    assert (await robin("/check")).private and "Robin" not in await robin("/party")
    assert (await table.players[1]("/character restore", name="Robin Hood")).private
    await robin("/character restore")
    assert await robin.sheet() == before


@pytest.mark.parametrize("typed", ["zoe d'arc", "ZOË  D’ARC", "zoedarc", "Zoe\u0308"])
async def test_names_match_whatever_their_case_spacing_accents_and_quotes(table, typed):
    await table.player.upload(hero("Zoë d’Arc", "Rogue", 2))
    await table.gm("/hp", change="-1", who=typed)
    assert (await table.player.sheet())["hp"] == 5
    assert list((await table.player("/character export")).files) == ["zoe-darc.json"]


async def test_the_bot_never_guesses_between_two(table, robin):
    await table.players[1].upload(hero("Robyn", "Rogue", 2))
    assert "Robin Hood or Robyn" in await table.gm("/hp", change="-1", who="Rob")


async def test_a_players_words_never_become_formatting_or_pings(table):
    player, sly = table.player, f"||<@{table.gm.id}>|| @everyone"
    cards = [await player("/character new", name=sly, quick="Rogue"), await player("/gear add", item="[a](b) `c`")]
    cards += [await player("/check", what="# big __one__"), await player("/sheet"), await player("/party")]
    for card in cards:
        assert sly in card and not card.pings
        assert not any(mark in card.raw for mark in ("||", "[a]", "__", f"<@{table.gm.id}>"))


async def test_one_loan_too_many_is_refused_in_words(table, robin):
    for number in range(11):
        reply = await robin("/character lend", user=table.new_person(f"Friend {number}"))
    assert reply.private and "lent to 10 people already" in reply
