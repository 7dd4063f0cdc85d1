"""The brawl's board."""
