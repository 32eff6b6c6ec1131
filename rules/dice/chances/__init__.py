"""How likely each total is, and whether the faces rolled look fair."""
