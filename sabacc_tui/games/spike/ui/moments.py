"""What a shown hand is called, and the moment that it may deserve."""

from sabacc_tui.games.spike.rules.cards import total
from sabacc_tui.games.spike.rules.events import DrewBlind, Shown
from sabacc_tui.games.spike.rules.ranking import Kind, rank
from sabacc_tui.games.spike.rules.view import SpikeView
from sabacc_tui.games.spike.ui.faces import face
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit.showdown import ShownHand
from sabacc_tui.ui.play.timing import Moment, seat_moment


def shown_hand(event: Shown | DrewBlind) -> ShownHand:
    if isinstance(event, DrewBlind):
        return ShownHand(event.seat, [face(event.card)], signed(event.card.value), "blind draw", "accent")
    held, points = rank(event.cards), total(event.cards)
    faces = [face(card) for card in event.cards]
    if not held.zero:
        return ShownHand(event.seat, faces, signed(points), f"Nulrhek, {abs(points)}\xa0off", "accent")
    title = held.kind.title if held.kind > Kind.PAIR else "Sabacc!"
    return ShownHand(event.seat, faces, "0", held.kind.title, "shift", title=title)


def hand_moments(frame: Frame, shown: Shown) -> list[Moment]:
    """Any rare hand has one. A common zero has one only if it is the best hand, which is shown last."""
    view, held = frame.view, rank(shown.cards)
    assert isinstance(view, SpikeView)
    last = all(view.places[seat].shown for seat in view.seats_in)
    if held.kind <= Kind.PAIR and not (held.zero and last):
        return []
    hand = shown_hand(shown)
    return [seat_moment(frame, shown.seat, hand.title, shown.tell(view.voice), cards=hand.faces)]
