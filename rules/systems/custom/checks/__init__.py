"""Proving that a declared game holds together, before it is taken."""
