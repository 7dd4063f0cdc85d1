"""A canvas's cells as escape codes, saying each colour only when it changes."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from rich.style import Style

from sabacc_tui.ui.paint.canvas import Row
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.paint.terminal import drawable, reduced

RESET = "\x1b[0m"
# The codes for marks, ink and paper.
Pen = tuple[str, str, str]
# Cells, and the column and row where they start.
Run = tuple[int, int, Row]


def _pen(style: Style) -> Pen:
    marks = {"1": style.bold, "2": style.dim, "4": style.underline, "7": style.reverse}
    ink = ";".join(style.color.get_ansi_codes()) if style.color else "39"
    paper = ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "49"
    return ";".join(code for code, on in marks.items() if on), ink, paper


@lru_cache(maxsize=64)
def _pens(palette: Palette) -> dict[tuple[str, str], Pen]:
    """Those worked out so far, for everyone whose palette looks like this."""
    return {}


def _encode(runs: Iterable[tuple[str, Row]], palette: Palette) -> str:
    """Each run's cells follow the codes that lead to its place."""
    out, pens, (marks, ink, paper) = [], _pens(palette), ("", "39", "49")
    for lead, (letters, inks, papers) in runs:
        out.append(lead)
        end = 0
        for ink_on_paper, alike in groupby(zip(inks, papers, strict=True)):
            start, end = end, end + len(list(alike))
            text = "".join(letters[start:end])
            if (pen := pens.get(ink_on_paper)) is None:
                pen = pens[ink_on_paper] = _pen(reduced(palette.style(ink_on_paper), palette.terminal.colours))
            new_marks, new_ink, new_paper = pen
            codes: list[str] = []
            if new_marks != marks:
                codes += filter(None, ["22;24;27" if marks else "", new_marks])
                marks = new_marks
            if new_ink != ink and (marks or not text.isspace()):
                codes.append(ink := new_ink)
            if new_paper != paper:
                codes.append(paper := new_paper)
            out.append(f"\x1b[{';'.join(codes)}m{text}" if codes else text)
    return drawable("".join(out), palette.terminal.glyphs) + RESET if out else ""


def move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def encode(runs: Iterable[Run], palette: Palette) -> str:
    return _encode(((move_to(x, y), cells) for x, y, cells in runs), palette)


def encode_line(cells: Row, palette: Palette) -> str:
    """From wherever the cursor is. Most lines have been on show before, to this player or to another."""
    return _encode_line(palette, *map("\0".join, cells))


@lru_cache(maxsize=2048)
def _encode_line(palette: Palette, letters: str, inks: str, papers: str) -> str:
    return _encode([("", (letters.split("\0"), inks.split("\0"), papers.split("\0")))], palette)
