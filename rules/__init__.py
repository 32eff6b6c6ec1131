"""The games themselves: synchronous, with no Discord, SQL, wall clock or global random state."""
