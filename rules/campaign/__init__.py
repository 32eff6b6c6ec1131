"""What a campaign keeps between its scenes: notes, clocks and chapters."""
