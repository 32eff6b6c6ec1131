import re

import pytest

SEES = {"me": {"roller"}, "gm": {"roller", "gm"}, "blind": {"gm"}}


def numbers(text):
    return set(re.findall(r"\d+", text))


def people(table):
    return {"roller": table.player, "gm": table.gm, "other": table.players[1]}


async def all_that_reaches(person):
    """The numbers in cards, in the log in each format, and in autocomplete."""
    await person("/log show")
    files = [(await person("/log export", format=kind)).file.decode() for kind in ("json", "csv", "markdown")]
    typed = await person.suggestions("/roll", "dice", "")
    return numbers(" ".join([*(message.text for message in person.sees()), *files, *typed]))


@pytest.mark.parametrize("secret", SEES)
@pytest.mark.parametrize(("command", "options"), [("/roll", {"dice": "1d1+73400"}), ("/check", {"bonus": "+73395"})])
async def test_a_secret_roll_reaches_only_those_entitled(table, robin, secret, command, options):
    table.dice.always(1)
    reply = await robin(command, secret=secret, **options)
    assert reply.private and [post.buttons for post in reply.posts] == [["View", "Reveal"]]
    for who, person in people(table).items():
        await person.press("View")
        assert ("73401" in await all_that_reaches(person)) == (who in SEES[secret]), who


@pytest.mark.parametrize("secret", SEES)
async def test_only_those_who_may_see_it_reveal_it(table, robin, secret):
    await robin("/roll", dice="1d1+73400", secret=secret)
    entitled = [person for who, person in people(table).items() if who in SEES[secret]]
    for person in people(table).values():
        if person not in entitled:
            assert (await person.press("Reveal")).private
    other = table.players[1]
    assert "73401" not in await all_that_reaches(other)
    revealed = await entitled[0].press("Reveal")
    assert not revealed.private and 73401 in revealed
    assert [roll["total"] for entry in await other.log() for roll in entry["rolls"]] == [73401]


async def test_a_me_roll_is_not_in_the_gms_export(table, robin):
    await robin("/roll", dice="1d1+73400", secret="me")
    assert not {"73400", "73401"} & numbers((await table.gm("/game export", log=True)).file.decode())


async def test_a_server_admin_sees_no_secret(table, robin):
    admin = table.gm
    await admin("/game gm", user=table.players[2])
    await admin("/game gm", user=admin, remove=True)
    await robin("/roll", dice="1d1+73400", secret="gm")
    await admin.press("View")
    assert "73401" not in await all_that_reaches(admin)


async def test_undoing_and_redoing_a_secret_roll_tells_nothing(table, robin):
    await robin("/roll", dice="1d1+73400", secret="blind")
    undone = await robin("/undo")
    assert "made a secret roll" in undone
    await robin.press("Redo", on=undone)
    assert "73401" not in await all_that_reaches(robin)


async def test_fixing_a_secret_roll_keeps_it_secret(table, robin):
    card = await robin("/check", secret="gm", rolled="10")
    fixed = await robin.submit(await robin.press("Fix", on=card), bonus="+73386")
    assert fixed.private and 73401 in fixed
    assert 73401 in await table.gm.press("View")
    assert "73401" not in await all_that_reaches(table.players[1])


async def test_a_blind_attack_shows_its_roller_nothing_and_offers_nothing(table, robin):
    reply = await robin("/attack", diff=1, secret="blind", bonus="+73386", rolled="10 3")
    assert not reply.buttons and "hits" not in reply
    assert "73401" not in await all_that_reaches(robin)


async def test_where_the_bot_may_not_post_the_notice_is_a_follow_up(table, robin):
    table.forbid_posting(table.channel)
    await robin("/roll", dice="1d1+73400", secret="gm")
    assert 73401 in await table.gm.press("View")


async def test_a_blind_roll_needs_a_gm(server):
    reply = await server.player("/roll", dice="d20", secret="blind")
    assert reply.private and "no GM" in reply


async def test_a_secret_roll_in_a_dm_is_just_private(server):
    reply = await server.player("/roll", dice="1d1+41", secret="me", channel=server.player.dm)
    assert 42 in reply and not reply.posts and not reply.buttons


async def test_the_gms_roll_for_a_hidden_foe_is_secret_by_itself(table, robin):
    await table.gm("/npc add", name="Dragon", diff=737)
    assert 747 in await table.gm("/check", as_="Dragon", rolled="10")
    assert 738 in await table.gm("/roll", dice="1+@diff", as_="Dragon")
    seen = await all_that_reaches(robin)
    assert not [number for number in ("737", "738", "747") if number in seen]
