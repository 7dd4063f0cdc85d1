"""What the games that are played for a pot share."""
