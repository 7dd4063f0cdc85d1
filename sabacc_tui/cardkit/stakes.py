"""What every game played for a pot shares: the dealer's ante, and sharing out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sabacc_tui.engine.bout import FEWEST_SEATS, Event, Occasion, Setup
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Illegal, Move
from sabacc_tui.engine.voice import Voice
from sabacc_tui.text import listed

SABACC = 23
SABACC_POT = "the Sabacc pot"


@dataclass(frozen=True, slots=True)
class AmountMove(Move):
    amount: int

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.amount}"


class Ante(AmountMove): ...


@dataclass(frozen=True, slots=True)
class Anted(Event):
    dealer: int
    amount: int
    raised: bool
    sabacc_ante: int = 0

    def tell(self, voice: Voice) -> str:
        extra = f", plus {self.sabacc_ante} for {SABACC_POT}" if self.sabacc_ante else ""
        if self.raised:
            return f"{voice.does(self.dealer, 'deal')}, raising the ante to {self.amount}{extra}."
        return f"{voice.does(self.dealer, 'deal')}. The ante is {self.amount}{extra}."


@dataclass(frozen=True, slots=True)
class Awarded(Event):
    """A pot goes to `shares`, or with no shares to the Sabacc pot."""

    pot: str
    amount: int
    shares: Mapping[int, int]
    why: str

    def headline(self, voice: Voice) -> str:
        if not self.shares:
            return f"{self.pot.capitalize()} of {self.amount:,} goes to {SABACC_POT}"
        if len(self.shares) == 1:
            return f"{voice.does(next(iter(self.shares)), 'win')} {self.pot} of {self.amount:,}"
        first, *others = self.shares
        return f"{listed([voice.who(first), *map(voice.whom, others)])} split {self.pot} of {self.amount:,}"

    def tell(self, voice: Voice) -> str:
        return f"{self.headline(voice)}: {self.why}."

    def occasion(self) -> tuple[int, Occasion] | None:
        return (min(self.shares), Occasion.WIN) if self.shares else None


def antes(setup: Setup) -> tuple[Ante, ...]:
    """What the dealer may name: first the ante kept, then the ante raised."""
    return (Ante(setup.ante),) if setup.hand == 1 else (Ante(setup.ante), Ante(setup.ante + CHIP))


def ante_objection(setup: Setup, move: Move) -> str | None:
    if move in antes(setup):
        return None
    if not isinstance(move, Ante):
        return "The dealer names the ante first."
    if setup.hand == 1:
        return f"The first ante is {setup.ante}."
    return f"The dealer keeps the ante at {setup.ante} or raises it to {setup.ante + CHIP}."


def dealt_in(setup: Setup) -> tuple[int, ...]:
    """The seats with credits, from the dealer's left round to the dealer."""
    count = len(setup.seats)
    round_the_table = ((setup.dealer + step) % count + 1 for step in range(count))
    seats = tuple(seat for seat in round_the_table if setup.seats[seat - 1].credits)
    if len(seats) < FEWEST_SEATS:
        raise Illegal("A hand needs at least two seats with credits.")
    if setup.dealer not in seats:
        raise Illegal("The dealer is broke. Pass the deal to a seat with credits.")
    return seats


def split(pot: int, winners: Sequence[int]) -> dict[int, int]:
    """Share a pot a chip at a time, among winners listed from the dealer's left."""
    each, spare = divmod(pot // CHIP, len(winners))
    return {seat: (each + (place < spare)) * CHIP for place, seat in enumerate(winners)}
