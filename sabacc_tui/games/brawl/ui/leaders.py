"""The two players of a short brawl: their faces, their health, and what it takes to win."""

from functools import lru_cache

from sabacc_tui.games.brawl.rules.fight import Piece, rival
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.tiles import health, side_ink
from sabacc_tui.games.brawl.ui.words import shortened
from sabacc_tui.text import counted
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, Span, cell_len
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.paint.portraits import Mood


def _leaders(board: BrawlBoard) -> list[Piece]:
    """Those who have come in so far, standing or not, the viewer's first."""
    fight = board.view.fight
    pieces = (*fight.on(fight.leaders), *(fallen.piece for fallen in fight.fallen if fallen.piece.figure.leader))
    return sorted(pieces, key=lambda piece: piece.side != board.mine)


def _health_spans(piece: Piece, mine: int, width: int) -> list[Span]:
    full, ink = health(piece, width - 3), side_ink(piece.side, mine)
    return [(f"{piece.hit_points:>2} ", f"{ink} bold"), ("█" * full, ink), ("░" * (width - 3 - full), "line")]


def _mood(board: BrawlBoard, side: int) -> Mood:
    smarting = board.commentary.smarting
    if side == smarting:
        return Mood.HURT
    return Mood.GLAD if rival(side) == smarting else Mood.CALM


@lru_cache(maxsize=64)
def _large_face(name: str, mood: Mood, palette: Palette) -> Canvas:
    face = Canvas(2 * portraits.WIDTH, 2 * portraits.HEIGHT, palette)
    portraits.draw_reaction(face, name, mood, 0)
    return face


def draw_leaders(canvas: Canvas, board: BrawlBoard, large: bool) -> int:
    """Draws the two face to face, each with a name, health and points, and returns the rows taken."""
    half, scale = (canvas.width - 1) // 2, 2 if large else 1
    wide, tall = portraits.WIDTH * scale, portraits.HEIGHT * scale
    for place, piece in enumerate(_leaders(board)):
        side, name, mood = piece.side, piece.figure.name, _mood(board, piece.side)
        corner = canvas.window(place * (canvas.width - half), 0, half, tall + 3 * large)
        corner.portrays(board.night.sitting[side - 1])
        if large:
            corner.window((half - wide) // 2, 0, wide, tall).copy(_large_face(name, mood, canvas.palette))
            facts = corner.window(0, tall, half, 3)
        else:
            portraits.draw_portrait(corner.window(place * (half - wide), 0, wide, tall), name, mood=mood)
            facts = corner.window(0 if place else wide + 1, 0, half - wide - 1, 3)
        ink = side_ink(side, board.mine)
        facts.put(0, 0, shortened(board.model.voice.who(side), facts.width - 1), f"{ink} bold")
        if not (piece.acted or board.view.result):
            facts.put(facts.width - 1, 0, "●", ink)
        facts.write(0, 1, *_health_spans(piece, board.mine, facts.width))
        facts.put(0, 2, counted(board.view.fight.points[side], "point" if large else "pt"))
    return tall + 3 * large


def draw_leaders_in_a_row(canvas: Canvas, board: BrawlBoard) -> None:
    half = (canvas.width - 2) // 2
    for place, piece in enumerate(_leaders(board)):
        name, points = shortened(board.model.voice.who(piece.side), 6), f" {board.view.fight.points[piece.side]} pts"
        canvas.write(
            place * (canvas.width - half),
            0,
            (f"{name} ", f"{side_ink(piece.side, board.mine)} bold"),
            *_health_spans(piece, board.mine, half - cell_len(name + points) - 1),
            (points, "text"),
        )


def goal(board: BrawlBoard) -> list[Span]:
    voice, whom = board.model.voice, "a leader"
    if voice.you:
        whom = shortened(voice.names[rival(voice.you)], 8)
    return [(f"Fell {whom} to win", "text bold"), (", or lead on points", "muted")]
