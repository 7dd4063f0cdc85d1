"""A position as a picture, which needs no board."""

from collections.abc import Callable, Collection

from sabacc_tui.games.brawl.rules.fight import Fight
from sabacc_tui.games.brawl.rules.squares import Square, where
from sabacc_tui.games.brawl.ui import room
from sabacc_tui.games.brawl.ui.sprites import draw_fallen, draw_figure
from sabacc_tui.games.brawl.ui.tags import Tags
from sabacc_tui.ui.paint.canvas import Canvas


def square_size(fight: Fight, width: int, height: int) -> room.Size:
    """The largest square at which the whole map fits, or else the smallest."""
    ground = fight.ground
    fitting = (size for size in room.SIZES if ground.width * size[0] <= width and ground.height * size[1] <= height)
    return next(fitting, room.SIZES[-1])


def draw_fight(
    canvas: Canvas, fight: Fight, mine: int = 1, tags: Tags | None = None, lit: Collection[Square] = ()
) -> Callable[[Square], Canvas]:
    """Draws a fight in the middle of a canvas, and returns a way to get at each square's part of it.

    Figures are sprites if they fit, and otherwise letters. Pass the same `tags` again to keep their names.
    """
    wide, tall = size = square_size(fight, canvas.width, canvas.height)
    backdrop, tags = room.picture_of(fight.ground.map, size, canvas.palette), tags or Tags()
    left, top = max(canvas.width - backdrop.width, 0) // 2, max(canvas.height - backdrop.height, 0) // 2
    floor = canvas.window(left, top, backdrop.width, backdrop.height)
    floor.copy(backdrop)

    def cell(square: Square) -> Canvas:
        x, y = where(square)
        return floor.window(x * wide, y * tall, wide, tall)

    for fallen in fight.fallen:
        if fallen.piece.square not in fight.pieces:
            draw_fallen(cell(fallen.piece.square), fallen.piece, mine)
    for square, piece in fight.pieces.items():
        draw_figure(cell(square), tags.named(piece), mine, square in lit, crowded=square + 1 in fight.pieces)
    return cell
