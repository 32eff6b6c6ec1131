"""Every suggestion's label works as its value."""

import pytest
from discord import AppCommandOptionType, app_commands

from bot.play.lookup import labels
from cogs.ui import options
from rules.base.card import Choice
from rules.base.errors import Refusal

# What an option's suggestions depend on.
GIVEN = {
    ("game settings", "value"): {"name": "foe_stats"},
    ("use", "option"): {"ability": "Heal"},
    ("benchmark", "value"): {"scale": "movement"},
}


def test_labels_in_a_list():
    choices = [Choice("Ogre (0/16 hp, defeated)", "Ogre"), Choice("Wren (9/9 hp)", "Wren"), Choice("odd one", "Odo")]
    typed = "ogre (0/16 hp, defeated),Pell, Odo (odd one), Wren (9…"
    assert labels.value_of(typed, choices, several=True) == "Ogre, Pell, Odo, Wren"
    assert labels.value_of("Wren (the younger)", choices) == "Wren (the younger)"


@pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])
async def test_every_label_of_every_option_reaches_the_command_as_its_value(server, system, monkeypatch):
    gm = server.gm
    await gm("/game start", system=system)
    await gm("/character new", quick="Cleric")
    await gm("/gear add", item="Longbow +1")
    await gm("/condition add", name="Poisoned")
    await gm("/macro save", name="volley", dice="1d6+1", shared=True)
    await gm("/npc add", name="Ogre, the Elder", hp=16)
    await gm("/init start", foes="Ogre, the Elder")
    commands = [c for c in server.discord.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    tried = 0
    for command in commands:
        for option in command.parameters:
            if not option.autocomplete or option.type is not AppCommandOptionType.string:
                continue
            name, given = option.display_name, GIVEN.get((command.qualified_name, option.display_name), {})
            offered = await gm.choices(f"/{command.qualified_name}", name, **given)
            unlike = [(label, value) for label, value in offered.items() if label != value]
            assert all(labels.may_be_label(label) for label, _ in unlike), (command.qualified_name, unlike)
            for label, value in unlike:
                received = await _received(gm, command, given | {name: label}, monkeypatch)
                assert received[name] == value, (command.qualified_name, name, label)
                tried += 1
    assert tried > 60


async def _received(person, command, given, monkeypatch):
    """The options as the command's own code gets them."""
    received = {}

    async def note(interaction, described, caller):
        received.update(await read(interaction, described, caller))
        raise Refusal("Only looking.")

    read = options.as_values
    needed = {p.display_name: _any_value(p, person) for p in command.parameters if p.required}
    with monkeypatch.context() as patch:
        patch.setattr(options, "as_values", note)
        await person(f"/{command.qualified_name}", **needed | given)
    return received


def _any_value(option, person):
    if option.choices:
        return option.choices[0].value
    return {AppCommandOptionType.integer: 1, AppCommandOptionType.user: person}.get(option.type, "x")


async def test_labels_in_play(table, robin):
    gm = table.gm
    await gm("/npc add", name="Small Kaiju (Diff 60)")
    assert (await table.npc("Small Kaiju"))["diff"] == 60
    await gm("/npc add", name="Goblin (archer)", diff=2)
    await gm("/init start", foes="ogre 4")
    (bow,) = await robin.suggestions("/attack", "weapon", "longbow")
    (ability,) = await robin.suggestions("/attack", "with", "strike")
    rolls = await robin.rolls("/attack", target="Ogre (unhurt)", weapon=bow, with_=ability, rolled="10 3")
    assert [roll["total"] for roll in rolls] == [20, 8]
    await gm("/hp", change="-1", who="Ogre (16/16 hp), Goblin (archer) (8/8 hp)")
    assert [(await table.npc(name))["hp"] for name in ("Ogre", "Goblin (archer)")] == [7, 7]
