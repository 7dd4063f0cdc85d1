"""What the games that are played on the felt share on screen."""
