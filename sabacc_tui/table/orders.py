"""Standing orders: moves that a person gives in advance, for the rest of a hand."""

from dataclasses import dataclass
from enum import StrEnum

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.moves import CHECK, FOLD, SEE, Moved, Raise
from sabacc_tui.engine.bout import Status, View
from sabacc_tui.engine.steps import Move
from sabacc_tui.text import capital, listed

ORDERS_HELP = (
    "An order makes your moves for the rest of this hand, as soon as they come. It cancels itself, and says "
    "why, if your cards or the stakes change in a way that it didn't allow for."
)


class OrderKind(StrEnum):
    CHECK_OR_FOLD = "check or fold"
    SEE = "see"
    STAND = "stand until something changes"

    @property
    def label(self) -> str:
        return "See up to a limit" if self is OrderKind.SEE else capital(self.value)


@dataclass(frozen=True, slots=True)
class Order:
    kind: OrderKind
    # When it was given: the bout's number, and how many of its events the seat had seen.
    bout: int
    events: int
    # To see: the most that it may spend, and what the seat had paid in before.
    limit: int = 0
    paid: int = 0

    @property
    def words(self) -> str:
        return f"see up to {self.limit:,}" if self.kind is OrderKind.SEE else self.kind.value

    @property
    def brief(self) -> str:
        return "stand" if self.kind is OrderKind.STAND else self.words

    @property
    def is_for_betting(self) -> bool:
        return self.kind is not OrderKind.STAND

    def upset(self, view: View) -> str:
        """What has happened that its giver didn't foresee, if anything has."""
        for event in view.log[self.events :]:
            if change := event.change_for(view.voice):
                return change
            if self.kind is OrderKind.STAND and isinstance(event, Moved) and isinstance(event.move, Raise):
                return event.tell(view.voice)
        if self.kind is OrderKind.SEE and isinstance(view, BettingView) and view.level > self.paid + self.limit:
            return f"Staying in would take {view.level - self.paid:,}."
        return ""

    def move(self, view: View) -> Move | None:
        """Its answer to the question that the seat is being asked, if that is its kind of question."""
        if self.kind is OrderKind.STAND:
            return next((move for move in view.STANDING if not view.refusal(move)), None)
        if not (isinstance(view, BettingView) and view.betting):
            return None
        if not view.to_see:
            return CHECK
        return SEE if self.kind is OrderKind.SEE else FOLD


def kinds_for(view: View) -> list[OrderKind]:
    """The orders that this seat could give now."""
    if view.result or not view.seat:
        return []
    standing = [OrderKind.STAND] if view.STANDING else []
    if isinstance(view, BettingView):
        playing = view.places[view.seat].status is Status.IN
        return [OrderKind.CHECK_OR_FOLD, OrderKind.SEE, *standing] if playing else []
    return standing


def orders_words(orders: tuple[Order, ...]) -> str:
    return f"Your orders: {listed(one.words for one in orders) or 'none'}."


def limit_fault(typed: str) -> str:
    is_amount = typed.isascii() and typed.isdigit() and int(typed)
    return "" if is_amount else "Type a number of credits in digits, such as 12."


def order_from(view: View, bout: int, kind: OrderKind, limit: int = 0) -> Order:
    """An order given on this view, so that whatever has happened since can cancel it."""
    paid = view.level - view.to_see if isinstance(view, BettingView) else 0
    return Order(kind, bout, len(view.log), limit, paid)
