"""This game's rolls: action rolls, attacks, defenses, their damage and the reactions to them."""
