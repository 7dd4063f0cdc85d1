"""The deck, and which cards beat which."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.text import signed

SUITS = ("sabers", "flasks", "coins", "staves")
RANKS = {12: "Commander", 13: "Mistress", 14: "Master", 15: "Ace"}
FACES = {
    "Idiot": 0,
    "Queen": -2,
    "Endurance": -8,
    "Balance": -11,
    "Demise": -13,
    "Moderation": -14,
    "Evil One": -15,
    "Star": -17,
}


class Card(NamedTuple):
    name: str
    value: int
    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        return f"{self.rank} {self.suit.title()}".strip()

    @property
    def title(self) -> str:
        """The card as a sentence names it."""
        name = f"the {self.rank} of {self.suit.title()}" if self.suit else f"the {self.rank}"
        return name if self.rank.isdigit() else f"{name} ({signed(self.value)})"


def _suited(value: int, suit: str) -> Card:
    rank = RANKS.get(value, str(value))
    return Card(f"{rank.lower()}-{suit}", value, rank, suit)


DECK = (
    *(_suited(value, suit) for suit in SUITS for value in range(1, 16)),
    *2 * [Card(rank.lower().replace(" ", "-"), value, rank) for rank, value in FACES.items()],
)
_BY_NAME = {card.name: card for card in DECK}

# Only the Idiot is worth 0, and only suited cards are positive, so values alone identify an Array.
ARRAY = (0, 2, 3)


def card(name: str) -> Card:
    if name not in _BY_NAME:
        raise Illegal(f"There is no card called '{name[:30]}'. Cards look like 9-sabers, ace-coins or evil-one.")
    return _BY_NAME[name]


class Kind(IntEnum):
    BOMB_OUT = 0
    TOTAL = 1
    TAINTED = 2
    PURE = 3
    ARRAY = 4


class SabaccRank(NamedTuple):
    """A hand's worth at the showdown; the greater rank wins."""

    kind: Kind
    distance: int = 0
    positive: bool = False

    @property
    def bombed(self) -> bool:
        return self.kind is Kind.BOMB_OUT

    @property
    def sabacc(self) -> bool:
        """Whether it can take the Sabacc pot."""
        return self.kind > Kind.TOTAL


@cache
def rank_of_total(total: int) -> SabaccRank:
    if total == 0 or abs(total) > SABACC:
        return SabaccRank(Kind.BOMB_OUT)
    if abs(total) == SABACC:
        return SabaccRank(Kind.PURE if total > 0 else Kind.TAINTED, SABACC)
    return SabaccRank(Kind.TOTAL, abs(total), total > 0)


def rank_of_values(values: Sequence[int]) -> SabaccRank:
    if len(values) == len(ARRAY) and tuple(sorted(values)) == ARRAY:
        return SabaccRank(Kind.ARRAY, SABACC)
    return rank_of_total(sum(values))


def rank(cards: Sequence[Card]) -> SabaccRank:
    if len(cards) != len(ARRAY):
        return rank_of_total(total(cards))
    return rank_of_values([card.value for card in cards])


def total(cards: Sequence[Card]) -> int:
    # A plain loop, since this runs for most moves.
    points = 0
    for held in cards:
        points += held.value
    return points


_NAMES = {Kind.ARRAY: "an Idiot's Array", Kind.PURE: "a Pure Sabacc", Kind.TAINTED: "a Tainted Sabacc"}


def describe(cards: Sequence[Card]) -> str:
    """'an Idiot's Array', 'a Pure Sabacc', or the total."""
    return _NAMES.get(rank(cards).kind) or signed(total(cards))
