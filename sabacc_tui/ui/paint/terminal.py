"""What a terminal can show, and the last filter that makes every line fit it."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color, ColorType
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

_TRUE_COLOUR = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "ghostty", "foot")
_SIXTEEN = ("ansi", "cygwin", "xterm-color")
_CONSOLES = ("linux", "screen.linux", "cons25", "wsvt25", "sun")
_MONOCHROME = ("dumb", "vt1", "vt2", "vt3", "vt4", "vt5")
_ASCII = {
    "─━═–—−": "-",
    "│┃║¦▏▕▌▐": "|",
    "╭╮╰╯┏┓┗┛╔╗╚╝┴┬├┤┼┌┐└┘": "+",
    "█▓▇▆■": "#",
    "▒▚▞": "%",
    "▅▄≡": "=",
    "░▃": ":",
    "·…▂": ".",
    "▁": "_",
    "▀": '"',
    "●○◊": "o",
    "•◆✶★": "*",
    "†": "t",
    "¡": "i",
    "♪": "~",
    "╡╞╨╥": "+",
    "±": "~",
    "×✕╳": "x",
    "←◂": "<",
    "→▸": ">",
    "↑▲": "^",
    "↓▼": "v",
    "╱": "/",
    "╲": "\\",
    "“”": '"',
    "‘’": "'",
}
_ASCII_FOR = {glyph: plain for glyphs, plain in _ASCII.items() for glyph in glyphs}

# A console font has 256 glyphs. These are in the kernel's own font and in those that distributions load.
_CONSOLE = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝█░▒■·•±←→↑↓▲▼"
_CONSOLE_FOR = dict(zip("━┃╭╮╰╯┏┓┗┛▏▕▌▐▓▇▆▅▚▞▀▄▃●◆", "═║┌┐└┘╔╗╚╝││││▒███▒▒■■░••", strict=True))


class Glyphs(Enum):
    ALL = auto()
    CONSOLE = auto()
    ASCII = auto()


@dataclass(frozen=True, slots=True)
class Terminal:
    colours: str = "true"
    glyphs: Glyphs = Glyphs.ALL

    @classmethod
    def described_by(cls, environ: Mapping[str, str]) -> "Terminal":
        return cls(_colours(environ), _glyphs(environ))


def _colours(environ: Mapping[str, str]) -> str:
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR") or term.startswith(_MONOCHROME) or term.endswith(("-m", "-mono")):
        return "none"
    if term.startswith(_CONSOLES):
        return "16"
    # GNU screen passes on the variables of the terminal around it, but can't pass on true colour.
    in_screen = "STY" in environ or (term.startswith("screen") and "TMUX" not in environ)
    claimed = environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environ
    if not in_screen and (claimed or any(name in term for name in _TRUE_COLOUR)):
        return "true"
    if term in ("xterm", "screen", "rxvt") or term.startswith(_SIXTEEN) or "16color" in term:
        return "16"
    return "256"


def _glyphs(environ: Mapping[str, str]) -> Glyphs:
    term = environ.get("TERM", "").lower()
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG", "")
    if locale in ("C", "POSIX") or ("." in locale and "utf" not in locale.lower()) or term.startswith(_MONOCHROME):
        return Glyphs.ASCII
    return Glyphs.CONSOLE if term.startswith(_CONSOLES) else Glyphs.ALL


@lru_cache(maxsize=4096)
def _stand_in(letter: str, glyphs: Glyphs) -> str:
    """Something of the same width that the terminal can draw."""
    if glyphs is Glyphs.CONSOLE:
        # A console's font has its owner's alphabet, so names are left as they are.
        if letter in _CONSOLE or (letter.isalpha() and cell_len(letter) == 1):
            return letter
        if letter in _CONSOLE_FOR:
            return _CONSOLE_FOR[letter]
    plain = _ASCII_FOR.get(letter) or unicodedata.normalize("NFKD", letter)[0]
    return (plain if plain.isascii() else "?") * cell_len(letter)


def drawable(text: str, glyphs: Glyphs) -> str:
    if glyphs is Glyphs.ALL or text.isascii():
        return text
    return "".join(letter if letter.isascii() else _stand_in(letter, glyphs) for letter in text)


_STEPS = (0, 95, 135, 175, 215, 255)
_CUBE = [(red, green, blue) for red in _STEPS for green in _STEPS for blue in _STEPS]
_FIXED = dict(enumerate(_CUBE + [(grey,) * 3 for grey in range(8, 248, 10)], 16))


@lru_cache(maxsize=4096)
def _nearest_of_256(colour: ColorTriplet) -> Color:
    """Weighs hue above lightness, or a dark green felt would come out grey."""

    def distance(number: int) -> float:
        theirs = _FIXED[number]
        red, green, blue = colour[0] - theirs[0], colour[1] - theirs[1], colour[2] - theirs[2]
        return 3 * (red - green) ** 2 + (green - blue) ** 2 + (red + green + blue) ** 2 / 3

    return Color.from_ansi(min(_FIXED, key=distance))


@lru_cache(maxsize=16384)
def reduced(style: Style, colours: str) -> Style:
    def reduce(colour: Color | None) -> Color | None:
        return _nearest_of_256(colour.get_truecolor()) if colour and colour.type is ColorType.TRUECOLOR else colour

    if colours == "true":
        return style
    if colours == "none":
        # A scrollbar keeps what a click does in the style's meta.
        return style.without_color + Style(meta=style.meta or None)
    return style + Style.from_color(reduce(style.color), reduce(style.bgcolor))


class FitTerminal(LineFilter):
    """Textual caches a style's escape codes across apps, so colours are reduced here and never by its console."""

    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self.terminal = terminal

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        colours = self.terminal.colours
        if colours != "true":
            segments = [Segment(text, style and reduced(style, colours)) for text, style, _ in segments]
        if self.terminal.glyphs is not Glyphs.ALL:
            segments = [Segment(drawable(text, self.terminal.glyphs), style) for text, style, _ in segments]
        return segments
