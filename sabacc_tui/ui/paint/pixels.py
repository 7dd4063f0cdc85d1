"""Pictures in half-blocks: two square pixels a cell."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from sabacc_tui.ui.paint.canvas import Canvas, Cell


def _cells(width: int, height: int, colour_at: Callable[[int, int], str | None], has_pixels: bool) -> Iterator[Cell]:
    for y in range(height):
        for x in range(width):
            top, bottom = colour_at(x, 2 * y), colour_at(x, 2 * y + 1)
            if top and bottom and has_pixels:
                yield x, y, " " if top == bottom else "▄", "text" if top == bottom else bottom, top
            elif top:
                yield x, y, "█" if bottom else "▀", top, None
            elif bottom:
                yield x, y, "▄", bottom, None


def shade(canvas: Canvas, colour_at: Callable[[int, int], str | None]) -> None:
    """Colour every pixel; None leaves what is underneath."""
    canvas.stamp(0, 0, _cells(canvas.width, canvas.height, colour_at, canvas.palette.has_pixels))


@lru_cache(maxsize=1024)
def _sprite_cells(rows: tuple[str, ...], inks: tuple[tuple[str, str], ...], has_pixels: bool) -> tuple[Cell, ...]:
    ink_of = dict(inks).get
    size = len(rows[0]), (len(rows) + 1) // 2
    return tuple(_cells(*size, lambda x, y: ink_of(rows[y][x]) if y < len(rows) else None, has_pixels))


def sprite(canvas: Canvas, x: int, y: int, rows: Sequence[str], inks: Mapping[str, str]) -> None:
    """Each letter of `rows` is a pixel in its ink, or clear if it has none."""
    canvas.stamp(x, y, _sprite_cells(tuple(rows), tuple(inks.items()), canvas.palette.has_pixels))
