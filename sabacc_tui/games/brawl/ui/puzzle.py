"""A puzzle's room, with its squares named."""

from functools import partial

from sabacc_tui.games.brawl.puzzle import FellBoth, Room, in_words, spelled
from sabacc_tui.games.brawl.rules.squares import at, name
from sabacc_tui.games.brawl.ui.picture import NAMED, draw_fight, square_size
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.play.puzzle import Deep

# The columns for the rows' numbers.
MARGIN = 2


def _draw(room: Room, canvas: Canvas) -> tuple[int, int]:
    fight = room.fight()
    wide, tall = square_size(fight, canvas.width - MARGIN, canvas.height - 1)
    wide = max(wide, NAMED)
    width, height = fight.ground.width * wide, fight.ground.height * tall
    draw_fight(canvas.window(MARGIN, 1, width, height), fight)
    for x in range(fight.ground.width):
        canvas.put(MARGIN + x * wide + (wide - 1) // 2, 0, name(at(x, 0))[0], "accent")
    for y in range(fight.ground.height):
        canvas.put(0, 1 + y * tall + (tall - 1) // 2, name(at(0, y))[1:], "accent")
    return MARGIN + width, 1 + height


DEEP = Deep(FellBoth, (2, 3), 2, picture=lambda room: partial(_draw, room), shown=in_words, aloud=spelled)
