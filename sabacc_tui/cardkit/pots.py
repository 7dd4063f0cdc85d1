"""The credits in a hand of cards: what each seat has and has paid, the two pots, and side pots."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sabacc_tui.cardkit.stakes import SABACC_POT, Awarded, dealt_in, split
from sabacc_tui.engine.bout import Setup, Status


class BettingPlace(NamedTuple):
    """What everybody can see of a seat."""

    credits: int
    status: Status
    paid: int = 0
    holds: int = 0
    shown: tuple[Any, ...] = ()
    won: int = 0

    @property
    def all_in(self) -> bool:
        return self.status is Status.IN and not self.credits


class Pot(NamedTuple):
    name: str
    amount: int
    seats: tuple[int, ...]


def side_pots(paid: Mapping[int, int], seats_in: Sequence[int]) -> list[Pot]:
    """One pot for each distinct amount put in by a seat still in, with the seats that paid into it in full."""
    levels = sorted({paid[seat] for seat in seats_in})
    pots, below = [], 0
    for level in levels:
        amount = sum(min(credits, level) - min(credits, below) for credits in paid.values())
        name = "a side pot" if below else "the main pot"
        if len(levels) == 1:
            name = "the hand pot"
        pots.append(Pot(name, amount, tuple(seat for seat in seats_in if paid[seat] >= level)))
        below = level
    return pots


class Pots:
    """A hand's pots and stacks. A method that returns an event has made its change, and the hand announces it."""

    def __init__(self, setup: Setup) -> None:
        self.places = {
            number: BettingPlace(seat.credits, Status.IN if seat.credits else Status.BROKE)
            for number, seat in enumerate(setup.seats, 1)
        }
        # Those who haven't folded, from the dealer's left.
        self.seats_in = list(dealt_in(setup))
        self.hand_pot = 0
        self.sabacc_pot = setup.sabacc_pot

    def report(self) -> dict[str, object]:
        return {
            "hand_pot": self.hand_pot,
            "sabacc_pot": self.sabacc_pot,
            "credits": [place.credits for place in self.places.values()],
            "statuses": [place.status for place in self.places.values()],
        }

    def take_antes(self, ante: int, sabacc_ante: int) -> None:
        for seat in self.seats_in:
            self.pay(seat, ante)
            self.charge(seat, sabacc_ante)

    def pay(self, seat: int, amount: int) -> int:
        """Pays into the hand pot, as far as the seat's credits go, and returns what it paid."""
        place = self.places[seat]
        amount = min(amount, place.credits)
        self.places[seat] = BettingPlace(place.credits - amount, place.status, place.paid + amount, place.holds)
        self.hand_pot += amount
        return amount

    def charge(self, seat: int, amount: int) -> int:
        """Pays into the Sabacc pot, as far as the seat's credits go, and returns what it paid."""
        place = self.places[seat]
        if amount := min(amount, place.credits):
            self.places[seat] = place._replace(credits=place.credits - amount)
            self.sabacc_pot += amount
        return amount

    def count_cards(self, seat: int, holds: int) -> None:
        place = self.places[seat]
        self.places[seat] = BettingPlace(place.credits, place.status, place.paid, holds)

    def show(self, seat: int, cards: tuple[Any, ...], status: Status = Status.IN) -> None:
        place = self.places[seat]
        self.places[seat] = BettingPlace(place.credits, status, place.paid, place.holds, cards)

    def fold(self, seat: int) -> None:
        place = self.places[seat]
        self.places[seat] = BettingPlace(place.credits, Status.FOLDED, place.paid, place.holds)
        self.seats_in.remove(seat)

    def contested(self) -> list[Pot]:
        """The hand pot as the showdown settles it, from the main pot up."""
        return side_pots({seat: place.paid for seat, place in self.places.items()}, self.seats_in)

    def award(self, pot: Pot, winners: Sequence[int], why: str) -> Awarded:
        """Shares a pot among its winners. With none, it goes to the Sabacc pot."""
        self.hand_pot -= pot.amount
        if not winners:
            self.sabacc_pot += pot.amount
        return Awarded(pot.name, pot.amount, self._share(pot.amount, winners), why)

    def award_unseen(self) -> Awarded:
        """Awards the hand pot to the one seat that hasn't folded."""
        pot = Pot("the hand pot", self.hand_pot, tuple(self.seats_in))
        return self.award(pot, pot.seats, "everyone else folded")

    def award_sabacc_pot(self, winners: Sequence[int], why: str) -> Awarded:
        prize, self.sabacc_pot = self.sabacc_pot, 0
        return Awarded(SABACC_POT, prize, self._share(prize, winners), why)

    def close(self) -> None:
        """Marks as lost whoever is still in and has won nothing."""
        for seat, place in self.places.items():
            if place.status is Status.IN:
                self.places[seat] = place._replace(status=Status.LOST)

    def _share(self, amount: int, winners: Sequence[int]) -> dict[int, int]:
        shares = split(amount, winners) if winners else {}
        for seat, share in shares.items():
            place = self.places[seat]
            self.places[seat] = place._replace(credits=place.credits + share, won=place.won + share, status=Status.WON)
        return shares
