"""The command tree, which Discord refuses whole if one command breaks a limit, and which its picker shows whole."""

import re

from discord import AppCommandOptionType as Kind

from cogs.ui.catalogue import catalogue
from rules.systems.registry import SYSTEMS
from tests.harness import limits

VERBS = """
add ask attack carry check compare convert defend delete divide drop edit end equip export forget get give grant help
hinder import investigate join keep learn leave lend level link list look make mark move pass pause pay play post
prepare read recap remove rest restore retire reveal roll run save say see set settle show sit speak spend start switch
take test tick undo use wait write
"""
# Where there is no game, anyone may; and /game restore looks only among the caller's own games.
OPEN_TO_A_WOULD_BE_GM = {"game import", "game restore"}
# Anyone may start the first game, or copy a ready one.
PARTLY_A_GMS = {"game start", "homebrew copy"}


async def test_the_command_tree_is_within_discords_limits(discord):
    assert list(limits.tree_breaches(discord.commands)) == []


async def test_every_command_is_synced(discord):
    in_the_tree = {command.name for command in discord.bot.tree.get_commands()}
    assert in_the_tree
    assert {command["name"] for command in discord.commands} == in_the_tree


async def test_every_description_leads_with_a_verb(discord):
    descriptions = [command.description for command in discord.bot.tree.walk_commands()]
    leading = {text: re.match(r"(?:GM: )?(\w+)", text)[1].lower() for text in descriptions}
    assert [text for text, word in leading.items() if word not in VERBS.split()] == []


async def test_the_commands_marked_as_a_gms_are_those_that_refuse_a_player(table, robin):
    fillers = {Kind.string: "1", Kind.integer: 2, Kind.number: 2, Kind.user: table.gm, Kind.attachment: b"{}"}
    await table.gm("/init start", foes="ogre 4")
    marked, refused = set(), set()
    for command in catalogue(table.discord.bot):
        if command.of_a_message or not SYSTEMS["intrigue"].features.issuperset(command.needs):
            continue
        root, _, leaf = command.name.partition(" ")
        declared = table.discord.bot.tree.get_command(root)
        required = [one for one in (declared.get_command(leaf) if leaf else declared).parameters if one.required]
        options = {one.display_name: one.choices[0].value if one.choices else fillers[one.type] for one in required}
        reply = await robin(f"/{command.name}", **options)
        if re.search("Only the GM can|This game has a GM", reply.text):
            refused.add(command.name)
        if command.description.startswith("GM: "):
            marked.add(command.name)
    assert marked - refused <= OPEN_TO_A_WOULD_BE_GM and refused - marked == PARTLY_A_GMS
