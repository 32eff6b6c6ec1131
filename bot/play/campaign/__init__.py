"""Between the scenes: notes, clocks and chapters."""
