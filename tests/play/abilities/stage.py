"""Short ways to set a scene and to read it back."""

from tests.harness import hero


async def cast(table, role, level, *abilities, seat=0, name="Ilse", **sheet):
    """Give a player a character with every level in Attack, so Defense is +0."""
    await table.players[seat].upload(hero(name, role, level, *abilities, **sheet))
    return table.players[seat]


async def fight(table, foes, **options):
    """Everyone acts before the foes."""
    table.dice.always(19)
    return await table.gm("/init start", foes=foes, **options)


async def use(person, ability, **options):
    reply = await person("/use", ability=ability, **options)
    assert not reply.private, reply
    return reply


async def find(table, name):
    state = await table.state()
    return next((one for one in state["characters"] + state["npcs"] if one["name"] == name), None)


async def hp(table, *names):
    found = [(await find(table, name))["hp"] for name in names]
    return found if names[1:] else found[0]


async def rp(person):
    return (await person.sheet())["rp"]


async def timers(table, name):
    """Rounds left on each of someone's conditions and effects."""
    one = await find(table, name)
    return {effect["name"]: effect.get("rounds") for effect in one["conditions"] + one["effects"]}


async def total(person, command, **options):
    """The total of a d20 roll whose die shows 10."""
    return (await person.roll(command, rolled="10", **options))["total"]


def asks_first(reply):
    return reply.private and "Confirm" in reply.buttons


def offers(reply, words):
    return [label for label in reply.buttons if words in label]
