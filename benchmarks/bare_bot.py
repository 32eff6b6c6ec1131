"""The floor: discord.py answering a constant."""

import os

import discord


def main():
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Answer a constant.")
    async def ping(interaction: discord.Interaction):
        await interaction.response.send_message("pong")

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])
