"""The 62 cards of Corellian Spike, which other games use too."""

from collections.abc import Iterable
from typing import NamedTuple

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.text import signed

SUITS = ("circles", "triangles", "squares")
PIPS = {"circles": "●", "triangles": "▲", "squares": "■", "": "◆"}
LARGEST = 10

# A hand without its suits, in ascending order.
Values = tuple[int, ...]


class Card(NamedTuple):
    value: int
    suit: str = ""

    def __str__(self) -> str:
        return f"{self.value:+}-{self.suit}" if self.suit else "sylop"

    @property
    def label(self) -> str:
        """Its value without its suit, or "sylop"."""
        return signed(self.value) if self.suit else "sylop"

    @property
    def marked(self) -> str:
        """Its value and the mark of its suit."""
        return signed(self.value) + PIPS[self.suit]

    @property
    def title(self) -> str:
        return f"the {self.value:+} of {self.suit}" if self.suit else "a sylop"


DECK = (
    *(Card(sign * size, suit) for suit in SUITS for sign in (1, -1) for size in range(1, LARGEST + 1)),
    Card(0),
    Card(0),
)
_BY_NAME = {str(card): card for card in DECK}


def card(name: str) -> Card:
    if name not in _BY_NAME:
        raise Illegal(f"There is no card called '{name[:30]}'. Cards look like +5-circles, -10-squares or sylop.")
    return _BY_NAME[name]


def values(cards: Iterable[Card]) -> Values:
    return tuple(sorted([card.value for card in cards]))


def total(cards: Iterable[Card]) -> int:
    return sum([card.value for card in cards])
