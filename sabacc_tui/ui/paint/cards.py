"""Drawing cards, large and small."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sabacc_tui.text import signed
from sabacc_tui.ui.paint.canvas import DOUBLE, HEAVY, LIGHT, Canvas, Cell
from sabacc_tui.ui.paint.lettering import enlarged
from sabacc_tui.ui.paint.palette import Palette, mix
from sabacc_tui.ui.paint.pixels import sprite

COMPACT, SMALL, LARGE, HUGE = (11, 4), (11, 7), (13, 9), (22, 13)
_STATIC = "░▒▓▚▞░▒ "


class Art(NamedTuple):
    # Nine by six, a word a row: `#` in the card's ink and `o` in a tint of it.
    pixels: str
    # The same in ASCII, for a terminal without half-blocks.
    top: str
    middle: str
    bottom: str


class Face(NamedTuple):
    """What is printed on a card."""

    value: int
    name: str
    art: Art
    ink: str = "faces"
    pip: str = "✶"
    # Held in a field, which glows round it.
    locked: bool = False
    # In place of art that would mislead if only part of it showed.
    covered_art: Art | None = None
    # For a deck that looks nothing like the usual one.
    painter: Callable[[Canvas], None] | None = None


def card_size(rows: int) -> tuple[int, int]:
    """The largest card that fits in these rows, or else the smallest."""
    return next((size for size in (HUGE, LARGE, SMALL) if size[1] <= rows), COMPACT)


def draw_card(canvas: Canvas, face: Face, *, active: bool = False, covered: bool = False, tag: str = "") -> None:
    """Fill the canvas with a card. `tag` is a word on its bottom edge. A `covered` card has no room for words."""
    if face.painter:
        face.painter(canvas)
        return
    ink, width, height = face.ink, canvas.width, canvas.height
    if width < COMPACT[0]:
        _draw_little(canvas, face)
        return
    canvas.fill("card")
    canvas.frame(ink=f"{ink} bold" if active else mix(ink, "card", 0.5), edges=HEAVY if active else LIGHT)
    if face.locked:
        canvas.repaper(mix("card", "shift", 0.25))
        canvas.frame(ink=f"{ink} bold" if active else mix(ink, "card", 0.3), edges=DOUBLE)
    canvas.put(1, 1, signed(face.value), f"{ink} bold")
    canvas.put(1 + len(signed(face.value)) if covered else width - 2, 1, face.pip, ink)
    if height >= SMALL[1]:
        _draw_art(canvas, face._replace(art=face.covered_art) if covered and face.covered_art else face)
    canvas.centre(height - 2, ("" if covered else face.name, f"{ink} bold"))
    if tag and not covered:
        canvas.centre(height - 1, (f" {tag} ", "card bold"), paper=ink)


def _draw_art(canvas: Canvas, face: Face) -> None:
    if canvas.palette.has_blocks:
        inks, scale = {"#": face.ink, "o": mix(face.ink, "card", 0.5)}, 2 if canvas.height >= HUGE[1] else 1
        x, y = (canvas.width - 9 * scale) // 2, (canvas.height - 3 * scale) // 2
        sprite(canvas, x, y, enlarged(face.art.pixels.split(), scale), inks)
    else:
        for y, line in enumerate((face.art.top, face.art.middle, face.art.bottom), (canvas.height - 3) // 2):
            canvas.centre(y, (line, face.ink))


def draw_back(canvas: Canvas, colour: str = "card_back", mark: str = "") -> None:
    """The back of a card of any size."""
    canvas.stamp(0, 0, _back(canvas.width, canvas.height, canvas.palette, colour, mark or canvas.palette.theme.mark))


@lru_cache(maxsize=256)
def _back(width: int, height: int, palette: Palette, colour: str, mark: str) -> list[Cell]:
    """A table has dozens of backs, all alike."""
    if not palette.has_pixels:
        return [(x, y, "▒", colour, None) for y in range(height) for x in range(width)]
    canvas, pattern, framed = (
        Canvas(width, height, palette, colour),
        mix(colour, "accent", 0.55),
        min(width, height) > 1,
    )
    if framed:
        canvas.frame(ink=pattern)
    for y in range(1, height - 1 if width > 2 else 0) if framed else range(height):
        canvas.centre(y, (" ".join(mark * max((width - 3) // 2 - y % 2, 1)), pattern))
    return [(x, y, *cell) for y, row in enumerate(canvas.rows) for x, cell in enumerate(zip(*row, strict=True))]


def _draw_little(canvas: Canvas, face: Face) -> None:
    """A card with room for only its value and its pip. The narrowest have no frame."""
    canvas.fill("card")
    y, value = (canvas.height - 1) // 2, signed(face.value)
    if canvas.width < 5 or canvas.height < 3:
        x = (canvas.width - 3) // 2
        canvas.put(x, y, value, f"{face.ink} bold" + ("" if canvas.palette.has_pixels else " underline"))
        canvas.put(x + 2, y - 1, face.pip, face.ink)
        canvas.put(x + 1 - y, y + 1, face.pip, face.ink)
        return
    canvas.frame(ink=mix(face.ink, "card", 0.5))
    if canvas.height == 3:
        canvas.centre(y, (f"{value} {face.pip}" if canvas.width > 5 else value, f"{face.ink} bold"))
        return
    canvas.centre(y, (value, f"{face.ink} bold"))
    canvas.put(canvas.width - 2, canvas.height - 2, face.pip, face.ink)
    if y > 1:
        canvas.put(1, 1, face.pip, face.ink)


def scramble(canvas: Canvas, amount: float, tick: int) -> None:
    """Drown this share of a card in static."""
    for y in range(canvas.height):
        for x in range(canvas.width):
            noise = hash((x, y, tick)) % 997
            if noise < amount * 997:
                canvas.put(x, y, _STATIC[noise % len(_STATIC)], "shift", mix("background", "shift", noise % 3 / 8))


def fan(count: int, room: int, width: int) -> list[int]:
    """Where each of a row of cards starts: side by side if they fit, and overlapping if not."""
    step = min(width + 1, (room - width) / max(count - 1, 1))
    return [int(place * step) for place in range(count)]
