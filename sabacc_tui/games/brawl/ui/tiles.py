"""How a square looks at each size: its terrain, and the figure on it."""

from typing import NamedTuple

from sabacc_tui.games.brawl.rules.arena import BAR, CRATE, STREET, TABLE, WALL
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Piece
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.palette import mix

# Columns and rows a square, the largest first.
SIZES = ((6, 3), (4, 2), (2, 1))
NEAR, FAR, OPEN = 1, 2, 3
_ART = {
    TABLE: (("()",), ("▄██▄", "▀██▀"), (" ▄▄▄▄ ", "██████", " ▀▀▀▀ ")),
    CRATE: (("▚▚",), ("┌─┐ ", "└─┘ "), ("┌───┐ ", "│ ╳ │ ", "└───┘ ")),
}


class Colours(NamedTuple):
    sign: str
    ink: str


def colours(side: int, mine: int) -> Colours:
    if side in (GAWKERS, TROOPERS):
        return Colours(" ", "muted") if side == GAWKERS else Colours("!", "text")
    return Colours("+", "good") if side == mine else Colours("-", "bad")


def floor_paper(mark: str, checker: int, tint: int = 0) -> str:
    if mark == BAR:
        paper = mix("panel", "rail", 0.9)
    elif mark in (STREET, CRATE):
        paper = mix("background", "accent", 0.13 + 0.015 * checker)
    else:
        paper = mix("background", "rail", 0.16 + 0.06 * checker)
    return mix(paper, "shift", (0, 0.24, 0.09, 0.24)[tint]) if tint else paper


def draw_terrain(cell: Canvas, mark: str, checker: int, tint: int, wall_below: bool) -> None:
    shaded, middle = cell.palette.shaded, (cell.height - 1) // 2
    if mark == WALL:
        top = mix("line", "text", 0.08)
        for y in range(cell.height):
            face = y == cell.height - 1 and not wall_below
            if not cell.palette.has_pixels:
                cell.put(0, y, "█" * cell.width, "line")
            else:
                cell.put(0, y, ("▄" if face else " ") * cell.width, mix("line", "background", 0.45), top)
        return
    cell.fill(floor_paper(mark, checker, tint))
    if mark == BAR:
        for y in range(cell.height):
            cell.put(0, y, ("═" if shaded else "▒") * cell.width, mix("rail", "accent", 0.35))
    elif mark in _ART:
        art = _ART[mark][cell.height - 1 if cell.palette.has_pixels else 0]
        for y, line in enumerate(art):
            cell.put((cell.width - len(line)) // 2, y, line, mix("rail", "accent", 0.3 if cell.height == 1 else 0.1))
    else:
        plain = (" ," if mark == STREET else " ·", " :", " .", "<>")[tint]
        dot = (" ·", "muted" if tint in (NEAR, OPEN) else "line") if shaded else (plain, "shift" if tint else "line")
        if cell.height == 1 or tint or not shaded:
            cell.put(cell.width // 2 - (2 if cell.height > 1 and shaded else 1), middle, *dot)


def draw_piece(cell: Canvas, piece: Piece, mine: int, sign: str = "", paper: str = "") -> None:
    """Solid and in capitals until it has acted, and underlined once it is hurt."""
    own_sign, ink = colours(piece.side, mine)
    width, middle = cell.width - 1 if cell.height > 1 else cell.width, (cell.height - 1) // 2
    ready, hurt = piece.side != GAWKERS and not piece.acted, piece.hit_points < piece.figure.hit_points
    name = piece.figure.name
    letters = fit(name + " " * width, width).removesuffix("…") if not name.isascii() else name[: width - 1]
    letters = (letters or "?").capitalize() if ready else (letters or "?").lower()
    paper = paper or (ink if ready else mix("panel", ink, 0.22))
    pen = "background" if ">" not in paper else "text" if piece.side == GAWKERS else ink
    token = cell.window(0, middle, width, 1)
    token.put(0, 0, f"{sign or own_sign}{letters}{' ' * width}", f"{pen} bold{' underline' if hurt else ''}", paper)
    if cell.height > 1:
        left = -(-piece.hit_points * width // piece.figure.hit_points)
        if hurt:
            left = min(left, width - 1)
        full, empty = ("▀", "▀") if cell.palette.has_pixels else ("=", ".")
        x = cell.put(0, middle + 1, full * left, "accent" if hurt else mix(ink, "background", 0.35))
        cell.put(x, middle + 1, empty * (width - left), "line")
    if cell.height > 2 and cell.palette.has_pixels:
        cell.put(0, 0, "▄" * width, paper)


def draw_mark(cell: Canvas, glyph: str, ink: str) -> None:
    cell.put(cell.width // 2 - (1 if cell.height > 1 else 0), (cell.height - 1) // 2, glyph, ink)


def draw_cursor(cell: Canvas) -> None:
    if cell.height == 1:
        cell.put(0, 0, "[]", "background bold", "accent")
    else:
        cell.frame(ink="accent bold", edges="┏━┓┃┗┛")
