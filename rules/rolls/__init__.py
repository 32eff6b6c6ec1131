"""Rolls from a sheet: modifiers, checks, contests, the GM's calls, cumulative checks and their odds."""
