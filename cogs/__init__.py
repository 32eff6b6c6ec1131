"""Slash commands, a cog per family."""
