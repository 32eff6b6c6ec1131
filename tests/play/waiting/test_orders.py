"""Standing orders: giving them, following them, and taking them back."""

import json

import pytest

from tests.harness import hero
from tests.play.fights.helpers import begin, hp, logged, moment, npc_hp, pinged
from tests.play.scored import seat


def ordered(reply):
    return [post for post in reply.posts if "By standing order" in post.text]


async def test_a_round_of_four_against_six_is_one_press(table):
    for number, player in enumerate(table.players):
        await player.upload(hero(f"Hero {number}", "Fighter", 20, gear=["sword"]))
    await table.gm("/npc add", name="Ogre", diff=1, hp=900, count=6)
    await begin(table, "Ogre")
    for player in table.players:
        await player("/orders", action="attack Ogre 1", repeat=True, defend=True)
    began = table.interactions
    for round in (1, 2, 3):
        assert await moment(table) == (round, "foes")
        assert pinged(await table.gm.press("Go")) == {table.gm.id}
    assert table.interactions - began == 3
    assert len(await logged(table.gm, "defense")) == 18 and len(await logged(table.gm, "attack")) == 16


async def test_an_order_waits_for_the_turn_and_is_made_once(fight, robin, wren):
    assert "none" in await wren("/orders")
    assert "attack Ogre" in await wren.suggestions("/orders", "action", "attack o")
    await wren("/orders", action="attack the ogre", defend=True)
    assert "attack the ogre" in await fight.gm("/orders") and not await logged(wren, "attack")
    assert len(ordered(await robin("/orders", action="attack ogre with my longbow"))) == 1
    await fight.gm.press("Go")
    (card,) = ordered(await robin.press("Defend"))
    assert "Wren" in card and card.pings == {robin.id} and await moment(fight) == (2, "before")
    shown = await wren("/orders")
    assert shown.private and "attack the ogre" not in shown.text.splitlines()[0] and "defend without" in shown
    assert "none" in await wren("/orders", clear=True)


async def test_orders_are_checked_when_given(fight, robin, wren):
    before = await fight.state()
    for person, options, why in [
        (wren, {"action": "attack the dragon"}, "dragon"),
        (wren, {"action": "attack ogre with Fireball"}, "Fireball"),
        (wren, {"action": "attack Robin"}, "consent"),
        (wren, {"action": "1d0"}, "side"),
        (wren, {"repeat": True}, "no action to repeat"),
        (wren, {"action": "attack", "clear": True}, "by itself"),
        (wren, {"action": "attack", "who": "Robin"}, "not yours"),
        (fight.gm, {"action": "attack Wren", "who": "Ogre"}, "is a foe"),
    ]:
        reply = await person("/orders", **options)
        assert reply.private and why in reply
    assert await fight.state() == before


async def test_an_order_that_no_longer_works_spends_nothing_and_says_why(foes_up, robin, wren):
    await wren("/orders", defend=True)
    await robin("/orders", action="attack Goblin 1 with Strike to Kill", repeat=True, defend=True)
    await foes_up.gm("/hp", who="Goblin 1", change="=0")
    await foes_up.gm.press("Go")
    (told,) = [post for post in (await wren.press("Done")).posts if robin.id in post.pings]
    assert "Goblin 1 is already down" in told and (await robin.sheet())["rp"] == 7
    assert await moment(foes_up) == (2, "before") and "Strike" not in await robin("/orders")


async def test_undoing_what_spoilt_an_order_lets_it_be_made(fight, robin, wren):
    await wren("/orders", action="attack Goblin 1")
    await robin("/init wait")
    felled = await fight.gm("/hp", who="Goblin 1", change="=0")
    await fight.gm("/init set", who="Wren", total=20)
    assert "Goblin 1" not in await wren("/orders")
    (card,) = ordered(await fight.gm.press("Undo", on=felled))
    assert "Goblin 1" in card and not [
        entry for entry in await wren.log() if "no longer" in entry["summary"] and not entry["undone"]
    ]


async def test_defend_settles_what_is_owed_and_outlasts_the_fight(foes_up, robin):
    await foes_up.gm.press("Go")
    await robin("/orders", action="attack", repeat=True, defend=True)
    assert len(await logged(robin, "defense")) == 2
    await foes_up.gm("/init end")
    assert (await foes_up.state())["orders"] == [{"on": "1", "defend": True}]


@pytest.mark.parametrize("foes", ["", "Statue"])
async def test_a_fight_with_no_foe_to_stop_it_does_not_run_away(table, robin, wren, foes):
    await table.gm("/npc add", name="Statue", diff=1, hp=900, attacks=0)
    await begin(table, foes or None)
    for player in (robin, wren):
        await player("/orders", action="1d6", repeat=True)
    await robin("/hp", change="-1")
    assert len(await logged(robin, "dice")) == 2 and await moment(table) == (2, "before")


async def test_an_ability_that_takes_no_action_leaves_the_turn_open(fight, robin):
    reply = await robin("/orders", action="use Strike to Kill", repeat=True)
    await robin("/hp", change="-1")
    assert robin.id in pinged(reply) and (await robin.sheet())["rp"] == 6 and await moment(fight) == (1, "before")


async def test_fix_and_undo_reach_what_an_order_rolled(fight, robin):
    whole = await npc_hp(fight)
    fight.dice.script(2)
    (card,) = ordered(await robin("/orders", action="attack ogre", repeat=True))
    await robin.submit(await robin.press("Fix", on=card), bonus="+10")
    assert (await npc_hp(fight))["Ogre"] < whole["Ogre"]
    undone = await robin.press("Undo", on=card)
    await robin("/hp", change="-1")
    assert "by hand" in undone and await npc_hp(fight) == whole and await moment(fight) == (1, "before")
    assert ordered(await robin("/orders", action="attack ogre"))


async def test_undoing_go_takes_the_orders_that_it_set_going(foes_up, robin, wren):
    for player in (robin, wren):
        await player("/orders", action="attack ogre", repeat=True, defend=True)
    before = await foes_up.state()
    went = await foes_up.gm.press("Go")
    after = await foes_up.state()
    assert len(ordered(went)) == 2 and await moment(foes_up) == (2, "foes")
    undone = await foes_up.gm.press("Undo", on=went)
    assert await foes_up.state() == before
    await foes_up.gm.press("Redo", on=undone)
    assert await foes_up.state() == after


async def test_a_reaction_is_in_time_though_orders_have_ended_the_round(table):
    ada = table.player
    await ada.upload(hero("Ada", "Fighter", 6, "Evasion", attack=5, gear=["sword"]))
    await table.gm("/npc add", name="Ogre", diff=4, hp=900)
    await begin(table, "Ogre")
    await ada("/orders", action="attack ogre", repeat=True, defend=True)
    whole = await hp(ada)
    went = await table.gm.press("Go")
    assert await hp(ada) < whole and await moment(table) == (2, "foes")
    assert not (await ada.press("Ada: Evasion", on=went)).private
    assert await hp(ada) == whole and await moment(table) == (2, "foes")


async def test_a_secret_order_stays_secret(fight, robin, wren):
    await robin("/orders", action="check pick the zqx lock secret")
    assert await moment(fight) == (1, "foes")
    assert not [m for m in wren.sees() if "zqx" in m.text] and "zqx" not in json.dumps(await wren.log())
    assert "zqx" in await robin.press("View")


@pytest.mark.parametrize(
    ("system", "action"),
    [("afg", "check climb"), ("protagonist", "attack the ogre"), ("bands", "check climb")],
)
async def test_orders_stop_at_a_foes_place_in_a_turn_list(server, system, action):
    player = await seat(server, system)
    await server.gm("/npc add", name="Ogre", hp=500)
    await begin(server, "Ogre")
    await server.gm("/init set", who="Ogre", total=-50)
    await player("/orders", action=action, repeat=True)
    for round in (1, 2):
        assert await moment(server) == (round, "Ogre")
        assert len(ordered(await server.gm("/init next"))) == 1


async def test_orders_go_with_a_file_and_with_their_player(fight, robin, wren):
    await wren("/orders", action="attack the ogre", repeat=True, defend=True)
    assert (await wren.export("/privacy export"))["games"][0]["orders"][0]["action"] == "attack the ogre"
    state, other = await fight.state(), await fight.other_server()
    await other.gm("/game import", file=json.dumps(state).encode())
    assert (await other.state())["orders"] == state["orders"] != []
    await wren.press("Confirm", on=await wren("/privacy delete"))
    assert (await fight.state())["orders"] == []


async def test_a_borrowers_secret_order_is_theirs_and_goes_with_their_data(fight, wren):
    guest = fight.players[2]
    await wren("/character lend", user=guest)
    await guest("/orders", action="check pick the zqx lock secret", defend=True)
    assert "zqx" in await guest("/orders") and "a secret action" in await wren("/orders")
    await guest.press("Confirm", on=await guest("/privacy delete"))
    assert (await fight.state())["orders"] == [{"on": "2", "defend": True}]


async def test_a_fallen_target_stops_an_order_in_a_turn_list(server):
    player = await seat(server, "protagonist")
    await server.gm("/npc add", name="Ogre", hp=5, count=2)
    await begin(server, "Ogre", 1, 20)
    await player("/orders", action="attack Ogre 1")
    await server.gm("/hp", who="Ogre 1", change="=0")
    assert player.id in pinged(await server.gm("/init next")) and not await logged(player, "attack")


async def test_orders_are_made_in_their_fights_channel(fight, robin):
    side = fight.new_channel()
    await robin("/orders", action="attack ogre", channel=side)
    assert [m.channel for m in fight.messages() if "By standing order" in m.text] == [fight.channel]


async def test_fixing_go_keeps_the_orders_that_followed(foes_up, robin, wren):
    for player in (robin, wren):
        await player("/orders", action="attack ogre", repeat=True, defend=True)
    went = await foes_up.gm.press("Go")
    attacks, foes = await logged(robin, "attack"), await npc_hp(foes_up)
    assert not (await wren.submit(await wren.press("Fix Wren", on=went), bonus="+9")).private
    assert (await logged(robin, "attack"), await npc_hp(foes_up)) == (attacks, foes)
    assert await moment(foes_up) == (2, "foes")


async def test_an_order_in_the_middle_of_a_round_can_be_undone(foes_up, robin, wren):
    await robin("/orders", action="attack ogre", repeat=True, defend=True)
    await wren("/orders", action="attack Goblin 1 +9", defend=True)
    whole = (await npc_hp(foes_up))["Goblin 1"]
    first, _ = ordered(await foes_up.gm.press("Go"))
    assert "not given back" in await wren.press("Undo", on=first)
    assert (await npc_hp(foes_up))["Goblin 1"] == whole and await moment(foes_up) == (2, "foes")


async def test_a_repeating_order_fills_a_turn_of_two_actions(table):
    ada = table.player
    await ada.upload(hero("Ada", "Magic-User", 6, "Haste", gear=["sword"]))
    await table.gm("/npc add", name="Ogre", diff=1, hp=900)
    assert not (await ada("/use", ability="Haste", targets="Ada")).private
    await begin(table, "Ogre")
    assert len(ordered(await ada("/orders", action="attack ogre", repeat=True))) == 2
    assert await moment(table) == (1, "foes")


async def test_undoing_a_post_that_took_the_turn_does_not_set_an_order_going(fight, robin):
    (card,) = ordered(await robin("/orders", action="attack ogre", repeat=True))
    await robin.press("Undo", on=card)
    await robin("/say", text="[[1d6]] [[attack ogre]]")
    undone = await robin("/undo")
    assert not ordered(undone) and "by hand" in undone and await moment(fight) == (1, "before")


async def test_orders_that_a_post_sets_going_are_seen_where_the_bot_may_not_post(fight, robin, wren):
    await robin.press("Done")
    await wren("/orders", action="attack ogre", defend=True)
    await fight.gm.press("Go")
    fight.forbid_posting()
    await robin("/say", text="I duck [[defend]]")
    assert [message for message in robin.sees() if "By standing order" in message.text]


async def test_words_given_in_a_private_room_do_not_reach_the_fight_unawares(table, robin, wren):
    aside = table.new_channel(thread_of=table.channel, private_to=[table.gm, wren])
    assert "secret roll" in await wren("/orders", action="check hide", channel=aside)
    await wren("/orders", clear=True)
    await begin(table, "ogre 4")
    refused = await wren("/orders", action="check steal the zqx crown", channel=aside)
    assert refused.private and "End it with secret" in refused and "zqx" not in await wren("/orders")
    assert "everyone there" in await wren("/orders", action="attack ogre", channel=aside)
    assert "everyone there" not in await wren("/orders", action="check steal the zqx crown secret", channel=aside)
    assert "zqx" in await wren("/orders")


async def test_the_gm_is_pinged_when_an_order_decides_the_fight(table, robin):
    await table.gm("/npc add", name="Rat", diff=0, hp=1)
    await begin(table, "Rat")
    (card,) = ordered(await robin("/orders", action="attack rat +20"))
    assert card.pings == {table.gm.id}
    await table.gm.press("End the fight", on=card)
    assert "in no fight" in await robin("/orders", action="attack")


async def test_an_order_that_would_only_waste_the_turn_is_refused(fight, robin):
    for action, hint in {"defend": "defend:True", "pass": "Done", "Done.": "Done"}.items():
        refused = await robin("/orders", action=action)
        assert refused.private and hint in refused
    assert await moment(fight) == (1, "before")


async def test_a_borrowers_order_ends_with_the_loan(fight, wren):
    guest = fight.players[2]
    await wren("/character lend", user=guest)
    await guest("/orders", action="check pick the lock secret", repeat=True)
    await wren("/character lend")
    assert "Wren: none" in await wren("/orders")


async def test_no_card_of_orders_shows_a_commands_syntax(fight, robin):
    assert "True" not in await robin("/orders")
    (made,) = ordered(await robin("/orders", action="attack ogre with my longbow"))
    assert "longbow" in made and "/attack" not in made


async def test_a_defense_by_order_is_headed_like_any_other(foes_up, robin):
    await robin("/orders", defend=True)
    went = await foes_up.gm.press("Go")
    assert "The foes attack" in went and "2 attacks" in went
    assert "✅ Takes no damage" in went or "❌ Takes " in went


@pytest.mark.parametrize("action", ["check steal the zqx crown", "1d6 # zqx"])
@pytest.mark.parametrize("leaving", ["/init remove", "Undo"])
async def test_an_order_for_a_private_fight_is_not_read_out_in_a_public_one(table, robin, wren, action, leaving):
    gm, aside = table.gm, table.new_channel(private_to=[table.gm, wren])
    await begin(table, "ogre 4", who="Robin Hood")
    began = await begin(table, "rat 1", who="Wren", channel=aside)
    await wren("/orders", action=action, channel=aside)
    await (gm("/init remove", who="Wren", channel=aside) if leaving == "/init remove" else gm.press("Undo", on=began))
    await wren("/init join")
    for _ in range(3):
        await gm("/init next")
    assert "Wren: none" in await wren("/orders")
    assert not [m for m in robin.sees() if "zqx" in m.text] and "zqx" not in json.dumps(await robin.log())


async def test_an_order_from_a_private_room_is_a_secret_roll_in_a_public_fight(table, robin, wren):
    aside = table.new_channel(thread_of=table.channel, private_to=[table.gm, robin])
    assert "secret roll" in await robin("/orders", action="check steal the zqx crown", channel=aside)
    await begin(table, "ogre 4")
    assert await moment(table) == (1, "foes") and "zqx" in await robin.press("View")
    await table.gm("/undo")
    await table.gm.press("Redo")
    assert not [m for m in wren.sees() if "zqx" in m.text] and "zqx" not in json.dumps(await wren.log())
    await robin.press("Reveal")
    assert [m for m in wren.sees() if "zqx" in m.text]
