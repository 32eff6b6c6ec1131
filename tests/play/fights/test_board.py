from itertools import product

from tests.harness import hero
from tests.play.fights.helpers import begin, board, hp, moment


async def test_the_board_shows_groups_wounds_and_time_left(fight, robin, wren):
    first = board(fight)
    assert first.buttons == [
        "Attack",
        "Ability",
        "Wait",
        "Done",
        "Next (GM)",
        "Foe stats (GM)",
        "X-Card",
    ]
    await wren("/condition add", name="Prone", duration="2 rounds")
    await robin("/attack", target="Goblin 1", rolled="15 6")
    assert board(fight).id == first.id
    assert board(fight).text.splitlines() == [
        "The foes are up. The GM presses Go.",
        "⚔️ Round 1",
        "Before the foes",
        "🟩🟩🟩🟩🟩 Robin Hood: 31/31 hp ✓",
        "",
        "Foes ◀ now",
        "⬛⬛⬛⬛⬛ ~~Goblin 1~~: defeated",
        "🟩🟩🟩🟩🟩 Goblin 2: unhurt → Robin Hood",
        "🟩🟩🟩🟩🟩 Ogre: unhurt → Wren",
        "",
        "After the foes",
        "🟩🟩🟩🟩🟩 Wren: 9/9 hp",
        "Prone (2 rounds)",
        "Initiative: Robin Hood (15), Wren (13)",
    ]


async def test_a_board_that_scrolled_away_is_posted_again_and_the_old_one_disabled(fight, robin):
    old = board(fight)
    for _ in range(8):
        await robin.chat("Meanwhile, in the forest")
    await robin.press("Done")
    assert board(fight).id == fight.messages()[-1].id != old.id
    assert fight.latest(old).buttons == []


async def test_the_board_is_posted_again_on_request_and_when_deleted(fight, robin, wren):
    old = board(fight)
    assert not (await wren("/init board")).private
    assert board(fight).id != old.id
    await fight.delete(board(fight))
    await robin("/hp", change="-1")
    assert "30/31" in board(fight)


async def test_the_board_outlives_a_restart(fight, robin):
    old = board(fight)
    await fight.restart()
    await robin.press("Done")
    assert (board(fight).id, "Go (GM)" in board(fight).buttons) == (old.id, True)


async def test_an_ended_fight_leaves_no_live_board_until_that_is_undone(fight):
    old = board(fight)
    await fight.gm("/init end")
    assert fight.latest(old).buttons == []
    await fight.gm("/undo")
    assert "Robin Hood" in board(fight)


async def test_a_fight_works_through_replies_where_the_bot_may_not_post(table, robin):
    table.forbid_posting()
    await begin(table, "ogre 4")
    await robin.press("Attack")
    await table.gm.press("Go")
    table.dice.script(2)
    await robin.press("Defend")
    assert (await moment(table), await hp(robin)) == ((2, "before"), 26)
    assert all(message.caller for message in table.messages())
    assert "26/31" in await robin("/init board")


async def test_like_foes_share_a_line(table, robin):
    await begin(table, "100 skeleton 1")
    await table.gm("/hp", change="-4", who="Skeleton 7")
    assert "Skeleton 1–6, 8–100: unhurt" in board(table)
    assert len(board(table).text) < 300


async def test_a_crowd_of_long_names_never_pushes_the_party_off_the_board(table, robin, wren):
    crowd = [f"{a}{b} *of* the _sunken_ citadel ~~beyond~~ the |sea|" for a, b in product("ABCDEFGHIJ", "abcdefghijkl")]
    await begin(table, "ogre 4")
    for start in range(0, len(crowd), 15):
        some = crowd[start : start + 15]
        await table.gm("/init add", foes=", ".join(f"{name} 2" for name in some))
        await table.gm("/condition add", name="Hexed", who=", ".join(some), duration="9 rounds")
    await wren("/condition add", name="Prone", duration="2 rounds")
    await table.gm("/hp", change="-7", who=crowd[-1])
    assert len((await table.fight())["groups"]["foes"]) == 121
    assert f"{crowd[-1]}: badly hurt" in board(table)
    await robin.press("Done")
    for fact in ("Robin Hood: 31/31 hp", "Wren: 9/9 hp\nProne (2 rounds)", "of them standing"):
        assert fact in board(table)
    await table.gm.submit(await table.gm.press("Targets"))
    await robin.press("Defend")
    assert "Waiting on Wren to defend" in board(table)


async def test_names_on_the_board_are_not_markdown_or_mentions(table):
    await table.player.upload(hero("**Bo** @everyone", "Rogue", 1))
    started = await begin(table, f"<@{table.players[1].id}> x 1", 19)
    assert "\\*\\*Bo\\*\\*" in board(table).raw and "\\<@" in board(table).raw
    assert {user for post in started.posts for user in post.pings} == {table.player.id}
