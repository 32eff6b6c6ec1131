"""The games. Each implements `protocol.System`, and `registry` lists them."""
