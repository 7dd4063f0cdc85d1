"""The route in space: the worlds behind, this leg's, the unknown ones to come, and the ship."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from math import cos, hypot, pi
from typing import NamedTuple

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.content import Content
from sabacc_tui.career.run import LEGS, Run
from sabacc_tui.ui.career import space
from sabacc_tui.ui.career.space import GOLD, VOID, WHITE, Pixels, blend, ink, rgb
from sabacc_tui.ui.paint.canvas import Canvas, cell_len
from sabacc_tui.ui.paint.palette import Palette

_DIM, _UNKNOWN = (164, 168, 196), "#30345a"
# How high each leg flies, from 0 at the top to 1.
_HEIGHTS = (0.85, 0.1, 1.0, 0.15, 0.9, 0.0)


class MapSpot(NamedTuple):
    """A world on the route, which has no `kind` while it is unknown. `y` and `radius` are in pixels."""

    kind: str
    colour: str
    place: str
    # How many legs ahead it is: less than 0 if it is behind.
    ahead: int
    chosen: bool = False
    x: int = 0
    y: int = 0
    radius: float = 0
    width: int = 0

    @property
    def label_row(self) -> int:
        return round(self.y + self.radius + 0.9) // 2

    @property
    def share(self) -> float:
        """How much of the width it takes, beside the others."""
        if self.kind == "ship":
            return 2.1
        return 1 if self.ahead else 1.7


def _worlds(run: Run, content: Content, offers: Sequence[Cantina], chosen: Cantina) -> list[MapSpot]:
    def spot(cantina: Cantina | None, ahead: int) -> MapSpot:
        if not cantina:
            return MapSpot("", _UNKNOWN, "", ahead)
        return MapSpot(cantina.world, cantina.colour, cantina.place, ahead, not ahead and cantina == chosen)

    behind = [spot(content.cantina(key), leg - run.leg) for leg, key in enumerate(run.markers[: run.leg])]
    to_come = [] if content.final in offers else [*[None] * (LEGS - run.leg - 1), content.final]
    return [*behind, *(spot(one, 0) for one in offers), *(spot(one, ahead) for ahead, one in enumerate(to_come, 1))]


def _laid_out(worlds: Sequence[MapSpot], leg: int, width: int, height: int) -> tuple[MapSpot, ...]:
    unit, floor = (width - 2) / sum(world.share for world in worlds), 2 * height - 2
    largest = max(min(unit * 0.62, floor / 2 - (height > 4) * 0.5, 9), 2)
    spots, left = [], 1.0
    for world in worlds:
        radius = largest if world.share > 1 else max(largest * 0.6, 2)
        y = largest + (floor - 2 * largest) * _HEIGHTS[(leg + world.ahead) % len(_HEIGHTS)]
        room = unit * world.share
        spots.append(world._replace(x=round(left + room / 2), y=round(y), radius=radius, width=round(room)))
        left += room
    return tuple(spots)


def _lane(start: MapSpot, end: MapSpot) -> list[tuple[int, int]]:
    """The pixels of a dotted curve from one world to the next."""
    steps = 4 * round(hypot(end.x - start.x, end.y - start.y))
    curve = (
        (start.x + (end.x - start.x) * step / steps, start.y + (end.y - start.y) * (1 - cos(pi * step / steps)) / 2)
        for step in range(steps)
    )
    points: list[tuple[int, int]] = []
    for x, y in curve:
        if not points or hypot(x - points[-1][0], y - points[-1][1]) >= 2:
            points.append((round(x), round(y)))
    return points


def _lanes(spots: Sequence[MapSpot]) -> list[tuple[tuple[int, int], bool]]:
    """Each dot between one leg and the next, and whether it has been flown."""
    pairs = [(start, end) for start, end in pairwise(spots) if start.ahead != end.ahead]
    return [(point, end.ahead <= 0) for start, end in pairs for point in _lane(start, end)]


def _add_worlds(spots: tuple[MapSpot, ...], pixels: Pixels) -> None:
    for point, flown in _lanes(spots):
        pixels[point] = blend(GOLD, VOID, 0.1) if flown else (92, 98, 140)
    for spot in spots:
        if spot.chosen:
            _add_glow(pixels, spot)
        thing = space.world(spot.kind or "desert", rgb(spot.colour), spot.radius)
        space.place(pixels, thing if spot.kind else dict.fromkeys(thing, rgb(_UNKNOWN)), spot.x, spot.y)


def _add_glow(pixels: Pixels, spot: MapSpot) -> None:
    depth = max(spot.radius * 0.55, 2)
    reach = round(spot.radius + depth) + 1
    for y in range(spot.y - reach, spot.y + reach):
        for x in range(spot.x - reach, spot.x + reach):
            near = 1 - max(hypot(x + 0.5 - spot.x, y + 0.5 - spot.y) - spot.radius, 0) / depth
            if near > 0 and (x, y) in pixels and spot.kind != "ship":
                pixels[x, y] = blend(pixels[x, y], blend(rgb(spot.colour), WHITE, 0.3), round(near**2 * 5) / 12)


@lru_cache(maxsize=48)
def _backdrop(width: int, height: int, palette: Palette, spots: tuple[MapSpot, ...]) -> Canvas:
    canvas = space.picture(width, height, palette, partial(_add_worlds, spots))
    if not palette.has_pixels:
        for (x, y), flown in _lanes(spots):
            canvas.put(x, y // 2, "•" if flown else "·", "accent" if flown else "line")
        for spot in spots:
            rows = space.lettered(spot.kind, small=spot.radius < 4) if spot.kind else ()
            for y, row in enumerate(rows, max(spot.label_row - len(rows), 0)):
                canvas.put(spot.x - len(row) // 2, y, row, "accent bold" if spot.chosen else "text")
    return canvas


def draw_chart(
    canvas: Canvas,
    run: Run,
    content: Content,
    offers: Sequence[Cantina],
    chosen: Cantina,
    choose: Callable[[int], object],
) -> None:
    spots = _laid_out(_worlds(run, content, offers, chosen), run.leg, canvas.width, canvas.height)
    canvas.copy(_backdrop(canvas.width, canvas.height, canvas.palette, spots))

    def colour(own: space.Rgb, role: str) -> str:
        return ink(own, role) if canvas.palette.has_pixels else role

    for spot in spots:
        y = min(spot.label_row, canvas.height - 1)
        label = canvas.window(spot.x - spot.width // 2 - 1, y, spot.width + 2, 1)
        name = spot.place if cell_len(spot.place) + 2 * (spot.ahead <= 0) <= spot.width else ""
        if spot.chosen:
            label.centre(0, (f"▸{name} " if name else " ▲ ", "background bold"), paper="accent")
        elif spot.ahead < 0:
            label.centre(0, (f"★ {name}".strip(), colour(GOLD, "accent")))
        elif spot.kind:
            label.centre(0, (name, colour(_DIM, "muted") if spot.ahead else colour(WHITE, "text")))
        else:
            paper = ink(rgb(_UNKNOWN), "panel") if canvas.palette.has_pixels else None
            canvas.put(spot.x, spot.y // 2, "?", colour(_DIM, "muted"), paper)
    for place, spot in enumerate(spot for spot in spots if not spot.ahead):
        left = spot.x - spot.width // 2
        canvas.on_click(partial(choose, place), left, 0, spot.width, canvas.height)
        if place:
            canvas.put(left - 1, spot.y // 2, "or", f"{colour(WHITE, 'text')} bold")
