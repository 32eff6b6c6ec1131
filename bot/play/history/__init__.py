"""Going back over what happened: Undo, Fix, the log and the dice's statistics."""
