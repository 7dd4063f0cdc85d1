"""How figures move while an event plays: they walk, lunge, reel, fall and cheer."""

from math import sin
from typing import NamedTuple

from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.fight import Piece
from sabacc_tui.games.brawl.rules.squares import Square, where
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.sprites import Pose

# The share of an attack's motion for which the attacker winds up.
WIND_UP = 0.75
# How far, in squares, a figure draws back, lunges and is knocked.
DRAW_BACK, LUNGE, KNOCK = -0.12, 0.3, -0.18


class Stance(NamedTuple):
    piece: Piece
    pose: Pose
    # In squares, and parts of one.
    x: float
    y: float


def _leaning(piece: Piece, pose: Pose, towards: Square, by: float) -> Stance:
    (x, y), (to_x, to_y) = where(piece.square), where(towards)
    far = max(abs(to_x - x), abs(to_y - y), 1)
    return Stance(piece, pose, x + (to_x - x) / far * by, y + (to_y - y) / far * by)


def _moving(event: object, progress: float) -> list[Stance]:
    match event:
        case events.Walked(piece, path):
            step, part = divmod(min(progress, 0.999) * len(path), 1)
            (x, y), (to_x, to_y) = where((piece.square, *path)[int(step)]), where(path[int(step)])
            pose = Pose.STRIDING if part < 0.5 else Pose.STANDING
            return [Stance(piece, pose, x + (to_x - x) * part, y + (to_y - y) * part)]
        case events.Attacked(blow):
            by = LUNGE if blow.melee and progress > WIND_UP else DRAW_BACK
            return [_leaning(blow.attacker, Pose.STRIKING, blow.target.square, by)]
        case events.Felled(fallen):
            return [_leaning(fallen.piece, Pose.FALLING, fallen.piece.square + 1, sin(progress * 14) * KNOCK)]
    return []


def _after(event: object, pieces: dict[Square, Piece]) -> list[Stance]:
    match event:
        case events.Attacked(blow) if blow.target.square in pieces:
            pose = Pose.REELING if event.landed else Pose.STANDING
            target = _leaning(pieces[blow.target.square], pose, blow.attacker.square, KNOCK)
            return [target, _leaning(blow.attacker, Pose.STRIKING, blow.target.square, LUNGE * blow.melee / 2)]
        case events.Blasted(piece) if piece.square in pieces:
            return [Stance(pieces[piece.square], Pose.REELING, *where(piece.square))]
    return []


def stances(board: BrawlBoard) -> dict[Square, Stance]:
    """The figures that aren't simply standing, by the square that each is on."""
    view = board.view
    if isinstance(ended := view.log[-1] if view.log else None, events.Ended) and ended.winner:
        winners = view.fight.on(view.fight.sides[ended.winner])
        found = [Stance(piece, Pose.CHEERING, *where(piece.square)) for piece in winners]
    else:
        found = _moving(board.moving, board.model.progress) or _after(board.frame.event, view.fight.pieces)
    return {stance.piece.square: stance for stance in found}
