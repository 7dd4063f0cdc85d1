"""The big moments of Denon Rules: a Sabacc, a bomb-out, and being caught cheating."""

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules.rounds import Round
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.games.denon.ui.faces import faces, skifter_face
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import capital, signed
from sabacc_tui.ui.play.timing import Moment, seat_moment


def going_out(frame: Frame, seat: int, played: Round) -> list[Moment]:
    voice = frame.view.voice
    if played.status is Status.CAUGHT:
        words = f"The d100 shows {played.skifter_roll}, and everyone sees {voice.whose(seat)} Skifter."
        return [seat_moment(frame, seat, "Caught!", words, hurts=True, cards=[skifter_face(played.post.skifter)])]
    if played.status is Status.BOMBED:
        words = f"{voice.does(seat, 'bomb')} out at {signed(played.after.net)}."
        return [seat_moment(frame, seat, "Bomb out", words, hurts=True, cards=faces(played.after))]
    return []


def showing(frame: Frame, seat: int, last: Round) -> list[Moment]:
    if last.status is not Status.IN:
        # Your own was played when you rolled it.
        return [] if seat == frame.view.seat else going_out(frame, seat, last)
    if abs(last.after.net) != SABACC:
        return []
    words = f"{frame.view.voice.does(seat, 'land')} on exactly {signed(last.after.net)}."
    return [seat_moment(frame, seat, "Sabacc!", words, cards=faces(last.after))]


def exposure(frame: Frame, seat: int) -> list[Moment]:
    view = frame.view
    assert isinstance(view, DenonView)
    skifter = [played.post.skifter for played in view.shown[seat].rounds if played.post.skifter][-1]
    words = f"{capital(view.voice.whose(seat))} Skifter is exposed by the tie for the lead."
    return [seat_moment(frame, seat, "Caught!", words, hurts=True, cards=[skifter_face(skifter)])]
