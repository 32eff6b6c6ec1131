"""What `rules.topics` held, and reading no longer needs."""

LONGEST_PHRASE = 5
