"""Adventure and Intrigue's use cases: abilities, the foes' turn and its procedures."""
