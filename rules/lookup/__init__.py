"""Looking up a game's content: `search` finds entries, `pages` words them, and `answer` makes the card."""
