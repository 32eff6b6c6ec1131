"""Random moves, drawn from the synced commands and from the buttons and menus that people have seen."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tests.harness import wire
from tests.harness.limits import MESSAGE_COMMAND
from tests.harness.person import Person
from tests.harness.wire import Component, Interaction, Option

PACK = (Path(__file__).parents[2] / "examples/starfarers.toml").read_bytes()
# Every other command has a weight of 1. Charts are rare because they start a process.
WEIGHTS = {"/use": 20, "/attack": 8, "/undo": 6, "/check": 4, "/init next": 4, "/odds": 0.2, "/log stats": 0.2}
WEIGHTS |= dict.fromkeys(["/save", "/defend", "/hp", "/condition add", "/init start", "/init foes", "/ask"], 3)
WEIGHTS |= dict.fromkeys(["/character give", "/character retire", "/init end", "/game gm", "/privacy delete"], 0.3)
WEIGHTS |= dict.fromkeys(["/game start", "/game end", "/game import"], 0.05)
# On nearly every card, these would crowd out the buttons that move a game on.
COMMONPLACE = ("undo|", "redo|", "xcard|", "again|", "example|", "build|")
USUALLY_GIVEN = {"targets", "target", "value", "option", "log"}
PLAUSIBLE = {
    "attacks": ["Ogre > Robin Hood", "Goblin 1 > Wren, Ogre > Wren"],
    "bonus": ["+2", "-1", "1d4", "+30"],
    "change": ["-3", "+1d6", "=10", "=0", "-999", "+999", "+1", "+4"],
    "damage": ["5", "1d6+2", "40"],
    "dice": ["1d20+5", "4d6kh3", "2d6 + 1d8", "sneak past"],
    "duration": ["1 round", "3 rounds", "10 min", "1h"],
    "foes": ["2 goblin 1, ogre 4", "Titan", "wolf 2", "Titan, 3 rat 0"],
    "rolled": ["20", "1", "10 3", "19 1 1", "2 2 2 2"],
    "text": ["I wait.", "I swing [[attack]] and duck [[1d6]]", "[[sneak past]] [[use Stealth]] [[1d20 secret]]"],
    "thresholds": ["5: a hint; 40: the answer"],
    "tn": ["5", "15"],
    "value": ["+5", "2 tons", "on"],
}
NAMES = ["Wren", "Ogre", "Goblin", "Titan", "Robin Hood", "party", "Ash"]
AWKWARD = [" ", "0", "-1", ",", "@everyone", "**[a](b)`", "Zoë 🎲", "1d0", "1/0", "9" * 30, "long " * 60, "a:b|c"]


@dataclass
class Move:
    person: Person
    said: str
    make: Callable[[], Awaitable]
    secret: str | None = None
    label: str | None = None  # a word that occurs only in this secret roll


def leaves(nodes, prefix="/"):
    for node in nodes:
        if inner := wire.subcommands(node):
            yield from leaves(inner, f"{prefix}{node['name']} ")
        elif node.get("type") != MESSAGE_COMMAND:
            yield prefix + node["name"], node.get("options", [])


def _is_lacking(command, lacking):
    return command[1:] in lacking or command[1:].split()[0] in lacking


class Improviser:
    def __init__(self, table, seed, lacking, on_suggestions):
        self.table = table
        self.random = random.Random(seed)
        self._on_suggestions = on_suggestions
        self._commands = dict(leaves(table.discord.commands))
        self._weights = [0.1 if _is_lacking(name, lacking) else WEIGHTS.get(name, 1) for name in self._commands]
        self._people = [table.gm, *table.players[:3]]
        self._controls = []
        self._files = [PACK, b"{}", b"\xff not a file"]
        self._form = None

    def notice(self, person, reply):
        """Controls are kept after they have left their message, so that stale ones get pressed too."""
        self._form = (person, reply) if reply.form is not None else None
        self._files += [content for name, content in reply.files.items() if name.endswith(".json")]
        for message in (*reply.messages, *reply.posts):
            controls = message.enabled(Component.BUTTON) + message.enabled(Component.MENU)
            if controls:
                self._controls.append((person, message, controls))

    async def next_move(self):
        if self._form:
            return self._fill_in(*self._form)
        if self._controls and self.random.random() < 0.4:
            return self._press()
        return await self._type()

    def _press(self):
        recent = self._controls[-self.random.choice([2, 4, 8, 100]) :]
        seen = [(caller, message, control) for caller, message, controls in recent for control in controls]
        weights = [0.15 if control["custom_id"].startswith(COMMONPLACE) else 1 for *_, control in seen]
        ((caller, message, control),) = self.random.choices(seen, weights)
        person = caller if message.private else self.random.choice([caller, self.table.gm, self._anyone()])
        data = {"component_type": control["type"], "custom_id": control["custom_id"]}
        if control["type"] == Component.MENU:
            data["values"] = self._picks(control)
        said = f"presses {control.get('label') or data.get('values')} ({control['custom_id']})"
        return Move(person, said, partial(person.act, Interaction.COMPONENT, message.channel, data, message))

    def _picks(self, menu):
        count = self.random.randint(menu.get("min_values", 1), menu.get("max_values", 1))
        return [option["value"] for option in self.random.sample(menu["options"], count)]

    def _fill_in(self, person, reply):
        fields = {}
        for part in reply.form.inputs:
            name = part["custom_id"]
            if part["type"] == Component.MENU:
                fields[name] = self._picks(part)
            elif self.random.random() < 0.3 or (part.get("required", True) and not reply.form[name]):
                fields[name] = self._text(name)[: part.get("max_length")]
        return Move(person, f"submits {fields}", partial(person.submit, reply, **fields))

    async def _type(self):
        (command,) = self.random.choices(list(self._commands), self._weights)
        for_gm = command.startswith(("/game", "/npc", "/init", "/ask", "/scene", "/time", "/homebrew"))
        person = self.table.gm if for_gm and self.random.random() < 0.8 else self._anyone()
        values = {}
        for option in self._commands[command]:
            if self.random.random() < self._chance(person, option, len(self._commands[command])):
                values[option["name"]] = await self._value(person, command, option, values)
        secret = values["secret"] if isinstance(values.get("secret"), str) else None  # a note's is a switch
        label = self._label(command, values) if secret else None
        shown = {name: value[:40] if isinstance(value, bytes) else value for name, value in values.items()}
        return Move(person, f"{command} {shown}", partial(person, command, **values), secret, label)

    def _anyone(self):
        return self.random.choices(self._people, [1, 2, 2, 2])[0]

    def _chance(self, person, option, among):
        name = option["name"]
        if option.get("required"):
            return 1
        if name in USUALLY_GIVEN or (person is self.table.gm and name in ("as", "who")):
            return 0.6
        return 0.2 if name == "secret" else min(1.2 / among, 0.6)

    def _label(self, command, values):
        label = f"hush{self.table.interactions}x"
        if "dice" in values:
            values["dice"] = f"1d20 {label}"
        elif command != "/ask" and any(
            option["name"] == "what" for option in self._commands[command]
        ):  # it is read out
            values["what"] = label
        return label

    async def _value(self, person, command, option, earlier):
        kind, name = option["type"], option["name"]
        if option.get("choices"):
            return self.random.choice(option["choices"])["value"]
        if kind == Option.USER:
            return self.random.choice(self._people)
        if kind == Option.ATTACHMENT:
            return self.random.choice([PACK, *self._files[-3:]])
        if kind == Option.BOOLEAN:
            return self.random.random() < 0.5
        if kind != Option.STRING:
            lowest, highest = option.get("min_value", -(10**6)), option.get("max_value", 10**6)
            wanted = self.random.choice([0, 1, 1, 2, 3, 4, 6, 12, 20, lowest, highest])
            return min(max(wanted, lowest), highest)
        if option.get("autocomplete") and self.random.random() < 0.9:
            typed = self.random.choice(["", "", "", self.random.choice("abcdefghilmnprstw")])
            offered = await person.choices(command, name, typed, **earlier)
            self._on_suggestions(person, f"{command} {name}", offered)
            if offered:
                return self.random.choice(list(offered.values()))
            if not option.get("required"):
                return None
        return self._text(name)[: option.get("max_length")].ljust(option.get("min_length", 1), "x")

    def _text(self, name):
        return self.random.choice(AWKWARD if self.random.random() < 0.1 else PLAUSIBLE.get(name, NAMES))
