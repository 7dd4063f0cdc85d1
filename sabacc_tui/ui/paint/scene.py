"""The title picture: twin suns going down behind the cantina."""

from functools import lru_cache
from math import hypot, sin

from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.lettering import draw_lettering, enlarged
from sabacc_tui.ui.paint.palette import Palette, mix
from sabacc_tui.ui.paint.pixels import shade

# The fewest rows in which it is worth drawing.
SMALLEST_SCENE = 9

_LETTERS = {
    "S": ".###### ##..... ##..... .#####. .....## .....## ######.",
    "A": "..###.. .##.##. ##...## ##...## ####### ##...## ##...##",
    "B": "######. ##...## ##...## ######. ##...## ##...## ######.",
    "C": "..##### .##.... ##..... ##..... ##..... .##.... ..#####",
}
_TITLE = ["..".join(_LETTERS[letter].split()[row] for letter in "SABACC") for row in range(7)]
# Two columns fewer to a letter.
_SLIM = ["".join(dot for x, dot in enumerate(row) if x % 9 not in (2, 4)) for row in _TITLE]
# Across the picture from 0 to 1, and the radius as a share of its height.
_DOMES = ((0.1, 0.17), (0.2, 0.27), (0.3, 0.14), (0.93, 0.15))
_SUNS = ((0.7, 0.84, 0.2, "accent"), (0.83, 0.66, 0.1, "bad"))


def _draw_in_whole_cells(canvas: Canvas, title: list[str]) -> None:
    if canvas.height < len(title):
        draw_lettering(canvas, "Sabacc", "accent")
        return
    rows = enlarged(title, 2) if canvas.width >= 116 and canvas.height >= 16 else title
    for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
        canvas.centre(y, (row.replace(".", " ").replace("#", "█"), "accent"))


@lru_cache(maxsize=32)
def title_scene(width: int, height: int, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, palette)
    title = _TITLE if width > len(_TITLE[0]) else _SLIM
    if not palette.has_blocks:
        _draw_in_whole_cells(canvas, title)
        return canvas
    tall = height * 2
    scale = 2 if width >= 116 and height >= 17 else 1
    left, top = (
        (width - len(title[0]) * scale) // 2,
        min(max(tall // 10, 2), max(tall - 8, 0)) if palette.has_pixels else (tall - 7 * scale) // 2,
    )

    def title_at(x: int, y: int) -> str | None:
        across, down = (x - left) // scale, (y - top) // scale
        lit = 0 <= down < 7 and 0 <= across < len(title[0]) and title[down][across] == "#"
        return mix("accent", "text", 0.7 - (y - top) / scale * 0.1) if lit else None

    def colour_at(x: int, y: int) -> str:
        ground = tall * (0.91 + 0.035 * sin(x / width * 9 + 1) + 0.015 * sin(x / width * 23))
        for centre, radius in _DOMES:
            if hypot((x - centre * width) * 0.8, y - tall * 0.92) < radius * tall:
                doorway = radius > 0.2 and abs(x - centre * width) < tall * 0.06 and 0.8 < y / tall < 0.94
                return "accent" if doorway else "background"
        if y >= ground:
            return "background"
        for centre, down, radius, ink in _SUNS:
            if hypot(x - round(centre * width) + 0.5, y - round(down * tall) + 0.5) < radius * tall:
                return mix(ink, "text" if palette.dark else "card", 0.25)
        sky = mix("background", "card_back", min(y / tall * 1.25, 1) ** 2)
        return mix(sky, "accent", max(y / tall - 0.55, 0) * 1.3)

    shade(canvas, (lambda x, y: title_at(x, y) or colour_at(x, y)) if palette.has_pixels else title_at)
    for star in range(width // 5 * palette.dark):
        x, y = hash((star, 7)) % width, hash((star, 3)) % max(height // 2, 1)
        if height and not (left - 2 < x < width - left + 1 and y * 2 >= top - 1):
            canvas.put(x, y, "·", "muted")
    return canvas
