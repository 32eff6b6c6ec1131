"""Role abilities: deciding a use, paying for it, and making it happen."""
