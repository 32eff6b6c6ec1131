"""This game's characters: their numbers, their file, the builder, and how a sheet reads."""
