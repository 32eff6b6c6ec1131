"""Options typed among the words of a roll. Robin is Fighter 5, Rogue 2, with Defense +2."""

import pytest

from tests.play.scored import seat


async def check_all(server, person, rows, command="/check"):
    """Each row: the words, what the card must say, and what it names as not counted."""
    server.dice.always(10)
    for what, said, unread in rows:
        card = await person(command, **{"dice" if command == "/roll" else "what": what})
        assert all(words in card for words in ([said] if isinstance(said, str) else said)), (what, card.text)
        assert (f"Not counted: {unread}" in card.text.replace("`", "")) if unread else "Not counted" not in card, (
            what,
            card.text,
        )


async def test_intrigue_reads_or_names_each_option(table, robin):
    rows = [
        ("sneak diff 4", ("(sneak)\n", "= 15 against 14"), ""),
        ("sneak, difficulty four", ("(sneak)\n", "= 15 against 14"), ""),
        ("Stealth +2 (DC 18)", ("(Stealth)\n", "= 17 against 18"), ""),
        ("dc 18 +2", "17 against 18", ""),
        ("sneak vs 12 adv", "Highest die kept", ""),
        ("sneak rolled 17", "22 against 15", ""),
        ("sneak as a rouge", "12 against 15", ""),
        ("sneak using figter", "5 Fighter", ""),
        ("persuade him using cleric", "5 Fighter", "Cleric"),
        ("sneak +2.", ("(sneak)\n", "= 17 against 15"), ""),
        ("sneak as a druid", "5 Fighter", "Druid"),
        ("rogue or fighter", "2 Rogue", "Fighter"),
        ("sneak 17", "15 against 15", "17"),
        ("stealth hard", "15 against 15", "hard"),
        ("roll 17 sneak", "15 against 15", "roll 17"),
        ("stealth with proficiency", "15 against 15", "with proficiency"),
        ("sneak nat 20", "15 against 15", "nat 20"),
        ("sneak diff 4-5", "15 against 15", "diff 4-5"),
        ("climb, 2d6 damage", "15 against 15", "2d6 damage"),
        ("sneak +2 +3", "18 against 15", "situational +2"),
    ]
    await check_all(table, robin, rows)
    await check_all(table, robin, [("stealth +2 dc 18", "17 against 18", "")], "/roll")
    await check_all(table, robin, [("poison diff 2", "12 against 12", "light armor")], "/save")
    await check_all(table, robin, [("rocks diff 9, 4 fire damage", "27/31", "")], "/defend")
    assert "Give one of them" in await robin("/check", what="sneak diff 4", diff=3)


async def test_prose_is_left_alone(table, robin):
    prose = [
        "climb the 30 foot wall",
        "hold the door against 3 guards",
        "take 10 minutes to search",
        "search room 3",
        "find the secret door",
        "secret door",
        "learn his secret",
        "push hard",
        "climb the highest tower",
        "I rolled 2 barrels down",
        "talk to the cleric",
        "talk with cleric",
    ]
    await check_all(table, robin, [(what, f"({what})\n", "") for what in prose])
    assert not (await robin("/check", what="find the secret door")).private
    for what in ("secret perception", "sneak secret", "look about, secret", "sneak diff 2 secret"):
        assert (await robin("/check", what=what)).private, what


async def test_typed_bonuses_are_stacked_one_by_one(table, robin):
    table.dice.always(10)
    assert "18 against 15" in await robin("/check", what="sneak +2", bonus="+3")
    assert "+ 2 situational − 3 situational" in await robin("/check", what="sneak -3", bonus="+2")
    assert (await robin.roll("/check", what="sneak", bonus="adv", rolled="3 12"))["total"] == 17
    assert (await robin.rolls("/attack", diff=20, bonus="+2 dis", rolled="3 12"))[0]["total"] == 10


async def test_fix_reads_the_words_too(table, robin):
    table.dice.always(10)
    card = await robin("/check", what="sneak", tn="20")
    fixed = await robin.submit(await robin.press("Fix", on=card), what="sneak rolled 20 diff 3 +1")
    assert "16 against 13" in fixed and "Not counted" in fixed and "rolled 20" in fixed

    call = await table.gm("/ask", what="sneak diff 8")
    answered = await robin.press("Roll", on=call)
    assert "15 against 18" in answered
    refused = await robin.submit(await robin.press("Fix", on=answered), what="sneak diff 1")
    assert refused.private and "only the GM" in refused


async def test_ask_and_odds(table, robin):
    call = await table.gm("/ask", what="dodge the rocks diff 8, 2d6 damage", kind="hazard")
    assert "(Diff 8)\n🎲 dodge the rocks\n" in call and "On a failure: 2d6 damage" in call
    assert "Not counted" in await table.gm("/ask", what="stealth 15")
    assert "60%" in await robin("/odds", dice="sneak diff 4")


async def test_advanced_fantasy_game(server):
    dagna = await seat(server, "afg")
    rows = [
        ("str dc 18", "12 against 18", ""),
        ("dex difficulty 12", "10 against 12", ""),
        ("str climbing take 10", ("taking 10)", "Success: 17"), ""),
        ("strenght to lift the gate", "2 Strength", ""),
        ("dexterty", "0 Dexterity", ""),
        ("str or dex", "2 Strength", "Dexterity"),
        ("dex, not str", "0 Dexterity", ""),
        ("wis, not stonework", "11 against 10", ""),
        ("dex 15", "10 against 10", "15"),
        ("dex +2 +3", "15 against 10", ""),
    ]
    await check_all(server, dagna, rows)
    assert "Not counted: Strength" in await dagna("/check", what="str climbing", using="dex")
    await server.gm("/npc add", name="Ogre", bonus=1)
    assert "Not counted" in await dagna("/aid", who="Ogre", what="str dc 18")
    other = server.players[1]
    await other("/character example")
    rival = (await other.sheet())["name"]
    settled = await other.press("Roll", on=await dagna("/contest", against=rival, what="str vs dex +1"))
    assert "12 to 11" in settled and "0 Dexterity" in settled


async def test_protagonist(server):
    cassia = await seat(server, "protagonist")
    rows = [
        ("perception moderate", "16 against 15", ""),
        ("perception, very challenging", "16 against 25", ""),
        ("wis perception hard", "16", "hard"),
        ("athletics easy", "13 against 10", ""),
        ("passive insight", "(insight, passive)\n🎲 12", ""),
        ("wis, keep a passive watch", "12", "passive"),
        ("passive perception", "(perception, passive)\n🎲 16", ""),
    ]
    await check_all(server, cassia, rows)
    rows = [
        ("fort 15", "19", "15"),
        ("reflx dc 14", "10 against 14", ""),
        ("reflex or will", "1 Dexterity", "Will"),
        ("it will hit, reflex", "1 Dexterity", ""),
        ("dex", "using:Reflex", ""),
    ]
    await check_all(server, cassia, rows, "/save")


@pytest.mark.parametrize(
    ("system", "refusals"),
    [
        ("intrigue", {"take 10 on sneaking": "no Take 10", "passive perception": "no passive", "diff 5000": "1000"}),
        ("afg", {"str diff 4": "no Diff", "take 20 str": "no Take 20", "str dc 10 vs 12": "Give one"}),
        ("protagonist", {"perception take 10": "no Take 10", "wis diff 2": "no Diff"}),
    ],
)
async def test_what_a_game_lacks_is_refused(server, system, refusals):
    player = await seat(server, system)
    for what, why in refusals.items():
        reply = await player("/check", what=what)
        assert reply.private and why in reply, reply.text
