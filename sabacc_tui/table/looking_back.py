"""A bout that has been played, as one player saw it, to step through and to learn from."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.catalog import GAMES, begin, coach_for
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.coach import Advice
from sabacc_tui.engine.steps import Illegal, Move, Play
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.saves import Save
from sabacc_tui.table.frames import Frame
from sabacc_tui.table.table import Table


@dataclass(frozen=True, slots=True)
class ReplayPoint:
    """A moment when somebody had to move, or the end."""

    # Each event on the way here, and last the table at rest.
    frames: tuple[Frame, ...]
    # What the viewer did next, if it was they who moved.
    move: Move | None = None
    # Why this is all there is to see, if the bout can't be replayed.
    fault: str = ""

    @property
    def frame(self) -> Frame:
        return self.frames[-1]


Replay = Sequence[ReplayPoint]


class ReplayList(NamedTuple):
    """Replays to choose among: a night's hands, or a record's seats. It is all of them that a screen may see."""

    noun: str
    numbers: range
    replay: Callable[[int], Replay]
    # The table's rule as it is now. A replay's own frames have the rule of their time.
    coach_refusal: str | None = None


class Mistake(NamedTuple):
    stop: int
    cost: float
    # The better move, set against the one that was made.
    advice: Advice


def replay_of(save: Save, player: str | None) -> Replay:
    """A bout as the player saw it, or as a spectator if not dealt in. One that today's rules forbid is empty."""
    night = save.night
    with suppress(Illegal):
        points = _points(save, player)
        if points[-1].frame.view.result or not night.settled or night.ended or not night.bouts:
            return points
    fault = f"This {GAMES[save.record.setup.game].bout} can't be replayed."
    try:
        [start] = _points(Save(replace(save.record, steps=()), night), player)
    except Illegal as reason:
        raise BadFile(night.name, f"{fault} {reason}") from None
    return [replace(start, fault=fault)]


def frames_of(save: Save, player: str, after: int) -> list[Frame]:
    """A bout from where the player had seen `after` of its events: the table as it then stood, and each event since."""
    frames = [frame for point in replay_of(save, player) for frame in point.frames]
    seen = [frame for frame in frames if len(frame.view.log) <= after]
    missed = [*(replace(frame, event=None) for frame in seen[-1:]), *frames[len(seen) :]]
    if save.night.settled:
        night = replace(frames[-1].night, settled=True, between=True, notes=save.night.notes)
        missed.append(replace(frames[-1], night=night))
    return missed


def _points(save: Save, player: str | None) -> Replay:
    table = Table(replace(save.night, settled=False, ended=False, notes=(), grudge=None), begin(save.record.setup))
    bout, seat = table.bout, table.seat_of(player)
    points: list[ReplayPoint] = []
    frames: list[Frame] = []

    def show(event: Event | None) -> None:
        if not event or event.seen_by(seat):
            frame = table.frame(player, event)
            frames.append(replace(frame, question=None, night=replace(frame.night, between=False)))

    def add_point(move: Move | None) -> None:
        if frames or move or bout.result or not points:
            show(None)
            points.append(ReplayPoint(tuple(frames), move))
            frames.clear()

    table.on_event = show
    for step in map(bout.parse, save.record.steps):
        if isinstance(step, Play) and not isinstance(step.move, Ante):
            add_point(step.move if step.seat == seat else None)
        bout.apply(step)
    add_point(None)
    return points


def costliest(replay: Replay) -> Mistake | None:
    """The worst sure mistake, if any. A move is judged on the view that it was made from, never on its outcome."""
    coach = coach_for(replay[0].frame.view)
    made = {place: point.move for place, point in enumerate(replay) if point.move}
    costs = {place: coach.cost(replay[place].frame.view, move) for place, move in made.items()}
    sure = (place for place in costs if costs[place] >= coach.margin(replay[place].frame.view))
    if (worst := max(sure, key=costs.__getitem__, default=None)) is None:
        return None
    return Mistake(worst, costs[worst], coach.review(replay[worst].frame.view, made[worst]))
