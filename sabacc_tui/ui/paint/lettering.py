"""Words and numbers in large letters."""

from collections.abc import Sequence

from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite

# Five pixels tall, a word a row.
_GLYPHS = {
    "A": ".##. #..# #### #..# #..#", "B": "###. #..# ###. #..# ###.", "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.", "E": "#### #... ###. #... ####", "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###", "H": "#..# #..# #### #..# #..#", "I": "### .#. .#. .#. ###",
    "J": "...# ...# ...# #..# .##.", "K": "#..# #.#. ##.. #.#. #..#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#", "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...", "Q": ".##. #..# #..# #.#. .#.#", "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.", "T": "### .#. .#. .#. .#.", "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# .#.#. .#.#. ..#..", "W": "#...# #...# #.#.# ##.## #...#", "X": "#..# #..# .##. #..# #..#",
    "Y": "#.# #.# .#. .#. .#.", "Z": "#### ...# .##. #... ####",
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "### ..# ### #.. ###", "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#", "5": "### #.. ### ..# ###", "6": "### #.. ### #.# ###", "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###", "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..", "+": "... .#. ### .#. ...", "'": "# # . . .", "!": "# # # . #", ",": ". . . # #",
    "●": ".###. ##### ##### ##### .###.", "▲": "...#... ..###.. ..###.. .#####. #######",
    "■": "##### ##### ##### ##### #####", " ": ". . . . .",
}  # fmt: skip


def pixels_of(words: str) -> list[str]:
    return [".".join(_GLYPHS[letter].split()[row] for letter in words) for row in range(5)]


def enlarged(rows: list[str], scale: int) -> list[str]:
    return ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]


def _largest(words: str, width: int, height: int, scales: Sequence[int]) -> tuple[list[str], int]:
    """The pixels of the words, on one line or two, at the largest scale that fits; or none."""
    if set(words) <= set(_GLYPHS):
        for scale in scales:
            for lines in ([words], words.rsplit(" ", 1)):
                rows = enlarged([row for line in lines for row in ("", *pixels_of(line))][1:], scale)
                widest = max(map(len, rows))
                if len(rows) <= height and widest <= width:
                    return [row.center(widest, ".") for row in rows], scale
    return [], 0


def draw_lettering(canvas: Canvas, words: str, ink: str, sheen: float = 0) -> None:
    """Centred, and as large as the canvas allows: at the least, bold text. A sheen crosses it from 0 to 1."""
    # With no half-blocks a pixel is a whole cell.
    height, scales = (2 * canvas.height, (3, 2, 1)) if canvas.palette.has_blocks else (canvas.height, (1,))
    rows, scale = _largest(words.upper(), canvas.width, height, scales)
    if not rows:
        lines = wrap(words, canvas.width)
        for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
            canvas.centre(y, (line, f"{ink} bold"))
        return
    x, above = (canvas.width - len(rows[0]) + 1) // 2, (height - len(rows)) // 2
    if canvas.palette.has_blocks:
        inks = {str(band): mix(ink, "text", 0.4 - band * 0.1) for band in range(5)} | {"*": "text"}
        sprite(canvas, x, 0, ["." * len(rows[0])] * above + _banded(rows, scale, sheen), inks)
    else:
        for y, row in enumerate(rows, above):
            canvas.put(x, y, row.replace(".", " "), f"{ink} bold")


def _banded(block: list[str], scale: int, sheen: float) -> list[str]:
    """Each lit pixel as the number of its band from the top, or `*` under the sheen."""
    middle = sheen * (len(block[0]) + 2 * len(block)) - 3
    return [
        "".join(
            "." if pixel == "." else "*" if abs(x + y - middle) < 2 else str(y // scale % 6)
            for x, pixel in enumerate(row)
        )
        for y, row in enumerate(block)
    ]


def draw_number(canvas: Canvas, number: int, ink: str) -> None:
    """Large and centred, in three rows or six, or as plain text where pixels won't do."""
    digits = pixels_of(str(number))
    rows = enlarged(["." * len(digits[0]), *digits], max(canvas.height // 3, 1))
    if canvas.palette.has_pixels and len(rows[0]) <= canvas.width:
        sprite(canvas, (canvas.width - len(rows[0]) + 1) // 2, 0, rows, {"#": ink})
    else:
        canvas.centre(canvas.height // 2, (str(number), f"{ink} bold"))
