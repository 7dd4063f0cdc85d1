"""The table top: its felt and rail, chips, dice, and where the seats go."""

from functools import lru_cache
from math import hypot, log2

from textual.geometry import Offset

from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.paint.palette import Palette, mix
from sabacc_tui.ui.paint.pixels import shade

# A felt this tall has wide, round corners.
ROOMY_FELT = 21
# A phone has no room for a rail.
RAILED_WIDTH = 80
_PIPS = {1: "   | ● |   ", 2: "●  |   |  ●", 3: "●  | ● |  ●", 4: "● ●|   |● ●", 5: "● ●| ● |● ●", 6: "● ●|● ●|● ●"}


def draw_felt(canvas: Canvas) -> None:
    canvas.paste(_felt(canvas.width, canvas.height, canvas.palette))


@lru_cache(maxsize=64)
def _felt(width: int, height: int, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, palette)
    if width < RAILED_WIDTH:
        canvas.fill("felt")
        return canvas
    if not palette.has_pixels:
        canvas.frame(ink="rail")
        return canvas
    corner = 12 if height >= ROOMY_FELT and width > RAILED_WIDTH else 3
    lamplit = palette.terminal.colours == "true"

    def colour_at(x: int, y: int) -> str:
        across, down = abs(x + 0.5 - width / 2), abs(y + 0.5 - height)
        # How far inside a rounded rectangle this pixel is.
        depth = corner - hypot(max(across - (width / 2 - corner), 0), max(down - (height - 1 - corner), 0))
        if depth < 0:
            return "background"
        if depth < (2 if corner > 3 else 1.3):
            return "rail" if depth < 1.3 else mix("rail", "background", 0.35)
        # One shade a cell, so that words can go anywhere on the cloth.
        from_lamp = hypot(across / width * 2, abs(y // 2 + 0.5 - height / 2) / height * 1.6)
        return mix("felt", "background", round(from_lamp**2 * 5) * 0.045) if lamplit else "felt"

    shade(canvas, colour_at)
    return canvas


def draw_chips(canvas: Canvas, x: int, bottom: int, antes: float, tall: int, ink: str) -> None:
    """Three stacks that grow with a pot, ever more slowly."""
    chips = min(round(log2(1 + antes) * tall * 0.8), 6 * tall)
    for stack, share in enumerate((chips // 3, (chips + 2) // 3, (chips + 1) // 3)):
        draw_stack(canvas, x + stack * 3, bottom, share, mix(ink, "felt", (0.25, 0, 0.12)[stack]))


def draw_stack(canvas: Canvas, x: int, bottom: int, chips: int, ink: str) -> None:
    """Two chips a row."""
    for level in range((chips + 1) // 2):
        full = 2 * level + 1 < chips and canvas.palette.has_pixels
        canvas.put(x, bottom - level, "▄▄", ink, mix(ink, "felt", 0.4) if full else None)


def draw_die(canvas: Canvas, face: int | None, sides: int, ink: str, printed: str = "") -> None:
    """A die that fills the canvas. A d6 has pips, in seven columns and three rows, unless it has a print."""
    if printed and canvas.palette.has_pixels:
        canvas.fill(ink)
        if canvas.height > 3:
            draw_lettering(canvas, printed, "background")
        else:
            canvas.centre(1, (printed, "background bold"))
    elif sides == 6 and face and canvas.palette.has_pixels:
        canvas.fill(ink)
        for y, pips in enumerate(_PIPS[face].split("|")):
            canvas.put(1, y, " ".join(pips), "background")
    else:
        canvas.frame(ink=ink).centre((canvas.height - 3) // 2, (printed or str(face or "·"), f"{ink} bold"))


def between(start: Offset, end: Offset, progress: float) -> Offset:
    """A point on the way, slowing as it lands."""
    return start.blend(end, 1 - (1 - progress) ** 2)
