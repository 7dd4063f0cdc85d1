"""A figure's letters and colours, and the marks on the floor."""

from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Piece
from sabacc_tui.games.brawl.ui.tags import Named
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.palette import Palette, mix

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


def tag_look(palette: Palette, piece: Piece, mine: int, lit: bool) -> tuple[str, str]:
    """A name's ink and paper. The paper is its side's, and dims once it has acted, unless it is `lit`."""
    ink, dim = side_ink(piece.side, mine), piece.acted and not lit
    if palette.terminal.colours == "none":
        return "muted" if dim else "text bold", "text" if piece.side == mine else "background"
    if piece.side == GAWKERS:
        return "text", mix("panel", "muted", 0.4) if palette.dark else "background"
    if dim:
        return f"{mix(ink, 'text', 0.6)} bold", mix("panel", ink, 0.42)
    return "background bold", mix(ink, "text", 0.25) if lit else ink


def draw_tag(canvas: Canvas, x: int, y: int, who: Named, mine: int, lit: bool = False) -> int:
    """Draws a name as the map shows it, and returns the column after it."""
    return canvas.put(x, y, lettered(who.tag, who.piece.side, mine), *tag_look(canvas.palette, who.piece, mine, lit))


def health(piece: Piece, width: int) -> int:
    """How much of a bar is full. Any wound shows, and so does any life."""
    full = -(-piece.hit_points * width // piece.figure.hit_points)
    return min(full, width - 1) if is_hurt(piece) else full


def is_hurt(piece: Piece) -> bool:
    return piece.hit_points < piece.figure.hit_points


def draw_letters(cell: Canvas, who: Named, mine: int, lit: bool, crowded: bool) -> None:
    """Draws a figure in two columns. With a neighbour to its right, it gives up its second letter for a gap."""
    piece, letters = who.piece, lettered(who.tag, who.piece.side, mine)
    ink, paper = tag_look(cell.palette, piece, mine, lit)
    cell.put(0, 0, letters[0] if crowded else letters, f"{ink} underline" if is_hurt(piece) else ink, paper)
    if crowded:
        # One letter's case can't tell yours from an enemy.
        cell.put(1, 0, "'" if piece.side == mine else " ", f"{side_ink(piece.side, mine)} bold")


def draw_mark(cell: Canvas, glyph: str, ink: str) -> None:
    cell.put(cell.width // 2, (cell.height - 1) // 2, glyph, ink)


def draw_trail(cell: Canvas, across: int, down: int, ink: str) -> None:
    """Draws a step, as an arrow the way that it went."""
    draw_mark(cell, _ARROWS.get((across, down)) or "╱╲"[across == down], ink)


def draw_cursor(cell: Canvas) -> None:
    if cell.height == 1:
        cell.put(0, 0, "[]", "background bold", "accent")
    else:
        for y, corners in ((0, "┏┓"), (cell.height - 1, "┗┛")):
            cell.put(0, y, corners[0] + "━" * (cell.width - 2) + corners[1], "accent bold")
