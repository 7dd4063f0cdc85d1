"""Lessons, played on the table's own screen."""
