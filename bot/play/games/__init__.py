"""A game as a whole: its settings, packs and files, and each person's data in it."""
