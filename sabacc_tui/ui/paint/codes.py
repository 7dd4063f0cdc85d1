"""Styled text as escape codes, saying each colour only when it changes."""

from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style

RESET = "\x1b[0m"


@lru_cache(maxsize=16384)
def _parts(style: Style) -> tuple[str, str, str]:
    """The codes for its marks, its ink and its paper."""
    marks = {"1": style.bold, "2": style.dim, "4": style.underline, "7": style.reverse}
    ink = ";".join(style.color.get_ansi_codes()) if style.color else "39"
    paper = ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "49"
    return ";".join(code for code, on in marks.items() if on), ink, paper


def encode(runs: Iterable[tuple[int, int, list[Segment]]]) -> str:
    """Each run starts at a column and a row."""
    out, marks, ink, paper = [], "", "39", "49"
    for x, y, segments in runs:
        out.append(f"\x1b[{y + 1};{x + 1}H")
        for text, style, _ in segments:
            new_marks, new_ink, new_paper = _parts(style or Style.null())
            codes: list[str] = []
            if new_marks != marks:
                codes += filter(None, ["22;24;27" if marks else "", new_marks])
                marks = new_marks
            if new_ink != ink and (marks or not text.isspace()):
                codes.append(ink := new_ink)
            if new_paper != paper:
                codes.append(paper := new_paper)
            out.append(f"\x1b[{';'.join(codes)}m{text}" if codes else text)
    return "".join(out) + RESET if out else ""
