"""What happens in a hand of cards, who may know it, and how it is told."""

from collections.abc import Mapping
from dataclasses import dataclass

from sabacc_tui.cardkit.dealing import Shifting
from sabacc_tui.cardkit.stakes import SABACC_POT
from sabacc_tui.engine.bout import Event, Occasion
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.sabacc.rules.cards import Card, describe, rank


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    turn: int


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    face: int
    shift: bool
    any_time: bool

    def tell(self, voice: Voice) -> str:
        if self.shift:
            return f"The shift die shows {self.face}: SHIFT!"
        return "" if self.any_time else f"The shift die shows {self.face}. The cards hold."

    def tell_briefly(self, voice: Voice) -> str:
        if self.shift:
            return "Shift!"
        return "" if self.any_time else "No shift."


@dataclass(frozen=True, slots=True)
class Shifted(Shifting):
    """A shift has passed cards. `passes` maps each seat to the one on its right, and `lost` to its passed card."""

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

    def tell_briefly(self, voice: Voice) -> str:
        lost, got = self.lost.get(voice.you or 0), self.got(voice.you or 0)
        return f"You lose the {lost.rank} and get the {got.rank}." if lost and got else self.tell(voice)


@dataclass(frozen=True, slots=True)
class Locked(Event):
    seat: int
    card: Card

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'lock')} {self.card.title} in the field."


@dataclass(frozen=True, slots=True)
class Redealt(Shifting):
    """Every unlocked card has gone back into the deck. The new ones follow, each `Dealt`."""

    def tell(self, voice: Voice) -> str:
        return "Every card that isn't locked is dealt again."


@dataclass(frozen=True, slots=True)
class Held(Event):
    def tell(self, voice: Voice) -> str:
        return "The field holds, and nothing moves."


@dataclass(frozen=True, slots=True)
class HouseCalled(Event):
    turn: int

    def tell(self, voice: Voice) -> str:
        return f"Turn {self.turn} was the last, so the house calls the hand."


@dataclass(frozen=True, slots=True)
class Shown(Event):
    seat: int
    cards: tuple[Card, ...]
    # Whether the last of them has just come, to break a tie.
    demise: bool = False

    def tell(self, voice: Voice) -> str:
        bomb = ": a bomb-out" if rank(self.cards).bombed else ""
        if self.demise:
            extra = f"{voice.does(self.seat, 'get')} {self.cards[-1].title} in sudden demise"
            return f"{extra}, for {describe(self.cards)}{bomb}."
        return f"{voice.does(self.seat, 'show')} {describe(self.cards)}{bomb}."


@dataclass(frozen=True, slots=True)
class Fined(Event):
    seat: int
    amount: int
    bombed: bool = True

    def tell(self, voice: Voice) -> str:
        why = "bombing out" if self.bombed else "calling and losing"
        return f"{voice.does(self.seat, 'pay')} {self.amount} into {SABACC_POT} for {why}."

    def occasion(self) -> tuple[int, Occasion] | None:
        return (self.seat, Occasion.BUST) if self.bombed else None
