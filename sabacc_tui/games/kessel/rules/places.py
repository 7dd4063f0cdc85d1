"""What lies in plain sight before each seat."""

from collections.abc import Mapping
from typing import NamedTuple

from sabacc_tui.engine.bout import Status
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.rules.cards import Card, Ranking, Ranks
from sabacc_tui.games.kessel.rules.steps import Stand, Token


class KesselPlace(NamedTuple):
    status: Status
    credits: int
    stock: int = 0
    pot: int = 0
    tokens: tuple[Token, ...] = ()
    # How many cards it has been dealt, and its latest stand, draw or take, in this round.
    holds: int = 0
    last: Move | None = None
    immune: bool = False
    embargoed: bool = False

    @property
    def standing(self) -> bool:
        return isinstance(self.last, Stand)


Places = Mapping[int, KesselPlace]


class Showing(NamedTuple):
    """A seat's part in a reveal, filled in as that goes on."""

    cards: tuple[Card, ...] = ()
    # An Impostor's rank gives way to its value.
    ranks: Ranks | None = None
    won: bool = False
    lost: int = 0
    # Its stock once it has settled.
    left: int | None = None


class Reveal(NamedTuple):
    round: int
    ranking: Ranking
    seats: Mapping[int, Showing]
