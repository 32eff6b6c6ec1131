"""Advanced Fantasy Game."""
