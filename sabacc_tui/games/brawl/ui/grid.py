"""The map with its figures, the ranges, the path and the cursor."""

from functools import lru_cache

from textual import events as mouse
from textual.geometry import Region

from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.arena import WALL, Map
from sabacc_tui.games.brawl.rules.squares import Square, Squares, at, each, has, together, where
from sabacc_tui.games.brawl.rules.walking import WALK
from sabacc_tui.games.brawl.ui import tiles
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.orders import Orders
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.play.board import Pane


@lru_cache(maxsize=64)
def _terrain(map: Map, size: tuple[int, int], palette: Palette, tint: int) -> Canvas:
    """The whole map in one tint, to copy squares from."""
    picture = Canvas(len(map.rows[0]) * size[0], len(map.rows) * size[1], palette)
    for y, row in enumerate(map.rows):
        for x, mark in enumerate(row):
            cell = picture.window(x * size[0], y * size[1], *size)
            wall_below = y + 1 < len(map.rows) and map.rows[y + 1][x] == WALL
            tiles.draw_terrain(cell, mark, checker=(x + y) % 2, tint=tint, wall_below=wall_below)
    return picture


class Grid(Pane[BrawlBoard]):
    MOVES = True
    # The size of a square, and where the map lies in the pane: a map that is too big scrolls.
    _square = tiles.SIZES[-1]
    _map = Region(0, 0, 0, 0)
    _still: tuple[object, Canvas] | None = None

    def paint(self, canvas: Canvas) -> None:
        board, orders = self.board, self.board.orders
        self._lay_out(canvas)
        moving = board.moving
        walker = moving.path[-1] if isinstance(moving, events.Walked) else None
        key = board.view, orders and (orders.activation, orders.spot), walker, canvas.palette, self._square
        if not self._still or self._still[0] != key:
            self._still = key, self._draw_still(canvas.palette, orders, walker)
        floor = canvas.window(*self._map)
        floor.copy(self._still[1], Region(0, 0, *self._map.size))
        if orders:
            self._draw_orders(floor, orders)
        else:
            self._draw_motion(floor)
        if board.pointing:
            piece = board.view.fight.pieces.get(board.cursor)
            if orders and orders.activation and board.cursor == orders.spot:
                piece = orders.activation.piece
            if piece:
                tiles.draw_piece(self._cell(floor, board.cursor), piece, board.mine, "▸", "accent")
            else:
                tiles.draw_cursor(self._cell(floor, board.cursor))

    def _lay_out(self, canvas: Canvas) -> None:
        ground = self.board.view.fight.ground
        fitting = (
            s for s in tiles.SIZES if ground.width * s[0] <= canvas.width and ground.height * s[1] <= canvas.height
        )
        wide, tall = self._square = next(fitting, tiles.SIZES[-1])
        x, y = where(self.board.focus_square)

        def start(room: int, length: int, focus: int, was: int) -> int:
            if length <= room:
                return (room - length) // 2
            return max(min(max(min(was, room - 5 - focus), 4 - focus), 0), room - length)

        width, height = ground.width * wide, ground.height * tall
        left = start(canvas.width, width, x * wide, self._map.x)
        self._map = Region(left, start(canvas.height, height, y * tall, self._map.y), width, height)

    def _spot(self, square: Square) -> Region:
        x, y = where(square)
        return Region(x * self._square[0], y * self._square[1], *self._square)

    def _cell(self, floor: Canvas, square: Square) -> Canvas:
        return floor.window(*self._spot(square))

    def _draw_still(self, palette: Palette, orders: Orders | None, walker: Square | None) -> Canvas:
        """All that the cursor doesn't change."""
        fight, mine = self.board.view.fight, self.board.mine
        picture = Canvas(*self._map.size, palette)
        picture.paste(_terrain(fight.ground.map, self._square, palette, 0))
        chosen = orders and orders.activation
        for tint, squares in _tints(orders).items():
            for square in each(squares & ~fight.taken):
                picture.copy(_terrain(fight.ground.map, self._square, palette, tint), self._spot(square))
        marked = together(orders.targets if orders else ())
        for square, piece in fight.pieces.items():
            if orders and chosen and square == chosen.piece.square:
                tiles.draw_piece(self._cell(picture, orders.spot or square), piece, mine, "@", "shift")
            elif orders and has(orders.open, square):
                tiles.draw_piece(self._cell(picture, square), piece, mine, "?", "shift")
            elif square != walker:
                bare = tiles.colours(piece.side, mine).sign == " "
                tiles.draw_piece(self._cell(picture, square), piece, mine, "*" if bare and has(marked, square) else "")
        return picture

    def _draw_orders(self, floor: Canvas, orders: Orders) -> None:
        if not (act := orders.pointed):
            return
        pieces, strikes = orders.fight.pieces, orders.provoked(act)
        for square in (act.square, *act.path):
            if square != orders.spot and (square not in pieces or (square == act.square and orders.spot is not None)):
                struck = any(square == left for left, _ in strikes)
                glyph = "✕" if struck else "@" if square == act.end and act.action else "●"
                tiles.draw_mark(self._cell(floor, square), glyph, "bad bold" if struck else "accent bold")
        for _, blow in strikes:
            tiles.draw_piece(self._cell(floor, blow.attacker.square), blow.attacker, self.board.mine, "✕")

    def _draw_motion(self, floor: Canvas) -> None:
        progress, mine = self.board.model.progress, self.board.mine

        def label(square: Square, words: str, ink: str) -> None:
            spot = self._spot(square)
            x, y = max(spot.x - (len(words) - spot.width) // 2, 0), spot.y - 1 if spot.y else spot.bottom
            floor.put(x, y, words, "background bold", ink)

        match self.board.moving:
            case events.Walked(piece, path):
                tiles.draw_piece(self._cell(floor, path[int(progress * len(path))]), piece, mine, "@")
            case events.Attacked(blow) as attack:
                tiles.draw_piece(self._cell(floor, blow.attacker.square), blow.attacker, mine, "@", "accent")
                if progress < 0.35:
                    label(blow.target.square, f" {hash((int(progress * 30), 1)) % 20 + 1} ", "muted")
                elif attack.damage:
                    label(blow.target.square, f" -{attack.damage} ", "bad")
                else:
                    miss = "parry" if attack.hit and not attack.landed else "hit" if attack.hit else "miss"
                    label(blow.target.square, f" {miss} ", "text")
            case events.Blasted(piece):
                tiles.draw_piece(self._cell(floor, piece.square), piece, mine, "*", "accent")
            case events.Felled(fallen):
                tiles.draw_piece(self._cell(floor, fallen.piece.square), fallen.piece, mine, "✕", "text")
                label(fallen.piece.square, f" +{fallen.points} ", tiles.colours(fallen.scorer, mine).ink)
            case events.Joined(piece):
                label(piece.square, " joins ", tiles.colours(piece.side, mine).ink)

    def _square_at(self, event: mouse.MouseEvent) -> Square | None:
        if not self._map.contains_point(event.offset):
            return None
        return at((event.x - self._map.x) // self._square[0], (event.y - self._map.y) // self._square[1])

    def on_mouse_move(self, event: mouse.MouseMove) -> None:
        # A map that scrolls would slide from under the pointer.
        if (square := self._square_at(event)) is not None and self.size.region.contains_region(self._map):
            self.board.hover(square)

    def on_click(self, event: mouse.Click) -> None:
        if (square := self._square_at(event)) is not None:
            self.board.click(square)


def _tints(orders: Orders | None) -> dict[int, Squares]:
    if not orders or orders.spot is not None:
        return {}
    if not (activation := orders.activation):
        return {tiles.OPEN: orders.open}
    near = activation.reach.within(min(WALK, activation.run))
    return {tiles.NEAR: near, tiles.FAR: activation.reach.within(activation.run) & ~near}
