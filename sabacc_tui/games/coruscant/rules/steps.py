"""Coruscant Shift's own moves, and their words in a record."""

from collections.abc import Iterable
from dataclasses import dataclass

from sabacc_tui.cardkit.corellian_deck import Card, card
from sabacc_tui.cardkit.moves import CardMove, parse_shared_move
from sabacc_tui.engine.steps import Move


@dataclass(frozen=True, slots=True)
class SetAside(CardMove):
    # Sorted, so that the same cards are the same move.
    cards: tuple[Card, ...]

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "SetAside":
        return cls(tuple(sorted(cards)))

    def __str__(self) -> str:
        return " ".join((type(self).__name__.lower(), *map(str, self.cards)))


class Select(SetAside): ...


class Add(SetAside): ...


def cards_of(move: Move) -> tuple[Card, ...]:
    """What a move sets aside, which for standing is nothing."""
    return move.cards if isinstance(move, SetAside) else ()


def parse_move(words: list[str]) -> Move | None:
    match words:
        case ["select" | "keep", *names]:
            return Select.of(map(card, names))
        case ["add", *names]:
            return Add.of(map(card, names))
    return parse_shared_move(words)
