"""The levels that the menus offer."""

from sabacc_tui.bots.brawl.baselines import greedy

novice = regular = greedy
__all__ = ["novice", "regular"]
