"""The words by which a description is read for its topics."""
