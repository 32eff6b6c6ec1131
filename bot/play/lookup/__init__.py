"""What only reads: help, the rules, and suggestions."""
