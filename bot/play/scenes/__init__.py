"""The use cases of `/scene`."""
