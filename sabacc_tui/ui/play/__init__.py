"""The table screen, and all of it that the games share."""
