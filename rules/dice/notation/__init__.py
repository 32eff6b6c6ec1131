"""Reading dice as people type them, into the tree of `rules.dice.syntax`."""
