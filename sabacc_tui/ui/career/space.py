"""Space, its worlds and the ship, in pixels. It is as dark in a light theme, so its colours are its own."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import floor, hypot, sqrt

from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.palette import Palette, mix

Rgb = tuple[float, float, float]
Pixels = dict[tuple[int, int], Rgb]

VOID, WHITE, GOLD = (7, 8, 18), (240, 236, 224), (255, 200, 80)
_SHIPS = (
    """
    ...rhh...................
    ...hhhh..................
    ....hhhh.................
    gfeddhhhhhhccc...........
    gfedd#hhhhcccccchh.......
    ...d####hhhhhhhhhhhhhh...
    .gfe#rrrr###o#o#o#####hhh
    ...d###############ddd...
    gfedd#ddddddddddd........
    gfedddddd..dd.hhhhh......
    ....dddd.................
    ...dddd..................
    ...rdd...................
    """,
    """
    ..rh...........
    ...hh..........
    gfedhhhcc......
    ..d#hhccchhh...
    .ferr##o#o###hh
    ..d######ddd...
    gfeddddd.......
    ...dd..........
    ..rd...........
    """,
    """
    .rh......
    fehhcc...
    .d#r###hh
    fedddd...
    .rd......
    """,
)
_SHIP_INKS = {"r": (214, 64, 52), "c": (96, 214, 240), "o": GOLD}
_SHIP_INKS |= {"e": (226, 250, 255), "f": (70, 170, 255), "g": (34, 70, 160)}


def rgb(colour: str) -> Rgb:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def blend(one: Rgb, other: Rgb, amount: float) -> Rgb:
    red, green, blue = (start + (end - start) * amount for start, end in zip(one, other, strict=True))
    return red, green, blue


def ink(colour: Rgb, role: str = "text") -> str:
    """The ink of this colour. `role` stands in for it where colours are few."""
    return mix(role, "#" + "".join(f"{round(part):02x}" for part in colour), 1)


def _chance(*place: int) -> float:
    return hash((*place, hash(place) >> 7)) % 1009 / 1009


def _noise(x: float, y: float, salt: int) -> float:
    """Smooth noise from 0 to 1, with about one bump to a unit."""
    left, top = floor(x), floor(y)
    across, down = (part * part * (3 - 2 * part) for part in (x - left, y - top))
    above, below = (
        _chance(left, row, salt) * (1 - across) + _chance(left + 1, row, salt) * across for row in (top, top + 1)
    )
    return above * (1 - down) + below * down


@lru_cache(maxsize=8)
def sky(width: int, height: int, clouded: bool) -> Pixels:
    """A band of nebula, rising from left to right."""
    pixels: Pixels = {}
    for y in range(2 * height):
        for x in range(width):
            across, down = x / width, y / (2 * height)
            wisps = _noise(across * 7, down * 2.6, 1) * 0.65 + _noise(across * 19, down * 7, 2) * 0.35
            glow = max(wisps * 1.25 - abs(down - 0.85 + across * 0.7) * 1.15 - 0.08, 0) if clouded else 0
            tint = blend((92, 38, 120), (22, 92, 132), round(across * 8) / 8)
            pixels[x, y] = blend(VOID, tint, round(glow * 12) / 16)
    return pixels


def _surface(kind: str, colour: Rgb, x: float, y: float, speck: float) -> Rgb:
    """The colour at a point of a world of radius 1."""
    land = _noise(x * 2.1 + 5, y * 2.6 + 5, len(kind))
    if kind == "ocean":
        if abs(y) > 0.86:
            return WHITE
        if land > 0.6:
            return 78, 158, 96
        return blend(colour, WHITE, 0.2) if land > 0.52 else colour
    if kind == "gas":
        return blend(colour, (WHITE, colour, (168, 72, 110), colour)[floor(y * 4 + x + land * 0.9) % 4], 0.55)
    if kind == "rock":
        for across, down, size in ((-0.35, -0.3, 0.3), (0.35, 0.15, 0.22), (-0.2, 0.5, 0.2)):
            if hypot(x - across, y - down) < size:
                return blend(colour, VOID, 0.45)
        return blend(colour, WHITE, 0.15) if speck > 0.8 else colour
    if kind == "city":
        return blend(colour, VOID, 0.25) if speck > 0.6 else colour
    return blend(colour, (140, 66, 34), 0.45) if _noise(x * 1.5 + 9, y * 4.5 + 9, 3) > 0.58 else colour


def world(kind: str, colour: Rgb, radius: float) -> Pixels:
    """A world's pixels around (0, 0), lit from the upper left."""
    if kind == "ship":
        return ship(colour, round(radius * 3.45))
    pixels: Pixels = {}
    reach = round(radius * 1.6) + 1
    for y in range(-reach, reach):
        for x in range(-reach, reach):
            across, down = (x + 0.5) / radius, (y + 0.5) / radius
            if (out := hypot(across, down)) <= 1:
                light = -0.55 * across - 0.45 * down + 0.7 * sqrt(1 - out * out)
                ground = _surface(kind, colour, across, down, _chance(x, y))
                shadow = round(min(max(0.72 - light, 0), 0.8) * 6) / 6.4
                pixels[x, y] = blend(ground, WHITE, 0.2) if light > 0.93 else blend(ground, VOID, shadow)
                if kind == "city" and light < 0.55 and _chance(y, x, 4) > 0.74:
                    pixels[x, y] = blend(pixels[x, y], GOLD, 0.85)
            tilt = down + across * 0.28
            in_ring = 1.2 < hypot(across, tilt * 3.4) < 1.58
            if kind == "gas" and radius > 3.5 and in_ring and (out > 1 or tilt > 0):
                pixels[x, y] = blend((250, 226, 190), VOID, 0.4 if across > 0.5 else 0.1)
    return pixels


def ship(hull: Rgb, width: int) -> Pixels:
    """The ship's pixels around (0, 0), from its largest picture that is no wider, or else the smallest."""
    pictures = [picture.split() for picture in _SHIPS]
    rows = next((rows for rows in pictures if len(rows[0]) <= width), pictures[-1])
    inks = _SHIP_INKS | {"h": hull, "#": blend(hull, VOID, 0.3), "d": blend(hull, VOID, 0.58)}
    return {
        (x - len(row) // 2, y - len(rows) // 2): inks[letter]
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter in inks
    }


def picture(width: int, height: int, palette: Palette, add: Callable[[Pixels], None]) -> Canvas:
    """The sky and its stars, with whatever `add` puts in front of them."""
    canvas = Canvas(width, height, palette)
    behind = sky(width, height, palette.terminal.colours == "true")
    pixels = dict(behind)
    if palette.has_pixels:
        add(pixels)
    for y in range(height):
        for x in range(width):
            top, bottom, star = pixels[x, 2 * y], pixels[x, 2 * y + 1], _chance(x, y, 9)
            if not palette.has_pixels:
                canvas.put(x, y, "·" if star < 0.025 else " ", "line")
            elif star < 0.045 and (top, bottom) == (behind[x, 2 * y], behind[x, 2 * y + 1]):
                canvas.put(x, y, "+" if star < 0.004 else "·", ink(blend(top, WHITE, 0.9 - star * 14)), ink(top))
            else:
                canvas.put(x, y, " " if top == bottom else "▄", ink(bottom), ink(top))
    return canvas


def place(pixels: Pixels, thing: Pixels, x: int, y: int, faded: float = 0) -> None:
    for (across, down), colour in thing.items():
        grey = sum(colour) / 3
        pixels[x + across, y + down] = blend(colour, blend((grey, grey, grey), VOID, 0.7), faded)


def lettered(kind: str, small: bool) -> Sequence[str]:
    """A world drawn in letters, for a terminal that has no pixels."""
    if kind == "ship":
        return (" |\\   ", "=|o)=>", " |/   ") if small else ("  |\\      ", "==| `---. ", "==| oo  .>", "  |/'--'  ")
    fill = {"city": "::", "ocean": "~~", "desert": "..", "rock": "o.", "gas": "=="}[kind] * 3
    if small:
        return " .-. ", f"({fill[:3]})", " '-' "
    return "  .--.  ", f" /{fill[:4]}\\ ", f" \\{fill[1:5]}/ ", "  '--'  "
