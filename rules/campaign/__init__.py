"""What a campaign keeps between its scenes: notes, clocks, chapters and saved encounters."""
