"""What each numeric listing comes to at LVL 5, worked out from the book. Times are in rounds.

Ilse uses the ability, with Attack +5 and Defense +0. Wren and Odo are Rogue 9, Attack +9, and at 1 hit point.
The ghouls are undead, of Diff 2, with 99 hit points. Unless a case says otherwise, every d20 shows 10.
"""

from tests.play.abilities.stage import find, hp, timers, use

MINUTE, HOUR, DAY = 10, 600, 14400
STANDARD = 3 * MINUTE  # LVL 5 against Diff 2
BOTH = "Ghoul 1, Ghoul 2"
CASES = {}


def case(*names):
    def register(check):
        for name in names:
            CASES.setdefault(name, []).append(check)
        return check

    return register


def each(table):
    """Register one check for every row of a table of expected values."""

    def register(check):
        for name, rows in table.items():
            for row in rows if isinstance(rows, list) else [rows]:
                case(name)(lambda scene, ability, row=row: check(scene, ability, *row))

    return register


class Scene:
    def __init__(self, table):
        self.table, self.gm = table, table.gm
        self.ilse, self.wren, self.odo = table.players[:3]

    async def use(self, ability, **options):
        return await use(self.ilse, ability, **options)

    async def timers(self, name="Ilse"):
        return await timers(self.table, name)

    async def hp(self, *names):
        return await hp(self.table, *names)

    async def lost(self, *names):
        return [one["max_hp"] - one["hp"] for one in [await find(self.table, name) for name in names]]

    async def swing(self, weapon="mace", target="Ghoul 1", **options):
        """The totals of an attack whose dice show 10 and 3."""
        rolls = await self.ilse.rolls("/attack", weapon=weapon, target=target, rolled="10 3", **options)
        return tuple(roll["total"] for roll in rolls)

    async def gear(self):
        return {item["name"]: item for item in (await self.ilse.sheet())["gear"]}

    async def wait(self, rounds):
        return await self.gm("/time pass", duration=f"{rounds} rounds")
