"""What a game's coach answers. It is given one seat's view, with a move to make."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sabacc_tui.engine.steps import Move
from sabacc_tui.text import counted


@dataclass(frozen=True, slots=True)
class Advice:
    best: Move
    # What to do, as an order of a few words, and one plain sentence of why.
    do: str
    why: str
    # The exact chances of each move, by the names that `hint --json` prints.
    odds: Mapping[Move, Mapping[str, float]] = field(default_factory=dict)
    # In a review, the move that was made, if what came of it wouldn't name it.
    made: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Coach:
    # The same position always gets the same answer.
    advise: Callable[[Any], Advice]
    # The move to make in place of a costly one, and why it beats that one.
    review: Callable[[Any, Move], Advice]
    # What a move is expected to lose beside the advised one, and the least such loss that the coach is sure of.
    cost: Callable[[Any, Move], float]
    margin: Callable[[Any], float]
    # Empty if a cost is in nothing that the player could count.
    unit: str = "credits"
    # The chance by which `hint` sorts the moves.
    ranks_by: str = ""
    # Whether `hint` adds the move as a record words it, because the order doesn't give that away.
    shows_step: bool = False


def worse_by(gap: float, unit: str = "credit") -> str:
    """An estimated loss, in words that follow 'is'."""
    if gap < 0.05:
        return "no better"
    return f"{gap:.1f} {unit}s worse" if gap < 0.95 else f"about {counted(round(gap), unit)} worse"
