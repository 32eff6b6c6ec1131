"""Random evenings, with the invariants checked after every move. SEEDS=100-200 plays others than the usual ones."""

import json
import os
import re
from dataclasses import dataclass
from functools import partial

import pytest

from bot.store import Place
from cogs.ui.needs import needed
from rules.content.shelves import content_of
from rules.systems.registry import RULEBOOKS, SYSTEMS
from tests.harness import hero
from tests.harness.improviser import Improviser, Move

FIRST_SEED, LAST_SEED = map(int, os.environ.get("SEEDS", "1-3").split("-"))
MOVES = 150
# No other number in a game comes near the Titan's Diff, target number or hit points.
TITAN = {"intrigue": {"diff": 613}, "afg": {}, "protagonist": {"ac": 623}}
TITANS_NUMBERS = re.compile(r"(?<![\w.,:#])(613|623|86,?\d\d\d)(?![\w%]|[.,]\d)")


@dataclass
class Snapshot:
    game: int | None
    records: dict
    entries: dict

    @classmethod
    async def of(cls, table):
        async with table.discord.store.read(Place(table.id, table.channel)) as transaction:
            if transaction.game is None:
                return cls(None, {}, {})
            records = {key: json.loads(text) for key, text in transaction.game.records.items()}
            entries = await transaction.entries(limit=2 * MOVES)
            return cls(transaction.game.id, records, {entry.number: entry for entry in entries})

    @property
    def undoable_part(self):
        return {key: record for key, record in self.records.items() if not key.startswith(("meta", "aside:"))}

    def each(self, *kinds):
        return [record for key, record in self.records.items() if key.partition(":")[0] in kinds]


class Evening:
    def __init__(self, table, system, seed):
        self.table, self.system = table, system
        commands, features = table.discord.bot.tree.walk_commands(), RULEBOOKS.get(system, RULEBOOKS["custom"]).features
        lacking = {command.qualified_name for command in commands if not features.issuperset(needed(command))}
        self.improviser = Improviser(table, f"{system} {seed}", lacking, self.check_suggestions)
        self.now = Snapshot(None, {}, {})
        self.actions = {}  # by number: the records before and after
        self.secrets = {}  # by label: the roller and the secrecy
        self.titan_is_hidden = True
        self.outcome = None
        table.discord.bot.metrics.observe = self._note_outcome

    def _note_outcome(self, name, outcome, seconds):
        self.outcome = outcome

    async def set_up(self):
        gm, (first, second, third, _) = self.table.gm, self.table.players
        await self.type(gm, "/game start", system=self.system)
        await self.type(first, "/character example")
        for player, name in ((second, "Wren"), (third, "Ash")):
            await self._make_character(player, name)
        await self.type(gm, "/npc add", name="Titan", hp=86900, damage="3", **TITAN.get(self.system, {}))
        assert self.outcome == "ok"
        await self.type(gm, "/init start", foes="Titan, 2 goblin 1, ogre 4")
        assert len(self.now.each("character")) == 3 and self.now.each("fight")

    async def _make_character(self, player, name):
        draw = self.improviser.random
        if self.system == "intrigue":
            content = content_of(self.system)
            role = draw.choice(content.roles.names())
            abilities = draw.sample([ability.name for ability in content.abilities_of(role)], 8)
            await player.upload(hero(name, role, 12, *abilities, attack=6))
            self.now = await Snapshot.of(self.table)
        else:
            kinds = await player.choices("/character new", "quick")
            await self.type(player, "/character new", name=name, quick=draw.choice([*kinds.values()] or ["Scout"]))

    async def type(self, person, command, **options):
        await self.play(Move(person, f"{command} {options}", partial(person, command, **options)))

    async def improvise(self):
        earlier = self.now
        await self.play(await self.improviser.next_move())
        just_done = [number for number in self.now.entries if number not in earlier.entries and number in self.actions]
        if just_done and self.table.gm.id in self.gms and self.improviser.random.random() < 0.2:
            await self.type(self.table.gm, "/undo")
            assert self.now.entries[just_done[0]].undone, "the newest action could not be undone"

    async def play(self, move):
        print(f"{move.person.name}: {move.said}")
        reply = await move.make()
        print(f"    {self.outcome} {reply!r}"[:600])
        before, self.now = self.now, await Snapshot.of(self.table)
        self.improviser.notice(move.person, reply)
        if self.outcome == "refused":
            assert reply.private and not reply.posts
            assert self.now == before, "a refusal changed something"
        self.check_points()
        if self.now.game == before.game:
            self.check_undo(before)
            self.check_secrets(move, reply)

    @property
    def gms(self):
        return self.now.records.get("game", {}).get("gms", [])

    def check_points(self):
        for actor in self.now.each("character", "npc"):
            assert 0 <= actor["hp"] <= actor["max_hp"]
            assert all(points >= 0 for points in actor.get("trackers", {}).values())
            if "rp" in (sheet := actor.get("sheet", {})):
                assert 0 <= sheet["rp"] <= sum(sheet["roles"].values())

    def check_undo(self, before):
        """Undoing an action from the state that it left must give the state that it found."""
        was, now = before.undoable_part, self.now.undoable_part
        added = [entry for number, entry in self.now.entries.items() if number not in before.entries]
        struck = [n for n, entry in before.entries.items() if not entry.undone and self.now.entries[n].undone]
        found, left = self.actions.get(struck[0], (None, None)) if struck else (was, was)
        if not added or left != was:
            return
        if added[0].undoable and "Saved " not in added[0].summary and "your saved" not in added[0].summary:
            # A fixed roll stands in for the one that it struck out.
            self.actions[added[0].number] = (found, now)
        elif struck:
            assert now == found, f"undoing #{struck[0]} was not exact"

    def check_secrets(self, move, reply):
        if move.secret:
            assert reply.private, "the header of a public reply shows a secret roll's options"
            if self.outcome == "ok":
                self.secrets[move.label] = (move.person.id, move.secret)
        if move.said.startswith("presses Reveal") and self.outcome == "ok":
            self.secrets = {label: secret for label, secret in self.secrets.items() if label not in reply}
            if move.person.id in self.gms and TITANS_NUMBERS.search(reply.text):
                self.titan_is_hidden = False
        shown = self.now.records["game"]["settings"]["foe_stats"] == "shown"
        if shown or any(npc["ally"] and npc["max_hp"] > 80000 for npc in self.now.each("npc")):
            self.titan_is_hidden = False
        for message in (*reply.messages, *reply.posts):
            files = [content.decode() for name, content in message.files.items() if not name.endswith(".png")]
            texts = [message.text, *message.buttons, *message.options, *files]
            self.check_reading(move.person.id if message.private else None, "\n".join(texts))
        if reply.form is not None:
            self.check_reading(move.person.id, repr(reply.form))

    def check_suggestions(self, person, option, offered):
        self.check_reading(person.id, f"{option} suggests {offered}")

    def check_reading(self, reader, text):
        """A reader of None is the whole table."""
        is_gm = reader in self.gms
        for label, (roller, secrecy) in self.secrets.items():
            entitled = {"me": reader == roller, "gm": reader == roller or is_gm, "blind": is_gm}
            assert entitled[secrecy] or label not in text, f"the secret roll {label} was shown"
        if self.titan_is_hidden and not is_gm:
            leaks = [line for line in text.splitlines() if TITANS_NUMBERS.search(line)]
            assert not leaks, "a hidden foe's number was shown"


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
@pytest.mark.parametrize("system", [*SYSTEMS, "pool"])
async def test_random_play_keeps_the_invariants(server, system, seed):
    evening = Evening(server, system, seed)
    await evening.set_up()
    game = evening.now.game
    for _ in range(MOVES):
        await evening.improvise()
        if evening.now.game != game:
            break
