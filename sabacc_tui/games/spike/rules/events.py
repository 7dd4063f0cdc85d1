"""What happens in a hand of Spike besides dealing and betting. All of it is public."""

from collections.abc import Mapping
from dataclasses import dataclass

from sabacc_tui.cardkit.corellian_deck import Card
from sabacc_tui.cardkit.dealing import Shifting
from sabacc_tui.cardkit.moves import Moved
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.spike.rules.ranking import describe
from sabacc_tui.games.spike.rules.steps import Gain, Replace, Swap


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    round: int


@dataclass(frozen=True, slots=True)
class TurnedUp(Event):
    card: Card

    def tell(self, voice: Voice) -> str:
        return f"The dealer turns up {self.card.title}."


@dataclass(frozen=True, slots=True)
class Played(Moved):
    """A move in the card phase. `paid` is its fee, and `taken` the discard that a swap took."""

    taken: Card | None = None

    def tell(self, voice: Voice) -> str:
        end = f", paying {self.paid}." if self.paid else "."
        match self.move:
            case Gain():
                return f"{voice.does(self.seat, 'gain')} a card{end}"
            case Replace(card):
                return f"{voice.does(self.seat, 'replace')} {card.title}{end}"
            case Swap(card) if self.taken:
                return f"{voice.does(self.seat, 'swap')} a {card.label} for the {self.taken.label}{end}"
        return f"{voice.does(self.seat, 'stand')}."


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    dice: tuple[int, int]

    @property
    def double(self) -> bool:
        return self.dice[0] == self.dice[1]

    def tell(self, voice: Voice) -> str:
        if self.double:
            return f"The spike dice show double {self.dice[0]}: SHIFT!"
        return f"The spike dice show {self.dice[0]} and {self.dice[1]}. The cards hold."

    def tell_briefly(self, voice: Voice) -> str:
        return "Shift!" if self.double else "No shift."


@dataclass(frozen=True, slots=True)
class Shifted(Shifting):
    """After a double, these hands go face up onto the discard pile."""

    hands: Mapping[int, tuple[Card, ...]]

    def tell(self, voice: Voice) -> str:
        lost = (f"{voice.whom(seat)} {describe(cards)}" for seat, cards in self.hands.items())
        return f"Every hand is discarded: {', '.join(lost)}."


@dataclass(frozen=True, slots=True)
class Shown(Event):
    seat: int
    cards: tuple[Card, ...]

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'show')} {describe(self.cards)}: {' '.join(card.label for card in self.cards)}."


@dataclass(frozen=True, slots=True)
class DrewBlind(Event):
    seat: int
    card: Card

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'draw')} blind to break the tie: {self.card.title}."
