"""Rolls inside prose, and speaking in a character's voice."""
