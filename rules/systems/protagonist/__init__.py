"""Protagonist d20."""
