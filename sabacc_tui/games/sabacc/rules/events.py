"""What happens in a hand of cards, who may know it, and how it is told."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from sabacc_tui.cardkit.stakes import SABACC_POT
from sabacc_tui.engine.bout import Event, Occasion
from sabacc_tui.engine.steps import Move
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.sabacc.rules.cards import Card, describe, rank
from sabacc_tui.games.sabacc.rules.steps import Bet, Call, Draw, Fold, Raise, See, Switch

_OCCASIONS = {Bet: Occasion.BET, Raise: Occasion.BET, Fold: Occasion.FOLD, Call: Occasion.CALL}


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    seat: int
    card: Card | None

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else _face_down(self.seat)

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'get')} {self.card.title}." if self.card else ""


@cache
def _face_down(seat: int) -> Dealt:
    return Dealt(seat, None)


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    turn: int


@dataclass(frozen=True, slots=True)
class Moved(Event):
    seat: int
    move: Move
    paid: int = 0
    all_in: bool = False

    def tell(self, voice: Voice) -> str:
        end = ", all in." if self.all_in else "."
        match self.move:
            case Bet(amount):
                return f"{voice.does(self.seat, 'bet')} {amount}{end}"
            case Raise(amount):
                return f"{voice.does(self.seat, 'raise')} by {amount}{end}"
            case See():
                return f"{voice.does(self.seat, 'see')} {self.paid}{end}"
            case Draw():
                return f"{voice.does(self.seat, 'draw')} a card."
            case Switch(card):
                return f"{voice.does(self.seat, 'switch')} away {card.title}."
            case Call():
                return f"{voice.does(self.seat, 'call')} the hand!"
        return f"{voice.does(self.seat, str(self.move))}."

    def occasion(self) -> tuple[int, Occasion] | None:
        return (self.seat, stirred) if (stirred := _OCCASIONS.get(type(self.move))) else None


@dataclass(frozen=True, slots=True)
class Refunded(Event):
    seat: int
    amount: int

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'take')} back {self.amount} that nobody matched."


@dataclass(frozen=True, slots=True)
class Reshuffled(Event):
    cards: tuple[Card, ...]

    def tell(self, voice: Voice) -> str:
        return "The deck is empty, so the discards are shuffled into a new one."


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    face: int
    shift: bool
    any_time: bool

    def tell(self, voice: Voice) -> str:
        if self.shift:
            return f"The shift die shows {self.face}: SHIFT!"
        return "" if self.any_time else f"The shift die shows {self.face}. The cards hold."


@dataclass(frozen=True, slots=True)
class Shifted(Event):
    """`passes` maps each seat to the one on its right, and `lost` to the card that it passed."""

    passes: Mapping[int, int]
    lost: Mapping[int, Card]

    def got(self, seat: int) -> Card | None:
        return next((card for giver, card in self.lost.items() if self.passes[giver] == seat), None)

    def seen_by(self, seat: int | None) -> Event:
        return Shifted(self.passes, {giver: c for giver, c in self.lost.items() if seat in (giver, self.passes[giver])})

    def tell(self, voice: Voice) -> str:
        swaps = [
            f"{voice.does(seat, 'lose')} {lost.title} and {voice.verb(seat, 'get')} {got.title}."
            for seat, lost in self.lost.items()
            if (got := self.got(seat)) and voice.you in (seat, None)
        ]
        return " ".join(swaps) or "Every hand passes a card to its right."


@dataclass(frozen=True, slots=True)
class HouseCalled(Event):
    turn: int

    def tell(self, voice: Voice) -> str:
        return f"Turn {self.turn} was the last, so the house calls the hand."


@dataclass(frozen=True, slots=True)
class Shown(Event):
    seat: int
    cards: tuple[Card, ...]

    def tell(self, voice: Voice) -> str:
        bomb = ": a bomb-out" if rank(self.cards).bombed else ""
        return f"{voice.does(self.seat, 'show')} {describe(self.cards)}{bomb}."


@dataclass(frozen=True, slots=True)
class Fined(Event):
    seat: int
    amount: int

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'pay')} {self.amount} into {SABACC_POT} for bombing out."

    def occasion(self) -> tuple[int, Occasion]:
        return self.seat, Occasion.BUST
