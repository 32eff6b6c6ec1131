"""After any Undo or Fix the game is what it would have been, or the press is refused with its reason.

"Would have been" is a second table, which plays the evening from its start without the undone move, or with the fixed
one typed rightly the first time. SEEDS=100-200 plays other evenings than the usual ones.
"""

import json
import os
import random
from dataclasses import dataclass, field, replace

import pytest

from rules.state.stored import patches
from tests.harness import hero
from tests.harness.person import Button
from tests.harness.wire import Component

FIRST_SEED, LAST_SEED = map(int, os.environ.get("SEEDS", "1-8").split("-"))
MOVES, PRESSES = 20, 4
HOW_LATE = [1, 1, 1, 2, 2, 3, 4, 6]  # moves back
MOST_REFUSED = 0.2
FOLLOW_ONS = ("react", "spill", "answer", "contest")
FOES = ["Goblin 1", "Goblin 2", "Ogre"]
HEROES = [
    hero("Ada", "Fighter", 4, "Evasion", "Inspire", "Shake It Off", "Strike to Kill", attack=3, gear=["sword"]),
    hero("Bo", "Rogue", 3, "Stealth", "Cutting Words", attack=2, gear=["sword"]),
    hero("Cy", "Cleric", 3, "Heal", "Blessing", attack=1, gear=["sword"]),
]
NAMES = [sheet["name"] for sheet in HEROES]
GM = len(HEROES)


class SteadyDice:
    """Dice that nobody enters show the same face all evening, so that both tables get the same ones."""

    def __init__(self, d20):
        self.d20 = d20

    def draw(self, count, sides, lowest=1):
        return [self.d20 if sides == 20 else min(3, sides)] * count


@dataclass(eq=False)
class Move:
    seat: int
    command: str = ""
    options: dict = field(default_factory=dict)
    on: "Move | None" = None  # for a press: the move whose card had the button, and the button's verb and label
    verb: str = ""
    label: str = ""
    way: str = ""  # of a reaction that can answer in several
    fixes: list = field(default_factory=list)  # of a roll made by a press, which has no options to type rightly
    moment: tuple = ()  # the round and who was up

    def __repr__(self):
        return f"{[*NAMES, 'GM'][self.seat]}: {self.command or self.label} {self.options or ''} {self.fixes or ''}"


def buttons(reply):
    found = [(message, part) for message in reply.messages for part in message.enabled(Component.BUTTON)]
    return [(part["custom_id"].split("|")[0], part["label"], message, part["custom_id"]) for message, part in found]


def gist(label):
    """A Spill's amount may change with a Fix."""
    return label.rpartition("→")[2]


class Evening:
    def __init__(self, table):
        self.table = table
        self.people = [*table.players[:GM], table.gm]
        self.replies = {}

    async def begin(self, system):
        gm = self.table.gm
        await gm("/game start", system=system)
        for person, sheet in zip(self.people, HEROES, strict=False):
            if system == "intrigue":
                await person("/character import", file=json.dumps(sheet | {"format": 1}).encode())
            else:
                await person("/character new", name=sheet["name"], quick="Ranger")
                await person("/hp", change="=14")
        await gm("/npc add", name="Goblin", count=2, hp=4, **({"diff": 1} if system == "intrigue" else {}))
        await gm("/npc add", name="Ogre", hp=60, **({"diff": 4} if system == "intrigue" else {}))
        if system == "protagonist":
            await gm("/scene project", name="Cipher", thresholds="30: a name; 90: a place")
        await gm("/init start", foes="Goblin, Ogre")
        return self

    async def make(self, move):
        """False if it was refused, asked a question, or has no button at this table."""
        person = self.people[move.seat]
        if move.on:
            offered = buttons(self.replies[move.on]) if move.on in self.replies else []
            wanted = (move.verb, gist(move.label))
            found = [Button(person, m, id) for verb, label, m, id in offered if (verb, gist(label)) == wanted]
            if not found:
                return False
            if move.verb == "react":
                found[0] = replace(found[0], custom_id=f"{found[0].custom_id.rpartition('|')[0]}|{move.way}")
            reply = await found[0]()
        else:
            reply = await person(move.command, **move.options)
        if reply.private:
            return False
        self.replies[move] = reply
        for bonus in move.fixes:
            await self.fix(move, bonus)
        return True

    async def catch_up(self, move):
        """Where an undone turn is not given back, it is as if the GM had moved on without it."""
        for _ in range(10):
            fight = await self.table.fight()
            behind = fight["round"] < move.moment[0] and move.command in ("/attack", "/use", "/init done")
            gms_step = move.command in ("/init foes", "/init next")
            if not (behind or (gms_step and (fight["round"], fight["up"]) != move.moment)):
                return
            await self.table.gm("/init next")

    def own_button(self, move, wanted):
        labels = (wanted, f"{wanted} {[*NAMES, 'GM'][move.seat]}")
        found = [Button(self.table.gm, m, id) for _, label, m, id in buttons(self.replies[move]) if label in labels]
        return next(iter(found), None)

    async def fix(self, move, bonus):
        form = await self.own_button(move, "Fix")()
        reply = await self.table.gm.submit(form, bonus=bonus) if form.form is not None else form
        if not reply.private:
            self.replies[move] = reply
        return reply

    async def state(self):
        game = await self.table.state()
        for thing in (*game["characters"], *game["npcs"], *game["fights"]):
            for key in ("owner", "active_for", "channel"):
                thing.pop(key, None)
        lists = {key: dict(enumerate(game[key])) for key in ("characters", "npcs", "fights", "projects")}
        return lists | {"clock": game["clock"], "trackers": game["trackers"]}


def improvise(draw, system, evening, script, fight):
    """Mostly what the table is waiting on, or has just been offered."""
    offered = [
        (move, verb, label, id)
        for move in script[-3:]
        for verb, label, _, id in buttons(evening.replies[move])
        if verb in FOLLOW_ONS
    ]
    seat = draw.randrange(GM)
    if offered and draw.random() < 0.55:
        on, verb, label, id = draw.choice(offered)
        user = next((place for place, name in enumerate(NAMES) if label.startswith(f"{name}:")), seat)
        return Move(on.seat if verb == "spill" else user, on=on, verb=verb, label=label, way=id.rpartition("|")[2])
    d20, other = draw.randint(1, 20), draw.choice(NAMES)
    if draw.random() < 0.55:
        return turn(draw, system, fight, d20)
    moves = [
        Move(seat, "/check", {"what": draw.choice(["sneak past", "climb"]), "tn": "14", "rolled": str(d20)}),
        Move(seat, "/hp", {"change": draw.choice(["-3", "+2", "-9"])}),
        Move(seat, "/effect add", {"name": "Luck", "bonus": "+2", "duration": "2 rounds"}),
        Move(seat, "/contest", {"against": other, "rolled": str(d20)}),
        Move(GM, "/ask", {"what": "climb", "tn": "14", "damage": "2", "condition": "Prone"}),
        Move(GM, "/condition add", {"name": draw.choice(["Hexed", "Bleeding"]), "who": other}),
    ]
    if system == "intrigue":
        moves += [
            Move(0, "/use", {"ability": "Strike to Kill"}),
            Move(1, "/use", {"ability": "Stealth"}),
            Move(2, "/use", {"ability": draw.choice(["Heal", "Blessing"]), "targets": other}),
            Move(seat, "/tracker", {"name": "Heat", "change": "+2"}),
            Move(seat, "/defend", {"diff": 3, "rolled": str(d20)}),
        ]
    elif system == "afg":
        moves.append(Move(seat, "/aid", {"who": other, "rolled": str(d20)}))
    else:
        moves.append(Move(seat, "/check", {"using": "int", "project": "Cipher", "rolled": str(d20)}))
    return draw.choice(moves)


def turn(draw, system, fight, d20):
    names = dict(zip(fight["seats"], range(GM), strict=False))
    if fight["owed"]:
        return Move(names[draw.choice(list(fight["owed"]))], "/defend", {"rolled": f"{d20} {draw.randint(1, 20)}"})
    if fight["up"] == "foes":
        return Move(GM, "/init foes")
    up = [seat for id, seat in names.items() if NAMES[seat] in fight["groups"][fight["up"]]]
    left = [seat for id, seat in names.items() if seat in up and fight["seats"][id]["done"] != fight["round"]]
    if not left:
        return Move(GM, "/init next")
    if system == "afg" or draw.random() < 0.15:
        return Move(draw.choice(left), "/init done")
    blow = {"target": draw.choice(FOES), "damage": "1d6+2", "rolled": f"{d20} {draw.randint(1, 6)}"}
    return Move(draw.choice(left), "/attack", blow)


def family(script, parent):
    found = [parent]
    for move in script:
        if move.on in found:
            found.append(move)
    return found


def points(state):
    return [
        (actor["name"], actor["hp"], actor.get("rp"))
        for kind in ("characters", "npcs")
        for actor in state[kind].values()
    ]


async def would_have_been(server, system, script, may_lapse, *, passing=False):
    """Gives the second table's game, and the moves that it could make."""
    twin, made = await Evening(await server.other_server()).begin(system), []
    for move in script:
        if passing:
            await twin.catch_up(move)
        if await twin.make(move):
            made.append(move)
        else:
            assert move in may_lapse, f"the past was changed, though {move} stood on it"
    return await twin.state(), made


async def press_late(draw, evening, script):
    """Gives the reply, the evening as it should now stand, and the moves that may have lapsed."""
    move = script[-min(draw.choice(HOW_LATE), len(script))]
    if evening.own_button(move, "Fix") and draw.random() < 0.5:
        bonus = draw.choice(["+1", "+6", "-6"])
        print("FIX", move, bonus)
        reply = await evening.fix(move, bonus)
        if not reply.private and move.command in ("/check", "/attack", "/defend", "/aid"):
            move.options["bonus"] = bonus
        elif not reply.private:
            move.fixes.append(bonus)
        return reply, script, family(script, move)[1:]
    if undo := evening.own_button(move, "Undo"):
        print("UNDO", move)
        return await undo(), [other for other in script if other not in family(script, move)], []
    return None, script, []


async def play(server, system, seed):
    """Gives whether each press was refused."""
    draw = random.Random(f"{system} {seed}")
    server.discord.bot.dice = SteadyDice(draw.randint(8, 12))
    evening, script, refusals = await Evening(await server.other_server()).begin(system), [], []
    for _ in range(PRESSES):
        for _ in range(MOVES // PRESSES):
            fight = await evening.table.fight()
            move = improvise(draw, system, evening, script, fight)
            move.moment = (fight["round"], fight["up"])
            if await evening.make(move):
                print(move, "->", evening.replies[move].text.splitlines()[:2])
                script.append(move)
        before = await evening.state()
        reply, changed, may_lapse = await press_late(draw, evening, script) if script else (None, script, [])
        if reply is None:
            continue
        print("   ", repr(reply))
        refusals.append(reply.private)
        if reply.private:
            assert "Later actions depend on that one: action #" in reply and "/log show" in reply
            assert await evening.state() == before
        elif "not given back" in reply:
            expected, _ = await would_have_been(server, system, changed, may_lapse, passing=True)
            assert points(await evening.state()) == points(expected), f"seed {seed}"
            break
        else:
            expected, script = await would_have_been(server, system, changed, may_lapse)
            assert list(patches.between(expected, await evening.state(), [])) == [], f"seed {seed}"
    return refusals


@pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])
async def test_the_game_is_what_it_would_have_been(server, system):
    refusals = [refused for seed in range(FIRST_SEED, LAST_SEED + 1) for refused in await play(server, system, seed)]
    print(f"{sum(refusals)} of {len(refusals)} presses were refused")
    assert len(refusals) > 2 * (LAST_SEED - FIRST_SEED)
    assert sum(refusals) <= MOST_REFUSED * len(refusals)
