"""Use cases: check access, apply a rule and describe the result. Nothing here knows Discord."""
