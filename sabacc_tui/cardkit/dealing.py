"""Dealing from any game's deck: the chance, its step, and its events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Chance, Luck, Step
from sabacc_tui.engine.voice import Voice


class Titled(Protocol):
    """A card, which prints as its word in a record."""

    @property
    def title(self) -> str:
        """The card as a sentence names it."""


C = TypeVar("C", bound=Titled)


def without(cards: Iterable[C], taken: Iterable[C]) -> list[C]:
    """The cards that are left, in their order. Taking a card leaves its twin."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return left


@dataclass(frozen=True, slots=True)
class CardLuck(Luck, Generic[C]):
    # Whether the card comes from the deck, or else from the seat's hand.
    FROM_DECK: ClassVar[bool] = True

    seat: int
    card: C

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.seat} {self.card}"

    def seen_by(self, seat: int) -> str:
        return str(self) if seat == self.seat else f"{type(self).__name__.lower()} {self.seat} ?"


class Deal(CardLuck[C]):
    """The seat gets this card."""


@dataclass(slots=True)
class CardPick(Chance):
    """The chance of a seat getting one of these cards."""

    luck: type[CardLuck[Any]]
    seat: int
    cards: Sequence[Titled]

    @property
    def ways(self) -> int:
        return len(self.cards)

    @property
    def deck(self) -> Sequence[Titled]:
        return self.cards if self.luck.FROM_DECK else ()

    def outcome(self, way: int) -> Luck:
        return self.luck(self.seat, self.cards[way])

    def refusal(self, step: Step) -> str | None:
        if not isinstance(step, self.luck) or step.seat != self.seat:
            return f"A {self.luck.__name__.lower()} for seat {self.seat} comes next."
        if step.card in self.cards:
            return None
        return f"{'The deck' if self.luck.FROM_DECK else f'Seat {self.seat}'} doesn't hold {step.card.title}."


@dataclass(frozen=True, slots=True)
class Dealt(Event, Generic[C]):
    seat: int
    card: C | None

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else _face_down(self.seat)

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'get')} {self.card.title}." if self.card else ""

    def change_for(self, voice: Voice) -> str:
        return self.tell(voice)


@dataclass(frozen=True, slots=True)
class Shifting(Event):
    """A shift, which changes the hands."""

    def change_for(self, voice: Voice) -> str:
        return "A shift has changed the cards."


@cache
def _face_down(seat: int) -> Event:
    return Dealt(seat, None)


@dataclass(frozen=True, slots=True)
class Reshuffled(Event, Generic[C]):
    # Those of the new deck that had been face up.
    cards: tuple[C, ...]

    def tell(self, voice: Voice) -> str:
        return "The deck is empty, so the discards are shuffled into a new one."
