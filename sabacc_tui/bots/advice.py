"""The coach. Each game's folder here has a `coach` whose `advise` takes a view with a move to make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType

from sabacc_tui.games.bout import View
from sabacc_tui.games.steps import Move


@dataclass(frozen=True, slots=True)
class Advice:
    best: Move
    # What to do, as an order of a few words, and one plain sentence of why.
    do: str
    why: str
    # The exact chances of each move, by the names that `hint --json` prints.
    odds: Mapping[Move, Mapping[str, float]] = field(default_factory=dict)


def _coach(view: View) -> ModuleType:
    return import_module(f"sabacc_tui.bots.{view.setup.game}.coach")


def advise(view: View) -> Advice:
    """The same position always gets the same answer."""
    advice: Advice = _coach(view).advise(view)
    return advice


def margin(view: View) -> float:
    """The least cost that the coach is sure of."""
    least: float = _coach(view).margin(view)
    return least


def cost(view: View, move: Move) -> float:
    """What a move is expected to lose beside the coach's: credits, or points in a brawl."""
    lost: float = _coach(view).cost(view, move)
    return lost
