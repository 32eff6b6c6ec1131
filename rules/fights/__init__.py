"""Fights: who is in one, whose turn it is, and how the board reads."""
