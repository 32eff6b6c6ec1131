"""Whether a pack can be played with."""
