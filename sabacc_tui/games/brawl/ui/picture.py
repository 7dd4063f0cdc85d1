"""A position as a picture, which needs no board."""

from sabacc_tui.games.brawl.rules.fight import Fight
from sabacc_tui.games.brawl.rules.squares import Square, where
from sabacc_tui.games.brawl.ui import room
from sabacc_tui.games.brawl.ui.sprites import draw_figure
from sabacc_tui.games.brawl.ui.tags import Tags
from sabacc_tui.ui.paint.canvas import Canvas

# The columns for a whole name and a gap.
NAMED = 3


def square_size(fight: Fight, width: int, height: int) -> room.Size:
    """The largest square at which the whole map fits, or else the smallest."""
    ground = fight.ground
    fitting = (size for size in room.SIZES if ground.width * size[0] <= width and ground.height * size[1] <= height)
    return next(fitting, room.SIZES[-1])


def draw_fight(floor: Canvas, fight: Fight, mine: int = 1) -> None:
    """Draws a fight over the whole of a canvas, in sprites if they fit and otherwise in letters."""
    wide, tall = floor.width // fight.ground.width, floor.height // fight.ground.height
    tags = Tags()
    floor.copy(room.picture_of(fight.ground.map, (wide, tall), floor.palette))

    def cell(square: Square) -> Canvas:
        x, y = where(square)
        return floor.window(x * wide, y * tall, wide, tall)

    for square, piece in fight.pieces.items():
        draw_figure(cell(square), tags.named(piece), mine, crowded=wide < NAMED and square + 1 in fight.pieces)
