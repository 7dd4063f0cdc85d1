"""The ways in which a patron leans, whatever their level."""

from enum import StrEnum


class Style(StrEnum):
    PLAIN = "plain"
    TIGHT = "tight"
    WILD = "wild"
    SLY = "sly"


HABITS = {
    Style.TIGHT: "Seldom bluffs or cheats, and gives up a doubtful hand.",
    Style.WILD: "Bets often, bluffs often, and hates to fold.",
    Style.SLY: "Checks a good hand to raise it later, and likes a Skifter.",
}
