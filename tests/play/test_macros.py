"""/macro, and saved rolls in /roll."""

import asyncio

from bot.play.rolls.macros import LONGEST_DICE, PAGE
from rules.state.game import MOST_MACROS


async def total(person, dice, **options):
    return (await person.roll("/roll", dice=dice, **options))["total"]


async def test_a_saved_roll_follows_the_sheet(robin):
    await robin("/macro save", name="Volley", dice="1d20+@attack")
    assert await total(robin, "volley", rolled="10") == 15
    await robin("/character levelup", role="Fighter", ability="Tough", raise_="attack")
    assert await total(robin, "voll", rolled="10") == 16
    assert "Volley: 1d20+@attack" in await robin.suggestions("/roll", "dice", "vo")


async def test_a_personal_roll_is_its_owners_everywhere(table):
    owner, other = table.players[:2]
    await owner("/macro save", name="zap", dice="1d1+41", channel=owner.dm)
    await table.restart()
    assert await total(owner, "zap") == 42
    assert 42 in await owner("/roll", dice="zap", channel=owner.dm)
    assert (await other("/roll", dice="zap")).private
    assert "zap" not in await other("/macro list")
    assert (await other("/macro delete", name="zap")).private
    await owner("/macro delete", name="ZAP")
    assert "No saved rolls" in await owner("/macro list", channel=owner.dm)


async def test_saving_again_replaces_whatever_the_spelling(table):
    await table.player("/macro save", name="fire bolt", dice="1d1")
    assert "replaces `1d1`" in await table.player("/macro save", name="Firebolt", dice="2d1")
    assert "Yours (1 of" in await table.player("/macro list")
    assert await total(table.player, "fire bolt") == 2


async def test_only_its_sharer_or_the_gm_changes_a_shared_roll(table):
    sharer, other = table.players[:2]
    await sharer("/macro save", name="zap", dice="1d1", shared=True)
    assert (await other("/macro save", name="Zap", dice="2d1", shared=True)).private
    assert (await other("/macro delete", name="zap")).private
    assert await total(other, "zap") == 1
    await sharer("/macro save", name="zap", dice="3d1", shared=True)
    assert await total(other, "zap") == 3
    await table.gm("/macro delete", name="zap")
    assert (await other("/roll", dice="zap")).private
    await table.gm("/undo")
    assert not (await sharer("/macro delete", name="zap")).private


async def test_a_personal_roll_comes_before_a_shared_one(table):
    await table.gm("/macro save", name="Zap", dice="1d1", shared=True)
    await table.gm("/macro save", name="zap", dice="2d1")
    assert (await total(table.gm, "za"), await total(table.player, "zap")) == (2, 1)
    await table.gm("/macro delete", name="zap")
    assert await total(table.gm, "zap") == 1


async def test_what_cannot_be_rolled_is_not_saved(robin):
    for name, dice, hint in [
        ("2d6", "1d20", "as dice"),
        ("d20 attack", "1d20", "as dice"),
        ("7", "1d20", "as dice"),
        ("x" * 51, "1d20", "1 to 50"),
        ("zap", "1d20+", "▸"),
        ("zap", "lots", "does not look like dice"),
        ("zap", "1+" * LONGEST_DICE + "1", f"at most {LONGEST_DICE}"),
    ]:
        reply = await robin("/macro save", name=name, dice=dice)
        assert reply.private and hint in reply
    assert "none here" in await robin("/macro save", name="zap", dice="d6", shared=True, channel=robin.dm)
    assert "No saved rolls" in await robin("/macro list")
    assert "has no @dex" in await robin("/macro save", name="dodge", dice="d20+@dex")


async def test_the_longest_and_the_most(table):
    longest = "1d1 # ".ljust(LONGEST_DICE, "x")
    for number in range(MOST_MACROS):
        await table.discord.store.save_macro(table.player.id, f"roll {number:02}", longest)
    assert f"can keep {MOST_MACROS}" in await table.player("/macro save", name="more", dice="d6")
    assert not (await table.player("/macro save", name="roll 07", dice="d6")).private
    assert len((await table.player("/macro list")).file.splitlines()) == MOST_MACROS


async def test_many_people_can_look_up_their_rolls_at_once(table):
    people = [table.new_person(f"Guest {number}") for number in range(12)]
    await asyncio.gather(*(person("/macro save", name="zap", dice="d6") for person in people))
    offered = await asyncio.gather(*(person.suggestions("/roll", "dice", "za") for person in people))
    assert all("zap: d6" in choices for choices in offered)


async def test_bonuses_arguments_and_slips(robin):
    await robin("/macro save", name="sneak attack", dice="1d20+5 to hit; 1d8+3 damage")
    assert "/roll smite 3 2" in await robin("/macro save", name="smite", dice="$1d6+$2")
    assert "Not counted: `+1`" in await robin("/macro save", name="axe", dice="1d12 my +1 axe")
    rolls = await robin.rolls("/roll", dice="sneak attack +2 adv", rolled="4 10 4")
    assert [roll["total"] for roll in rolls] == [17, 7]
    assert await total(robin, "smite 3 2", rolled="1 2 3") == 8
    assert "12.5" in await robin("/odds", dice="smite 3 2")
    logged = len(await robin.log())
    for typed, hint in [
        ("sneak atack", "Did you mean sneak attack?"),
        ("smite 3", "What is `$2`?"),
        ("2#climb", "dice"),
    ]:
        reply = await robin("/roll", dice=typed)
        assert reply.private and hint in reply
    assert len(await robin.log()) == logged


async def test_names_that_differ_by_a_mark_stay_apart(table):
    await table.player("/macro save", name="ガード", dice="1d1+1", shared=True)
    await table.player("/macro save", name="カード", dice="1d1+2")
    await table.player("/macro save", name="Йорик", dice="1d1+3")
    await table.player("/macro save", name="Иорик", dice="1d1+4")
    assert [await total(table.player, f"{name}+1") for name in ("ガード", "カード", "йорик", "иорик")] == [3, 4, 5, 6]


async def test_the_list_pages(table):
    owner, other = table.players[:2]
    for number in range(PAGE * 2 + 1):
        await table.discord.store.save_macro(owner.id, f"roll {number:02}", "d6")
    for channel in (owner.dm, None):
        first = await owner("/macro list", channel=channel)
        assert "page 1 of 3" in first and "roll 14" in first and "roll 15" not in first
        second = await owner.press("Next", on=first)
        last = await owner.press("Next", on=second)
        assert "roll 30" in last and "Next" not in last.buttons
        assert "roll 15" in await owner.press("Previous", on=last)
    theirs = await other.press("Next", on=first)
    assert theirs.private and "No saved rolls" in theirs


async def test_a_check_in_words_takes_its_bonus(robin):
    plain = await total(robin, "sneak past", rolled="10")
    assert await total(robin, "sneak past +1d4 -1 with advantage", rolled="3 10 4") == plain + 3
    assert "Not counted: `+1`" in await robin("/roll", dice="sneak in +1 boots")
    assert "+ 2" in await robin("/odds", dice="sneak past +2", diff=2)


async def test_the_card_says_what_did_not_count_and_how_faces_were_entered(robin):
    assert "Not counted: `1d8`" in await robin("/roll", dice="1d20 then 1d8")
    assert "Not counted: `1d8`" in await robin("/odds", dice="1d20 then 1d8")
    assert "place in the list" in await robin("/roll", dice="d{0,0,2}", rolled="2")
    _, damage = await robin.rolls("/attack", diff=1, damage="1d8 slashing + 2d6 fire", rolled="15 4 3 2")
    assert damage["dice"] == [4, 3, 2]
    assert (await robin("/attack", diff=1, damage="1d8 then 2d6")).private
