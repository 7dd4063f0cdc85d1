"""What a terminal can show, and the last filter that makes every line fit it."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color, ColorType
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

_TRUE_COLOUR = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "ghostty", "foot")
_SIXTEEN = ("linux", "ansi", "vt1", "vt2", "cygwin", "xterm-color")
_ASCII = {
    "─━═–—−": "-",
    "│┃║¦▏▕▌▐": "|",
    "╭╮╰╯┏┓┗┛╔╗╚╝┴┬├┤┼┌┐└┘": "+",
    "█▓▇▆■": "#",
    "▒▚▞": "%",
    "▅▄": "=",
    "░▃": ":",
    "·…▂": ".",
    "▁": "_",
    "▀": '"',
    "●○◊": "o",
    "•◆✶★": "*",
    "†": "t",
    "±": "~",
    "×✕╳": "x",
    "←◂": "<",
    "→▸": ">",
    "↑▲": "^",
    "↓▼": "v",
    "╱": "/",
    "╲": "\\",
    "“”": '"',
}
_ASCII_FOR = {glyph: plain for glyphs, plain in _ASCII.items() for glyph in glyphs}


@dataclass(frozen=True, slots=True)
class Terminal:
    colours: str = "true"
    unicode: bool = True

    @classmethod
    def described_by(cls, environ: Mapping[str, str], unicode: bool = True) -> "Terminal":
        term = environ.get("TERM", "").lower()
        if environ.get("NO_COLOR") or term == "dumb":
            colours = "none"
        elif environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environ:
            colours = "true"
        elif term in ("xterm", "screen") or term.startswith(_SIXTEEN) or "16color" in term:
            colours = "16"
        else:
            colours = "true" if any(name in term for name in _TRUE_COLOUR) else "256"
        return cls(colours, unicode)


@lru_cache(maxsize=4096)
def _ascii(letter: str) -> str:
    """A stand-in of the same width."""
    plain = _ASCII_FOR.get(letter) or unicodedata.normalize("NFKD", letter)[0]
    return (plain if plain.isascii() else "?") * cell_len(letter)


_STEPS = (0, 95, 135, 175, 215, 255)
_CUBE = [(red, green, blue) for red in _STEPS for green in _STEPS for blue in _STEPS]
_FIXED = dict(enumerate(_CUBE + [(grey,) * 3 for grey in range(8, 248, 10)], 16))


@lru_cache(maxsize=4096)
def _nearest_of_256(colour: ColorTriplet) -> Color:
    """Weighs hue above lightness, or a dark green felt would come out grey."""

    def distance(number: int) -> float:
        red, green, blue = (mine - theirs for mine, theirs in zip(colour, _FIXED[number], strict=True))
        return 3 * (red - green) ** 2 + (green - blue) ** 2 + (red + green + blue) ** 2 / 3

    return Color.from_ansi(min(_FIXED, key=distance))


@lru_cache(maxsize=16384)
def _reduced(style: Style, colours: str) -> Style:
    def reduce(colour: Color | None) -> Color | None:
        return _nearest_of_256(colour.get_truecolor()) if colour and colour.type is ColorType.TRUECOLOR else colour

    if colours == "none":
        return style.without_color
    return style + Style.from_color(reduce(style.color), reduce(style.bgcolor))


class FitTerminal(LineFilter):
    """Textual caches a style's escape codes across apps, so colours are reduced here and never by its console."""

    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self.terminal = terminal

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        colours = self.terminal.colours
        if colours != "true":
            segments = [Segment(text, style and _reduced(style, colours)) for text, style, _ in segments]
        if not self.terminal.unicode:
            segments = [Segment(text if text.isascii() else "".join(map(_ascii, text)), s) for text, s, _ in segments]
        return segments
