"""The moves and chances of the card game, and their words in a record."""

from collections.abc import Sequence
from dataclasses import dataclass

from sabacc_tui.cardkit.stakes import AmountMove, Ante
from sabacc_tui.engine.steps import Chance, Luck, Move, Step, number
from sabacc_tui.games.sabacc.rules.cards import Card, card


class Check(Move): ...


class See(Move): ...


class Fold(Move): ...


class Draw(Move): ...


class Stand(Move): ...


class Call(Move): ...


class Wager(AmountMove): ...


class Bet(Wager): ...


class Raise(Wager): ...


@dataclass(frozen=True, slots=True)
class Switch(Move):
    card: Card

    def __str__(self) -> str:
        return f"switch {self.card}"


@dataclass(frozen=True, slots=True)
class CardLuck(Luck):
    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.seat} {self.card}"


class Deal(CardLuck):
    """The seat gets this card."""


class Shift(CardLuck):
    """The seat loses this card."""


@dataclass(slots=True)
class Pick(Chance):
    """One card at random, from the deck for a deal or from the seat's hand for a shift."""

    luck: type[CardLuck]
    seat: int
    cards: Sequence[Card]

    @property
    def ways(self) -> int:
        return len(self.cards)

    def outcome(self, way: int) -> Luck:
        return self.luck(self.seat, self.cards[way])

    def refusal(self, step: Step) -> str | None:
        if not isinstance(step, self.luck) or step.seat != self.seat:
            return f"A {self.luck.__name__.lower()} for seat {self.seat} comes next."
        if step.card in self.cards:
            return None
        return f"{'The deck' if self.luck is Deal else f'Seat {self.seat}'} doesn't hold {step.card.title}."


_PLAIN = {str(move): move for move in (Check(), See(), Fold(), Draw(), Stand(), Call())}


def parse_move(words: list[str]) -> Move | None:
    match words:
        case [word]:
            return _PLAIN.get(word)
        case ["ante", amount]:
            return Ante(number(amount))
        case ["bet", amount]:
            return Bet(number(amount))
        case ["raise", amount]:
            return Raise(number(amount))
        case ["switch", name]:
            return Switch(card(name))
    return None


def parse_luck(words: list[str]) -> Luck | None:
    match words:
        case ["deal", seat, name]:
            return Deal(number(seat), card(name))
        case ["shift", seat, name]:
            return Shift(number(seat), card(name))
    return None
