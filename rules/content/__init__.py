"""Game content: packs, their parts and formulas, loading and checking. The files are in `rules/data`."""
