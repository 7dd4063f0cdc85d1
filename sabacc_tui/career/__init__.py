"""A career: one bankroll through a row of cantinas. It lies above nights, and changes no rule of any game."""
