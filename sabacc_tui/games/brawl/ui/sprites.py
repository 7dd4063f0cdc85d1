"""A figure as a little person, with its name on its shirt and its wounds on show."""

from enum import Enum

from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Piece
from sabacc_tui.games.brawl.ui.looks import look_of
from sabacc_tui.games.brawl.ui.tags import Named
from sabacc_tui.games.brawl.ui.tiles import draw_letters, draw_tag, health, is_hurt, side_ink, tag_look
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.palette import Palette, mix
from sabacc_tui.ui.paint.pixels import sprite

# From this many rows a square, a figure has a face in pixels.
LARGE = 5
_EYES = "#1c1418"
_FALLEN_LETTERS = ("o<", "o-<", "o-|-<")
_FALLEN_LARGE = (".hh...#....", "h#o#..s...k", "h###ssssl.k", "h#o#sssslll", ".hh..s#....")


class Pose(Enum):
    """Each has its eyes, for a head too small for pixels."""

    STANDING = "••"
    STRIDING = "··"
    STRIKING = "\\/"
    REELING = "><"
    FALLING = "××"
    CHEERING = "^^"


def _mirrored(half: str) -> list[str]:
    return [row + row[::-1] for row in half.split()]


def _inks(piece: Piece, mine: int, palette: Palette, lit: bool) -> dict[str, str]:
    look, side = look_of(piece.figure, piece.side == TROOPERS), side_ink(piece.side, mine)
    inks = {"#": look.skin, "h": look.hair, "x": look.detail, "o": _EYES, "p": look.prop.ink if look.prop else ""}
    if piece.figure.leader:
        inks |= portraits.pixels_of(piece.figure.name, palette)[1]
    inks |= {"l": mix(side, "background", 0.4), "k": mix(side, "background", 0.55), "w": "#f0ece4", "r": "#e02838"}
    if piece.side == GAWKERS or (piece.acted and not lit):
        inks = {letter: ink and mix(ink, "background", 0.25) for letter, ink in inks.items()}
    return inks | {"s": tag_look(palette, piece, mine, lit)[1], "+": "accent", "-": "line"}


def _large_rows(piece: Piece, pose: Pose, palette: Palette) -> list[str]:
    look = look_of(piece.figure, piece.side == TROOPERS)
    head = _mirrored(look.head.large)
    if piece.figure.leader:
        head = [row[:4] + row[3:] for row in portraits.pixels_of(piece.figure.name, palette)[0][:5]]
    pixels = [list(row.center(12, ".")) for row in (*head, *_mirrored(look.body.large))]
    if look.prop:
        for y, pixel in enumerate(look.prop.large):
            pixels[y][11 if y < 5 else 10] = pixel
    if is_hurt(piece):
        pixels[3][7] = "r"
    if piece.hit_points * 2 <= piece.figure.hit_points:
        pixels[1][3:9] = "wwwrww"
    if pose in (Pose.REELING, Pose.FALLING, Pose.CHEERING):
        pixels[4][5:7] = "oo"
    if pose in (Pose.CHEERING, Pose.REELING):
        for y, pixel in enumerate("#ss...", 3):
            pixels[y][1] = pixels[y][10] = pixel
        pixels[7][2] = pixels[7][9] = "."
    return ["".join(row) for row in pixels]


def _small_rows(piece: Piece, cell: Canvas) -> list[str]:
    look = look_of(piece.figure, piece.side == TROOPERS)
    if cell.width < 6:
        return _mirrored(" ".join(row[0] + row[2] for row in look.head.small.split()) + " ss #s")
    return _mirrored(f"{look.head.small} {look.body.small}")[: 2 * cell.height]


def draw_figure(
    cell: Canvas, who: Named, mine: int, lit: bool = False, pose: Pose = Pose.STANDING, crowded: bool = False
) -> None:
    """Draws a figure as fully as its square allows. It is `crowded` if another stands just to its right."""
    piece = who.piece
    if cell.height == 1:
        draw_letters(cell, who, mine, lit, crowded)
        return
    middle, large = cell.width // 2 - 1, cell.height >= LARGE
    eyes = "•×" if pose is Pose.STANDING and is_hurt(piece) else pose.value
    if cell.palette.has_pixels:
        _draw_pixels(cell, piece, mine, lit, pose, eyes)
    else:
        _draw_sticks(cell.window(middle - 1, chest_row(cell.height) - 1, 4, min(cell.height, 3)), piece, mine, eyes)
    draw_tag(cell, middle, chest_row(cell.height), who, mine, lit)
    if piece.figure.leader:
        cell.put(int(large), 0, "★", "accent bold")
    if is_hurt(piece) and cell.height == 2:
        cell.put(cell.width - 1, 0, "▁▂▃▄▅▆▇"[health(piece, 7) - 1], "accent")


def chest_row(height: int) -> int:
    return 3 if height >= LARGE else min(height - 1, 1)


def _draw_pixels(cell: Canvas, piece: Piece, mine: int, lit: bool, pose: Pose, eyes: str) -> None:
    large, inks = cell.height >= LARGE, _inks(piece, mine, cell.palette, lit)
    rows = _large_rows(piece, pose, cell.palette) if large else _small_rows(piece, cell)
    width = len(rows[0])
    if pose is Pose.STRIDING and cell.height > 2:
        rows[-1] = rows[-1][: width // 2].ljust(width, ".")
    elif is_hurt(piece) and cell.height > 2:
        length = 8 if large else width
        rows[-1] = ("+" * health(piece, length)).ljust(length, "-").center(width, ".")
    if pose is Pose.REELING:
        inks |= {letter: mix(inks[letter], "#ff5040", 0.45) for letter in "#h"}
    sprite(cell, (cell.width - width) // 2, 0, rows, inks)
    if not large:
        cell.put(cell.width // 2 - 1, 0, eyes, f"{_EYES} bold", inks["#"])
        if (prop := look_of(piece.figure, piece.side == TROOPERS).prop) and width > 4:
            cell.put(width - 1, 0, prop.glyph, f"{inks['p']} bold")


def _draw_sticks(cell: Canvas, piece: Piece, mine: int, eyes: str) -> None:
    ink = side_ink(piece.side, mine)
    eyes = eyes.replace("•", "o").replace("×", "x")
    cell.put(0, 0, f"[{eyes}]" if piece.side == TROOPERS else f"({eyes})", ink)
    cell.put(0, 1, "/  \\", ink)
    if is_hurt(piece):
        cell.put(0, 2, ("=" * health(piece, 4)).ljust(4, "."), "accent")
    else:
        cell.put(0, 2, " /\\ ", ink)


def draw_fallen(cell: Canvas, piece: Piece, mine: int) -> None:
    if cell.height == 1 or not cell.palette.has_pixels:
        letters = _FALLEN_LETTERS[min(cell.height, 3) - 1]
        cell.put(0, cell.height - 1, letters, mix(side_ink(piece.side, mine), "background", 0.35))
        return
    inks = _inks(piece, mine, cell.palette, lit=True)
    if not piece.figure.leader:
        inks = {letter: ink and mix(ink, "background", 0.45) for letter, ink in inks.items()}
    if cell.height >= LARGE:
        sprite(cell, 0, cell.height - 3, ("." * len(_FALLEN_LARGE[0]), *_FALLEN_LARGE), inks)
        return
    sprite(cell, 0, cell.height - 1, ("..s..k", "..ssll") if cell.width > 4 else ("..sk", "..sl"), inks)
    cell.put(0, cell.height - 1, Pose.FALLING.value, _EYES, inks["#"])
