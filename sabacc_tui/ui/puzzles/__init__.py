"""Puzzles: a position, a few decisions, and then the odds."""
