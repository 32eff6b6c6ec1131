"""A roll and a call for rolls, at a glance."""

from cogs.ui.render import COLORS
from rules.content import amounts
from tests.harness import hero
from tests.play.fights.helpers import begin

PORTRAIT = "https://example.com/robin.png"


async def test_a_roll_shows_who_the_outcome_the_total_and_then_the_sum(robin):
    await robin("/character edit", field="portrait", value=PORTRAIT)
    await robin("/condition add", name="Hexed")
    await robin("/use", ability="Strike to Kill")
    (embed,) = (await robin("/attack", diff=4, rolled="12 4")).embeds
    assert embed["author"] == {"name": "Robin Hood hits with the longbow", "icon_url": PORTRAIT}
    assert embed["description"].splitlines() == [
        "## ✅ Hit: 19",
        "d20 (12) + 5 Attack + 5 Strike to Kill − 3 Hexed = 19 against 14",
        "**9 damage**: d6 (4) + 5 Strike to Kill.",
    ]
    assert embed["footer"]["text"] == "Role points 6/7 · Dice entered by hand"
    assert (await robin.log())[-1]["summary"].startswith("Robin Hood hits with the longbow: 19 against 14")


async def test_each_outcome_has_its_own_word_symbol_and_colour(robin):
    headings = {"20": "🌟 Nat 20! Hit: 25", "12": "✅ Hit: 17", "2": "❌ Miss: 7", "1": "💥 Nat 1! Miss: 6"}
    colours = set()
    for face, heading in headings.items():
        card = await robin("/attack", diff=4, rolled=face)
        assert card.text.splitlines()[1] == heading
        colours.add(card.embeds[0]["color"])
    assert len(colours) == len(headings)


async def test_a_natural_that_the_rules_make_nothing_of_stands_out_and_changes_no_outcome(server):
    await server.gm("/game start", system="afg")
    await server.player("/character example")
    assert "❌ Failure: 20 (nat 20)" in await server.player("/check", using="Dex", tn="25", rolled="20")
    assert (await server.player("/roll", dice="d20+2", rolled="1")).text.startswith("🎲 3 (nat 1)\n")


async def test_plain_dice_name_their_comment_and_keep_a_long_answer_out_of_the_heading(table):
    (embed,) = (await table.player("/roll", dice="2d6+1 # Axe", rolled="3 4")).embeds
    assert embed["title"] == "🎲 8 · Axe" and "author" not in embed
    posing = await table.player("/roll", dice="d20 # Robin Hood hits the Ogre with the longbow", rolled="9")
    assert posing.text.startswith("🎲 9\nRobin Hood hits the Ogre") and "author" not in posing.embeds[0]
    spare = await table.player("/roll", dice="2d6 [+3]")
    assert "Not counted" in spare and small_print(spare) == []
    assert "🎲" not in await table.player("/roll", dice="20#1d100+100")
    (embed,) = (await table.player("/roll", dice="2d6+1", rolled="3 4")).embeds
    assert (embed["title"], embed["description"]) == ("🎲 8", "2d6 (3, 4) + 1")


def small_print(card):
    return [line for line in card.raw.splitlines() if line.startswith("-# ")]


async def test_no_sum_and_nothing_left_out_is_in_small_print(table, robin):
    await robin("/effect add", name="Blessing", bonus="+2")
    await robin("/effect add", name="High ground", bonus="+1")
    check = await robin("/check", what="sneak", edge="advantage", diff=2, rolled="9 3")
    assert "Not counted: High ground" in check and small_print(check) == ["-# Read as: stealth"]
    assert small_print(await robin("/contest", against="+3")) == []
    assert small_print(await table.gm("/scene percent", chance=35)) == []
    await begin(table, "2 goblin 1")
    if (await table.fight())["up"] != "foes":
        await table.gm("/init next")
    await table.gm("/init foes")
    defense = await robin.press("Defend")
    assert "defends against 2 attacks" in defense and "d20 (" in defense and small_print(defense) == []


async def test_a_total_under_nothing_is_written_one_way(robin):
    check = await robin("/check", bonus="-30", diff=2, rolled="2")
    assert "Failure: −23" in check.raw and "= −23 against 12" in check.raw


async def test_a_name_that_needs_escaping_keeps_its_portrait(robin):
    await robin("/character edit", name="Robin_Hood", field="portrait", value=PORTRAIT)
    for command in ("/check", "/sheet"):
        (embed,) = (await robin(command)).embeds
        assert PORTRAIT in str(embed) and r"Robin\_Hood" in embed["description"]


async def test_long_reasons_are_a_press_away_and_the_names_stay(table, robin):
    await robin("/use", ability="Strike to Kill")
    await robin("/effect add", name="Blessing", bonus="+2")
    card = await robin("/attack", diff=4, rolled="12 4")
    assert "Blessing +2 (Strike to Kill is higher)" in card and "Why not counted?" not in card.buttons
    await robin("/use", ability="Strike to Kill")
    await robin("/effect add", name="High ground", bonus="+1")
    card = await robin("/attack", diff=4, rolled="12 4", secret="gm")
    assert "Not counted: Blessing +2, High ground +1\n" in card
    why = await robin.press("Why", on=card)
    assert why.private and "High ground +1: Strike to Kill is higher" in why
    assert "High ground" not in await table.players[1].press(robin.button("Why", on=card))
    revealed = await robin.press("Reveal")
    assert revealed.text.startswith("Robin Hood hits with the longbow\n✅ Hit: 22")
    assert "Strike to Kill is higher" in await table.players[1].press("Why", on=revealed)


async def test_a_hidden_foes_roll_has_no_total(server):
    await server.gm("/game start", system="protagonist")
    await server.player("/character example")
    await server.gm("/npc add", name="Ogre", hp=30)
    server.dice.script(19)
    assert "✅ Hit\n" in (await server.gm("/attack", as_="Ogre", target="Cassia")).text + "\n"


async def test_a_call_has_a_row_for_each_person_that_fills_in(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    card = await table.gm("/ask", what="the ledge", diff=3, damage="2")
    top = ["The GM calls for a check (Diff 3)", "🎲 The ledge", "On a failure: 2 damage"]
    assert card.text.splitlines()[1:6] == [*top, "⏳ Robin Hood", "⏳ Wren"]
    table.dice.script(2)
    await wren.press("Roll", on=card)
    assert "On a failure: 2 damage\n⏳ Robin Hood\n❌ Wren fails: 5 against 13\n" in table.latest(card)
    assert "d20 (2) + 3 Rogue" in table.latest(card) and small_print(table.latest(card)) == []


async def test_a_call_with_no_role_or_no_words_reads_as_a_sentence(table, robin):
    long = await table.gm("/ask", what="hold your breath for as long as the tide is in", using="none")
    assert "The GM calls for a check with no role: hold your breath" in long
    assert "****" not in (await table.gm("/ask", what="diff 3")).raw


async def test_an_answer_does_not_repeat_what_was_called_for(server):
    await server.gm("/game start", system="bands")
    await server.player("/character example")
    call = await server.gm("/ask", what="size things up")
    await server.player.press("Roll", on=call)
    assert server.latest(call).text.casefold().count("size things up") == 1


async def test_a_call_that_some_pass_and_some_fail_is_mixed(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    call = await table.gm("/ask", what="the ledge", diff=3)
    table.dice.script(19, 2)
    for player in table.players[:2]:
        await player.press("Roll", on=call)
    assert table.latest(call).embeds[0]["color"] == COLORS["mixed"]


async def test_a_role_that_would_not_be_expected_gives_its_reason(robin):
    assert "Fighter and Rogue both fit stealth, and only the highest counts" in await robin("/check", what="sneak")
    assert "fits" not in await robin("/check", what="lift the gate")


def test_an_abilitys_text_agrees_with_one():
    text = "Up to {LVL} people get +1, {LVL} allies, and {LVL} targets, who are Pinned, wait {LVL+10} rounds."
    one = "Up to 1 person gets +1, 1 ally, and 1 target, who is Pinned, wait 11 rounds."
    assert amounts.fill(text, {"LVL": 1}) == one
