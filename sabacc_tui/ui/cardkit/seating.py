"""Where the seats go on a felt of any size, and what that leaves for the middle."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from sabacc_tui.ui.cardkit.seats import LARGE_FACE_WIDTH
from sabacc_tui.ui.paint.felt import RAILED_WIDTH, ROOMY_FELT

# A seat with a large face, and one with a small face. Notes add rows to either.
LARGE_SEAT, SMALL_SEAT = Size(36, 8), Size(26, 5)
_SIDE_SEAT = Size(20, 5)


class Seating(NamedTuple):
    places: list[Region]
    middle: Region


def cloth(width: int, height: int) -> Region:
    """The part of a felt that is clear of its rail."""
    if width < RAILED_WIDTH:
        return Region(0, 0, width, height)
    if height >= ROOMY_FELT:
        return Region(5, 2, width - 10, height - 4)
    return Region(2, 1, width - 4, height - 2)


def _row(area: Region, count: int, y: int, size: Size) -> list[Region]:
    pitch = area.width // max(count, 1)
    wide = min(pitch - 1, size.width)
    left = area.x + (area.width - pitch * count + pitch - wide + 1) // 2
    return [Region(left + place * pitch, y, wide, size.height) for place in range(count)]


def round_the_table(width: int, height: int, count: int, notes: int, middle_width: int) -> Seating | None:
    """Seats up the left, along the top and down the right, if there are enough of them and room for that."""
    if count < 3:
        each_side = 0
    else:
        each_side = 1 if count < 6 else 2
    on_top, top = count - 2 * each_side, Region(8, 2, width - 16, 0)
    if not each_side or width < RAILED_WIDTH:
        return None
    for (wide, tall), note_rows in ((LARGE_SEAT, notes), (LARGE_SEAT, 0), (_SIDE_SEAT, notes)):
        tall += note_rows
        middle = Region(wide + 4, tall + 3, width - 2 * wide - 8, height - tall - 5)
        spare = height - 4 - (1 + each_side) * tall
        if spare >= 0 and middle.height >= 9 and middle.width >= middle_width and on_top * (wide + 1) <= top.width:
            gap = min(spare // (each_side + 1), 3)
            tops = [2 + (tall + gap) * row for row in range(1, each_side + 1)]
            left = [Region(4, y, wide, tall) for y in reversed(tops)]
            right = [Region(width - wide - 4, y, wide, tall) for y in tops]
            return Seating([*left, *_row(top, on_top, top.y, Size(wide, tall)), *right], middle)
    return None


def along_the_top(area: Region, count: int, notes: int, wanted: int, needed: int) -> Seating:
    """Seats in blocks if those leave the rows `wanted` or, inside a rail, the rows `needed`. Otherwise in a list."""
    railed = area.x > 0
    rows = ceil(count / (area.width // (15 if railed and notes < 2 else 18)))
    across = ceil(count / rows)
    least = SMALL_SEAT.height if notes > 1 else 3 + notes + (not railed)
    tall = (area.height - wanted) // rows
    if tall < least and railed and rows * least <= area.height - needed:
        tall = least
    if tall < least:
        return _in_a_list(area, count, 2 if notes and 2 * count <= area.height - wanted else 1, needed)
    large = tall >= LARGE_SEAT.height and area.width // across > LARGE_FACE_WIDTH
    wide, tallest = LARGE_SEAT if large else SMALL_SEAT
    # Several notes lie beside the face, unless the seat is too narrow for them and has the rows.
    if notes > 1 and (tall < tallest + notes or (not large and area.width // across > wide)):
        notes = 0
    size, pitch = Size(wide, min(tall, tallest + notes)), min(tall, tallest + notes + 1)
    places = [
        place
        for row in range(rows)
        for place in _row(area, min(across, count - row * across), area.y + row * pitch, size)
    ]
    return _leaving_the_rest(area, places)


def _in_a_list(area: Region, count: int, tall: int, needed: int) -> Seating:
    columns = ceil(count / max(area.height - needed, 1))
    if not area.x:
        columns = min(columns, 3)
    wide = area.width // columns
    places = [Region(area.x + n % columns * wide, area.y + n // columns * tall, wide, tall) for n in range(count)]
    return _leaving_the_rest(area, places)


def _leaving_the_rest(area: Region, places: list[Region]) -> Seating:
    top = min(places[-1].bottom, area.bottom)
    return Seating(places, Region(area.x, top, area.width, area.bottom - top))
