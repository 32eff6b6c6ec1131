"""A call from `/ask` that is answered in words, and not with its button."""

from tests.harness import hero
from tests.play.scored import seat


async def made(table):
    entries = [entry for entry in await table.gm.log() if not entry["undone"]]
    return [(roll["kind"], roll["total"], roll["tn"]) for entry in entries for roll in entry["rolls"] if roll["tn"]]


async def test_the_calls_words_answer_it_with_its_number_and_stakes(table, robin):
    table.dice.always(4)
    for hp, (command, options) in zip(
        (28, 25, 22, 19),
        [
            ("/say", {"text": "I dive in [[swim the moat]]"}),
            ("/roll", {"dice": "I swim the Moat."}),
            ("/check", {"what": "swimming moat"}),
            ("/roll", {"dice": "check swim the moat diff 2"}),
        ],
        strict=True,
    ):
        call = await table.gm("/ask", what="swim the moat", diff=2, damage="3", who="Robin")
        await robin(command, **options)
        assert (await made(table))[-1] == ("check", 9, 12) and (await robin.sheet())["hp"] == hp
        assert "3 damage" in table.latest(call) and "Roll" not in table.latest(call).buttons
        assert "swim the moat" not in await robin("/todo")
    assert len(await made(table)) == 4


async def test_its_own_card_has_fix_and_undo(table, robin):
    call = await table.gm("/ask", what="swim the moat", diff=2, damage="3", who="Robin")
    card = await robin("/roll", dice="swim the moat diff 0 +1", rolled="4")
    assert "Not counted: diff 0" in card.text.replace("`", "") and "3 damage" in card and "Again" not in card.buttons
    fixed = await robin.submit(await robin.press("Fix", on=card), bonus="+3")
    assert await made(table) == [("check", 12, 12)] and (await robin.sheet())["hp"] == 31
    assert "succeeds" in table.latest(call) and "succeeds" in fixed
    await robin.press("Undo", on=fixed)
    assert "Waiting on Robin Hood" in table.latest(call)
    undo = table.gm.button("Undo", on=await table.gm("/ask", what="climb", damage="3", who="Robin"))
    await robin("/check", what="climb", rolled="4")
    await undo()
    assert await made(table) == [] and (await robin.sheet())["hp"] == 31


async def test_a_later_roll_does_not_become_the_answer_when_the_answer_is_undone(table, robin):
    call = await table.gm("/ask", what="swim the moat", diff=5, damage="3", who="Robin")
    first = await robin("/check", what="swim the moat", rolled="15")
    await robin("/check", what="swim the moat", rolled="2")
    await robin.press("Undo", on=first)
    assert "Waiting on Robin Hood" in table.latest(call) and (await robin.sheet())["hp"] == 31


async def test_any_other_roll_says_that_the_call_waits(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    await table.gm("/ask", what="swim the moat", diff=2, who="Robin")
    for command, options in [
        ("/check", {"what": "climb"}),
        ("/save", {"what": "poison"}),
        ("/roll", {"dice": "swim the moat secret"}),
    ]:
        assert "call for “swim the moat” still waits" in await robin(command, **options)
    card = await wren("/check", what="swim the moat")
    assert "call" not in card and "against 15" in card


async def test_a_secret_call_is_answered_in_secret(table, robin):
    await table.gm("/ask", what="notice the thief", diff=67, secret="blind", who="Robin")
    other = await robin("/check", what="climb")
    assert "still waits" in other and "thief" not in other
    await robin("/say", text="Hm. [[notice the thief +40 rolled 13]]")
    assert (await made(table))[-1] == ("check", 55, 77)
    assert any("Robin Hood has rolled" in message for message in robin.sees())
    assert not any(55 in message or 77 in message or 67 in message for message in robin.sees())


async def test_a_call_in_a_private_room_stays_there(table, robin):
    room = table.new_channel(private_to=[table.gm, robin])
    await table.gm("/ask", what="swim the moat", diff=2, who="Robin", channel=room)
    outside = await robin("/check", what="swim the moat")
    assert "call" not in outside and "against 15" in outside
    assert "against 12" in await robin("/check", what="swim the moat", channel=room)


async def test_the_call_says_what_kind_of_roll_it_is(table, robin):
    table.dice.always(19)
    await table.gm("/npc add", name="Target", diff=1)
    for kind, what, rolled in [("hazard", "zorblax", "defense"), ("check", "shoot the target", "check")]:
        await table.gm("/ask", what=what, kind=kind, diff=3, who="Robin")
        await robin("/say", text=f"Now! [[{what}]]")
        assert (await made(table))[-1][::2] == (rolled, 13)
    assert not any("no roll" in message for message in table.messages())


async def test_in_the_other_games(server):
    player = await seat(server, "afg")
    await server.gm("/ask", what="Str", tn="18", dangerous=True)
    assert "no Take 10" in await player("/check", using="Str", mode="take 10")
    assert (await player.roll("/roll", dice="str"))["tn"] == 18
    other = await server.other_server()
    cassia = await seat(other, "protagonist")
    await other.gm("/ask", what="Will", tn="17")
    assert (await cassia.roll("/save", using="Will"))["tn"] == 17
