"""The betting moves, standing, and how any move in a hand of cards is told."""

from dataclasses import dataclass
from typing import ClassVar

from sabacc_tui.cardkit.stakes import AmountMove, Ante
from sabacc_tui.engine.bout import Event, Occasion
from sabacc_tui.engine.steps import Move, number
from sabacc_tui.engine.voice import Voice


class Check(Move): ...


class See(Move): ...


class Fold(Move): ...


class Wager(AmountMove): ...


class Bet(Wager): ...


class Raise(Wager): ...


class CardMove(Move):
    """A move outside the betting. It has its own words."""

    # Under the seat's cards.
    CAPTION: ClassVar[str]
    OCCASION: ClassVar[Occasion | None] = None
    # Whether its verb alone will do in brief, because the new card tells the player the rest.
    DEALS: ClassVar[bool] = False

    def tell(self, voice: Voice, seat: int) -> str:
        return f"{voice.does(seat, str(self))}."


class Stand(CardMove):
    CAPTION = "stood"


CHECK, SEE, FOLD, STAND = Check(), See(), Fold(), Stand()
_PLAIN = {str(move): move for move in (CHECK, SEE, FOLD, STAND)}
_OCCASIONS = {Bet: Occasion.BET, Raise: Occasion.RAISE, Fold: Occasion.FOLD}


def parse_shared_move(words: list[str]) -> Move | None:
    match words:
        case [word]:
            return _PLAIN.get(word)
        case ["ante", amount]:
            return Ante(number(amount))
        case ["bet", amount]:
            return Bet(number(amount))
        case ["raise", amount]:
            return Raise(number(amount))
    return None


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
            case CardMove() as move:
                return move.tell(voice, self.seat)
        return f"{voice.does(self.seat, str(self.move))}."

    def tell_briefly(self, voice: Voice) -> str:
        if isinstance(self.move, See) and not self.all_in:
            return f"{voice.does(self.seat, 'see')}."
        if isinstance(self.move, CardMove) and self.move.DEALS:
            return "" if self.seat == voice.you else f"{voice.does(self.seat, type(self.move).__name__.lower())}."
        return self.tell(voice)

    def change_for(self, voice: Voice) -> str:
        if not isinstance(self.move, CardMove) or isinstance(self.move, Stand):
            return ""
        # A rival's call makes this turn the last.
        return self.tell(voice) if self.seat == voice.you or self.move.OCCASION is Occasion.CALL else ""

    def occasion(self) -> tuple[int, Occasion] | None:
        if self.all_in and isinstance(self.move, Wager):
            return self.seat, Occasion.ALL_IN
        stirred = self.move.OCCASION if isinstance(self.move, CardMove) else _OCCASIONS.get(type(self.move))
        return (self.seat, stirred) if stirred else None


@dataclass(frozen=True, slots=True)
class Refunded(Event):
    seat: int
    amount: int

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'take')} back {self.amount} that nobody matched."
