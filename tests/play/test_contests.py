"""Opposed rolls in all three systems."""

import pytest

from tests.harness import hero
from tests.play.scored import example, labelled, result, seat


@pytest.fixture
async def dagna(server):
    return await seat(server, "afg")


@pytest.fixture
async def pell(server, dagna):
    await server.players[1].upload(example("afg", name="Pell"))
    return server.players[1]


async def last_rolls(person):
    return (await person.log())[-1]["rolls"]


async def test_a_tie_is_rerolled_and_aid_lasts_through_it(dagna, pell):
    await pell("/aid", who="Dagna", using="Dex", rolled="10")
    rolls = await dagna.rolls("/contest", against="+2", using="Dex", rolled="8 10 5 6")
    assert list(map(result, rolls)) == [(12, "tie"), (12, "tie"), (9, "success"), (8, "failure")]
    assert (await dagna.sheet())["effects"] == []


async def test_endless_ties_stop(server, dagna):
    server.dice.always(10)
    assert "ties with" in await dagna("/contest", against="+0", using="Dex")


async def test_a_tie_stands_in_protagonist(server):
    cassia = await seat(server, "protagonist")
    card = await cassia("/contest", against="+3", using="Str", what="hold the door", rolled="12 12 20 1")
    assert "stay as they were" in card
    assert list(map(result, await last_rolls(cassia))) == [(15, "tie"), (15, "tie")]


async def test_in_intrigue_the_higher_total_wins(table, robin):
    rolls = await robin.rolls("/contest", against="-1", using="Rogue", rolled="1 3")
    assert list(map(result, rolls)) == [(3, "success"), (2, "failure")]
    await table.players[1].upload(hero("Odo", "Cleric", 3))
    card = await robin("/contest", against="Odo", using="Fighter", rolled="10")
    table.dice.script(13)
    assert "Odo wins against Robin Hood\n🏆 Winner: 16 to 15" in await table.players[1].press("Roll", on=card)


async def test_a_character_rolls_their_own_side_once(server, dagna, pell):
    card = await dagna("/contest", against="Pell", using="Dex", rolled="14 17")
    assert pell.id in card.pings
    roll = pell.button("Roll", on=card)
    assert (await dagna.press(roll)).private
    await server.restart()
    server.dice.script(14, 9)
    assert "Dagna wins against Pell\n🏆 Winner: 17 to 9" in await roll()
    assert [(made["character"], made["total"]) for made in await last_rolls(pell)] == [
        ("Dagna", 14),
        ("Pell", 14),
        ("Dagna", 17),
        ("Pell", 9),
    ]
    assert (await roll()).private


async def test_the_other_side_may_use_another_score(server, dagna, pell):
    server.dice.always(10)
    card = await dagna("/contest", against="Pell", using="Dex")
    assert "Pell wins against Dagna\n🏆 Winner: 11 to 10" in await pell.choose("Intelligence", on=card)
    card = await dagna("/contest", against="Pell", using="Dex", versus="Cha Stonework")
    settled = await server.gm.press("Roll", on=card)
    assert "14 to 10" in settled and "Rolled by the GM" in settled


async def test_a_slip_is_refused_before_the_challenge(dagna, pell):
    for given in ({"rolled": "21"}, {"using": "Luck"}, {"secret": "me"}, {"against": "Dagna"}, {"against": "Nobody"}):
        reply = await dagna("/contest", **{"against": "Pell", "using": "Dex"} | given)
        assert reply.private and not reply.buttons


async def test_an_undone_challenge_cannot_be_answered(dagna, pell):
    roll = pell.button("Roll", on=await dagna("/contest", against="Pell", using="Dex"))
    await dagna("/undo")
    assert "taken back" in await roll()


@pytest.mark.parametrize("secret", [None, "me"])
async def test_a_hidden_foes_total_stays_hidden(server, dagna, secret):
    await server.gm("/npc add", name="Troll", bonus=7)
    card = await dagna("/contest", against="Troll", using="Dex", secret=secret, rolled="12 11")
    assert "Troll wins" in card and 18 not in card and 7 not in card
    assert [roll["character"] for roll in await last_rolls(dagna)] == ["Dagna"]


async def test_secret_contests(server, dagna, pell):
    card = await dagna("/contest", against="+1", using="Dex", secret="gm", rolled="17 3")
    assert card.private and "17 to 4" in card and await last_rolls(pell) == []
    assert (await dagna("/contest", against="Pell", using="Dex", secret="blind")).private
    server.dice.script(19, 2)
    assert 19 not in await pell.press("Roll")
    assert await last_rolls(dagna) == [] and len(await last_rolls(server.gm)) == 2


async def test_fix_keeps_both_sides_dice_and_the_aid(server, dagna, pell):
    await pell("/aid", who="Dagna", using="Dex", rolled="10")
    card = await dagna("/contest", against="+0", using="Dex", rolled="6 11")
    server.dice.script(2, 19)
    card = await dagna.submit(await dagna.press("Fix", on=card), using="Int")
    assert "after a tie at 11" in card
    card = await dagna.submit(await dagna.press("Fix", on=card), bonus="+2")
    assert (
        "Dagna wins against The opponent\n🏆 Winner: 13 to 11" in card
        and "Edited by Fix, with the same dice" in card
        and "by hand" in card
    )
    assert (await dagna.sheet())["effects"] == []
    await dagna("/undo")
    assert [effect["name"] for effect in (await dagna.sheet())["effects"]] == ["Aid"]


async def test_each_player_adds_a_topic_to_their_own_side(server, dagna, pell):
    challenge = await dagna("/contest", against="Pell", using="Dex")
    roll = pell.button("Roll", on=challenge)
    server.dice.script(8, 12)
    card = await roll()
    climbing = dagna.button("Dagna: Climbing +5", on=card)
    assert "not yours" in await pell.press(climbing) and not labelled(card, "Pell: ")
    card = await climbing()
    assert "Dagna wins against Pell\n🏆 Winner: 13 to 12" in card
    assert (await climbing()).private and (await roll()).private
    assert "Pell wins against Dagna\n🏆 Winner: 17 to 13" in await pell.press("Pell: Stonework", on=card)
    assert (await roll()).private
    await pell("/undo")
    assert not (await roll()).private


async def test_a_contest_can_be_fixed_in_intrigue(table, robin):
    card = await robin("/contest", against="+3", using="Fighter", rolled="10 10")
    assert "13 to 12" in await robin.submit(await robin.press("Fix", on=card), using="Rogue")


async def test_a_hidden_foes_side_has_no_buttons(server, dagna):
    await server.gm("/npc add", name="Troll", bonus=7)
    card = await dagna("/contest", against="Troll", using="Dex", rolled="12 11")
    assert not any("Troll" in label for label in card.buttons)
    assert 18 not in await dagna.press("Climbing", on=card)
