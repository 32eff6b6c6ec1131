"""Makes the generated pages and pictures of the manual, and checks that they are current."""
