"""How a game puts one of its positions as a puzzle."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from sabacc_tui.description.puzzle import Model, Option
from sabacc_tui.text import listed, signed
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.cards import Face

# Draws at the top left, as large as fits, and returns the columns and rows that it took.
Picture = Callable[[Canvas], tuple[int, int]]


class Position(NamedTuple):
    faces: Sequence[Face]
    # All else that the answer depends on, a short line each.
    facts: Sequence[str]
    goal: str
    options: Sequence[Option]
    # For a game with no cards.
    picture: Picture | None = None
    # For line mode: what the faces or the picture show and the facts don't, and a way to spell out any shorthand.
    shown: Sequence[str] = ()
    aloud: Callable[[str], str] = str


class Deep(NamedTuple):
    """A game's puzzles of several decisions."""

    # Deals a position of so many decisions, which the search may or may not find to be a puzzle.
    deal: Callable[[Random, int], Model[Any]]
    depths: Sequence[int]
    # How many there is time to find, so as to choose one by its rating.
    candidates: int
    faces: Callable[[Any], Sequence[Face]] = lambda state: ()
    picture: Callable[[Any], Picture | None] = lambda state: None
    shown: Callable[[Any], Sequence[str]] = lambda state: ()
    # Takes the first state, and then the words.
    aloud: Callable[[Any, str], str] = lambda start, words: words


def runs_of(values: Iterable[int]) -> str:
    """'-2 or +5 to +8'."""
    runs = [[value for _, value in run] for _, run in groupby(enumerate(sorted(values)), lambda at: at[1] - at[0])]
    return listed((f"{signed(run[0])} to {signed(run[-1])}" if len(run) > 1 else signed(run[0]) for run in runs), "or")
