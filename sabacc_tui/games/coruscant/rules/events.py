"""What happens in a hand of Coruscant Shift besides dealing and betting."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sabacc_tui.cardkit.corellian_deck import Card
from sabacc_tui.cardkit.dealing import Shifting
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.coruscant.rules.target import Target
from sabacc_tui.text import listed


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    target: Target

    def tell(self, voice: Voice) -> str:
        return f"The dice name the target: {self.target}."


@dataclass(frozen=True, slots=True)
class Chose(Event):
    """A seat has set these aside. Others know only that it is done."""

    seat: int
    cards: tuple[Card, ...] | None

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else replace(self, cards=None)

    def tell(self, voice: Voice) -> str:
        if self.cards is None:
            return ""
        return f"{voice.does(self.seat, 'keep')} {listed(card.title for card in self.cards) or 'no more'}."


@dataclass(frozen=True, slots=True)
class Counted(Event):
    """All have chosen, and each has this many cards set aside."""

    sizes: Mapping[int, int]

    def tell(self, voice: Voice) -> str:
        return f"Cards kept: {', '.join(f'{voice.whom(seat)} ×{size}' for seat, size in self.sizes.items())}."


@dataclass(frozen=True, slots=True)
class Shifted(Shifting):
    def tell(self, voice: Voice) -> str:
        return "SHIFT! Every card that wasn't kept is swept away."


@dataclass(frozen=True, slots=True)
class Shown(Event):
    seat: int
    cards: tuple[Card, ...]
    target: Target

    def tell(self, voice: Voice) -> str:
        values = " ".join(card.marked for card in self.cards)
        return f"{voice.does(self.seat, 'show')} {values}: {self.target.describe(self.cards)}."
