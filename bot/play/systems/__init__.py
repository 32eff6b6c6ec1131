"""Use cases that belong to one game. Only these may import that game's rules."""
