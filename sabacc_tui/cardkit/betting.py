"""A round of betting, and what a seat may do in one."""

from abc import abstractmethod
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sabacc_tui.cardkit.moves import Bet, Check, Fold, Moved, Raise, Refunded, See, Wager
from sabacc_tui.cardkit.pots import Place, Pots
from sabacc_tui.engine.bout import Event, Status, View
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Move


def owed(places: Mapping[int, Place], seat: int) -> int:
    # Plain loops, here and below: these two run several times a move.
    most = 0
    for place in places.values():
        if place.paid > most:
            most = place.paid
    return most - places[seat].paid


def rivals_can_bet(places: Mapping[int, Place], seat: int) -> bool:
    for other, place in places.items():  # noqa: SIM110
        if other != seat and place.credits and place.status is Status.IN:
            return True
    return False


class BettingRound:
    """A hand owns one, and opens it for each betting phase."""

    def __init__(self, pots: Pots) -> None:
        self.pots = pots
        self._queue: deque[int] = deque()

    def open(self) -> None:
        self._queue = deque(self.pots.seats_in)

    def next_seat(self) -> int | None:
        """Who is to move, passing over those with no bet to make. None once every bet is answered."""
        places, queue = self.pots.places, self._queue
        while queue:
            seat = queue[0]
            if places[seat].credits and (rivals_can_bet(places, seat) or owed(places, seat)):
                return seat
            queue.popleft()
        return None

    def to_see(self, seat: int) -> int:
        return min(owed(self.pots.places, seat), self.pots.places[seat].credits)

    def play(self, seat: int, move: Move) -> Moved:
        pots, paid = self.pots, 0
        self._queue.popleft()
        if isinstance(move, Wager):
            paid = pots.pay(seat, owed(pots.places, seat) + move.amount)
            place = pots.seats_in.index(seat)
            self._queue = deque(pots.seats_in[place + 1 :] + pots.seats_in[:place])
        elif isinstance(move, See):
            paid = pots.pay(seat, owed(pots.places, seat))
        elif isinstance(move, Fold):
            pots.fold(seat)
        return Moved(seat, move, paid, not pots.places[seat].credits)

    def close(self) -> Refunded | None:
        """Give back whatever one seat has put in beyond every other."""
        *_, (second, _), (most, seat) = sorted([(place.paid, seat) for seat, place in self.pots.places.items()])
        if most == second:
            return None
        self.pots.pay(seat, second - most)
        return Refunded(seat, most - second)


@dataclass(frozen=True, slots=True)
class BettingView(View):
    """What a seat knows of the credits in a hand."""

    HAS_BETTING = True

    places: Mapping[int, Place]
    order: tuple[int, ...]
    ante: int
    hand_pot: int
    sabacc_pot: int
    # What seeing costs: all that is owed, or all that the seat has.
    to_see: int

    @property
    @abstractmethod
    def betting(self) -> bool:
        """Whether this is a betting phase."""

    @property
    def bet_limit(self) -> int:
        return self.setup.rules.bet_limit

    def bets_on_final_cards(self, draws: tuple[type[Move], ...], shifts: tuple[type[Event], ...]) -> dict[int, str]:
        """Each seat's last bet or raise in words, unless one of these has changed its cards since."""
        bets: dict[int, str] = {}
        for event in self.log:
            match event:
                case Moved(seat, Bet(amount)):
                    bets[seat] = f"bet {amount:,}"
                case Moved(seat, Raise(amount)):
                    bets[seat] = f"raised by {amount:,}"
                case Moved(seat, move) if isinstance(move, draws):
                    bets.pop(seat, None)
                case _ if isinstance(event, shifts):
                    bets.clear()
        return bets

    def facts(self) -> dict[str, object]:
        return {
            "to_see": self.to_see,
            "hand_pot": self.hand_pot,
            "sabacc_pot": self.sabacc_pot,
            "holds": [place.holds for place in self.places.values()],
            "statuses": [place.status for place in self.places.values()],
        }

    def credits(self, seat: int) -> int:
        return self.places[seat].credits

    @property
    def seats_in(self) -> list[int]:
        """Those who haven't folded, from the dealer's left."""
        return [seat for seat in self.order if self.places[seat].status is not Status.FOLDED]

    @property
    def playing(self) -> bool:
        return self.seat is not None and self.places[self.seat].status is Status.IN

    @property
    def stack(self) -> int:
        return self.places[self.seat].credits if self.seat else 0

    @property
    def most_bet(self) -> int:
        """The largest bet or raise, on top of what is owed."""
        if not self.seat or not rivals_can_bet(self.places, self.seat):
            return 0
        spare = self.stack - self.to_see
        return min(spare, self.bet_limit or spare)

    def wager(self, amount: int) -> Move:
        return Raise(amount) if self.to_see else Bet(amount)

    def betting_moves(self) -> Sequence[Move]:
        """One of each kind, and both ends of a wager, legal or not."""
        return Check(), See(), Fold(), self.wager(CHIP), self.wager(self.most_bet)

    def safe_move(self) -> Move:
        return Fold() if self.to_see else self.moves()[0]

    def betting_objection(self, move: Move) -> str | None:
        to_see = self.to_see
        if to_see:
            if isinstance(move, (Check, Bet)):
                return f"There is a bet to answer: see {to_see}, raise or fold."
        elif isinstance(move, (See, Raise)):
            return "Nobody has bet, so check or bet."
        elif isinstance(move, Fold):
            return "You can't fold while a check is free."
        if isinstance(move, (Check, See, Fold)):
            return None
        if isinstance(move, Wager):
            return self._amount_objection(move.amount)
        return "The betting comes first: " + (f"see {to_see}, raise or fold." if to_see else "check or bet.")

    def _amount_objection(self, amount: int) -> str | None:
        if amount % CHIP or amount < CHIP:
            return f"A bet is a multiple of {CHIP}, such as {max(amount // CHIP, 1) * CHIP}."
        if amount <= (most := self.most_bet):
            return None
        if self.to_see == self.stack:
            return "Seeing takes all you have, so you can't raise."
        if not most:
            return "Everyone else is all in, so you can only see or fold."
        return f"The house limit is {most}." if most == self.bet_limit else f"You have only {most} to bet."
