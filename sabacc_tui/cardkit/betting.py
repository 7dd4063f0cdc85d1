"""A round of betting, and what a seat may do in one."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from sabacc_tui.cardkit.moves import CHECK, FOLD, SEE, STAND, Bet, Check, Fold, Moved, Raise, Refunded, See, Wager
from sabacc_tui.cardkit.pots import BettingPlace, Pots
from sabacc_tui.cardkit.stakes import ante_objection, antes
from sabacc_tui.engine.bout import Event, Script, Status, View
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Move


def owed(places: Mapping[int, BettingPlace], seat: int) -> int:
    # Plain loops, here and below: these two run several times a move.
    most = 0
    for place in places.values():
        if place.paid > most:
            most = place.paid
    return most - places[seat].paid


def rivals_can_bet(places: Mapping[int, BettingPlace], seat: int) -> bool:
    for other, place in places.items():  # noqa: SIM110
        if other != seat and place.credits and place.status is Status.IN:
            return True
    return False


def betting_round(
    pots: Pots, announce: Callable[[Event], None], after_each_move: Callable[[], Script[None]] | None
) -> Script[None]:
    """Ask each seat in turn until every bet is answered, and give back what nobody matched."""
    places, seats_in = pots.places, pots.seats_in
    to_ask = deque(seats_in)
    while to_ask:
        seat = to_ask.popleft()
        if not places[seat].credits or not (rivals_can_bet(places, seat) or owed(places, seat)):
            continue
        move, paid = (yield seat), 0
        if isinstance(move, Wager):
            paid = pots.pay(seat, owed(places, seat) + move.amount)
            position = seats_in.index(seat)
            to_ask = deque(seats_in[position + 1 :] + seats_in[:position])
        elif isinstance(move, See):
            paid = pots.pay(seat, owed(places, seat))
        elif isinstance(move, Fold):
            pots.fold(seat)
        announce(Moved(seat, move, paid, not places[seat].credits))
        if after_each_move:
            yield from after_each_move()
    *_, (second, _), (most, seat) = sorted([(place.paid, seat) for seat, place in places.items()])
    if most > second:
        pots.pay(seat, second - most)
        announce(Refunded(seat, most - second))


@dataclass(slots=True)
class BettingView(View):
    """What a seat knows of the credits in a hand."""

    HAS_BETTING = True
    STANDING: ClassVar[tuple[Move, ...]] = (STAND,)

    places: Mapping[int, BettingPlace]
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

    @abstractmethod
    def card_moves(self) -> list[Move]:
        """The moves that this seat's cards allow, outside the betting."""

    @abstractmethod
    def card_objection(self, move: Move) -> str | None:
        """Why a move can't be made when it is the cards' turn."""

    def moves(self) -> Sequence[Move]:
        if not self.my_move:
            return []
        # Nothing happens before the dealer names the ante.
        if not self.log:
            return list(antes(self.setup))
        return self.betting_moves() if self.betting else self.card_moves()

    def objection(self, move: Move) -> str | None:
        if not self.log:
            return ante_objection(self.setup, move)
        return self.betting_objection(move) if self.betting else self.card_objection(move)

    @property
    def draws_unasked(self) -> bool:
        """Whether new cards come after this betting, with no move in between."""
        return False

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
        """The seats that haven't folded, from the dealer's left."""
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

    @property
    def level(self) -> int:
        """What this seat will have paid in all once it has seen."""
        return self.places[self.seat].paid + self.to_see if self.seat else 0

    def contested_pot(self, wager: int = 0) -> int:
        """What this seat plays for if it sees and wagers this much, before any rival answers."""
        level = self.level + wager
        return sum([min(place.paid, level) for place in self.places.values()]) + self.to_see + wager

    def wager(self, amount: int) -> Move:
        return Raise(amount) if self.to_see else Bet(amount)

    def betting_moves(self) -> list[Move]:
        """The legal moves of a seat that is asked to bet, with both ends of a wager."""
        moves: list[Move] = [SEE, FOLD] if self.to_see else [CHECK]
        most = self.most_bet
        if most >= CHIP:
            moves.append(self.wager(CHIP))
        if most > CHIP:
            moves.append(self.wager(most))
        return moves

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
