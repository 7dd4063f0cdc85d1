"""Where a figure can walk, and by which path it provokes least."""

from collections.abc import Sequence

from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Fight, Piece
from sabacc_tui.games.brawl.rules.squares import STRIDE, Square, Squares, beside, each, has, name

WALK, RUN = 6, 12
# With more ways than this to choose whom to provoke, which takes a huge crowd, the shortest path will do.
_MOST_WEIGHED = 500


def charge_of(piece: Piece) -> int:
    """How far a figure may walk and still strike a neighbour."""
    return RUN if Ability.CHARGING in piece.figure.abilities else WALK


class Reach:
    def __init__(self, fight: Fight, piece: Piece, quiet: bool = False) -> None:
        # A `quiet` figure provokes nothing.
        self.fight, self.piece, self.ground = fight, piece, fight.ground
        self.passable = fight.free | fight.sides[piece.side]
        self.threats = 0 if quiet else fight.enemies(piece.side)
        self._floods: dict[Squares, tuple[Squares, list[Squares]]] = {}

    def safe(self, budget: int) -> Squares:
        """The free squares that it can reach without provoking."""
        return self._flood(self.threats)[1][budget] & self.fight.free

    def within(self, budget: int) -> Squares:
        """The free squares that it may move to."""
        return self.safe(budget) if self.piece.side == TROOPERS else self._flood(0)[1][budget] & self.fight.free

    def path(self, end: Square, budget: int) -> tuple[Square, ...]:
        """The best way to a square that is `within` the budget, the end included."""
        leavable, levels = self._flood(self._avoidable(end, budget))
        path = []
        while end != self.piece.square:
            path.append(end)
            spent = next(cost for cost, level in enumerate(levels) if level >> end & 1)
            for before in self.ground.steps[end]:
                cost = self.ground.steps[before][end]
                if cost <= spent and (levels[spent - cost] & leavable) >> before & 1:
                    end = before
                    break
        return tuple(reversed(path))

    def cost(self, path: Sequence[Square]) -> int:
        return sum([self.ground.steps[a][b] for a, b in zip((self.piece.square, *path), path, strict=False)])

    def provoked(self, path: Sequence[Square]) -> list[tuple[Square, Piece]]:
        """Each attack of opportunity in order: the square being left, and the enemy who strikes."""
        strikes, waiting = [], self.threats
        for square in (self.piece.square, *path)[:-1]:
            if near := self.ground.adjacent[square] & waiting:
                strikes += [(square, enemy) for enemy in self.fight.on(near)]
                waiting ^= near
        return strikes

    def adjacent_threats(self) -> list[Piece]:
        """The adjacent enemies, whom any walk provokes."""
        return self.fight.on(self.threats & self.ground.adjacent[self.piece.square])

    def objection(self, path: Sequence[Square]) -> str | None:
        for before, square in zip((self.piece.square, *path), path, strict=False):
            if square not in self.ground.steps[before]:
                return f"There is no step from {name(before)} to {name(square)}."
            if not has(self.passable, square):
                return f"{self.fight.pieces[square].figure.name} is in the way."
        if path and path[-1] in self.fight.pieces:
            return "A move must end on a free square."
        if self.piece.side == TROOPERS and self.provoked(path):
            return "A trooper never provokes an attack of opportunity."
        return None

    def _avoidable(self, end: Square, budget: int) -> Squares:
        """The most enemies that a walk to `end` can keep from striking, preferring to dodge the hard hitters."""
        tries = [self.threats]
        while 0 < len(tries) <= _MOST_WEIGHED:
            if ways := [avoided for avoided in tries if self._flood(avoided)[1][budget] >> end & 1]:
                return max(ways, key=lambda avoided: sum([p.figure.damage for p in self.fight.on(avoided)]))
            tries = sorted(
                {
                    avoided ^ 1 << enemy
                    for avoided in tries
                    for enemy in each(avoided)
                    if self.ground.adjacent[enemy] & self._flood(avoided)[1][budget - 1]
                }
            )
        return 0

    def _flood(self, avoided: Squares) -> tuple[Squares, list[Squares]]:
        """The squares that may be left without provoking these enemies, and what each budget then reaches."""
        if found := self._floods.get(avoided):
            return found
        ground = self.ground
        leavable, low = ground.open & ~ground.around(avoided), self.passable & ground.low
        floor, (up_left, up_right, down_left, down_right) = self.passable ^ low, ground.cuts
        levels, straight, diagonal = [1 << self.piece.square], [0], [0, 0, 0]
        for _ in range(RUN):
            go = levels[-1] & leavable
            straight.append(beside(go))
            diagonal.append(
                (go & up_left) >> STRIDE + 1
                | (go & up_right) >> STRIDE - 1
                | (go & down_left) << STRIDE - 1
                | (go & down_right) << STRIDE + 1
            )
            levels.append(levels[-1] | (straight[-1] | diagonal[-2]) & floor | (straight[-2] | diagonal[-4]) & low)
        found = self._floods[avoided] = leavable, levels
        return found
