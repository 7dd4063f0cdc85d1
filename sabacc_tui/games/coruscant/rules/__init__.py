"""The rules of Coruscant Shift."""
