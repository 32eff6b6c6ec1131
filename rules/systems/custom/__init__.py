"""Whichever game a pack declares: its checks, its sheets and its rolls."""
