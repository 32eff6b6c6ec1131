"""Ways to set a fight up and to read it."""

from tests.harness import hero

WREN = hero("Wren", "Rogue", 3, "Stealth", "Sneak Attack", attack=2, gear=["short bow"])


def board(table, channel=None):
    """The one message whose board buttons still work."""
    live = [message for message in table.messages(channel or table.channel) if "Next (GM)" in message.buttons]
    assert len(live) == 1, live
    return live[0]


async def begin(table, foes, *initiative, **options):
    """Start a fight on these d20s. Every later d20 that a test does not script is a 10."""
    table.dice.always(10)
    table.dice.script(*initiative)
    return await table.gm("/init start", foes=foes, **options)


async def moment(table):
    fight = await table.fight()
    return fight["round"], fight["up"]


async def next_round(table):
    """Press Next until the round ends, and give all that was said."""
    began, said = (await table.fight())["round"], []
    while (await table.fight())["round"] == began:
        said.append((await table.gm("/init next")).text)
    return "\n".join(said)


async def logged(person, kind):
    return [
        roll for entry in await person.log() if not entry["undone"] for roll in entry["rolls"] if roll["kind"] == kind
    ]


async def hp(person, who=None):
    return (await person.sheet(who))["hp"]


async def npc_hp(table):
    return {npc["name"]: npc["hp"] for npc in (await table.state())["npcs"]}


async def conditions(person):
    return [condition["name"] for condition in (await person.sheet())["conditions"]]


def pinged(reply):
    return reply.pings.union(*(post.pings for post in reply.posts))
