"""Choosing, planning, throwing and pricing a declared roll."""
