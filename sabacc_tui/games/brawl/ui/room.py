"""The cantina itself. Its furnishings are worked out from any map's letters, and mean nothing to the rules."""

from functools import lru_cache
from itertools import groupby
from math import hypot

from sabacc_tui.games.brawl.rules.arena import BAR, CRATE, FLOOR, STREET, TABLE, WALL, Map
from sabacc_tui.games.brawl.rules.squares import Square, at
from sabacc_tui.ui.paint.canvas import Canvas, cell_len
from sabacc_tui.ui.paint.palette import Palette, mix
from sabacc_tui.ui.paint.pixels import shade, sprite

Size = tuple[int, int]
# Columns and rows a square, the largest first.
SIZES = ((12, 5), (6, 3), (6, 2), (4, 2), (2, 1))
_WAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_OUTDOORS = STREET + CRATE
# The suits' colours are meant for a pale card, and are too dark for this room as they are.
_NEON = mix(mix("faces", "bad", 0.35), "text", 0.45)
_DRINKS = tuple(mix(ink, "rail", 0.45) for ink in ("shift", "accent", _NEON, mix("flasks", "text", 0.5), "text"))
_WOOD, _BRASS = mix("rail", "background", 0.12), mix("rail", "accent", 0.25)
_WALL = mix(mix("line", "rail", 0.25), "muted", 0.18)
_STAGE = mix("background", "faces", 0.24)
# Each for squares of one, two and three rows.
_TABLE = (("▜▛",), ("    ", "▀▜▛▀"), ("      ", "▀▀██▀▀", " ▗██▖ "))
_CRATE = (("╳╳",), ("┌─┐ ", "└─┘ "), ("┌───┐ ", "│ ╳ │ ", "└───┘ "))
_BROKEN = (("╱,",), ("    ", "╱▄,╲"), ("      ", "      ", "╱▄▀▄,╲"))
_BARMAN = (("ö/",), (" ö ¡", "▐█▌╯"), ("  ö  ¡", "╱▐█▌╲╯", " ▐ ▌  "))
_PLAYER = (("ö♪",), (" ö♪ ", "▐█▌ "), ("  ö ♪ ", " ╱█╲┘ ", " ╱ ╲  "))
_BAND = 4
_SHARDS = ",·`"
# What lies on a card table, in pixels: cards (c), chips (g), a bottle (b) and a spill (d).
_ON_FELT = ("cc.cc cc.cc cc.cc", "..b.. ..b.g .bbbg", "..... g..g. g.gg.")
_SPILT = ("c...g ..cc. g...c", "b.... .ddbb dddd.", ".g..c ..... g.d.g")


def _mark(map: Map, x: int, y: int) -> str:
    return map.rows[y][x] if 0 <= y < len(map.rows) and 0 <= x < len(map.rows[0]) else STREET


def _squares(map: Map, marks: str) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(map.rows) for x, mark in enumerate(row) if mark in marks]


def _whim(x: int, y: int, choices: int) -> int:
    """A choice for a square that looks random, and is the same every time."""
    return (x * 73 + y * 151 + x * y * 31) % 97 % choices


@lru_cache(maxsize=16)
def behind_the_bar(map: Map) -> list[Square]:
    """Where the barman may stand, the snuggest square first."""

    def room(x: int, y: int) -> int:
        rays = ([_mark(map, x + dx * far, y + dy * far) for far in range(1, 9)] for dx, dy in _WAYS)
        return sum(next((far for far, mark in enumerate(ray) if mark in WALL + BAR), 8) for ray in rays)

    beside = [(x, y) for x, y in _squares(map, FLOOR) if any(_mark(map, x + dx, y + dy) == BAR for dx, dy in _WAYS)]
    return [at(x, y) for x, y in sorted(beside, key=lambda square: room(*square))[:4]]


def _draw_art(cell: Canvas, art: tuple[tuple[str, ...], ...], ink: str) -> None:
    lines = art[min(cell.height, len(art)) - 1]
    for y, line in enumerate(lines, cell.height - len(lines)):
        cell.put((cell.width - len(line)) // 2, y, line, ink)


def draw_barman(cell: Canvas) -> None:
    _draw_art(cell, _BARMAN, mix("muted", "rail", 0.55))


@lru_cache(maxsize=16)
def floor_papers(map: Map) -> dict[Square, str]:
    """Each square's background: lit round the tables and the bar, and dark in the street."""
    lamps, papers = _squares(map, TABLE + BAR), {}
    for y, row in enumerate(map.rows):
        for x, mark in enumerate(row):
            if mark in _OUTDOORS:
                papers[at(x, y)] = mix("background", "flasks", 0.05 + 0.015 * ((x + y) % 2))
            elif mark != WALL:
                far = min((hypot(x - lamp_x, y - lamp_y) for lamp_x, lamp_y in lamps), default=3)
                papers[at(x, y)] = mix(
                    "background", "rail", 0.13 + 0.07 * max(3 - round(far), 0) + 0.04 * ((x + y) % 2)
                )
    return papers


def is_door(map: Map, x: int, y: int) -> bool:
    """Whether this is floor on the threshold of the street."""
    return _mark(map, x, y) == FLOOR and any(
        0 <= x + dx < len(map.rows[0]) and 0 <= y + dy < len(map.rows) and _mark(map, x + dx, y + dy) == STREET
        for dx, dy in _WAYS
    )


@lru_cache(maxsize=32)
def picture_of(map: Map, size: Size, palette: Palette) -> Canvas:
    wide, tall = size
    picture, papers = Canvas(len(map.rows[0]) * wide, len(map.rows) * tall, palette), floor_papers(map)
    for y, row in enumerate(map.rows):
        for x, mark in enumerate(row):
            cell = picture.window(x * wide, y * tall, wide, tall)
            if mark == WALL:
                _draw_wall(cell, map, x, y)
                continue
            cell.fill(papers[at(x, y)])
            if mark in BAR + TABLE + CRATE:
                draw_furniture(cell, map, x, y)
            elif is_door(map, x, y):
                _draw_door(cell, map, x, y)
            elif mark == STREET and not _whim(x, y, 5):
                cell.put(_whim(y, x, wide), tall - 1, ",", "line")
    _draw_back_wall(picture, map, size)
    return picture


def _draw_wall(cell: Canvas, map: Map, x: int, y: int) -> None:
    if not cell.palette.has_pixels:
        for row in range(cell.height):
            cell.put(0, row, "█" * cell.width, "line")
        return
    cell.fill(_WALL)
    if _mark(map, x, y + 1) != WALL:
        cell.put(0, cell.height - 1, "▄" * cell.width, mix(_WALL, "background", 0.5))
    elif _mark(map, x + 1, y) == TABLE:
        cell.put(cell.width - 1, 0, "•", "accent")


def _draw_door(cell: Canvas, map: Map, x: int, y: int) -> None:
    """Draws a doorway, with its leaves standing open."""
    if _mark(map, x - 1, y) == WALL or _mark(map, x + 1, y) == WALL:
        left = _mark(map, x - 1, y) == WALL
        cell.put(0 if left else cell.width - 2, cell.height - 1, "═╡" if left else "╞═", _BRASS)
        return
    top = _mark(map, x, y - 1) == WALL
    if top or _mark(map, x, y + 1) == WALL:
        cell.put(cell.width // 2, 0 if top else cell.height - 1, "╨" if top else "╥", _BRASS)


def is_felt(cell: Canvas, map: Map, x: int, y: int) -> bool:
    """Whether this square is drawn as part of a card table."""
    joined = _mark(map, x, y) == TABLE and any(_mark(map, x + dx, y + dy) == TABLE for dx, dy in _WAYS)
    return joined and cell.palette.has_pixels and cell.height > 1


def draw_furniture(cell: Canvas, map: Map, x: int, y: int, wrecked: bool = False) -> None:
    cell.fill(floor_papers(map)[at(x, y)])
    if map.rows[y][x] == BAR:
        _draw_bar(cell, map, x, y, wrecked)
    elif map.rows[y][x] == CRATE:
        _draw_art(cell, _BROKEN if wrecked else _CRATE, _WOOD)
    elif is_felt(cell, map, x, y):
        _draw_card_table(cell, map, x, y, wrecked)
    else:
        _draw_table(cell, x, y, wrecked)


def _draw_table(cell: Canvas, x: int, y: int, wrecked: bool) -> None:
    if not cell.palette.has_pixels:
        cell.put(cell.width // 2 - 1, cell.height // 2, ")(" if wrecked else "()", mix("line", "rail", 0.8))
        return
    _draw_art(cell, _BROKEN if wrecked else _TABLE, _WOOD)
    if cell.height > 1 and not wrecked:
        cell.put(cell.width // 2 - _whim(x, y, 2), max(cell.height - 3, 0), "¡", _DRINKS[_whim(x, y, 5)])


def _draw_card_table(cell: Canvas, map: Map, x: int, y: int, wrecked: bool) -> None:
    """Draws one square of tables that stand together, as part of a single felt with a rail round it."""
    up, right, down, left = (_mark(map, x + dx, y + dy) != TABLE for dx, dy in _WAYS)
    far, felt = cell.width, "felt"

    def colour_at(across: int, along: int) -> str | None:
        side = min(across if left else far, cell.width - 1 - across if right else far)
        end = min(along if up else far, 2 * cell.height - 1 - along if down else far)
        depth = min(side, end, side + end - cell.height // 2 - 1)
        if depth < 0:
            return None
        return felt if depth else _WOOD

    shade(cell, colour_at)
    things = (_SPILT if wrecked else _ON_FELT)[(x + 2 * y) % 3].split()
    inks = {"c": "card", "g": "accent", "b": "shift", "d": "flasks"}
    if cell.height > 3:
        quiet = {letter: mix(felt, ink, 0.45) for letter, ink in inks.items()}
        sprite(cell, cell.width // 2 - 2 + left - right, 1 + up, things, quiet)
        return
    glyphs = _SHARDS if wrecked else ("▌▌", "¡", "••")[(x + 2 * y) % 3]
    cell.put(2 + left - right, cell.height - 1 if up else 0, glyphs, mix(felt, inks["cbg"[(x + 2 * y) % 3]], 0.55))


def _draw_bar(cell: Canvas, map: Map, x: int, y: int, wrecked: bool) -> None:
    front = _mark(map, x, y + 1) != BAR
    if cell.palette.shaded:
        cell.fill(mix("panel", "rail", 0.7))
    else:
        for row in range(cell.height):
            cell.put(0, row, "═" * cell.width, "rail")
    if front and cell.height > 1:
        cell.put(0, cell.height - 1, "═" * cell.width, _BRASS)
    for place in range(cell.width):
        if _whim(x * cell.width + place, y, 5) < 2:
            ink = _DRINKS[_whim(y, x + place, 5)] if cell.palette.shaded else "muted"
            cell.put(place, 0, _SHARDS[place % 3] if wrecked else "¡", ink)
        elif front and cell.height == 1 and cell.palette.shaded:
            cell.put(place, 0, "▁", _BRASS)


@lru_cache(maxsize=32)
def shelves_of(map: Map, size: Size, wrecked: int, palette: Palette) -> Canvas:
    """The wall behind a room that has none of its own. A few bottles go for each piece of furniture wrecked."""
    wall = Canvas(*size, palette, _STAGE)
    for x in range(2, wall.width - 3, 5):
        bottle = ("...", "...", "..b", "b.b") if _whim(x, 3, 8) < wrecked else (".b.", ".b.", "bbb", "bbb")
        sprite(wall, x, wall.height - 3, bottle, {"b": mix(_DRINKS[_whim(x, 1, 5)], "background", 0.3)})
    wall.put(0, wall.height - 1, "▀" * wall.width, _WOOD, _WALL)
    sign = wall.window((wall.width - 2 * cell_len(map.name) - 5) // 2, wall.height - 4, 2 * cell_len(map.name) + 5, 3)
    sign.fill(_STAGE)
    sign.frame(ink=_NEON).centre(0, (" ".join(map.name.upper()), f"{_NEON} bold"))
    return wall


def _draw_back_wall(picture: Canvas, map: Map, size: Size) -> None:
    """Draws the house's name in neon and the band in the top wall, where nobody can stand."""
    (wide, tall), top = size, map.rows[0]
    runs = [list(run) for wall, run in groupby(range(len(top)), key=lambda x: top[x] == WALL) if wall]
    run = max(runs, key=len, default=[])[1:-1]
    if len(run) < _BAND:
        return
    for place, x in enumerate(run[-_BAND:]):
        cell = picture.window(x * wide, 0, wide, tall)
        cell.fill(_STAGE)
        _draw_art(cell, _PLAYER, _DRINKS[place])
    wall = picture.window(run[0] * wide, 0, (len(run) - _BAND) * wide - 1, tall)
    name = map.name.upper()
    for sign in (f"  {' '.join(name)}  " if name.isascii() else name, f" {name} "):
        if cell_len(sign) <= wall.width:
            wall.centre(0, (sign, f"{_NEON} bold"), paper=_STAGE)
            break
