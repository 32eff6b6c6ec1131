"""Secrecy that is asked for in other words than the usual, and what the GM alone is told."""

import pytest

from tests.harness import hero
from tests.play.scored import seat

GAMES = pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])
PLAIN = ["secret perception", "secret is the mayor lying", "secret roll", "gm only ambush", "gm", "to gm", "secrt"]
PLAIN += ["ambush secret roll", "secret: ambush", "whisper to the DM", "(secret perception)", "perception gm"]


def whispered(reply):
    return " ".join(message.text for message in reply.messages if message.private)


def aloud(person):
    return " ".join(message.text for message in person.sees())


@GAMES
async def test_what_is_plainly_secret_is_so(server, system):
    player = await seat(server, system)
    await player("/macro save", name="volley", dice="1d1+7040")
    await player("/macro save", name="peek", dice="1d1+7040 secret perception")
    skill = "stealth" if system == "intrigue" else "str"
    texts = [f"{roll} {words}" for roll in ("1d1+7040", "volley") for words in PLAIN]
    for text in [*texts, "secret 1d1+7040", "secret volley", "secret:me 1d1+7040", "gm roll 1d1+7040", "peek"]:
        card = await player("/roll", dice=text)
        assert card.private and 7041 in card, text
    for text in ("str gm", "str to gm", "str secrt", "str secret is it stuck", "str gm only door", "secret check str"):
        assert "made a secret roll" in (await player("/roll", dice=text.replace("str", skill))).posts[0], text
    assert (await player("/check", what=f"{skill} to gm")).private
    await player("/say", text="I peek [[1d1+7040 secret perception]]")
    assert "7041" not in aloud(server.players[1])


@GAMES
async def test_what_may_be_a_label_is_refused(server, system):
    player = await seat(server, system)
    await player("/macro save", name="volley", dice="1d20")
    for text in ("1d20 secret door", "volley secret door", "1d20+2 secret door vs 12"):
        refused = await player("/roll", dice=text)
        assert refused.private and "# secret door" in refused, text
    for text in (
        "1d20 hidden ambush",
        "1d20 gm pie",
        "1d20 insight private is he lying",
        "check str secret door",
        "secretly check str",
    ):
        assert "who sees" in await player("/roll", dice=text), text
    assert "who sees" in await player("/macro save", name="door", dice="1d20 secret door")
    assert "who sees" in await player("/orders", action="1d20 secret door")
    for label in (
        "# secret door",
        "[secret]",
        "[secret door]",
        "find the secret door",
        "secret door, public",
        "secrets",
    ):
        assert not (await player("/roll", dice=f"1d20 {label}")).private, label


@pytest.mark.parametrize(
    "saved",
    ["1d20 secret door", "1d20+@attack secret door", "1d20 fight blind", "check secret door +2", "stay hidden"],
)
async def test_what_was_saved_unsure_is_rolled_in_secret_and_says_so(discord, table, robin, saved):
    await discord.bot.store.save_macro(robin.id, "door", saved)
    for text in ("door", "door +1"):
        card = await robin("/roll", dice=text)
        assert card.private and "so it is secret" in card and "made a secret roll" in card.posts[0], text
    assert "so it is secret" in whispered(await robin("/say", text="I look [[door]]"))
    assert "a secret action" in aloud(table.players[1]) + (await robin("/orders", action="door")).posts[0].text
    label = " ".join(saved.removesuffix(" +2").split()[-2:])
    assert label not in aloud(table.players[1])
    await table.gm.press("Reveal", on=card.posts[0])
    assert label in aloud(table.players[1])
    for text in ("door, public", "door +1, public"):
        assert not (await robin("/roll", dice=text)).private, text
    for chosen in (await robin("/roll", dice="door secret"), await robin("/roll", dice="door", secret="me")):
        assert chosen.private and "so it is secret" not in chosen
    await robin("/macro save", name="door", dice=f"{saved}, public")
    assert not (await robin("/roll", dice="door")).private


@pytest.mark.parametrize("saved", ["1d20 secret door", "check secret door"])
async def test_public_within_a_label_opens_nothing(discord, table, robin, saved):
    await discord.bot.store.save_macro(robin.id, "door", saved)
    for label in ("(public square)", ", public opinion", "public baths"):
        card = await robin("/roll", dice=f"door {label}")
        assert card.private and label.strip(", ") in card, label
    assert "who sees" in await robin("/roll", dice=f"{saved}, public baths")
    for text in ("door (public)", "door, public +1", "door, public."):
        assert not (await robin("/roll", dice=text)).private, text


async def test_a_hyphen_may_join_the_words(robin):
    for text in ("1d20 secret-roll", "1d20 gm-roll", "check listen blind-roll"):
        assert "made a secret roll" in (await robin("/roll", dice=text)).posts[0], text


async def test_a_saved_roll_with_too_many_words_is_refused_unread(robin, monkeypatch):
    await robin("/macro save", name="volley", dice="1d20")
    monkeypatch.delattr("rules.rolls.language.hushes.ending_dice")
    assert "at most 500 characters" in await robin("/say", text=f"[[volley {'gm x ' * 200}]]")


async def test_a_saved_label_is_no_secret(robin):
    for saved in ("1d20", "1d20 # secret door", "1d20 [secret door]", "1d20 find the secret door"):
        await robin("/macro save", name="secret door", dice=saved)
        assert not (await robin("/roll", dice="secret door")).private, saved
    assert "who sees" in await robin("/macro save", name="wall", dice="check secret door")
    assert not (await robin("/roll", dice="find secret doors")).private


async def test_taken_as_names_all_that_was_taken(table, robin):
    await table.gm("/npc add", name="Ogre", diff=2, hp=500)
    await table.gm("/npc reveal", name="Ogre")
    card = await robin("/roll", dice="attack ogre +2 rolled 3 secret")
    assert "bonus:+2 rolled:3 secret:gm`" in card
    card = await robin("/attack", target="ogre with longbow, secret")
    assert "`/attack target:ogre weapon:longbow secret:gm`" in card
    assert "weapon:longbow condition:Prone`" in await robin("/attack", target="ogre with longbow", condition="Prone")
    card = await robin("/macro save", name="look", dice="check listen secret:blind")
    assert "`/check what:listen secret:blind`" in card


async def test_an_attack_and_an_order(table, robin):
    await table.gm("/npc add", name="Ogre", diff=2, hp=500)
    for text in (
        "secret attack the ogre",
        "secret shoot the ogre with my longbow",
        "attack ogre to gm",
        "attack ogre secret roll",
    ):
        assert "made a secret roll" in (await robin("/roll", dice=text)).posts[0], text
    await robin("/orders", action="1d1+7040 secret perception")
    table.dice.always(19)
    await table.gm("/init start", foes="Ogre")
    assert 7041 in await table.gm("/log show") and "7041" not in aloud(table.players[1])


async def test_names_in_a_call(table, robin):
    await table.players[1].upload(hero("Wren", "Cleric", 3))
    await table.players[2].upload(hero("Odo", "Fighter", 3))
    for text, who in {"wren stealth diff 2": "Wren", "wren and odo roll stealth": "Wren and Odo"}.items():
        assert (await table.gm("/ask", what=text)).text.count(f"Waiting on {who}") == 1, text
    assert "Waiting on Robin Hood" in await table.gm("/ask", what=f"<@{robin.id}> stealth")
    assert "Wren" not in await table.gm("/ask", what=f"<@{robin.id}> stealth")
    for text in ("stealth for wren", "search for Wren", "wren is lying"):
        refused = await table.gm("/ask", what=text)
        assert refused.private and "who:Wren" in refused and "who:party" in refused, text
    assert "whole party" in whispered(await table.gm("/ask", what="notice that Wren is lying"))
    assert not whispered(await table.gm("/ask", what="search for Wren", who="party"))
    assert "sets no number" in whispered(await table.gm("/ask", what="perception hard"))
    assert "Not counted" in await robin("/check", what="perception hard, again")


async def test_two_calls_are_told_apart(table, robin):
    call = await table.gm("/ask", what="listen", diff=2, secret="gm")
    assert "secret:blind" in whispered(call)
    await table.gm("/ask", what="swim", diff=2)
    card = await robin("/roll", dice="swim")
    assert "answers the GM's call for “swim”" in card and "other secret call still waits" in card


async def test_the_gms_secret_rolls(table, robin):
    await table.gm("/roll", dice="1d20 secret")
    assert "The GM made a secret roll" in await robin("/log show")
    assert "/npc add" in await table.gm("/say", text="Halt.", as_="Odile")
    await table.gm("/npc add", name="Odile", diff=2)
    assert "foe_stats" in whispered(await table.gm("/say", text="Well? [[persuade]]", as_="Odile"))
    assert "foe_stats" in whispered(await table.gm("/check", what="persuade", as_="Odile"))
    await table.gm("/game settings", name="foe_stats", value="shown")
    assert not (await table.gm("/check", what="persuade", as_="Odile")).private


async def test_only_the_gm_hears_of_a_hidden_foe_that_stands(table, robin):
    await table.gm("/npc add", name="Lurker", diff=3, hidden=True)
    await table.gm("/init start", foes="Lurker, rat 1")
    assert "Lurker still stands" in whispered(await table.gm("/hp", who="Rat", change="=0"))
    await robin("/init board")
    assert "Lurker still stands" in whispered(await table.gm.press("End the fight"))
    assert "Lurker" not in aloud(robin)


async def test_single_brackets_get_a_hint(table, robin):
    for action in ("1d20+3", "attack the ogre"):
        assert f"[[{action}]]" in whispered(await robin("/say", text=f"I roll [{action}] to jump"))
    assert "I roll" in aloud(table.gm) and "double" not in aloud(table.gm)
    assert "double" not in whispered(
        await robin("/say", text="[OOC: brb] `[1d6]` [d20](https://a.example) [[1d6[fire]]]")
    )


async def test_my_turn_explains_wait_and_done(table, robin):
    table.dice.always(19)
    await table.gm("/init start", foes="rat 1")
    steps = await robin("/help")
    assert "act after the foes" in steps and "end your turn" in steps


async def test_a_name_that_leads_a_story_is_not_who_rolls(table, robin):
    await table.players[1].upload(hero("Wren", "Cleric", 3))
    await table.players[2].upload(hero("Old Tom", "Fighter", 3))
    await table.gm("/npc add", name="Ogre", diff=2)
    for text in ("ogre makes a grab for the rope, dodge it", "ogre rolls a boulder down the hill"):
        assert "Waiting on Robin Hood, Wren and Old Tom" in await table.gm("/ask", what=text), text
    for text in (
        "wren makes a noise, everyone roll stealth",
        "wren, tom and odo roll stealth",
        "wren roll stealth and robin roll climb",
    ):
        assert "who:party" in whispered(await table.gm("/ask", what=text)), text
    for text in (
        "wren makes a stealth check",
        "wren roll to climb the wall",
        "wren: climb the wall",
        "wren, roll swim",
    ):
        assert "Waiting on Wren" in await table.gm("/ask", what=text), text


@pytest.mark.parametrize("system", ["afg", "protagonist"])
async def test_a_name_leads_a_call_in_a_declared_game(server, system):
    name = (await (await seat(server, system)).sheet())["name"]
    for text in ("str", "roll str", "makes a str check"):
        call = await server.gm("/ask", what=f"{name} {text}")
        assert f"Waiting on {name}" in call and call.text.count(name) == 2 and not whispered(call), text


@pytest.mark.parametrize("text", ["1d20 secret!", "1d20 (secret)!", "1d20 secret!! +1", "1d20 # secret!"])
async def test_an_exclaimed_secret_explodes_no_die(table, robin, text):
    table.dice.script(20)
    assert (await robin("/roll", dice=text)).private
    assert (await robin.log())[-1]["rolls"][0]["dice"] == [20]


@pytest.mark.parametrize("text", ["1d20 secret!5", "1d20+1 secret!2"])
async def test_taking_out_secret_joins_no_numbers(robin, text):
    before = await robin.log()
    assert "explodes a die" in await robin("/roll", dice=text)
    assert await robin.log() == before


@pytest.mark.parametrize(
    "comment",
    [
        "secret: 50 rings",
        'secret: "rings"',
        "secret:rings",
        "Secret : rings",
        "secret - 2 rings",
        "secret! rings",
        "gm only: rings",
        "private: rings",
        "secretly: rings",
        "secret: me and Tuck take rings",
        "secret: blind guess at rings",
    ],
)
async def test_a_comments_heading_keeps_it_for_the_roller_and_the_gm(table, robin, comment):
    table.dice.script(13)
    reply = await robin("/roll", dice=f"1d20 # {comment}")
    assert reply.private and "rings" in reply and "13" in reply
    assert "rings" in str(await table.gm.log()) and "rings" not in str(await table.players[1].log())


@pytest.mark.parametrize(
    "comment", ['"Secret: Origins" lore', "[secret: door]", "secret: a lie, public", "hidden: sneak", "GM: fireball"]
)
async def test_other_comments_are_labels(robin, comment):
    assert not (await robin("/roll", dice=f"1d20 # {comment}")).private


@pytest.mark.parametrize("saved", ["1d20 secret", "1d20 # secret: a lie"])
async def test_public_after_a_roll_saved_as_secret_is_refused(robin, saved):
    await robin("/macro save", name="sly", dice=saved)
    before = await robin.log()
    assert "cannot open it" in await robin("/roll", dice="sly, public")
    assert await robin.log() == before


async def test_a_comment_headed_secret_is_one_and_the_advice_for_an_open_roll_holds(table, robin):
    reply = await robin("/roll", dice="1d20 # secret: steal the ring")
    assert reply.private and "steal the ring" in reply and "ring" not in str(await table.players[1].log())
    assert "[Secret]" in await robin("/roll", dice="1d20 Secret 5")
    assert not (await robin("/roll", dice="1d20 [Secret]")).private


async def test_in_secret_or_in_private_before_a_rolls_name(robin):
    for roll in ("", "1d20 "):
        for words in ("in secret stealth", "in private stealth", "sneak past in secret stealth"):
            assert "who sees" in await robin("/roll", dice=roll + words), words
    assert "`/save what:poison secret:gm`" in await robin("/roll", dice="in secret save vs poison")
    assert not (await robin("/roll", dice="1d20 in private quarters")).private


@pytest.mark.parametrize("deed", ["attack ogre", "attack", "shoot the ogre", "use Stealth", "sneak", "save poison"])
async def test_a_comment_asks_for_secrecy_on_any_action(table, robin, deed):
    await table.gm("/npc add", name="Ogre", diff=2, hp=500)
    await table.gm("/npc reveal", name="Ogre")
    for comment in ("secret", "gm only", "for Marian, secret", "secret: for Marian"):
        await table.gm("/rp", who="Robin", change="=7")
        card = await robin("/roll", dice=f"{deed} # {comment}")
        assert card.private and "made a secret roll" in card.posts[0], comment
        assert ("Marian" in card) == ("Marian" in comment), comment
        await robin("/undo")
    assert "Marian" not in aloud(table.players[1])
    assert not (await robin("/roll", dice=f"{deed} # the secret")).private


async def test_a_comment_keeps_the_secrecy_that_the_action_names(robin):
    assert "Only the GM can see" in await robin("/roll", dice="attack diff 2 secret:blind # secret")
    assert "Give one of them" in await robin("/roll", dice="attack diff 2 secret:me # secret:blind")


async def test_secrecy_in_a_what_option_is_used_or_named(robin):
    card = await robin("/check", what="lie to Tuck vs 12 # secret")
    assert card.private and "(lie to Tuck)" in card and "against 12" in card
    for what in ("lie to Tuck secret", "secretly pick a pocket", "in secret stealth", "find who meets in secret"):
        card = await robin("/check", what=what)
        assert "this roll is open" in card and f"({what})" in card, what
        assert "this roll is open" not in await robin("/check", what=what, secret="gm"), what
    for what in ("learn his secret", "find the secret door", "see if he's secretly a spy", "meet in secret, public"):
        card = await robin("/check", what=what)
        assert not card.private and "this roll is open" not in card, what
    assert not (await robin("/check", what="search room #3 for a dark secret")).private


async def test_i_secretly_is_asked_about(robin):
    assert "who sees" in await robin("/roll", dice="I secretly lie to Tuck")
    for text in ("I secretly sneak, public", "notice who secretly follows us", "1d100 who secretly loves whom"):
        card = await robin("/roll", dice=text)
        assert not card.private and "this roll is open" not in card, text


@pytest.mark.parametrize("deed", ["attack diff 2", "sneak"])
@pytest.mark.parametrize("comment", ["secret", "secret: for Marian", "for Marian, secret", "for Marian"])
async def test_what_follows_a_saved_action_counts_and_its_comment_holds(table, robin, deed, comment):
    await robin("/macro save", name="sly", dice=f"{deed} # {comment}")
    table.dice.always(10)
    for added, total in {"": 15, "+2": 17, "rolled 3": 8, "# again": 15}.items():
        card = await robin("/roll", dice=f"sly {added}")
        assert card.private == ("secret" in comment) and ("Marian" in card) == ("Marian" in comment), added
        assert (await robin.log())[-1]["rolls"][0]["total"] == total, added
    for added in ("# secret", "#secret", "+2 # secret: a lie"):
        assert (await robin("/roll", dice=f"sly {added}")).private, added
