"""Types every example in the manual into the real cogs, in the page's order. A refusal fails the page.

A page is read by Robin Hood's player, in a party of three with an Ogre about. The GM types the GM's commands, and those
with `as:`. A page that needs more has a function here, which sets the table and does what the prose says between lines.
"""

import re
from collections import deque

import pytest

from bot.play.fights import forecasts
from bot.simulator.lines import read_line
from tests.docs.pages import PAGES, ROOT, block, discord_lines
from tests.harness.typing_in import find_command

MENTION = "@Rolepoint "
READINGS = {}


class Reader:
    def __init__(self, table, page):
        self.table = table
        self.page = page
        self.typist = table.player
        self.unread = deque(line for line in discord_lines(page) if self._is_an_example(line))
        self.outcomes = []
        table.discord.bot.metrics.observe = lambda name, outcome, seconds: self.outcomes.append(outcome)
        table.dice.always(16)

    async def type(self, *lines, by=None):
        for line in lines:
            self.outcomes.clear()
            if line.startswith(MENTION):
                _, reply = await self.typist.mention(line.removeprefix(MENTION))
            else:
                call = read_line(
                    line.replace("https://…", "https://example.com/me.png"), self.table.discord.commands, {}
                )
                reply = await (by or self._who_types(call))(call.command, **call.options)
                assert not (reply.private and "Confirm" in reply.buttons), f"{line} did nothing yet: {reply!r}"
            assert self.outcomes == ["ok"], f"{line} gave {reply!r}"

    async def read_to(self, start):
        """Type the page's lines, and stop before the next that starts so."""
        assert any(line.startswith(start) for line in self.unread), f"{self.page.name} has no further {start}"
        while not self.unread[0].startswith(start):
            await self.type(self.unread.popleft())

    async def read_as(self, person, start):
        await self.read_to(start)
        await self.type(self.unread.popleft(), by=person)

    async def gather(self, sheet=None):
        robin, wren, odo, _ = self.table.players
        await self.type("/game start", by=self.table.gm)
        await (robin.upload(sheet) if sheet else self.type("/character example"))
        await self.type("/character new name:Wren quick:Rogue level:3", by=wren)
        await self.type("/character new name:Odo quick:Cleric level:3", by=odo)
        await self.type("/npc add Ogre diff:4 hp:200")

    def _who_types(self, call):
        *_, declared = find_command(self.table.discord.commands, call.command)
        the_gms = declared["description"].startswith("GM: ") or call.command == "/game settings"
        return self.table.gm if the_gms or "as" in call.options else self.typist

    def _is_an_example(self, line):
        """As opposed to the name of a command or of its options: `/init end`, `/attack as:`, `/say [text]`."""
        if line.startswith(MENTION):
            return True
        words, declared = line.removeprefix("/").split(), {"options": self.table.discord.commands}
        while words and (below := {one["name"]: one for one in declared.get("options", ()) if _is_command(one)}):
            assert words[0] in below, f"{self.page.name} names {line}, which is no command"
            declared = below[words.pop(0)]
        options = {option["name"] for option in declared.get("options", ())}
        return not all(re.sub(r"[][:]", "", word) in options for word in words)


def _is_command(declared):
    return declared.get("type", 1) in (1, 2)


def reads(name):
    return lambda reading: READINGS.setdefault(name, reading)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
async def test_every_example_works(server, page, monkeypatch):
    monkeypatch.setattr(forecasts, "FEWEST_FIGHTS", forecasts.SHARES)
    reader = Reader(server, page)
    if reader.unread:
        await READINGS.get(page.name, Reader.gather)(reader)
    await reader.type(*reader.unread)


def test_every_reading_has_its_page():
    assert READINGS.keys() <= {page.name for page in PAGES}


@reads("README.md")
async def in_a_fight(reader):
    await reader.gather()
    await reader.type("/init start foes:Ogre")


@reads("gm.md")
async def the_gms_guide(reader):
    gm = reader.table.gm
    await reader.gather()
    reader.typist = gm
    await reader.read_to("/npc add")
    await reader.type("/init end")
    await reader.read_to("/note show")
    await gm("/homebrew add", file=(ROOT / "examples/the-drowned-bell.toml").read_bytes())
    await reader.read_to("/init start foes:Sunken Belfry")
    await reader.type("/init end")
    await reader.read_to("/init foes")
    await reader.type("/init next")


@reads("abilities.md")
async def with_each_ability(reader):
    roles = {"Stealth": "Rogue", "Heal": "Cleric", "Deadly Blast": "Magic-User", "Strike to Kill": "Fighter"}
    abilities = [{"name": name, "role": role} for name, role in roles.items()]
    await reader.gather(
        {"system": "intrigue", "name": "Pell", "roles": dict.fromkeys(roles.values(), 2), "abilities": abilities}
    )
    await reader.type("/npc add Goblin 1 diff:1", "/npc add Goblin 2 diff:1")
    await reader.type("/condition add Poisoned who:Wren", by=reader.table.gm)


@reads("players.md")
async def from_nothing_to_robin(reader):
    await reader.read_to("/check")
    await reader.type("/character example")


@reads("characters.md")
async def robin_at_length(reader):
    await reader.gather()
    await reader.read_to("/character edit")
    await reader.type("/character switch Robin Hood")
    await reader.read_to("/hp")
    await reader.type("/character edit field:dead value:no", "/hp =20")


@reads("fights.md")
async def with_a_drake(reader):
    await reader.gather()
    await reader.type("/npc remove Ogre", "/npc add Drake diff:4")


@reads("scenes.md")
async def with_a_sheriff(reader):
    await reader.gather()
    await reader.type("/npc add Sheriff diff:4")


@reads("campaigns.md")
async def a_campaign(reader):
    gm = reader.table.gm
    await reader.gather()
    await reader.type("/npc add Bog Hag diff:3", "/money amount:+31 gold who:stash")
    await reader.read_as(gm, "/sheet")
    await reader.type("/hp -5")
    await reader.read_to("/away")
    await reader.type("/away")


@reads("lookup.md")
async def with_a_spell(reader):
    await reader.gather()
    await reader.type("/character learn Sleep role:Fighter", "/gear add sword", "/npc reveal Ogre")


@reads("dice.md")
async def with_heal_and_goblins(reader):
    await reader.gather()
    await reader.type("/character learn Heal role:Fighter", "/npc add Goblin 1 hp:200", "/npc add Goblin 2 hp:200")
    await reader.type("/condition add Poisoned who:Wren", "/hp -8 who:Wren", by=reader.table.gm)


@reads("by-post.md")
async def with_vesper(reader):
    await reader.gather()
    await reader.type("/npc add Vesper diff:1")
    reader.table.dice.script(10)
    await reader.read_to(MENTION)
    shown = re.search(r"^> (I .+)$", reader.page.read_text("utf-8"), re.MULTILINE)[1]
    assert shown in [message.text for message in reader.table.messages()]
    await reader.read_to("/init start")
    await reader.type("/npc remove Ogre")


@reads("advanced-fantasy-game.md")
async def dagna(reader):
    await reader.read_as(reader.table.gm, "/game start")
    await reader.read_to("/check")
    await reader.type("/character new name:Pell quick:Thief", by=reader.table.players[1])
    await reader.table.player("/character import", file=block(reader.page, "json").encode())


@reads("protagonist-d20.md")
async def cassia(reader):
    await reader.read_as(reader.table.gm, "/game start")
    await reader.read_to("/check")
    await reader.table.player("/character import", file=block(reader.page, "json").encode())
    await reader.type("/npc add Bandit hp:200", "/scene project name:Vampires thresholds:90: tales")
    await reader.read_to("/save Will")
    reader.table.dice.always(2)
    await reader.read_to("/npc add")
    await reader.type("/npc remove Bandit")


@reads("any-game.md")
async def night_shift(reader):
    await reader.table.gm("/game start", file=block(reader.page, "toml").encode())
    await reader.type("/character new quick:defaults name:Vex")
