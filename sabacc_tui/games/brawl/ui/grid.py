"""The map with its figures, the ranges, the path and the cursor."""

from collections.abc import Collection
from itertools import pairwise
from math import ceil

from textual import events as mouse
from textual.geometry import Region

from sabacc_tui.games.brawl.orders import Orders
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.arena import BAR
from sabacc_tui.games.brawl.rules.squares import STRIDE, Square, at, each, has, where
from sabacc_tui.games.brawl.rules.walking import WALK
from sabacc_tui.games.brawl.threats import threatened
from sabacc_tui.games.brawl.ui import commentary, room, tiles
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.picture import square_size
from sabacc_tui.games.brawl.ui.sprites import chest_row, draw_fallen, draw_figure
from sabacc_tui.games.brawl.ui.stances import Stance, stances
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.palette import Palette, mix
from sabacc_tui.ui.play.board import Pane

# The share of an attack's motion for which the die is in the air.
TUMBLE = 0.5
# The rows of the wall behind a short brawl.
SHELVES = 4


def _scrolled(space: int, length: int, focus: int, was: int, margin: int) -> int:
    """Where a map starts. It stays put until the focus nears an edge, so that a second tap finds the same square."""
    if length <= space:
        return (space - length) // 2
    start = was if margin <= was + focus < space - margin else space // 2 - focus
    return max(min(start, 0), space - length)


class Grid(Pane[BrawlBoard]):
    MOVES = True
    # The size of a square, and where the map lies in the pane: a map that is too big scrolls.
    _square = room.SIZES[-1]
    _map = Region(0, 0, 0, 0)
    _still: tuple[object, Canvas] | None = None

    def paint(self, canvas: Canvas) -> None:
        board, orders = self.board, self.board.orders
        self._lay_out(canvas)
        posed = {} if orders else stances(board)
        chosen = orders and (orders.activation, orders.spot)
        key = board.view, chosen, tuple(posed), board.shows_threats, canvas.palette, self._square
        if not self._still or self._still[0] != key:
            self._still = key, self._draw_still(canvas.palette, orders, posed)
        floor = canvas.window(*self._map)
        floor.copy(self._still[1])
        for stance in posed.values():
            self._draw_stance(floor, stance)
        if orders:
            self._draw_orders(floor, orders)
        elif not self._draw_motion(floor):
            self._draw_outcome(canvas, floor)
        self._draw_more(canvas)

    def _lay_out(self, canvas: Canvas) -> None:
        ground = self.board.view.fight.ground
        # The small room scrolls for a while, rather than turn its people into letters.
        height = max(canvas.height, 2 * ground.height) if self.board.short else canvas.height
        wide, tall = self._square = square_size(self.board.view.fight, canvas.width, height)
        x, y = where(self.board.focus_square)
        width, height = ground.width * wide, ground.height * tall
        left = _scrolled(canvas.width, width, x * wide, self._map.x, margin=3)
        top = _scrolled(canvas.height, height, y * tall, self._map.y, margin=1)
        if self.board.short and height - canvas.height == 1:
            # Losing the tops of some heads hides nobody's name.
            top = -1
        if self.board.short and canvas.height - height >= SHELVES and canvas.palette.has_pixels:
            top = (canvas.height - height + SHELVES) // 2
            wrecked = self.board.commentary.wrecked.bit_count()
            shelves = room.shelves_of(ground.map, (width, SHELVES), wrecked, canvas.palette)
            canvas.window(left, top - SHELVES, width, SHELVES).copy(shelves)
        self._map = Region(left, top, width, height)

    def _draw_more(self, canvas: Canvas) -> None:
        """Draws arrows for the ways that the map goes on."""
        right, bottom = canvas.width - 1, canvas.height - 1
        for more, x, y, arrow in (
            (self._map.y < 0, right, 0, "▲"),
            (self._map.bottom > canvas.height, right, bottom, "▼"),
            (self._map.x < 0, 0, bottom // 2, "◂"),
            (self._map.right > canvas.width, right, bottom // 2, "▸"),
        ):
            if more:
                canvas.put(x, y, arrow, "accent bold", "panel")

    def _spot(self, square: Square) -> Region:
        x, y = where(square)
        return Region(x * self._square[0], y * self._square[1], *self._square)

    def _cell(self, floor: Canvas, square: Square) -> Canvas:
        return floor.window(*self._spot(square))

    def _draw_stance(self, floor: Canvas, stance: Stance) -> None:
        (wide, tall), board = self._square, self.board
        x, y = round(stance.x * wide), round(stance.y * tall)
        if tall == 1:
            # Letters keep to their squares, or they would cover half of a neighbour.
            x = round(stance.x) * wide
        x, y = min(max(x, 0), floor.width - wide), min(max(y, 0), floor.height - tall)
        beside = at(round(stance.x) + 1, round(stance.y))
        crowded = beside in board.view.fight.pieces and beside != stance.piece.square
        who = board.commentary.named(stance.piece)
        draw_figure(floor.window(x, y, wide, tall), who, board.mine, True, stance.pose, crowded)

    def _draw_still(self, palette: Palette, orders: Orders | None, posed: Collection[Square]) -> Canvas:
        """Draws all that the cursor doesn't change."""
        fight, mine = self.board.view.fight, self.board.mine
        picture = Canvas(*self._map.size, palette)
        picture.paste(room.picture_of(fight.ground.map, self._square, palette))
        for square in each(self.board.commentary.wrecked):
            room.draw_furniture(self._cell(picture, square), fight.ground.map, *where(square), wrecked=True)
        if orders:
            self._draw_ranges(picture, orders)
        # The barman keeps out of everybody's way.
        for square in [square for square in room.behind_the_bar(fight.ground.map) if has(fight.free, square)][:1]:
            room.draw_barman(self._cell(picture, square))
        for walk in self.board.commentary.trails:
            for start, end in pairwise((walk.piece.square, *walk.path)):
                (x, y), (to_x, to_y) = where(start), where(end)
                if has(fight.free & ~fight.ground.low, start):
                    ink = f"{tiles.side_ink(walk.piece.side, mine)} bold"
                    tiles.draw_trail(self._cell(picture, start), to_x - x, to_y - y, ink)
        standing = dict(fight.pieces)
        if orders and orders.activation:
            standing[orders.stands] = standing.pop(orders.activation.piece.square)
        for fallen in fight.fallen:
            if fallen.piece.square not in standing:
                draw_fallen(self._cell(picture, fallen.piece.square), fallen.piece, mine)
        for square, piece in standing.items():
            if square not in posed:
                lit = bool(orders and orders.activation and square == orders.stands)
                who = self.board.commentary.named(piece)
                draw_figure(self._cell(picture, square), who, mine, lit, crowded=square + 1 in standing)
        for square in each(orders.open & fight.taken if orders else 0):
            self._draw_brackets(picture, square, "??", "shift bold")
        return picture

    def _draw_ranges(self, picture: Canvas, orders: Orders) -> None:
        """Lights where the figure can go, and marks the enemy's reach within that, or hatched over the whole map."""
        fight, activation, shaded = orders.fight, orders.activation, picture.palette.shaded
        near, far, danger = orders.open, 0, 0
        if activation and orders.spot is None:
            near, far = activation.reach.within(min(WALK, activation.run)), activation.reach.within(activation.run)
        if activation:
            danger = threatened(fight, activation.piece)
        papers, ground = room.floor_papers(fight.ground.map), fight.ground
        hatched = danger if self.board.shows_threats else 0
        # In a small room nearly every square is in reach, and a strong light would wash it out.
        glow = 0.07 if self.board.short else 0.15
        if shaded:
            safe = "·"
        else:
            safe = ":" if activation else "o"
        for square in each((near | far | hatched) & fight.free):
            cell, (x, y), risky = self._cell(picture, square), where(square), has(danger, square)
            felt = room.is_felt(cell, ground.map, x, y)
            if has(near | far, square) and ground.map.rows[y][x] != BAR and not felt:
                light = "text" if risky else "shift"
                cell.repaper(mix(papers[square], light, glow if has(near, square) else glow / 4))
            if (has(ground.low, square) and not felt) or room.is_door(ground.map, x, y):
                continue
            if has(hatched, square):
                for row in range(cell.height):
                    cell.put(0, row, ("╱ " if shaded else "░░") * (cell.width // 2), mix("bad", "background", 0.4))
            if has(near, square):
                dot = ("!", mix("bad", "background", 0.35)) if risky else (safe, "shift")
                tiles.draw_mark(cell, *dot)
            elif has(far, square) and not shaded:
                tiles.draw_mark(cell, ".", "muted")

    def _draw_brackets(self, floor: Canvas, square: Square, pair: str, ink: str) -> None:
        """Draws brackets around a figure, and never over it or another."""
        spot, orders = self._spot(square), self.board.orders
        if spot.height > 1:
            floor.put(spot.x, spot.y + chest_row(spot.height), pair[0], ink)
            floor.put(spot.right - 1, spot.y + chest_row(spot.height), pair[1], ink)
            return
        taken = self.board.view.fight.taken | (1 << orders.stands if orders and orders.activation else 0)
        sides = [
            (x, glyph)
            for x, glyph, by in ((spot.x - 1, pair[0], -1), (spot.right, pair[1], 1))
            if not has(taken, square + by) and 0 <= x < floor.width
        ]
        for x, glyph in sides:
            floor.put(x, spot.y, glyph, ink)
        if not sides and pair != "??":
            for by, arrows in ((-1, "▼▼"), (1, "▲▲")):
                if not has(taken, square + by * STRIDE):
                    floor.put(spot.x, spot.y + by, arrows, ink)

    def _draw_orders(self, floor: Canvas, orders: Orders) -> None:
        pieces, cursor = orders.fight.pieces, orders.cursor
        if act := orders.pointed:
            strikes = orders.provoked(act)
            for square in (act.square, *act.path):
                left = square == act.square and orders.spot is not None
                if square != orders.spot and (square not in pieces or left):
                    struck = any(square == start for start, _ in strikes)
                    if struck:
                        glyph, ink = "✕", "bad bold"
                    elif square == act.end and act.action:
                        glyph, ink = "@", "accent bold"
                    else:
                        glyph, ink = "●", "accent bold"
                    tiles.draw_mark(self._cell(floor, square), glyph, ink)
            for _, blow in strikes:
                self._draw_brackets(floor, blow.attacker.square, "✕✕", "bad bold")
        if not self.board.pointing:
            return
        if orders.under_cursor:
            # With no colour, reverse video marks a side.
            plain = floor.palette.terminal.colours == "none"
            self._draw_brackets(floor, cursor, "▸◂", "accent bold" if plain else "accent bold reverse")
        else:
            tiles.draw_cursor(self._cell(floor, cursor))

    def _label(self, floor: Canvas, square: Square, words: str, paper: str, clear_of: Square = -1) -> None:
        """Writes words over a square, or under it if that is out of sight or would hide the figure on `clear_of`."""
        spot = self._spot(square)
        # It covers whole squares, so that it leaves no half of a name.
        squares = ceil((len(words) + 2) / spot.width)
        words = words.center(squares * spot.width)
        x = max(min(spot.x - (squares - 1) // 2 * spot.width, floor.width - len(words)), 0)
        below = spot.y + self._map.y < 1 or not spot.y or where(clear_of)[1] == where(square)[1] - 1
        floor.put(x, spot.bottom if below else spot.y - 1, words, "background bold", paper)

    def _draw_sparks(self, floor: Canvas, square: Square) -> None:
        spot = self._spot(square)
        if spot.height > 1:
            for x, y in ((spot.x - 1, spot.y), (spot.right, spot.y), (spot.right - 1, spot.bottom - 1)):
                floor.put(x, y, "✶", "accent bold")

    def _draw_motion(self, floor: Canvas) -> bool:
        """Draws what leads up to the coming event, and returns whether there is any."""
        progress = self.board.model.progress
        match self.board.moving:
            case events.Walked(piece, path):
                steps = min(int(progress * len(path)), len(path) - 1)
                for square in path[: max(steps - 1, 0)]:
                    if square not in self.board.view.fight.pieces:
                        tiles.draw_mark(self._cell(floor, square), "•", tiles.side_ink(piece.side, self.board.mine))
            case events.Attacked(blow) as attack:
                # A die in the air shows no number, so that none but the real roll is ever seen.
                spinning = f"d20 {'─╲│╱'[int(progress * 16) % 4]}"
                words = spinning if progress < TUMBLE else commentary.sums(attack)
                self._label(floor, blow.target.square, words, "text", blow.attacker.square)
            case events.Bribed(piece, target):
                self._label(floor, target.square, "a bribe?", "accent", piece.square)
            case events.Threw(piece, target):
                (x, y), (to_x, to_y) = where(piece.square), where(target.square)
                square = at(round(x + (to_x - x) * progress), round(y + (to_y - y) * progress))
                tiles.draw_mark(self._cell(floor, square), "●", "accent bold")
            case _:
                return False
        return True

    def _draw_outcome(self, canvas: Canvas, floor: Canvas) -> None:
        mine = self.board.mine
        match self.board.frame.event:
            case events.Attacked(blow) as attack:
                paper = "accent" if attack.landed else "muted"
                if attack.landed:
                    self._draw_sparks(floor, blow.target.square)
                self._label(floor, blow.target.square, commentary.outcome(attack), paper, blow.attacker.square)
            case events.Blasted(piece):
                self._label(floor, piece.square, "✶ BOOM ✶", "accent")
            case events.Felled(fallen):
                words = f"✶ DOWN +{fallen.points} ✶" if fallen.scorer else "✶ DOWN ✶"
                if fallen.piece.figure.leader:
                    words = "✶ KNOCKOUT ✶"
                self._label(floor, fallen.piece.square, words, tiles.side_ink(fallen.by.side, mine), fallen.by.square)
            case events.Joined(piece):
                self._label(floor, piece.square, "joins", tiles.side_ink(piece.side, mine))
            case events.RoundBegan(number, _, confusion):
                width = max(len(confusion.title) + 8, 20)
                plate = canvas.window((canvas.width - width) // 2, (canvas.height - 3) // 2, width, 3)
                plate.fill("panel")
                plate.frame(self.board.round_name(number), "accent").centre(0, (confusion.title, "text bold"))

    def _square_at(self, event: mouse.MouseEvent) -> Square | None:
        if not self._map.contains_point(event.offset):
            return None
        return at((event.x - self._map.x) // self._square[0], (event.y - self._map.y) // self._square[1])

    def on_mouse_move(self, event: mouse.MouseMove) -> None:
        # A map that scrolls would slide from under the pointer.
        if (square := self._square_at(event)) is not None and self.size.region.contains_region(self._map):
            self.board.hover(square)

    def on_click(self, event: mouse.Click) -> None:
        # The arrows may lie in the margin, beside the map.
        x = min(max(event.x, self._map.x), self._map.right - 1) - self._map.x
        if self._map.y <= event.y < self._map.bottom:
            self.board.click(at(x // self._square[0], (event.y - self._map.y) // self._square[1]))
