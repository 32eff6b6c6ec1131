"""Discord refuses the whole command tree if one command breaks a limit."""

from tests.harness import limits


async def test_the_command_tree_is_within_discords_limits(discord):
    assert list(limits.tree_breaches(discord.commands)) == []


async def test_every_command_is_synced(discord):
    in_the_tree = {command.name for command in discord.bot.tree.get_commands()}
    assert in_the_tree
    assert {command["name"] for command in discord.commands} == in_the_tree
