"""How a game puts one of its positions as a puzzle."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from sabacc_tui.engine.steps import Move
from sabacc_tui.text import listed, signed
from sabacc_tui.ui.paint.cards import Face


class Option(NamedTuple):
    move: Move
    label: str
    # Exact, from 0 to 1, for what the goal asks. `because` says where it comes from, in a sentence.
    chance: float
    because: str


class Position(NamedTuple):
    faces: Sequence[Face]
    # All else that the answer depends on, a short line each.
    facts: Sequence[str]
    goal: str
    options: Sequence[Option]


def runs_of(values: Iterable[int]) -> str:
    """'-2 or +5 to +8'."""
    runs = [[value for _, value in run] for _, run in groupby(enumerate(sorted(values)), lambda at: at[1] - at[0])]
    return listed((f"{signed(run[0])} to {signed(run[-1])}" if len(run) > 1 else signed(run[0]) for run in runs), "or")
