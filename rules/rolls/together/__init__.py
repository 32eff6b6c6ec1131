"""Rolls that several people make: calls, contests and projects."""
