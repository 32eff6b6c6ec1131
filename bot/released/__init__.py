"""The released functions of `bot` that it no longer has a use for. `rules.released.table` leads to them."""
