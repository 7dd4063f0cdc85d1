"""Steps, the things that happen to a bout. Each prints as the text that a record holds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


class Illegal(ValueError):
    """A step that can't be read or taken, with the reason in a player's words."""


@dataclass(frozen=True, slots=True)
class Move:
    """A seat's decision. One with nothing to add prints as its name."""

    def __str__(self) -> str:
        return type(self).__name__.lower()


@dataclass(frozen=True, slots=True)
class Play:
    seat: int
    move: Move

    def __str__(self) -> str:
        return f"{self.seat} {self.move}"


@dataclass(frozen=True, slots=True)
class Luck:
    """How a chance fell."""


@dataclass(frozen=True, slots=True)
class Roll(Luck):
    face: int

    def __str__(self) -> str:
        return f"roll {self.face}"


Step = Play | Luck


class Chance(ABC):
    """Luck that a bout needs: one of `ways` equally likely outcomes, falling for `seat` (0 for the whole table)."""

    seat: int

    @property
    @abstractmethod
    def ways(self) -> int: ...

    @property
    def deck(self) -> Sequence[Any]:
        """If it takes a card from a deck: the card for each way."""
        return ()

    def could_deal(self, card: Any) -> bool:
        """Whether this card belongs with that deck, wherever it is now."""
        return bool(self.deck)

    @abstractmethod
    def outcome(self, way: int) -> Luck: ...

    @abstractmethod
    def refusal(self, step: Step) -> str | None: ...


@dataclass(slots=True)
class Die(Chance):
    sides: int
    seat: int = 0

    @property
    def ways(self) -> int:
        return self.sides

    def outcome(self, way: int) -> Luck:
        return Roll(way + 1)

    def refusal(self, step: Step) -> str | None:
        if not isinstance(step, Roll):
            return f"A roll of the d{self.sides} comes next."
        return None if 1 <= step.face <= self.sides else f"A d{self.sides} can't show {step.face}."


def number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", word):
        raise Illegal(f"'{word[:20]}' should be a whole number of at most 12 digits.")
    return int(word)
