"""/odds."""

from tests.harness import hero


def answer(reply):
    """On a busy machine it follows a placeholder."""
    return reply.messages[-1]


def chance(reply):
    return answer(reply).text.split()[0]


async def test_dice_against_a_number_or_a_diff(server):
    reply = await server.player("/odds", dice="2d20kh1", tn="15")
    assert chance(reply) == "51%" and reply.file.startswith(b"\x89PNG") and not answer(reply).private
    assert chance(await server.player("/odds", dice="1d20+5", diff=4)) == "60%"


async def test_a_saved_roll_with_sheet_values(robin):
    await robin("/macro save", name="volley", dice="1d20+@attack")
    assert chance(await robin("/odds", dice="volley", tn="15")) == "55%"


async def test_live_modifiers_are_named_and_nothing_is_spent(table, robin):
    await robin("/use", ability="Strike to Kill")
    await robin("/effect add", name="Luck", bonus="+2")
    await robin("/condition add", name="Hexed")
    before = await robin.sheet(), await robin.log()
    reply = await robin("/odds", dice="attack with longbow", diff=4)
    assert chance(reply) == "70%"
    assert "d20 + 5 Attack + 5 Strike to Kill − 3 Hexed" in reply and "Not counted: Luck +2" in reply
    assert (await robin.sheet(), await robin.log()) == before


async def test_the_odds_are_the_share_of_real_rolls_that_succeed(robin):
    """A d4 competes with the armor's +2, so it helps only on a 3 or a 4."""
    passes = 0
    for d20 in range(1, 21):
        for d4 in range(1, 5):
            (roll,) = await robin.rolls("/defend", diff=5, damage="0", bonus="1d4", rolled=f"{d20} {d4}")
            passes += roll["outcome"] in ("success", "critical")
    assert passes == 43
    assert chance(await robin("/odds", dice="defend", diff=5, bonus="1d4")) == "53.75%"


async def test_saves_checks_and_naturals(robin):
    assert chance(await robin("/odds", dice="save against fear", diff=5)) == "40%"
    assert chance(await robin("/odds", dice="defend psychic", diff=120)) == "5%"
    await robin("/tracker", name="Heat", change="=3")
    sneaking = await robin("/odds", dice="sneak past", using="Rogue", edge="advantage")
    assert chance(sneaking) == "57.75%" and "− 1 Heat" in sneaking
    unrelated = await robin("/odds", dice="check", tn="2")
    assert chance(unrelated) == "95%" and "Heat −1 (stealth)" in unrelated


async def test_rolls_that_cannot_succeed_or_miss(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/condition add", name="Unconscious", who="Ogre")
    assert chance(await robin("/odds", dice="attack Ogre")) == "95%"
    await robin("/condition add", name="Petrified")
    assert chance(await robin("/odds", dice="defend")) == "0%"


async def test_a_hidden_foes_number_does_not_show(table, robin):
    await table.gm("/npc add", name="Ogre", diff=3)
    await robin("/attack", target="Ogre", rolled="2")
    remembered = await robin("/odds", dice="attack")
    assert "against Ogre" in remembered and "%" not in remembered
    assert "%" not in await robin("/odds", dice="defend", against="Ogre")
    await table.gm("/npc edit", name="Ogre", diff=9)
    again = await robin("/odds", dice="attack")
    assert (answer(again).text, again.file) == (answer(remembered).text, remembered.file)

    refused = await robin("/odds", dice="@diff", as_="Ogre")
    assert refused.private and 9 not in refused
    for_gm = await table.gm("/odds", dice="attack", as_="Robin Hood")
    assert answer(for_gm).private and chance(for_gm) == "35%"
    assert answer(await table.gm("/odds", dice="1d20+@diff", as_="Ogre")).private

    await table.gm("/game settings", name="foe_stats", value="shown")
    await table.gm("/condition add", name="Hexed", who="Ogre")
    shown = await robin("/odds", dice="attack")
    assert chance(shown) == "50%" and "needing 16" in shown and not answer(shown).private


async def test_advanced_fantasy_game(server):
    await server.gm("/game start", system="afg")
    scores = {"str": 14, "dex": 10, "con": 15, "int": 12, "wis": 13, "cha": 8}
    sheet = {"system": "afg", "name": "Dagna", "race": "Dwarf", "class": "Miner", "scores": scores}
    await server.player.upload(sheet | {"class_stats": ["str", "con", "wis"], "proficiencies": ["Stonework"]})
    assert chance(await server.player("/odds", dice="strength")) == "87.75%"
    assert chance(await server.player("/odds", dice="save con poison", tn="13")) == "87.5%"
    taken = await server.player("/odds", dice="take 10 wis stonework", tn="16")
    assert chance(taken) == "100%" and "always 16" in taken
    assert "no combat rules" in await server.player("/odds", dice="attack")


async def test_protagonist(server):
    await server.gm("/game start", system="protagonist")
    assert chance(await server.player("/odds", dice="d20", tn="Moderate")) == "30%"
    scores = {"str": 16, "dex": 12, "con": 14, "int": 8, "wis": 15, "cha": 10}
    sheet = {"system": "protagonist", "name": "Cassia", "level": 10, "scores": scores, "saves": ["fortitude"]}
    await server.player.upload(sheet | {"proficiencies": ["Perception", "melee"]})
    assert chance(await server.player("/odds", dice="attack melee", tn="18")) == "50%"
    assert chance(await server.player("/odds", dice="save fortitude", tn="Challenging")) == "50%"
    assert chance(await server.player("/odds", dice="passive wis perception", tn="17")) == "0%"
    await server.gm("/npc add", name="Ogre", ac=17)
    hidden = await server.player("/odds", dice="attack Ogre")
    assert "%" not in hidden and 17 not in hidden


async def test_bad_questions_are_refused(table, robin):
    other = table.players[1]
    assert "no character" in await other("/odds", dice="attack")
    assert "does not look like dice" in await other("/odds", dice="xyzzy")
    await other.upload(hero("Wren", "Cleric", 1))
    for options, hint in [
        ({"dice": "attack", "as_": "Wren"}, "not yours"),
        ({"dice": "d20", "diff": 1, "tn": "5"}, "not both"),
        ({"dice": "d20", "tn": "hard"}, "not a target number"),
        ({"dice": "d20", "bonus": "2"}, "from a sheet"),
        ({"dice": "take 10"}, "always rolls"),
        ({"dice": "d20; d6"}, "one roll at a time"),
    ]:
        reply = await robin("/odds", **options)
        assert reply.private and hint in reply


async def test_the_worker_closes_with_the_cog(server):
    cog = server.discord.bot.get_cog("Reference")
    await cog.cog_unload()
    assert "restarting" in await server.player("/odds", dice="d6")


async def test_how_the_dice_were_read_is_said_once(table):
    assert (await table.player("/odds", dice="4d6kh3")).text.count("Read as: 4d6, keep highest 3") == 1
