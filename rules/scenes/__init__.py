"""The GM's rolls that any game has: chance, percent odds and tables, and the keeping of scenes."""
