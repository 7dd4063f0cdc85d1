"""What a bot is: a view in, a move out. Every game has the three levels, and may add baselines to measure them by."""

from collections.abc import Mapping
from enum import StrEnum
from random import Random
from typing import Any, Protocol

from sabacc_tui.engine.steps import Move

LEVELS = {
    "novice": "Goes by what looks good, and makes a beginner's mistakes.",
    "regular": "Knows the odds of the next move, and plays them.",
    "master": "Thinks ahead, and thinks about you. Expect to work for a win.",
}
DEFAULT_LEVEL = "regular"
# Worths that are closer than this are equal. Machines round differently, and a seed must repeat on all of them.
ROUNDING = 1e-9


class Style(StrEnum):
    """How a patron leans, whatever their level. A bot may ignore it."""

    PLAIN = "plain"
    TIGHT = "tight"
    WILD = "wild"
    SLY = "sly"


class Bot(Protocol):
    # Any, because each bot takes the view of its own game.
    def __call__(self, view: Any, rng: Random, style: Style = Style.PLAIN) -> Move: ...


def best_move(worths: Mapping[Move, float]) -> Move:
    """The move that is worth most, and of equals the first."""
    most = max(worths.values())
    return next(move for move, worth in worths.items() if worth >= most - ROUNDING)
