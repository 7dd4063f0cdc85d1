"""What a brawl can ask of a seat."""

from collections.abc import Mapping
from dataclasses import dataclass

from sabacc_tui.engine.bout import Question
from sabacc_tui.games.brawl.rules.activation import Rest
from sabacc_tui.games.brawl.rules.arena import Figure
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import Fallen
from sabacc_tui.games.brawl.rules.squares import Squares


@dataclass(frozen=True, slots=True)
class Placing(Question):
    figure: Figure
    side: int
    squares: Squares


@dataclass(frozen=True, slots=True)
class Picking(Question):
    """Asks for a figure to be picked: for an event, or with no `why` to break a tie in Escalating Tension."""

    why: Confusion | None
    squares: Mapping[int, Squares]


@dataclass(frozen=True, slots=True)
class Recalling(Question):
    fallen: tuple[Fallen, ...]


@dataclass(frozen=True, slots=True)
class Summoning(Question):
    groups: tuple[tuple[Figure, ...], ...]


@dataclass(frozen=True, slots=True)
class Starting(Question): ...


@dataclass(frozen=True, slots=True)
class Activating(Question):
    rest: Rest | None = None
