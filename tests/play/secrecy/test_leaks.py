"""Marked secrets go in by every route, and must not come out by any look. SEEDS=100-200 plays other games."""

import os
import random
import re
from dataclasses import dataclass
from string import ascii_lowercase

import pytest

from rules.systems.registry import READY_GAMES, SYSTEMS
from tests.play.secrecy import declared_routes, looks
from tests.play.secrecy.routes import ROUTES
from tests.rules.custom.packs import GAMES

FIRST_SEED, LAST_SEED = map(int, os.environ.get("SEEDS", "1-1").split("-"))


class Watch:
    """A table at which everything that anyone can read is searched for marks."""

    def __init__(self, table, system, seed):
        self.table, self.system = table, system
        self.random = random.Random(f"{system} {seed}")
        self.gm = table.gm
        self.players = table.players[:3]
        self.people = [self.gm, *self.players]
        self.characters = {}
        self.arrivals = set()  # the cards whose Undo would leave a player with no character
        self.marks = {}  # by pattern: who may read it
        self.found = set()
        self.pack = 'name = "Ploys"\n'  # routes add to it, since a game holds few packs
        first, second, _ = self.players
        self.study = table.new_channel(private_to=[self.gm])
        wing = table.new_channel(private_to=[self.gm, first])
        self.rooms = [
            table.channel,
            table.new_channel(thread_of=table.channel),
            self.study,
            wing,
            table.new_channel(thread_of=wing),
            table.new_channel(thread_of=table.channel, private_to=[self.gm, second]),
        ]

    async def set_up(self):
        game = {"file": GAMES[self.system].encode()} if self.system in GAMES else {"system": self.system}
        await self.gm("/game start", **game)
        for player in self.players:
            await player("/character example")
            self.characters[player] = (await player.sheet())["name"]
        self.arrivals = {message.id for message in self.table.messages()}
        await self.keep_titan()
        await self.players[0]("/character lend", user=self.players[2])

    async def keep_titan(self):
        """A random press may be the Undo of its arrival."""
        if "Titan" not in await self.gm("/npc list"):
            await self.gm("/npc add", name="Titan", hp=500, diff=4 if self.system == "intrigue" else None)

    def rooms_of(self, person):
        return [room for room in self.rooms if person.can_enter(room)]

    def inside(self, room):
        return [person for person in self.people if person.can_enter(room)]

    async def do(self, person, command, channel, **options):
        print(f"{person.name} in room {self.rooms.index(channel)}: {command} {options}")
        reply = await person(command, channel=channel, **options)
        if not reply.private:  # its header shows the options, though not what is in a file
            self.read(self.inside(channel), str([value for value in options.values() if not isinstance(value, bytes)]))
        return self.hear(person, reply)

    async def press(self, person, label, on):
        print(f"{person.name} presses {label}")
        return self.hear(person, await person.press(label, on=on))

    def hear(self, person, reply):
        for message in (*reply.messages, *reply.posts):
            files = [content.decode() for name, content in message.files.items() if not name.endswith(".png")]
            text = "\n".join([message.text, *message.buttons, *message.options, *files])
            self.read([person] if message.private else self.inside(message.channel), text)
        if reply.form is not None:
            self.read([person], repr(reply.form))
        return reply

    def read_rooms(self):
        """For what the bot posts by itself, or through a webhook."""
        for room in self.rooms:
            self.read(self.inside(room), "\n".join(m.text for m in self.table.messages(room)[-20:] if not m.private))

    def read(self, readers, text):
        for pattern, entitled in self.marks.items():
            if match := pattern.search(text):
                self.found.add(pattern)
                around = text[max(match.start() - 200, 0) : match.end() + 100]
                assert entitled.issuperset(readers), f"{set(readers) - entitled} could read {match[0]} in: {around}"


@dataclass
class Plot:
    """What a route works with."""

    watch: Watch
    player: object
    room: int

    def __post_init__(self):
        self.table, self.gm = self.watch.table, self.watch.gm
        self.character = self.watch.characters[self.player]
        self.draw, self.press = self.watch.random.choice, self.watch.press

    @property
    def serial(self):
        return len(self.watch.marks)

    def word(self, *entitled, local=False):
        word = f"zqx{ascii_lowercase[self.serial // 26]}{ascii_lowercase[self.serial % 26]}"
        self._mark(word, entitled, local)
        return word

    def number(self, *entitled, local=False):
        """Any of the next thousand counts too, so that a total gives its bonus away."""
        thousands = 300 + self.serial
        self._mark(rf"(?<![\w.,]){thousands},?\d\d\d(?!\d)", entitled, local)
        return thousands * 1000

    def small_number(self, *entitled):
        number = 900 + self.serial
        self._mark(rf"(?<![\w.,]){number}(?![\w%])", entitled, local=False)
        return number

    def _mark(self, pattern, entitled, local):
        self.watch.marks[re.compile(pattern, re.IGNORECASE)] = {*entitled, *(self.watch.inside(self.room) * local)}

    async def do(self, person, command, channel=None, **options):
        return await self.watch.do(person, command, channel or self.room, **options)

    async def fix(self, person, card, **fields):
        return self.watch.hear(person, await person.submit(await self.press(person, "Fix", card), **fields))


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
@pytest.mark.parametrize("system", [*SYSTEMS, "d20"])
async def test_no_secret_reaches_anyone_who_may_not_know_it(server, system, seed):
    routes = [plant for plant, systems in ROUTES if system in (systems or [system])]
    await _play(Watch(server, system, seed), routes)


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
@pytest.mark.parametrize("game", [*READY_GAMES, "pushed-pool"])
async def test_nor_in_a_declared_game(server, game, seed):
    """The game with Push takes every route. To be quick, the others take half, drawn by the seed."""
    watch, routes = Watch(server, game, seed), declared_routes.ROUTES
    await _play(watch, watch.random.sample(routes, len(routes) // 2) if game in READY_GAMES else routes)


async def _play(watch, routes):
    server, draw = watch.table, watch.random.choice
    await watch.set_up()
    for plant in watch.random.sample(routes, len(routes)):
        player, known = draw(watch.players[:2]), set(watch.marks)
        plot = Plot(watch, player, draw(watch.rooms_of(player)))
        print(f"-- {plant.__name__}")
        await plant(plot)
        watch.read_rooms()
        if unseen := watch.marks.keys() - known - watch.found:
            await looks.ask_everything(watch, watch.gm, plot.room)
        assert unseen <= watch.found, "a mark was never planted: not even those entitled can find it"
        await looks.undo_and_redo(watch, watch.gm, draw(watch.rooms))
        onlooker = draw(watch.people)
        await watch.do(onlooker, "/log show", draw(watch.rooms_of(onlooker)))
        await looks.press_something(watch, onlooker, draw(watch.rooms_of(onlooker)))
        await watch.keep_titan()
    await server.restart()
    for person in watch.people:
        await looks.ask_everything(watch, person, draw(watch.rooms_of(person)))
    await looks.read_suggestions(watch, draw(watch.players), server.channel)

    file = (await watch.gm("/game export", log=True)).file
    await watch.gm.press("Confirm", on=await watch.gm("/game end"))
    assert "Titan" not in await watch.gm("/npc list")
    await watch.gm("/game import", file=file)
    assert "Titan" in await watch.gm("/npc list")
    for player in watch.players:
        await looks.ask_everything(watch, player, server.channel)
