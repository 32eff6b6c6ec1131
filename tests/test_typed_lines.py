"""The demo's reader of typed lines, against the bot's real commands."""

import re

import pytest

import cogs
from bot.client import Rolepoint
from bot.demo import WELCOME
from bot.settings import Settings
from bot.simulator.lines import Call, command_lines, read_line
from rules.base.errors import Refusal
from tests.conftest import run_apart
from tests.docs.pages import README

PEOPLE = {"GM": 1, "Player 1": 2, "Player 2": 3}


def readme_lines():
    paragraph = next(text for text in README.read_text("utf-8").split("\n\n") if text.startswith("In the demo"))
    return re.findall(r"`(/[^`]+)`", paragraph.replace("\n", " "))


def banner_lines():
    return re.findall(r"^ +(/.+)$", WELCOME, re.MULTILINE)


@pytest.fixture(scope="module")
def read():
    async def declared():
        async with Rolepoint(None, Settings.model_construct()) as bot:
            await cogs.setup(bot)  # closing would unload an extension, from under other tests
            return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]

    commands = run_apart(declared())
    return lambda line: read_line(line, commands, PEOPLE)


@pytest.mark.parametrize(
    ("line", "command", "options"),
    [
        ("/sheet", "/sheet", {}),
        ("/condition add Hexed", "/condition add", {"name": "Hexed"}),
        ("/Condition  ADD Name: Hexed", "/condition add", {"name": "Hexed"}),
        ("/use Strike to Kill", "/use", {"ability": "Strike to Kill"}),
        ("/attack diff:4", "/attack", {"diff": 4}),
        ("/attack goblin diff = 4, bonus:+2", "/attack", {"target": "goblin", "diff": 4, "bonus": "+2"}),
        ("/check sneak past the guard", "/check", {"what": "sneak past the guard"}),
        ("/check Wis Stonework", "/check", {"what": "Wis Stonework"}),
        ("/check recall lore: vampires", "/check", {"what": "recall lore: vampires"}),
        ("/check “read the diff:4 sign” diff:2", "/check", {"what": "read the diff:4 sign", "diff": 2}),
        ("/roll sword: 1d20+5", "/roll", {"dice": "sword: 1d20+5"}),
        ("/hp -3", "/hp", {"change": "-3"}),
        ("/rest 8", "/rest", {"hours": 8}),
        ("/init start foes:2 goblin 1, ogre 4", "/init start", {"foes": "2 goblin 1, ogre 4"}),
        ("/init set Goblin 2 19", "/init set", {"who": "Goblin 2", "total": 19}),
        ("/tracker Bad Luck +1", "/tracker", {"name": "Bad Luck", "change": "+1"}),
        ("/tracker +1 name:Heat", "/tracker", {"name": "Heat", "change": "+1"}),
        ("/macro save sneak attack 3d6 + 2", "/macro save", {"name": "sneak attack", "dice": "3d6 + 2"}),
        ('/gear give "long sword" Lady Vesper', "/gear give", {"item": "long sword", "to": "Lady Vesper"}),
        ("/game settings auto_defend on", "/game settings", {"name": "auto_defend", "value": "on"}),
        ("/game start system:AFG", "/game start", {"system": "afg"}),
        ("/game gm @player 2 remove:yes", "/game gm", {"user": 3, "remove": True}),
        (
            "/scene project name:Vampires thresholds:20: old tales; 35: weaknesses",
            "/scene project",
            {"name": "Vampires", "thresholds": "20: old tales; 35: weaknesses"},
        ),
    ],
)
def test_every_word_finds_its_option(read, line, command, options):
    assert read(line) == Call(command, options)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/", "Type / for the list"),
        ("/atack diff:4", "Did you mean /attack?"),
        ("/condition Hexed", "/condition add or /condition remove"),
        ("/condition add", "Type /condition add name:…"),
        ("/attack dif:4", "Did you mean diff?"),
        ("/check climb difficulty: 4", "Did you mean diff?"),
        ("/check climb dc:15", "no option called “dc”"),
        ("/attack diff:4 goblin", "diff takes a whole number, not “4 goblin”"),
        ("/attack diff:4 diff:5", "diff is given twice"),
        ("/attack diff:", "Type a value after “diff:”"),
        ("/attack diff:99999", "diff must be at most"),
        ("/rest −1", "hours must be at least"),
        ("/attack edge:sideways", "not “sideways”"),
        ("/check sneak what:climb", "what “sneak” is for"),
        ("/undo twice", "what “twice” is for"),
        ("/gear give long sword Wren", "Type /gear give item:… to:…"),
        ("/game gm Player", "user takes GM, Player 1 or Player 2"),
        ("/character import robin.json", "Choose file"),
        ("/character import", "Choose file"),
    ],
)
def test_what_cannot_be_read_is_refused_with_what_would_work(read, line, advice):
    with pytest.raises(Refusal, match=re.escape(advice)):
        read(line)


@pytest.mark.parametrize(
    ("message", "lines"),
    [
        ("hello, /help is handy", []),
        ("\ufeff /hp\u00a0-3 ", ["/hp -3"]),
        ("  /sheet\r\n  /hp -3\r\n", ["/sheet", "/hp -3"]),
        ("`/sheet`, `/init add goblin, ogre`", ["/sheet", "/init add goblin, ogre"]),
        ("/roll 1d20 /2", ["/roll 1d20 /2"]),
    ],
)
def test_a_paste_is_cut_into_its_commands(message, lines):
    assert command_lines(message) == lines


def test_the_readme_and_the_banner_teach_the_same_readable_lines(read):
    assert [read(line) for line in readme_lines()] == [read(line) for line in banner_lines()] != []
