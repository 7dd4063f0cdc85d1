"""How long each event takes to show, and which deserve a moment."""

from sabacc_tui.games.kessel.description import shown_hand
from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.cards import PRIME, PURE
from sabacc_tui.games.kessel.rules.view import KesselView, Phase
from sabacc_tui.games.kessel.ui.cards import face
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.paint.cards import Face
from sabacc_tui.ui.play.timing import Moment, Timing, seat_moment

# Seconds to take in a finished reveal before the cards are swept up.
READING = 2.2


def _faces(view: KesselView, seat: int) -> list[Face]:
    assert view.reveal
    return [face(card.card, card.worth) for card in shown_hand(view.reveal, seat).cards]


def _winning_hand(frame: Frame, view: KesselView, won: events.RoundWon) -> list[Moment]:
    seat = view.seat if view.seat and view.seat in won.returned else next(iter(won.returned))
    ranks = view.reveal.seats[seat].ranks if view.reveal else None
    if not ranks or (score := view.ranking.score(ranks)) not in (PURE, PRIME):
        return []
    title = "Pure Sabacc" if score == PURE else "Prime Sabacc"
    return [seat_moment(frame, seat, title, won.tell(view.voice), cards=_faces(view, seat))]


def timing_of(frame: Frame, view: KesselView) -> Timing:
    event = frame.event
    thinking = 0 if view.mover == view.seat else 0.45
    match event:
        case events.RoundBegan(number):
            return Timing(before=READING if number > 1 else 0.3)
        case events.Dealt() if view.phase is Phase.DEAL:
            return Timing(motion=0.09)
        case events.Dealt(seat):
            return Timing(motion=0.3 if seat == view.seat else 0.2)
        case events.TurnedUp():
            return Timing(motion=0.2)
        case events.Stood() | events.Drew():
            return Timing(before=thinking)
        case events.Took() | events.Discarded():
            return Timing(before=thinking, motion=0.35)
        case events.Used():
            return Timing(before=thinking, motion=1.6 if thinking else 0.9, after=0.3)
        case events.Traded() | events.Exhausted():
            return Timing(motion=0.6)
        case events.RevealBegan():
            return Timing(before=0.6, after=0.4)
        case events.Shown():
            return Timing(motion=0.4, after=0.6)
        case events.Rolled():
            return Timing(motion=0.7)
        case events.Picked():
            return Timing(before=2 * thinking, after=0.6)
        case events.RoundWon():
            return Timing(after=0.7, moments=_winning_hand(frame, view, event))
        case events.Paid(seat):
            return Timing(motion=0.55, ends_skip=seat == view.seat and not view.places[seat].stock)
        case events.WentOut(seat):
            out = seat_moment(frame, seat, "Out!", event.tell(view.voice), hurts=True, cards=_faces(view, seat))
            return Timing(before=0.7, moments=[out], ends_skip=seat == view.seat)
        case events.GameWon(seat, pot):
            title = "You win" if seat == view.seat else "Game over"
            return Timing(before=0.5, moments=[seat_moment(frame, seat, title, event.tell(view.voice), pours=pot)])
    return Timing()
