"""Spike's deck, to print."""

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.spike.ui.help import help_pages
from sabacc_tui.ui.printing.corellian import front
from sabacc_tui.ui.printing.kit import BETTING, Kit


def kit(house: HouseRules) -> Kit:
    discards = "Turn up one card to start the pile. It is shuffled to make a new deck when that runs out."
    return Kit(front, help_pages(house), [*BETTING, ("Discards", discards), ("Dice", "Two, with six sides.")])
