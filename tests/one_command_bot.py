"""The real program with one command in place of the cogs, which answers only once a shutdown has begun."""

import asyncio
import os
import time

import discord

from bot import cli
from bot.client import Rolepoint


async def add_the_command(bot, name):
    if name != "cogs":
        return

    @bot.tree.command(description=os.environ.get("DESCRIPTION", "Wait for the end."))
    async def linger(interaction: discord.Interaction):
        with bot.working():
            began = time.monotonic()
            await interaction.response.defer()
            bot.metrics.observe("linger", "deferred", time.monotonic() - began)
            while not bot.closing:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await bot.store.save_macro(1, "last", "1d6")
            await interaction.followup.send("Finished.")


def main():
    Rolepoint.load_extension = add_the_command
    return cli.main()
