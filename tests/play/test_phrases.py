"""Actions in words, through the real commands."""

from tests.harness import hero
from tests.play.scored import seat


async def test_an_attack_has_fix_undo_and_again(table, robin):
    await table.gm("/npc add", name="Ogre", diff=1, hp=500)
    card = await robin("/roll", dice="I attack the ogre with my longbow and Strike to Kill", rolled="10 3")
    assert "/attack target:the ogre weapon:longbow with:Strike to Kill" in card
    assert ((await table.npc("Ogre"))["hp"], (await robin.sheet())["rp"]) == (492, 6)
    fixed = await robin.submit(await robin.press("Fix", on=card), weapon="sword")
    assert "weapon:sword" in fixed and (await table.npc("Ogre"))["hp"] == 491
    await robin.press("Undo", on=fixed)
    assert ((await table.npc("Ogre"))["hp"], (await robin.sheet())["rp"]) == (500, 7)

    card = await robin("/r", dice="attack ogre with dagger +1 rolled 2")
    table.dice.script(10, 4)
    assert 16 in await robin.press("Again", on=card)
    assert (await table.npc("Ogre"))["hp"] == 497


async def test_words_give_what_the_commands_give(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4, hp=500)
    for text, command, options in [
        ("attack ogre with sword +2 adv", "/attack", {"target": "Ogre", "weapon": "sword", "bonus": "+2 adv"}),
        ("defend against the ogre", "/defend", {"against": "Ogre"}),
        ("save poison diff 2", "/save", {"what": "poison", "diff": 2}),
        ("check open the door vs 15", "/check", {"what": "open the door", "tn": "15"}),
        ("use Stealth", "/use", {"ability": "Stealth"}),
    ]:
        outcomes = []
        for name, given in ((command, options), ("/roll", {"dice": text})):
            card = await robin(name, rolled="5 6 3", **given)
            outcomes.append(((await robin.log())[-1]["rolls"], await robin.sheet(), card.buttons))
            await robin.press("Undo", on=card)
        assert outcomes[0] == outcomes[1], text


async def test_a_reaction_and_a_question_follow(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Cleric", 3, "Heal"))
    asked = await wren("/roll", dice="cast Heal on Robin")
    assert asked.private and "Confirm" in asked.buttons
    hit = await robin("/roll", dice="defend diff 4", rolled="9")
    assert (await robin.sheet())["hp"] == 26
    await robin.press("Robin Hood: Evasion", on=hit)
    assert (await robin.sheet())["hp"] == 31


async def test_what_is_not_used_is_named(table, robin):
    assert "Not counted: +2" in (await robin("/roll", dice="use Stealth +2")).text.replace("`", "")
    assert "nobody whom the bot tracks" in await robin("/roll", dice="attack the guard diff 2")
    assert "Taken as a check" in await robin("/roll", dice="use the rope to climb")
    await table.gm("/npc add", name="Ogre", diff=1)
    before = await robin.log()
    for text in ("attack ogre and run away", "attack ogre with longbow from the tree", "use Stealth twice"):
        assert (await robin("/roll", dice=text)).private, text
    assert await robin.log() == before


async def test_an_npc_acts_in_words_and_keeps_its_numbers(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/npc move", name="Ogre", move="Smash and Grab", damage="3")
    assert "Ogre uses Smash and Grab on Robin Hood" in await table.gm(
        "/roll", dice="use smash and grab on Robin", as_="Ogre"
    )
    assert "takes no number" in await table.gm("/roll", dice="use smash on Robin +2", as_="Ogre")
    assert (await table.gm("/roll", dice="attack Robin vs 77", as_="Ogre")).private
    assert "tn:77" not in " ".join(message.text for message in robin.sees())


async def test_dice_take_the_same_endings(table, robin):
    for name, text in {"volley": "1d1+40", "peek": "1d1+40 secret", "dark secret": "1d1+40"}.items():
        await robin("/macro save", name=name, dice=text)
    hidden = [
        "1d1+40 secret",
        "1d1+40 sneak, secret.",
        "1d1+38 secret +2",
        "1d1+40 # poison secret",
        "1d1+40 secret:me",
    ]
    hidden += ["volley secret", "volley # poison secret", "1d6; volley (secret)", "peek", "dark secret secret"]
    for text in hidden:
        card = await robin("/roll", dice=text)
        assert card.private and 41 in card, text
    assert 41 not in await robin("/roll", dice="1d1+40 secret:blind")
    assert 41 not in await table.players[1]("/log show")
    for text in ("1d1+40 find the secret", "1d1+40 # secret door", "dark secret"):
        assert not (await robin("/roll", dice=text)).private, text
    for text in ("1d1+40 diff 2", "1d1+38 diff 2 +2 secret", "volley diff 2", "1d1+40 sneak, diff 2 # quietly"):
        roll = await robin.roll("/roll", dice=text)
        assert (roll["total"], roll["tn"]) == (41, 12), text
    assert "45%" in await robin("/odds", dice="1d20 diff 2")
    twice = await robin("/roll", dice="1d20 vs 15 diff 2")
    assert twice.private or "Not counted" in twice


async def test_a_saved_action_and_its_odds(table, robin):
    assert "weapon:longbow" in await robin("/macro save", name="snipe", dice="attack with longbow +1")
    assert (await robin.rolls("/roll", dice="snipe diff 4", rolled="8 1"))[0]["total"] == 14
    assert "65%" in await robin("/odds", dice="snipe diff 4")
    assert "no character sheets here" in await robin("/roll", dice="snipe", channel=robin.dm)
    assert "does not look like dice or an action" in await robin("/macro save", name="hi", dice="hello")


async def test_the_odds_of_an_ability_are_those_of_its_roll(table):
    mage = table.player
    await mage.upload(hero("Odo", "Magic-User", 5, "Charm", "Fly"))
    await table.gm("/npc add", name="Ogre", diff=3)
    assert "%" not in await mage("/odds", dice="cast Charm on Ogre")
    await table.gm("/game settings", name="foe_stats", value="shown")
    assert "65%" in await mage("/odds", dice="cast Charm on the ogre")
    assert "Nobody resists" in await mage("/odds", dice="cast Fly")
    roll = await mage.roll("/roll", dice="cast Charm on the ogre vs 15 -1", rolled="11")
    assert (roll["total"], roll["tn"]) == (15, 15)


async def test_suggestions_finish_an_action_and_name_no_stranger(table, robin):
    await table.gm("/npc add", name="Ogre", diff=1)
    await table.gm("/npc add", name="Ogre Mage", diff=1)
    await table.gm("/init start", foes="Ogre")
    assert await robin.suggestions("/roll", "dice", "attack the o") == ["attack the o", "attack the Ogre"]
    assert "attack Ogre with longbow" in await robin.suggestions("/r", "dice", "attack ogre")
    assert "attack Ogre" in await robin.suggestions("/roll", "dice", "")
    assert "use Stealth" in await robin.suggestions("/roll", "dice", "ste")
    assert "attack with dagger" in await robin.suggestions("/odds", "dice", "dag")


async def test_a_save_by_its_name(server):
    cassia = await seat(server, "protagonist")
    roll = await cassia.roll("/roll", dice="will dc 15", rolled="13")
    assert (roll["kind"], roll["total"], roll["outcome"]) == ("save", 15, "success")


async def test_a_declared_games_own_words_are_checks(server):
    player = await seat(server, "bands")
    stat = (await player.choices("/check", "what", "")).popitem()[1]
    for text in (f"{stat} +1", f"check {stat} +1"):
        assert await player.rolls("/roll", dice=text, rolled="3 4") == await player.rolls(
            "/check", what=stat, bonus="+1", rolled="3 4"
        )
    assert (await player("/roll", dice=f"{stat} secret")).private


async def test_spare_dice_are_named_in_contests_and_scenes(table, robin):
    await table.gm("/npc add", name="Sheriff", diff=2)
    assert "Not needed: 7" in await robin("/contest", against="+0", rolled="10 3 7")
    assert "Not needed: 7" in await robin("/scene investigate", rolled="10 7")
    assert "Not needed: 7" in await table.gm("/scene chase", distance=5, rolled="20 7")
    assert "Not needed: 7" in await table.gm("/scene duel", who="Robin", against="Sheriff", rolled="10 7")
    await table.players[1].upload(hero("Wren", "Cleric", 3))
    challenge = await robin("/contest", against="Wren", rolled="20 7")
    table.dice.script(1)
    assert "Not needed: 7" in await table.players[1].press("Roll", on=challenge)


async def test_loose_words_are_done_refused_or_named(table, robin):
    await table.gm("/npc add", name="Ogre", diff=8, hp=500)
    for command, options in [("/roll", {"dice": "sneak against the ogre"}), ("/check", {"what": "sneak vs Ogre"})]:
        await robin(command, **options)
        assert (await table.gm.log())[-1]["rolls"][0]["tn"] == 18
    assert "Only the GM can see" in await robin("/roll", dice="1d20 blind")
    for text, why in {
        "1d20 fight blind": "who sees",
        "atack ogre": "attack ogre",
        "atack": "Did you mean",
        "open the door": "check open the door",
    }.items():
        refused = await robin("/roll", dice=text)
        assert refused.private and why in refused and "look like dice" not in refused, text
    assert "Stealth was not used" in await robin("/check", what="sneak with Stealth")
    await robin("/use", ability="Stealth")
    assert "not used" not in await robin("/roll", dice="sneak with Stealth")


async def test_aid_in_words(server):
    helper = await seat(server, "afg")
    await server.gm("/npc add", name="Pell")
    assert "Pell has +4" in await helper("/roll", dice="aid Pell str", rolled="19 19")


async def test_a_score_names_its_save(server):
    cassia = await seat(server, "protagonist")
    assert await cassia.rolls("/roll", dice="dex save dc 15", rolled="9") == await cassia.rolls(
        "/save", what="dex", using="Reflex", tn="15", rolled="9"
    )
