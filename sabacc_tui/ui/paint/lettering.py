"""Words and numbers in large letters."""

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
    " ": ". . . . .",
}  # fmt: skip


def _pixels(words: str) -> list[str]:
    return [".".join(_GLYPHS[letter].split()[row] for letter in words) for row in range(5)]


def enlarged(rows: list[str], scale: int) -> list[str]:
    return ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]


def _lines(words: str, width: int, height: int, has_blocks: bool) -> list[list[str]]:
    """The pixels of each line, as large as will fit. With no half-blocks a pixel is a whole cell."""
    if not set(words) <= set(_GLYPHS):
        return []
    for scale in (3, 2, 1) if has_blocks else (1,):
        for lines in ([words], words.rsplit(" ", 1)):
            blocks = [enlarged(_pixels(line), scale) for line in lines]
            rows = len(lines) * ((5 * scale + 1) // 2 if has_blocks else 5)
            if scale != 1 or not has_blocks:
                rows += len(lines) - 1
            if rows <= height and all(len(block[0]) <= width for block in blocks):
                return blocks
    return []


def draw_lettering(canvas: Canvas, words: str, ink: str, sheen: float = 0) -> None:
    """Centred, and as large as the canvas allows: at the least, bold text. A sheen crosses it from 0 to 1."""
    palette = canvas.palette
    blocks = _lines(words.upper(), canvas.width, canvas.height, palette.has_blocks)
    if not blocks:
        lines = wrap(words, canvas.width)
        for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
            canvas.centre(y, (line, f"{ink} bold"))
        return
    tall = (len(blocks[0]) + 1) // 2 if palette.has_blocks else 5
    pitch = tall if tall == 3 else tall + 1
    top = (canvas.height - pitch * (len(blocks) - 1) - tall) // 2
    for number, block in enumerate(blocks):
        x, y = (canvas.width - len(block[0]) + 1) // 2, top + number * pitch
        if palette.has_blocks:
            inks = {str(band): mix(ink, "text", 0.4 - band * 0.1) for band in range(5)} | {"*": "text"}
            sprite(canvas, x, y, _banded(block, sheen), inks)
        else:
            for row, pixels in enumerate(block):
                canvas.put(x, y + row, pixels.replace(".", " "), f"{ink} bold")


def _banded(block: list[str], sheen: float) -> list[str]:
    """Each lit pixel as the number of its band from the top, or `*` under the sheen."""
    middle = sheen * (len(block[0]) + 2 * len(block)) - 3
    return [
        "".join(
            "." if pixel == "." else "*" if abs(x + y - middle) < 2 else str(y * 5 // len(block))
            for x, pixel in enumerate(row)
        )
        for y, row in enumerate(block)
    ]


def draw_number(canvas: Canvas, number: int, ink: str) -> None:
    """Large and centred, in three rows, or as plain text where pixels won't do."""
    rows = _pixels(str(number))
    if canvas.palette.has_pixels and len(rows[0]) <= canvas.width:
        sprite(canvas, (canvas.width - len(rows[0]) + 1) // 2, 0, ["." * len(rows[0]), *rows], {"#": ink})
    else:
        canvas.centre(1, (str(number), f"{ink} bold"))
