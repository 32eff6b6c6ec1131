"""Adventure and Intrigue."""
