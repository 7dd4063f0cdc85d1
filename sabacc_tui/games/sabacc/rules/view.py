"""One seat's view of a hand of cards, and what it may do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sabacc_tui.cardkit.stakes import ante_objection, antes
from sabacc_tui.engine.bout import Status, View
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.rules.cards import Card
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.rules.steps import Bet, Call, Check, Draw, Fold, Raise, See, Stand, Switch, Wager


class Phase(StrEnum):
    ANTE = "Ante"
    DEAL = "Deal"
    BETTING = "Betting"
    DRAW = "Draw phase"
    SHIFT = "Shift"
    SHOWDOWN = "Showdown"


class Place(NamedTuple):
    """What everybody can see of a seat."""

    credits: int
    status: Status
    paid: int = 0
    holds: int = 0
    shown: tuple[Card, ...] = ()
    won: int = 0

    @property
    def all_in(self) -> bool:
        return self.status is Status.IN and not self.credits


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


def bomb_out_penalty(rule: str, ante: int, hand_pot: int) -> int:
    return ante if rule == "ante" else hand_pot


@dataclass(frozen=True, slots=True)
class HandView(View):
    rules: SabaccRules
    places: Mapping[int, Place]
    order: tuple[int, ...]
    cards: tuple[Card, ...]
    discards: tuple[Card, ...]
    deck_size: int
    phase: Phase
    turn: int
    ante: int
    hand_pot: int
    sabacc_pot: int
    # What seeing costs: all that is owed, or all that the seat has.
    to_see: int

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
        return min(spare, self.rules.bet_limit or spare)

    @property
    def penalty(self) -> int:
        return bomb_out_penalty(self.rules.bomb_out_penalty, self.ante, self.hand_pot)

    def wager(self, amount: int) -> Move:
        return Raise(amount) if self.to_see else Bet(amount)

    def moves(self) -> Sequence[Move]:
        moves: Sequence[Move]
        if self.phase is Phase.ANTE:
            moves = antes(self.setup)
        elif self.phase is Phase.BETTING:
            moves = (Check(), See(), Fold(), self.wager(CHIP), self.wager(self.most_bet))
        else:
            moves = (Stand(), Draw(), *map(Switch, self.cards), Call())
        return [move for move in dict.fromkeys(moves) if not self.refusal(move)]

    def safe_move(self) -> Move:
        return Fold() if self.phase is Phase.BETTING and self.to_see else self.moves()[0]

    def objection(self, move: Move) -> str | None:
        if self.phase is Phase.ANTE:
            return ante_objection(self.setup, move)
        return self._betting_objection(move) if self.phase is Phase.BETTING else self._draw_objection(move)

    def _betting_objection(self, move: Move) -> str | None:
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
        return f"The house limit is {most}." if most == self.rules.bet_limit else f"You have only {most} to bet."

    def _draw_objection(self, move: Move) -> str | None:
        if isinstance(move, Stand):
            return None
        if isinstance(move, Call):
            return f"You can't call until turn {self.rules.call_turn}." if self.turn < self.rules.call_turn else None
        if not isinstance(move, (Draw, Switch)):
            return "The betting is done for this turn: draw, stand or switch."
        if not self.deck_size and not self.discards:
            return "There are no cards left, so you can only stand or call."
        if isinstance(move, Switch) and move.card not in self.cards:
            return f"You don't hold {move.card.title}."
        return None
