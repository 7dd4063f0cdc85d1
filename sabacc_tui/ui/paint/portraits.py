"""The patrons' faces, seven pixels by six."""

from enum import Enum, auto
from functools import lru_cache

from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.lettering import enlarged
from sabacc_tui.ui.paint.palette import Palette, mix
from sabacc_tui.ui.paint.pixels import sprite


class Mood(Enum):
    CALM = auto()
    GLAD = auto()
    HURT = auto()


WIDTH, HEIGHT = 7, 3
_SKIN = mix("pale", "rail", 0.35)
_SCALES = mix("staves", "good", 0.5)
_BLUE = mix("flasks", "shift", 0.5)
_GREY = mix("pale", "felt", 0.35)
# The rows, then the inks of skin (#), hair or hat (h) and a detail (x), then a face in letters. Eyes (o) are dark.
_PERSON = (".hhhhh. hh###hh .#o#o#. .#####. ..###.. .xxxxx.", _SKIN, "rail", "accent", "(o_o)")
_FACES = {
    "Orrin": (".hhhhh. hhhhhhh .#o#o#. .#####. .#xxx#. ..###..", _SKIN, "flasks", _GREY, "(-_-)"),
    "Vex": ("h.h.h.h .hhhhh. xoxxxox .#####. .#ooo#. ..###..", _SKIN, "bad", "shift", "(8O8)"),
    "Tessik": ("..h.h.. .#####. xo###ox ####### .#o#o#. ..#h#..", _SCALES, "bad", "accent", "<o,o>"),
    "Mala": ("..xxx.. h#####h h#o#o#h h#####h h##x##h h.###.h", _BLUE, "flasks", "accent", "{^.^}"),
    "Pell": ("..hhh.. hhhhhhh .#o#o#. .#####. .xx#xx. ..xxx..", _SKIN, "coins", "pale", "/o.o\\"),
    "Juno": (".hhxhh. hhhxhhh h#o#o#h h#####h .#o##h. ..###..", mix("pale", "rail", 0.7), "pale", "bad", "(o_~)"),
    "Brakka": ("x.....x x#####x #ho#oh# ####### #xooox# .#####.", mix("sabers", "bad", 0.4), "rail", "pale", "[>_<]"),
    "Sil": ("..hhh.. .hhhhh. hhooohh hoxoxoh hhooohh hhhhhhh", _SKIN, mix("faces", "pale", 0.15), "accent", "/'_'\\"),
    "Odo": ("...x... .#####. #xx#xx# ####### .hohoh. .#####.", mix("accent", "coins", 0.4), "coins", "shift", "[0_0]"),
    "Nym": ("h.....h hh###hh .#o#o#. .##x##. ..###.. .hhhhh.", _GREY, mix("rail", "pale", 0.3), "bad", "(O.O)"),
}  # fmt: skip
_FROWN = ("......", ".oooo.", "o....o")
_LAUGH = (("o....o", ".oooo.", "......"), ("oooooo", ".oooo.", "..oo.."))


def has_portrait(name: str) -> bool:
    return name in _FACES


@lru_cache(maxsize=256)
def _inks(name: str, palette: Palette, faded: bool) -> dict[str, str]:
    _, skin, hair, detail, _ = _FACES.get(name, _PERSON)
    # A dark theme may have dark cards, and a pale face would vanish into a light one.
    pale, shadow = ("text", 0) if palette.dark else ("card", 0.25)
    inks = [mix(ink.replace("pale", pale), "text", shadow) for ink in (skin, hair, detail)]
    inks.append("background" if palette.dark else "text")
    return {letter: mix(ink, "felt", 0.6 * faded) for letter, ink in zip("#hxo", inks, strict=True)}


def _in_letters(calm: str, mood: Mood) -> str:
    return calm[0] + {Mood.GLAD: "^o^", Mood.HURT: "x_x"}.get(mood, calm[1:-1]) + calm[-1]


def pixels_of(name: str, palette: Palette) -> tuple[list[str], dict[str, str]]:
    """A face's rows, and the ink of each letter in them."""
    return _FACES.get(name, _PERSON)[0].split(), _inks(name, palette, False)


def draw_portrait(canvas: Canvas, name: str, faded: bool = False, mood: Mood = Mood.CALM) -> None:
    """In two rows it loses its crown and its chin."""
    picture, *_, letters = _FACES.get(name, _PERSON)
    if not canvas.palette.has_pixels:
        canvas.put(1, (canvas.height - 1) // 2, _in_letters(letters, mood), "muted" if faded else "text")
        return
    rows = picture.split()
    if mood is Mood.HURT:
        rows[3:5] = f"{rows[3][:2]}t#t{rows[3][5:]}", f"{rows[4][:2]}#o#{rows[4][5:]}"
    elif mood is Mood.GLAD:
        rows[4] = f"{rows[4][0]}#ooo#{rows[4][6]}"
    inks = _inks(name, canvas.palette, faded) | {"t": "shift"}
    sprite(canvas, 0, 0, rows if canvas.height >= HEIGHT else rows[1:5], inks)


def draw_reaction(canvas: Canvas, name: str, mood: Mood, progress: float, faded: bool = False) -> None:
    """At twice the size or more, and maybe laughing or in tears."""
    picture, *_, letters = _FACES.get(name, _PERSON)
    if not canvas.palette.has_pixels:
        face = _in_letters(letters, mood)
        canvas.centre(canvas.height * 2 // 3, (f"\\{face}/" if mood is Mood.GLAD else face, "text bold"))
        return
    pixels = [list(row) for row in enlarged(picture.split(), 2)]
    if mood is not Mood.CALM:
        pixels[8:10] = [["#" if pixel == "o" else pixel for pixel in row] for row in pixels[8:10]]
        for y, row in enumerate(_FROWN if mood is Mood.HURT else _LAUGH[int(progress * 8) % 2], 7):
            for x, pixel in enumerate(row, 4):
                if pixel != ".":
                    pixels[y][x] = pixel
    if mood is Mood.HURT:
        for x in (3, 10):
            pixels[6 + int(progress * 12 + x) % 4][x] = "t"
    rows = enlarged(["".join(row) for row in pixels], max(min(canvas.width // WIDTH, canvas.height // HEIGHT) // 2, 1))
    sprite(canvas, 0, 0, rows, _inks(name, canvas.palette, faded) | {"t": "shift"})
