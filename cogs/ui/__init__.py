"""What every cog shares: cards, buttons, autocomplete, errors and the one way out to Discord."""
