"""A game with no Discord and no database, whose every die is scripted."""

from collections import deque

from rules.actors import effects
from rules.base.text import plain
from rules.state.actors import Character, Npc
from rules.state.effects import Effect
from rules.state.game import Game
from rules.state.sheets import AfgSheet, IntrigueSheet
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import SYSTEMS

GM = 99


class Script:
    """A `rules.dice.Source` that fails the test on a die that it does not expect."""

    def __init__(self):
        self.faces = deque()

    def draw(self, count, sides, lowest=1):
        assert count <= len(self.faces), f"{count}d{sides} was rolled, and not scripted"
        drawn = [self.faces.popleft() for _ in range(count)]
        assert all(lowest <= face < lowest + sides for face in drawn), f"{drawn} came up on a d{sides}"
        return drawn


class ScriptedWorld(World):
    def __init__(self, system="intrigue"):
        self.script = Script()
        records = Records({})
        records.put("game", Game(name="Test", system=system, gms=[GM]))
        super().__init__(records, self.script, SYSTEMS)

    def will_roll(self, *faces):
        self.script.faces.extend(faces)

    def hero(self, name="Wren", **fields):
        """20 hit points, and +2 on initiative: a Fighter 2, or Dexterity 14."""
        if self.game.system == "intrigue":
            sheet = IntrigueSheet(roles={"Fighter": 2}, role_hp={"Fighter": 10}, attack=3, defense=1)
        else:
            scores = {"str": 10, "dex": 14, "con": 10, "int": 10, "wis": 10, "cha": 10}
            sheet = AfgSheet(scores=scores, race="Human", calling="Fighter")
        hero = self.add(Character(name=name, sheet=sheet, **{"hp": 20, "max_hp": 20} | fields))
        if hero.owner:
            self.game.active[hero.owner] = hero.id
        return hero

    def npc(self, name="Ogre", **fields):
        """A foe of Diff 4, with 16 hit points."""
        return self.add(Npc(name=name, **{"diff": 4, "hp": 16, "max_hp": 16} | fields))

    def give(self, bearer, name, *parts, **fields):
        return effects.add(self, bearer, Effect(name=name, parts=list(parts), **fields))

    def afflict(self, bearer, condition, rounds=None):
        """With one of the book's conditions."""
        return effects.add(self, bearer, effects.named_condition(self, condition, rounds))

    @property
    def news(self):
        return [plain(line) for line in self.card.news]

    def reported(self, kind):
        return [(event.who, event.amount, event.what) for event in self.events if event.kind == kind]


def modify(value=0, **fields):
    return {"do": "modify", "value": value, **fields}


def flags(*names, **fields):
    return {"do": "state", "flags": list(names), **fields}


def names(things):
    return [thing.name for thing in things]


def borne(actor):
    return names(actor.effects.values())
