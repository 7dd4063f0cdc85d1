"""Puzzles: one position, one decision, and then the odds."""
