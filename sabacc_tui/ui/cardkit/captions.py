"""The words under a seat whose cards are face down."""

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.moves import Bet, CardMove, Moved, Raise, See
from sabacc_tui.engine.bout import Status
from sabacc_tui.ui.paint.canvas import Span, fit


def unshown_caption(view: BettingView, seat: int) -> Span:
    """Its last move, or how the hand ended for it."""
    place = view.places[seat]
    if place.status is not Status.IN:
        return (f"★ won {place.won:,}", "accent bold") if place.won else (place.status.value, "muted")
    words, ink = _last_move(view, seat)
    return (fit(f"all in · {words}", 18) if words else "all in", "bad") if place.all_in else (words, ink)


def _last_move(view: BettingView, seat: int) -> Span:
    moves = (event for event in reversed(view.log) if isinstance(event, Moved) and event.seat == seat)
    last, asked_afresh = next(moves, None), view.betting and seat in view.waiting_for and not view.to_see
    if not last or asked_afresh:
        return "", "muted"
    match last.move:
        case Bet(amount):
            return f"bet {amount:,}", "accent bold"
        case Raise(amount):
            return f"raised {amount:,}", "accent bold"
        case See():
            return f"saw {last.paid:,}", "text"
        case CardMove() as move:
            return move.CAPTION, "accent bold" if move.OCCASION else "text"
    return "checked", "muted"
