"""The table top of any card or dice game: the seats, what lies between them, and whatever flies across."""

from collections import Counter
from collections.abc import Mapping, Sequence

from textual.geometry import Offset, Region

from sabacc_tui.description.table import CardDescription, Piece, PileDescription, SeatDescription
from sabacc_tui.ui.cardkit.board import CardPane
from sabacc_tui.ui.cardkit.middle import MiddlePainter
from sabacc_tui.ui.cardkit.pots import draw_settlement, fly_chips
from sabacc_tui.ui.cardkit.seating import along_the_top, cloth, round_the_table
from sabacc_tui.ui.cardkit.seats import draw_my_plate, draw_seat
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.cards import scramble
from sabacc_tui.ui.paint.felt import between, draw_felt
from sabacc_tui.ui.paint.lettering import draw_lettering

# Where each seat, and each thing in the middle, lies.
Spots = dict[int | str | None, Region]


class TableTop(CardPane):
    """What the felt and the showdown share."""

    MOVES = True

    @property
    def middle_painter(self) -> MiddlePainter:
        board = self.board
        return MiddlePainter(board.CARDS, self.offer, board.model.progress if board.motion.rolling else None)

    def draw_seats(
        self, canvas: Canvas, seats: Mapping[int, SeatDescription], places: Sequence[Region], notes: int
    ) -> Spots:
        board, progress = self.board, self.board.model.progress
        for (number, seat), place in zip(seats.items(), places, strict=True):
            backs = draw_seat(canvas.window(*place), seat, board.CARDS, notes, board.seat_mark(number))
            for at, back in enumerate(backs):
                if board.motion.shifting:
                    scramble(back, 1 - abs(2 * progress - 1), int(progress * 20) + 4 * at)
                elif board.motion.rattling == number:
                    back.fill("card")
                    noise = hash((at, int(progress * 8))) % 97
                    back.put(noise % back.width, noise // 3 % back.height, "●", "faces")
            if action := board.seat_action(number):
                self.clickable(canvas, action, *place)
        return dict(zip(seats, places, strict=True))

    def draw_transfers(self, canvas: Canvas, spots: Spots, middle: Region) -> None:
        """The player sits at the near edge, and what has no spot of its own is in the middle."""
        board, near = self.board, Region(canvas.width // 2, canvas.height - 1, 0, 0)
        spots = {**dict.fromkeys(board.table.seats, near), None: near.translate((0, 4)), **spots}
        large, abreast = canvas.height > 26, Counter[object]()
        for start, end, load, delay in board.motion.transfers:
            if (progress := (board.model.progress - delay) / (1 - delay)) < 0:
                continue
            origin, goal = (Offset(*map(int, spots.get(place, middle).center)) for place in (start, end))
            x, y = between(origin, goal, progress)
            if isinstance(load, int):
                fly_chips(canvas, origin, goal, load, progress)
            elif not isinstance(load, CardDescription):
                canvas.put(x - 1, y, "▓▓▓", "shift")
            elif start == end:
                board.CARDS.draw_turning(canvas.window(*spots.get(start, middle)), load, progress)
            else:
                if large:
                    wide, tall = (7, 5)
                else:
                    wide, tall = (5, 3) if load.face_up else (3, 2)
                x += (wide + 1) * abreast[start, end]
                board.CARDS.draw(canvas.window(x - wide // 2, y - tall // 2, wide, tall), load)
                abreast[start, end] += 1


class Felt(TableTop):
    def paint(self, canvas: Canvas) -> None:
        board, table, view = self.board, self.board.table, self.board.view
        draw_felt(canvas)
        # From the player's left.
        order = sorted(set(table.seats) - {view.seat}, key=lambda seat: (seat <= (view.seat or 0), seat))
        piles = sum(isinstance(piece, PileDescription) for piece in table.middle)
        area = cloth(canvas.width, canvas.height)
        wanted = 1 if area.height < 8 else max(area.height * 2 // 5, 4)
        places, middle = round_the_table(
            canvas.width, canvas.height, len(order), table.most_notes, middle_width=14 + 12 * piles
        ) or along_the_top(area, len(order), table.most_notes, wanted, needed=1)
        spots = self.draw_seats(canvas, {seat: table.seats[seat] for seat in order}, places, table.most_notes)
        # Dice that are only now being thrown are on the table to come.
        pieces = board.coming_table.middle if board.motion.rolling else table.middle
        found = self.draw_middle(canvas.window(*middle), pieces)
        spots |= {name: spot.translate(middle.offset) for name, spot in found.items()}
        if board.my_seat and not board.narrow:
            draw_my_plate(canvas, board.my_seat)
        self.draw_over(canvas, middle)
        self.draw_transfers(canvas, spots, middle)

    def draw_middle(self, canvas: Canvas, pieces: Sequence[Piece]) -> dict[str, Region]:
        table = self.board.table
        if not table.verdict:
            return self.middle_painter.draw(canvas, pieces)
        banner = min(canvas.height - 4, 8) if canvas.height >= 7 else 0
        top = max((canvas.height - banner - 4) // 2, 0)
        if banner and table.showdown:
            draw_lettering(canvas.window(0, top, canvas.width, banner), table.showdown.title.text, "accent")
        return draw_settlement(
            canvas.window(0, top + banner, canvas.width, min(canvas.height, 4)), table.pots, table.verdict
        )

    def draw_over(self, canvas: Canvas, middle: Region) -> None:
        """Draw anything of the game's own that lies on top of the table."""
