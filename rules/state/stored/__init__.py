"""A game as stored texts: reading them, listing them, and finding what changed."""
