"""Spike's own moves and chances, and their words in a record."""

from collections.abc import Sequence
from dataclasses import dataclass

from sabacc_tui.cardkit.corellian_deck import Card, card
from sabacc_tui.cardkit.dealing import CardLuck
from sabacc_tui.cardkit.moves import CardMove, parse_shared_move
from sabacc_tui.engine.steps import Chance, Luck, Move, Step, number


class Gain(CardMove):
    CAPTION = "gained"


@dataclass(frozen=True, slots=True)
class Discarding(CardMove):
    # The card given up.
    card: Card

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.card}"


class Replace(Discarding):
    CAPTION = "replaced"


class Swap(Discarding):
    CAPTION = "swapped"


class Blind(CardLuck[Card]):
    """The seat draws this card to break a tie, face up."""

    def seen_by(self, seat: int) -> str:
        return str(self)


@dataclass(frozen=True, slots=True)
class Upcard(Luck):
    card: Card

    def __str__(self) -> str:
        return f"upcard {self.card}"


@dataclass(slots=True)
class TurnUp(Chance):
    """One card at random from the deck, onto the discard pile."""

    cards: Sequence[Card]
    seat: int = 0

    @property
    def ways(self) -> int:
        return len(self.cards)

    @property
    def deck(self) -> Sequence[Card]:
        return self.cards

    def outcome(self, way: int) -> Luck:
        return Upcard(self.cards[way])

    def refusal(self, step: Step) -> str | None:
        if not isinstance(step, Upcard):
            return "An upcard for the discard pile comes next."
        return None if step.card in self.cards else f"The deck doesn't hold {step.card.title}."


def parse_move(words: list[str]) -> Move | None:
    match words:
        case ["gain"]:
            return Gain()
        case ["replace", name]:
            return Replace(card(name))
        case ["swap", name]:
            return Swap(card(name))
    return parse_shared_move(words)


def parse_luck(words: list[str]) -> Luck | None:
    match words:
        case ["blind", seat, name]:
            return Blind(number(seat), card(name))
        case ["upcard", name]:
            return Upcard(card(name))
    return None
