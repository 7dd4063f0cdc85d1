"""A package for each game. Only the catalogue knows their names."""
