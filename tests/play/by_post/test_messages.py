"""Rolling what someone has written: by a mention, and from the Apps menu."""

from tests.play.by_post.test_say import rolls, stored

MENU = "Roll this post"


async def test_a_mention_is_answered_with_its_cards_and_rolled_once(table, robin):
    message, (first, second) = await robin.mention("I heave at the gate [[1d1+41]] [[use Stealth]]")
    assert 42 in first and "Stealth" in second
    assert int(first.payload["message_reference"]["message_id"]) == message.id
    await robin.press("Undo post", on=first)
    await table.restart()
    for person in (robin, table.gm):
        again = await person.on_message(MENU, message, edited_to="[[1d1+1]]")
        assert again.private and "rolled already" in again
    assert "gate" not in await stored(table) and (await robin.sheet())["rp"] == 7


async def test_a_bare_mention_is_one_action_or_gets_a_line_of_help(table, robin):
    _, (card,) = await robin.mention(": 1d1+41")
    assert 42 in card
    for chatter in ("", "thanks!", "what can you do?", "5 more minutes", "`[[1d6]]`", "la " * 400):
        _, (answer,) = await robin.mention(chatter)
        assert "Mention me with an action" in answer and "\n" not in answer.text, chatter
    await robin.chat("Not for the bot [[1d6]]")
    assert len(await rolls(table)) == 1


async def test_a_refused_message_is_mended_and_rolled_from_the_menu(table, robin):
    message, (refusal,) = await robin.mention("I hide [[use Stealth]] [[1d0]]")
    assert "1d0" in refusal and MENU in refusal and (await robin.sheet())["rp"] == 7
    refused = await robin.on_message(MENU, message)
    assert refused.private and "I hide" in refused
    rolled = await robin.on_message(MENU, message, edited_to="I hide [[use Stealth]] [[1d1+41]]")
    assert not rolled.private and 42 in rolled and (await robin.sheet())["rp"] == 6


async def test_the_gm_rolls_a_post_with_its_writers_character_and_rights(table, robin):
    await table.gm("/npc add", name="Vesper", hp=9, hidden=True)
    assert (await table.gm.on_message(MENU, await robin.chat("[[attack Vesper]]"))).private
    message = await robin.chat("I listen [[listen at the door]] [[1d1+775 secret:me]]")
    assert "Only its writer" in await table.players[1].on_message(MENU, message)
    reply = await table.gm.on_message(MENU, message)
    assert "Rolled by the GM" in reply and 776 not in reply and 776 in await robin.press("View")
    assert [roll["character"] for roll in await rolls(table)] == ["Robin Hood"]
    (post, _) = (await robin("/say", text="[[1d6]] `[[1d6]]`")).posts
    assert "Only a person's" in await table.gm.on_message(MENU, post)


async def test_the_answer_to_a_mention_keeps_secrets(table, robin):
    await table.gm("/npc add", name="Vesper", hp=9, hidden=True)
    await table.gm("/character example")
    _, (cover,) = await robin.mention("[[check +776, secret]]")
    assert 776 not in cover and 776 in await robin.press("View", on=cover)
    message, (refusal,) = await table.gm.mention("[[attack Vespr]]")
    assert "Vesper" not in refusal and "Vesper" in await table.gm.on_message(MENU, message)
    _, answers = await table.gm.mention("[[attack Vesp]]")
    assert answers and not any("Vesper" in answer for answer in answers)


async def test_the_gm_is_told_that_a_refusal_is_the_writers(table, robin):
    await table.gm("/character example")
    guest = table.players[1]
    for text in ("[[use Stealth]]", "[[1d20+@attack]]", "sneak past the guard"):
        refused = await table.gm.on_message(MENU, await guest.chat(text))
        assert refused.private and "writer has no character" in refused and "you have no" not in refused, text
    assert "You have no character" in await guest.on_message(MENU, await guest.chat("[[use Stealth]]"))
    refused = await table.gm.on_message(MENU, await robin.chat("[[1d0]]"))
    assert "1d0" in refused and "as its writer" in refused


async def test_chat_that_only_holds_a_word_of_the_game_is_not_rolled(table, robin):
    for chat in ("that was a good save", "can you help me climb?", "we should all have a look"):
        _, (answer,) = await robin.mention(chat)
        assert "Mention me with an action" in answer, chat
    story = await robin.chat("I climb the wall slowly and think of home")
    assert "[[" in await robin.on_message(MENU, story) and not await rolls(table) and "think" not in await stored(table)
    await robin("/macro save", name="scale", dice="climb +2")
    actions = ("sneak past the guard diff 2 with advantage", "I try to climb", "poison save", "scale the old grey wall")
    for action in (*actions, "check whether the old door at the end of the hall is locked"):
        _, (card,) = await robin.mention(action)
        assert "Undo" in card.buttons, action


async def test_brackets_inside_brackets_are_refused_as_that(table, robin):
    refused = await robin("/say", text="[[1d20+[[1d4]]]]")
    assert "inside" in refused and "never closed" not in refused


async def test_undo_strikes_out_every_card_of_the_post(table, robin):
    _, (earlier,) = await robin.mention("1d1+40")
    _, cards = await robin.mention("[[1d1+41]] [[use Stealth]] [[1d1+42]]")
    await robin.press("Undo post", on=cards[1])
    now = {message.id: message for message in table.messages()}
    assert all("(undone)" in now[card.id] and not now[card.id].buttons for card in cards)
    assert "Undo" in now[earlier.id].buttons
