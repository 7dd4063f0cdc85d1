"""The ways in which a patron leans, whatever their level."""

from enum import StrEnum


class Style(StrEnum):
    PLAIN = "plain"
    # Seldom bluffs or cheats, and gives up a doubtful hand.
    TIGHT = "tight"
    # Bets often, bluffs often, and hates to fold.
    WILD = "wild"
    # Checks a good hand in order to raise it later, and likes a Skifter.
    SLY = "sly"
