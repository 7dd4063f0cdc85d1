"""The map: a world for each cantina, and the lane between them."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from math import cos, hypot, pi
from typing import NamedTuple

from sabacc_tui.career.run import Road, Run, furthest
from sabacc_tui.ui.career import space
from sabacc_tui.ui.career.space import GOLD, VOID, WHITE, Pixels, blend, ink, rgb
from sabacc_tui.ui.paint.canvas import Canvas, cell_len, fit
from sabacc_tui.ui.paint.palette import Palette

IN_VIEW = 6
# The ship and a ringed world need more room than the rest.
_WIDTHS = {"ship": 1.45, "gas": 1.15}
_SIZES = {"city": 1.05, "ocean": 0.9, "rock": 0.8, "gas": 0.92}
# How high each flies, from 0 at the top to 1.
_HEIGHTS = (0.85, 0.1, 1.0, 0.15, 0.9, 0.0)


class MapSpot(NamedTuple):
    """A world on the map. `y` and `radius` are in pixels."""

    kind: str
    colour: str
    x: int
    y: int
    radius: float
    left: int
    width: int
    locked: bool
    chosen: bool

    @property
    def label_row(self) -> int:
        return round(self.y + self.radius + 1.6) // 2


def _spots(road: Road, shown: range, reached: int, chosen: int, width: int, height: int) -> tuple[MapSpot, ...]:
    shares = [_WIDTHS.get(road[place].world, 1) for place in shown]
    margin = max(width // 30 - 1, 0) + 0.5
    unit = (width - 2 * margin - 1) / sum(shares)
    radius = min(unit * 0.43, height * 0.44, 11)
    top, bottom = radius + 2 + height // 6, 2 * height - radius - (7 if height > 16 else 4)
    spots, left = [], margin
    for place, share in zip(shown, shares, strict=True):
        cantina, y = road[place], top + max(bottom - top, 0) * _HEIGHTS[place % len(_HEIGHTS)]
        spot = MapSpot(
            kind=cantina.world,
            colour=cantina.colour,
            x=round(left + unit * share / 2),
            y=round(y),
            radius=radius * _SIZES.get(cantina.world, 1),
            left=round(left),
            width=round(unit * share),
            locked=place > reached,
            chosen=place == chosen,
        )
        spots.append(spot)
        left += unit * share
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


def _add_worlds(spots: tuple[MapSpot, ...], pixels: Pixels) -> None:
    for start, end in pairwise(spots):
        for point in _lane(start, end):
            pixels[point] = (92, 98, 140) if end.locked else blend(GOLD, VOID, 0.1)
    for spot in spots:
        if spot.chosen:
            _add_glow(pixels, spot)
        thing = space.world(spot.kind, rgb(spot.colour), spot.radius)
        space.place(pixels, thing, spot.x, spot.y, faded=0.25 if spot.locked and not spot.chosen else 0)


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
        for start, end in pairwise(spots):
            for x, y in _lane(start, end):
                canvas.put(x, y // 2, "·" if end.locked else "•", "line" if end.locked else "accent")
        for spot in spots:
            rows = space.lettered(spot.kind, small=spot.width < 10)
            colour = "muted" if spot.locked else "text"
            for y, row in enumerate(rows, spot.label_row - len(rows)):
                canvas.put(spot.x - len(row) // 2, y, row, "accent bold" if spot.chosen else colour)
    return canvas


def draw_chart(canvas: Canvas, road: Road, run: Run, chosen: int, choose: Callable[[int], object]) -> None:
    first = max(min(chosen - IN_VIEW // 2, len(road) - IN_VIEW), 0)
    shown = range(len(road))[first : first + IN_VIEW]
    spots = _spots(road, shown, furthest(run, road), chosen, canvas.width, canvas.height)
    canvas.copy(_backdrop(canvas.width, canvas.height, canvas.palette, spots))

    def colour(own: space.Rgb, role: str) -> str:
        return ink(own, role) if canvas.palette.has_pixels else role

    for place, spot in zip(shown, spots, strict=True):
        cantina, y = road[place], min(spot.label_row, canvas.height - 1)
        won, roomy = cantina.key in run.markers, spot.width >= 11
        tone = colour((164, 168, 196), "muted") if spot.locked else colour(WHITE, "text")
        name = cantina.place if roomy else str(place + 1)
        if won:
            tone, name = colour(GOLD, "accent"), f"★ {name}" if roomy else "★"
        if spot.chosen:
            name = f"▸ {fit(name, spot.width)} " if roomy else f"▸{name} "
        x = max(min(spot.x - cell_len(name) // 2, canvas.width - cell_len(name)), 0)
        if spot.chosen:
            canvas.put(x, y, name, "background bold", "accent")
        else:
            canvas.put(x, y, fit(name, spot.width + 1), f"{tone} bold")
        if canvas.height > 16:
            met = run.goals_met(cantina)
            pips = " ".join("●" if goal.trophy in met else "○" for goal in cantina.goals)
            words = "locked" if spot.locked else f"{cantina.buy_in:,}  {pips}".strip()
            canvas.put(spot.x - len(words) // 2, y + 1, words, tone)
        canvas.on_click(partial(choose, place), spot.left, 0, spot.width, canvas.height)
    for x, arrow, more in ((0, "◂", first > 0), (canvas.width - 1, "▸", shown[-1] < len(road) - 1)):
        if more:
            canvas.put(x, 0, arrow, colour(GOLD, "accent"))
