"""How a figure and the marks around it look, at each size of square."""

from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Piece
from sabacc_tui.games.brawl.ui.commentary import Named
from sabacc_tui.ui.paint.canvas import HEAVY, Canvas
from sabacc_tui.ui.paint.palette import mix

_FALLEN = ("o<", "o-<", "o-|-<")
_ARROWS = {(1, 0): "→", (-1, 0): "←", (0, 1): "↓", (0, -1): "↑"}


def side_ink(side: int, mine: int) -> str:
    if side in (GAWKERS, TROOPERS):
        return "muted" if side == GAWKERS else "text"
    return "good" if side == mine else "bad"


def lettered(tag: str, side: int, mine: int) -> str:
    """A tag in the case that tells its side without colour: `Wh` is yours, `RO` an enemy and `it` a gawker."""
    if side == GAWKERS:
        return tag
    return tag.capitalize() if side == mine else tag.upper()


def _look(canvas: Canvas, piece: Piece, mine: int, lit: bool) -> tuple[str, str]:
    """A name's ink and paper. The paper is its side's, and dims once it has acted, unless it is `lit`."""
    ink, palette, dim = side_ink(piece.side, mine), canvas.palette, piece.acted and not lit
    if palette.terminal.colours == "none":
        return "muted" if dim else "text bold", "text" if piece.side == mine else "background"
    if piece.side == GAWKERS:
        return "text", mix("panel", "muted", 0.25) if palette.dark else "background"
    if dim:
        return f"{mix(ink, 'text', 0.35)} bold", mix("panel", ink, 0.3)
    return "background bold", mix(ink, "text", 0.45) if lit else ink


def draw_tag(canvas: Canvas, x: int, y: int, who: Named, mine: int) -> int:
    """Draws a name as the map shows it, and returns the column after it."""
    return canvas.put(x, y, lettered(who.tag, who.piece.side, mine), *_look(canvas, who.piece, mine, lit=False))


def health(piece: Piece, width: int) -> int:
    """How much of a bar is full. Any wound shows, and so does any life."""
    full = -(-piece.hit_points * width // piece.figure.hit_points)
    return min(full, width - 1) if piece.hit_points < piece.figure.hit_points else full


def draw_piece(cell: Canvas, who: Named, mine: int, lit: bool = False, flash: str = "") -> None:
    piece, letters = who.piece, lettered(who.tag, who.piece.side, mine)
    ink, paper = ("background bold", flash) if flash else _look(cell, piece, mine, lit)
    hurt = piece.hit_points < piece.figure.hit_points
    if cell.height == 1:
        cell.put(0, 0, letters, f"{ink} underline" if hurt else ink, paper)
        return
    # A head, and under it a body that is the health bar.
    left, row, pixels = cell.width // 2 - 2, cell.height - 2, cell.palette.has_pixels
    for y in range(cell.height):
        cell.put(0, y, " " * cell.width)
    cell.put(left + 1, row, letters, ink, paper)
    if pixels:
        cell.put(left, row, "▐", paper)
        cell.put(left + 3, row, "▌", paper)
        if row:
            cell.put(left, 0, "▗▄▄▖", paper)
    if hurt or piece.side != GAWKERS:
        full, (solid, empty) = health(piece, 4), "▀▀" if pixels else "=."
        x = cell.put(left, row + 1, solid * full, "accent" if hurt else mix(side_ink(piece.side, mine), "panel", 0.5))
        cell.put(x, row + 1, empty * (4 - full), "line")


def draw_fallen(cell: Canvas, piece: Piece, mine: int) -> None:
    cell.put(0, cell.height - 1, _FALLEN[cell.height - 1], mix(side_ink(piece.side, mine), "background", 0.35))


def draw_mark(cell: Canvas, glyph: str, ink: str) -> None:
    cell.put(cell.width // 2, (cell.height - 1) // 2, glyph, ink)


def draw_trail(cell: Canvas, across: int, down: int, ink: str) -> None:
    """Draws a step, as an arrow the way that it went."""
    draw_mark(cell, _ARROWS.get((across, down)) or "╱╲"[across == down], ink)


def draw_cursor(cell: Canvas) -> None:
    if cell.height == 1:
        cell.put(0, 0, "[]", "background bold", "accent")
    else:
        cell.frame(ink="accent bold", edges=HEAVY)
