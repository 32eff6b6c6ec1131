"""What Advanced Fantasy Game and Protagonist d20 share: six ability scores, and NPCs who roll."""
