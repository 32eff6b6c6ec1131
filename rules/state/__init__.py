"""What is stored of a game. Things are linked by id, and kept in dicts by id so that undo can tell them apart."""
