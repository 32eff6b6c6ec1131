"""/macro, and saved rolls in /roll."""

import asyncio

from bot.play.rolls.macros import LONGEST_DICE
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
