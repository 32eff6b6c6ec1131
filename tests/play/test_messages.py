"""What every message has in common: users' text stays text, limits hold, and errors are private."""

import re

import pytest

from bot.play.core import registry
from cogs.ui import render
from rules.base import text
from rules.base.card import Card
from rules.base.card_parts import bar
from rules.base.text import bold, clean, code


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**a** _b_ ~~c~~ ||d||", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\|"),
        ("<@1> <@&2> <#3>", r"\<@1\> \<@&2\> \<\#3\>"),
        ("[x](y) `z`", r"\[x\](y) \`z\`"),
        ("# big", r"\# big"),
        ("-# small", r"\-\# small"),
        ("- item", r"\- item"),
        ("1. item", r"1\. item"),
        ("\x02forged\x02 \x051\x05\u202e", "forged 1"),
        ("1d6-1 is -1", "1d6-1 is -1"),
    ],
)
def test_typed_text_is_never_formatting(typed, shown):
    assert render.markdown(clean(typed)) == shown


def test_a_backtick_cannot_leave_a_code_span():
    assert render.markdown(f"{bold('a')} {code('`*')}") == "**a** `ˋ*`"


@pytest.mark.parametrize(
    ("marked", "shown", "in_words"),
    [
        (text.small("# a"), r"-# \# a", "# a"),
        (text.large("a") + "\n" + text.small("b"), "## a\n-# b", "a\nb"),
        ("a " + text.small("b"), "a b", "a b"),
        (text.timestamp(86400), "<t:86400:R>", "a set time"),
        (text.place(5), "<#5>", "a channel"),
        (text.message_link(1, 2, 3), "https://discord.com/channels/1/2/3", "a message"),
        (text.command("character new", 7), "</character new:7>", "/character new"),
        (text.prose("> *a*\n\n\\*b") + "*", "> *a*\n\n\\*b\\*", "> *a*\n\n\\*b*"),
        (text.prose(">>> [a](b) <@1> ```"), r"\>>> \[a\](b) \<@1> \```", ">>> [a](b) <@1> ```"),
    ],
)
def test_marks(marked, shown, in_words):
    assert (render.markdown(marked), text.plain(marked)) == (shown, in_words)
    assert not set(clean(marked)) & {text.SMALL, text.LARGE, text.REFERENCE, text.PROSE}


def test_a_bar_is_full_or_empty_only_when_its_number_is():
    assert [bar(hp, 100) for hp in (100, 99, 50, 1, 0)] == [
        "🟩" * 5,
        "🟩" * 4 + "⬛",
        "🟨🟨🟨⬛⬛",
        "🟥⬛⬛⬛⬛",
        "⬛" * 5,
    ]
    assert (bar(2, 3, "points"), bar(9, 6, "strain", 6), bar(0, 0)) == ("🟦🟦⬛", "🟧" * 6, "")


def test_a_long_card_keeps_its_start_and_its_end():
    card = Card([bold(f"line {n} " + "*" * 50) for n in range(500)], notes=["Role points 1/7"], footer=["x" * 3000])
    card.sections = [(f"Part {n}", "word " * 900) for n in range(30)]
    embed = render.embed(card)
    assert embed.description.startswith("**line 0 ") and embed.description.endswith("more lines\nRole points 1/7")
    assert len(embed) <= 6000 and len(embed.description) <= 4096
    assert all(len(field.value) <= 1024 for field in embed.fields)


async def test_a_comment_pings_nobody(table):
    reply = await table.player("/roll", dice=f"d20 ` @everyone <@&5> <@{table.gm.id}> `")
    assert not reply.private and not reply.pings and f"<@{table.gm.id}>" not in reply.raw


async def test_an_overlong_option_is_refused(robin):
    reply = await robin("/condition add", name="x" * 1001)
    assert reply.private and "1,000 characters" in reply


async def test_a_fault_behind_a_button_is_private_has_a_reference_and_changes_nothing(table, robin, monkeypatch):
    def broken(sitting, *_):
        sitting.me().hp = 1
        raise KeyError("the cause")

    monkeypatch.setitem(registry.BUTTONS, "undo", broken)
    with table.discord.expecting_errors() as errors:
        reply = await robin.press("Undo")
    (logged,) = errors
    assert reply.private and "the cause" not in reply and re.search(r"reference (\w{8})", logged)[1] in reply
    assert (await robin.sheet())["hp"] == 31


async def test_a_fault_in_autocomplete_is_logged_and_answered(table, robin, monkeypatch):
    monkeypatch.setattr("rules.base.names.suggest", lambda *_: 1 / 0)
    with table.discord.expecting_errors() as errors:
        assert await robin.suggestions("/condition add", "name", "he") == []
    assert len(errors) == 1


async def test_autocomplete_completes_the_last_name_of_a_list(table, robin):
    await table.gm("/npc add", name="Goblin", diff=1, count=2)
    await table.gm("/npc reveal", name="Goblin")
    assert list((await robin.choices("/attack", "target", "Goblin 1, gob")).values()) == ["Goblin 1, Goblin 2"]


async def test_two_interactions_from_a_bare_server_to_a_sheet_roll(server):
    await server.player("/character example")
    assert "d20 (12) + 5 Attack" in await server.player("/attack", rolled="12 4")
    assert server.interactions == 2
