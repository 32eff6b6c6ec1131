"""Characters and NPCs: making, showing and changing them."""
