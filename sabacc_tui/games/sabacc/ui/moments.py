"""What a shown hand is called, and the moment that it may deserve."""

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.games.sabacc.rules.cards import Kind, describe, rank, total
from sabacc_tui.games.sabacc.rules.events import Shown
from sabacc_tui.games.sabacc.ui.faces import face
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit.showdown import ShownHand
from sabacc_tui.ui.play.timing import Moment, seat_moment


def shown_hand(shown: Shown) -> ShownHand:
    held, points, faces = rank(shown.cards), total(shown.cards), [face(card) for card in shown.cards]
    if shown.demise:
        return ShownHand(shown.seat, faces, signed(points), "extra card", "bad" if held.bombed else "accent")
    if held.bombed:
        return ShownHand(shown.seat, faces, signed(points), "bombed out", "bad")
    if held.sabacc:
        name = describe(shown.cards).partition(" ")[2]
        if held.kind is Kind.ARRAY:
            return ShownHand(shown.seat, faces, "023", "best of all", "shift", title=name)
        return ShownHand(shown.seat, faces, signed(points), "exactly", "shift", title=name)
    away = f"{SABACC - held.distance} from {signed(SABACC if held.positive else -SABACC)}"
    return ShownHand(shown.seat, faces, signed(points), away, "accent")


def hand_moments(frame: Frame, shown: Shown) -> list[Moment]:
    held, hand, voice = rank(shown.cards), shown_hand(shown), frame.view.voice
    if shown.demise:
        return []
    if held.bombed:
        why = "0 is a bomb-out too" if not total(shown.cards) else f"{hand.score} is past {hand.score[0]}{SABACC}"
        words = f"{voice.does(shown.seat, 'bomb')} out: {why}."
        return [seat_moment(frame, shown.seat, "Bombed", words, hurts=True, cards=hand.faces)]
    if held.sabacc:
        title = hand.title if held.kind is Kind.ARRAY else "Sabacc!"
        return [seat_moment(frame, shown.seat, title, shown.tell(voice), cards=hand.faces)]
    return []
