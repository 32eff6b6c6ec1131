"""The GM's procedures: investigations, chases, duels, luck and random tables."""
