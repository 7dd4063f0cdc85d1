"""How a frame is shown: how long it takes, and whether it is worth a moment of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import Player
from sabacc_tui.table.frames import Frame, NightView
from sabacc_tui.text import ordinal, signed
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.cards import Face

MOMENT_SECONDS = 1.6
# Even at the slowest speed.
LONGEST_MOMENT = 1.9


class Moment(NamedTuple):
    """The whole table clears for it."""

    # In large letters, so a word or two.
    title: str
    words: str
    ink: str
    # Whose it is: what to call them, and the patron whose face they have, if they are one.
    name: str = ""
    patron: str = ""
    # The face falls, and the last card cracks.
    hurts: bool = False
    cards: Sequence[Face] = ()
    # Credits that pour in.
    pours: int = 0
    # How long it lasts beside the usual one, and a picture of its own to draw for each stage of its progress.
    length: float = 1
    picture: Callable[[Canvas, float], None] | None = None


@dataclass(frozen=True, slots=True)
class Timing:
    """Seconds: the least pause before an event, its motion, and the pause after. Moments follow the motion."""

    before: float = 0
    motion: float = 0
    after: float = 0
    moments: Sequence[Moment] = ()
    # News that the player mustn't miss: a skip that began before it ends here.
    ends_skip: bool = False


def _moment(player: Player, night: NightView, title: str, words: str, ink: str) -> Moment:
    mine = night.me and night.me.id == player.id
    return Moment(title, words, ink, name="You" if mine else player.name, patron=player.name if player.bot else "")


def seat_moment(
    frame: Frame, seat: int, title: str, words: str, *, hurts: bool = False, cards: Sequence[Face] = (), pours: int = 0
) -> Moment:
    if hurts:
        ink = "bad"
    else:
        ink = "accent" if pours else "shift"
    moment = _moment(frame.night.player_at(seat), frame.night, title, words, ink)
    return moment._replace(hurts=hurts, cards=cards, pours=pours)


def night_moments(before: NightView, night: NightView) -> list[Moment]:
    """Those that any game has: a seat that goes broke, and winning the night."""
    had, moments = {player.id: player.credits for player in before.players}, []
    for player in night.seated:
        if had.get(player.id) and not player.credits:
            mine = player == night.me
            placed = player.place and night.format.tells_places
            where = f"out, in {ordinal(player.place)} place" if placed else "out of credits"
            words = f"{'You are' if mine else f'{player.name} is'} {where}."
            moments.append(_moment(player, night, "Broke" if mine else "Knockout", words, "bad")._replace(hurts=True))
    best = min(night.seated, key=lambda player: player.standing)
    if night.ended and not before.ended and best.net > 0:
        whose = "yours" if best == night.me else f"{best.name}'s"
        words = f"The night is {whose}: {signed(best.net)} credits at {GAMES[night.game].title}."
        moments.append(_moment(best, night, "Winner!", words, "accent")._replace(pours=best.net))
    return moments
