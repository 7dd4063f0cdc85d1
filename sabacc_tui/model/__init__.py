"""A night, its players and its rules, as plain data."""
