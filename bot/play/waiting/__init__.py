"""Nobody waits: what the game is waiting for, `/todo`, standing orders, nudges and time limits."""
