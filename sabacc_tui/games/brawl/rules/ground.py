"""What a map means: steps, adjacency, distance and sight."""

from functools import cache, lru_cache
from typing import NamedTuple

from sabacc_tui.games.brawl.rules.arena import BAR, CRATE, FIRST, FLOOR, SECOND, TABLE, TERRAIN, WALL, Map
from sabacc_tui.games.brawl.rules.squares import (
    DIAGONALS,
    STRAIGHT,
    Square,
    Squares,
    at,
    beside,
    each,
    has,
    together,
    where,
)

FAR = 999


class Sight(NamedTuple):
    # The squares that the line enters, the far end included.
    crosses: Squares
    touches_corner: bool


class Ground:
    def __init__(self, map: Map) -> None:
        self.map = map
        self.width, self.height = len(map.rows[0]), len(map.rows)
        self.open = self._marked(TERRAIN.replace(WALL, ""))
        self.low = self._marked(TABLE + BAR + CRATE)
        self.indoors = self._marked(FLOOR + TABLE + BAR + FIRST + SECOND)
        self.starts = self._marked(FIRST), self._marked(SECOND)
        rows = ([at(x, y) for x in range(self.width)] for y in (0, self.height - 1))
        columns = ([at(x, y) for y in range(self.height)] for x in (0, self.width - 1))
        self.edges = [together(edge) & self.open for edge in (*rows, *columns)]
        # For each square, the cost of a step to each of the others that it leads to, diagonals first.
        self.steps = {square: self._steps(square) for square in each(self.open)}
        self.adjacent = {square: self._adjacent(square) for square in self.steps}
        # For each diagonal, the squares from which that step can be taken.
        self.cuts = [together(s for s, to in self.steps.items() if s + x + y in to) for x, y in DIAGONALS]
        self._rings: dict[Square, list[Squares]] = {}
        self.distances = cache(lambda start: self.distances_from(1 << start))
        self.sight = cache(self._trace)

    def _marked(self, letters: str) -> Squares:
        return together(
            at(x, y) for y, row in enumerate(self.map.rows) for x, mark in enumerate(row) if mark in letters
        )

    def _steps(self, square: Square) -> dict[Square, int]:
        corners = [(x + y, 2) for x, y in DIAGONALS if has(self.open, square + x) and has(self.open, square + y)]
        steps = {square + by: cost for by, cost in (*corners, *((by, 1) for by in STRAIGHT))}
        return {to: cost * (1 + has(self.low, to)) for to, cost in steps.items() if has(self.open, to)}

    def _adjacent(self, square: Square) -> Squares:
        corners = [x + y for x, y in DIAGONALS if has(self.open, square + x) or has(self.open, square + y)]
        return together(square + by for by in (*corners, *STRAIGHT) if has(self.open, square + by))

    def around(self, squares: Squares) -> Squares:
        """The squares that are adjacent to any of these."""
        found = 0
        for square in each(squares):
            found |= self.adjacent[square]
        return found

    def within(self, square: Square, distance: int) -> Squares:
        # A diagonal counts 2 and can't pass a corner, so straight steps alone give every distance.
        if (rings := self._rings.get(square)) is None:
            rings = self._rings[square] = [1 << square]
            while (wider := rings[-1] | beside(rings[-1]) & self.open) != rings[-1]:
                rings.append(wider)
        return rings[min(distance, len(rings) - 1)]

    def distances_from(self, squares: Squares) -> dict[Square, int]:
        """The distance of each reachable square from the nearest of these."""
        found, seen, steps = dict[Square, int](), 0, 0
        while squares != seen:
            found |= dict.fromkeys(each(squares ^ seen), steps)
            seen, squares, steps = squares, squares | beside(squares) & self.open, steps + 1
        return found

    def nearest(self, squares: Squares, end: Square) -> int:
        """The distance from the nearest of these, or 0 if there are none."""
        return min([self.distance(start, end) for start in each(squares)], default=0)

    def distance(self, start: Square, end: Square) -> int:
        return self.distances(start).get(end, FAR)

    def _trace(self, start: Square, end: Square) -> Sight | None:
        (x, y), (end_x, end_y) = where(start), where(end)
        wide, tall = abs(end_x - x), abs(end_y - y)
        across, down = (1 if end_x > x else -1), (1 if end_y > y else -1)
        crosses, corner, columns, rows = 0, False, 0, 0
        while (columns, rows) != (wide, tall):
            # Whether the line meets the next column's side before the next row's, in whole numbers.
            lead = (2 * columns + 1) * tall - (2 * rows + 1) * wide
            if not lead:
                walls = [not has(self.open, square) for square in (at(x + across, y), at(x, y + down))]
                if all(walls):
                    return None
                corner |= any(walls)
            if lead <= 0:
                x, columns = x + across, columns + 1
            if lead >= 0:
                y, rows = y + down, rows + 1
            crosses |= 1 << at(x, y)
        return None if crosses & ~self.open else Sight(crosses, corner)


@lru_cache(maxsize=16)
def ground_of(map: Map) -> Ground:
    return Ground(map)
