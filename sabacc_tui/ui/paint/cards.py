"""Drawing cards, large and small."""

from typing import NamedTuple

from sabacc_tui.text import signed
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Canvas
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite

SMALL, LARGE = (11, 7), (13, 9)
PIPS = {"sabers": "†", "flasks": "◊", "coins": "●", "staves": "¦", "faces": "✶"}

# Nine pixels by six: `#` in the suit's colour and `o` in a tint of it.
EMBLEMS = {
    "sabers": "......o## .....o##. ..#.o##.. ...###... ..###.... .##..#...",
    "flasks": "...###... ....#.... ...#.#... ..#ooo#.. .#ooooo#. ..#####..",
    "coins": "...###... ..#ooo#.. .#oo#oo#. .#oo#oo#. ..#ooo#.. ...###...",
    "staves": "..o.#.o.. ...###... ..o.#.o.. ....#.... ....#.... ...o#o...",
    "idiot": ".o..o..o. .#..#..#. .##.#.##. ..#####.. ..o.o.o.. ...ooo...",
    "queen": "....o.... .#..#..#. .##.#.##. .#######. .#o#o#o#. .#######.",
    "endurance": "...o..... ..ooo.... ..###.o.. .#######. .#######. #########",
    "balance": "....#.... .#######. .o..#..o. ooo.#.ooo ....#.... ..#####..",
    "demise": "..#####.. .#######. .#..#..#. .###o###. ..#####.. ..#.#.#..",
    "moderation": ".#.....#. .#ooooo#. ..#ooo#.. ...###... ....#.... ..#####..",
    "evil-one": ".#.....#. .##...##. ..#####.. ..o###o.. ..#####.. ...#.#...",
    "star": "....#.... ..o.#.o.. ...###... .#######. ..o.#.o.. ....#....",
    "jedi": "....o.... ....o.... .#..o..#. .#..o..#. ..#.#.#.. ...###...",
    "darkwire": "##....... .o#..###. ..#.#o.#. ..#.#..#. ..###o.#o .......##",
}
_PLAIN_EMBLEMS = {
    "sabers": ("", "o=|====>", ""),
    "flasks": ("| |", "/~~~\\", "\\___/"),
    "coins": (".--.", "( () )", "'--'"),
    "staves": ("\\|/", "|", "|"),
    "idiot": ("o o o", "\\/^\\/", "(o.o)"),
    "queen": (". . .", "\\^^^/", "[===]"),
    "endurance": ("/\\  ", "/  \\/\\", "/______\\"),
    "balance": (".--+--.", "U  |  U", "_|_"),
    "demise": (".---.", "(x x)", "|||"),
    "moderation": ("\\~~~/", "\\_/", "_|_"),
    "evil-one": ("(   )", "\\> </", "vVv"),
    "star": ("\\|/", "--*--", "/|\\"),
    "jedi": ("|", "( | )", "-#-"),
    "darkwire": ("_  __ ", "\\/  \\_", "x   x "),
}
_STATIC = "░▒▓▚▞░▒ "


class Face(NamedTuple):
    """What is printed on a card."""

    value: int
    name: str
    suit: str
    emblem: str


def draw_card(canvas: Canvas, face: Face, *, active: bool = False, tag: str = "") -> None:
    """Fill the canvas with a card. `tag` is a word on its bottom edge."""
    ink, width, height = face.suit, canvas.width, canvas.height
    canvas.fill("card")
    canvas.frame(ink=f"{ink} bold" if active else mix(ink, "card", 0.5), edges=HEAVY if active else LIGHT)
    canvas.put(1, 1, signed(face.value), f"{ink} bold")
    canvas.put(width - 2, 1, PIPS[ink], ink)
    top = (height - 3) // 2
    if canvas.palette.has_blocks:
        inks = {"#": ink, "o": mix(ink, "card", 0.5)}
        sprite(canvas, (width - 9) // 2, top, EMBLEMS[face.emblem].split(), inks)
    else:
        for y, line in enumerate(_PLAIN_EMBLEMS[face.emblem], top):
            canvas.centre(y, (line, ink))
    canvas.centre(height - 2, (face.name, f"{ink} bold"))
    if tag:
        canvas.centre(height - 1, (f" {tag} ", "card bold"), paper=ink)


def draw_back(canvas: Canvas) -> None:
    """The back of a card of any size."""
    lavish = canvas.palette.lavish
    pattern = mix("card_back", "accent", 0.55)
    if not lavish:
        for y in range(canvas.height):
            canvas.put(0, y, "▒" * canvas.width, "card_back")
        return
    canvas.fill("card_back")
    if canvas.height == 2:
        canvas.put(0, 0, "╭─╮", pattern)
        canvas.put(0, 1, "╰─╯", pattern)
        return
    if canvas.height > 2:
        canvas.frame(ink=pattern)
    for y in range(1, canvas.height - 1) if canvas.height > 1 else (0,):
        canvas.centre(y, (" ".join("◆" * max((canvas.width - 3) // 2 - y % 2, 1)), pattern))


def draw_small(canvas: Canvas, face: Face) -> None:
    """A card of three columns, and one to three rows."""
    canvas.fill("card")
    value = signed(face.value)
    y = (canvas.height - 1) // 2
    canvas.put(0, y, value, f"{face.suit} bold" + ("" if canvas.palette.lavish else " underline"))
    canvas.put(2, y - 1, PIPS[face.suit], face.suit)
    canvas.put(1 - y, y + 1, PIPS[face.suit], face.suit)


def scramble(canvas: Canvas, amount: float, tick: int) -> None:
    """Drown this share of a card in static."""
    for y in range(canvas.height):
        for x in range(canvas.width):
            noise = hash((x, y, tick)) % 997
            if noise < amount * 997:
                canvas.put(x, y, _STATIC[noise % len(_STATIC)], "shift", mix("background", "shift", noise % 3 / 8))


def fan(count: int, room: int, width: int) -> list[int]:
    """Where each of a row of cards starts: side by side if they fit, and overlapping if not."""
    step = min(width + 1, (room - width) / max(count - 1, 1))
    return [int(place * step) for place in range(count)]
