"""One player's side of a hand in a forum thread, with the forum's own dice."""
