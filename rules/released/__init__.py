"""Keeps the import paths and names of earlier releases working. No other code of ours may use them."""
