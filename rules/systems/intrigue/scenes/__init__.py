"""This game's procedures: investigations, chases and duels."""
