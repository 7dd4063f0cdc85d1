"""The reveal: every hand along the top, and under them the dice, the hand being shown, or the winner."""

from textual.geometry import Offset, Region

from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, PURE, Deck
from sabacc_tui.games.kessel.rules.places import Reveal, Showing
from sabacc_tui.games.kessel.rules.view import Phase
from sabacc_tui.games.kessel.ui import seats, words
from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.cards import draw_back, draw_card, draw_turning
from sabacc_tui.games.kessel.ui.dice import draw_dice, has_dice
from sabacc_tui.text import counted, listed
from sabacc_tui.ui.cardkit.pots import fly_chips
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, wrap
from sabacc_tui.ui.paint.felt import draw_felt, seat_row
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.board import Pane

FACE_WIDTH = 2 * portraits.WIDTH
ROOMY = 28


def _hand_name(reveal: Reveal, showing: Showing) -> Span:
    if not showing.ranks or IMPOSTOR in showing.ranks:
        return "", "text"
    name, ink = words.hand_name(reveal.ranking, showing.ranks)
    return name, "accent bold" if showing.won else ink


class RevealPane(Pane[KesselBoard]):
    """Between reveals it shows the last one."""

    MOVES = True

    @property
    def live(self) -> bool:
        return self.board.view.phase is Phase.REVEAL

    def paint(self, canvas: Canvas) -> None:
        draw_felt(canvas)
        if not (reveal := self.board.view.reveal):
            canvas.centre(canvas.height // 2, ("The last round's hands will be here.", "muted"))
            return
        places = dict(zip(sorted(reveal.seats), self._regions(canvas, len(reveal.seats)), strict=True))
        for seat, region in places.items():
            draw = self._draw_row if region.height < 3 else self._draw_block
            draw(canvas.window(*region), reveal, seat)
        top, margin = max(place.bottom for place in places.values()), 1 if self.board.narrow else 4
        bottom = canvas.height - (0 if self.board.narrow else 1 if canvas.height < ROOMY else 3)
        self._draw_stage(canvas.window(margin, top, canvas.width - 2 * margin, bottom - top), reveal)
        if isinstance(paid := self.board.moving, events.Paid) and paid.pot + paid.tax:
            start = Offset(places[paid.seat].x + 12, places[paid.seat].y)
            away = Offset((start.x + canvas.width // 2) // 2, canvas.height + 2)
            fly_chips(canvas, start, away, paid.pot + paid.tax, self.board.model.progress**2 * 0.7)

    def _regions(self, canvas: Canvas, count: int) -> list[Region]:
        width, roomy = canvas.width, canvas.height >= ROOMY
        if self.board.narrow:
            return seats.row_regions(Region(0, 0, width, max(canvas.height - 5, count)), count)
        if count <= 4:
            return seat_row(width, count, 3, 10, 3) if roomy else seat_row(width, count, 1, 8, 2)
        first, (top, tall, margin) = (count + 1) // 2, (3, 8, 5) if roomy else (1, 5, 2)
        return [*seat_row(width, first, top, tall, margin), *seat_row(width, count - first, top + tall, tall, margin)]

    def _draw_plate(self, canvas: Canvas, seat: int, showing: Showing) -> None:
        view = self.board.view
        stock = view.places[seat].stock if showing.left is None else showing.left
        seats.draw_plate(canvas, self.board, seat, stock, showing.won or (self.live and seat == view.mover))

    def _draw_cards(self, canvas: Canvas, reveal: Reveal, seat: int) -> None:
        showing, moving, wide = reveal.seats[seat], self.board.moving, canvas.width // 2
        for deck in Deck:
            spot = canvas.window(deck.side * (canvas.width - wide), 0, wide, canvas.height)
            if isinstance(moving, events.Shown) and moving.seat == seat:
                draw_turning(spot, moving.cards[deck.side], 2 * self.board.model.progress - deck.side)
            elif showing.ranks:
                values = showing.ranks if IMPOSTOR in showing.ranks else reveal.ranking.values(showing.ranks)
                draw_card(spot, showing.cards[deck.side], values[deck.side])
            else:
                draw_back(spot, deck)

    def _outcome(self, seat: int, showing: Showing, short: bool = False) -> list[Span]:
        if showing.won:
            return [("★" if short else "★ WINS", "accent bold")]
        if showing.left is None:
            return [] if short else words.pot(self.board.view.places[seat])
        lost = f"-{showing.lost}" if short else f"loses {counted(showing.lost, 'chip')}"
        return [(lost, "bad bold")] if showing.left else [("OUT" if short else " OUT ", "bad bold reverse")]

    def _draw_block(self, canvas: Canvas, reveal: Reveal, seat: int) -> None:
        showing, tall = reveal.seats[seat], canvas.height - 3
        wide = next((wide for wide in (23, 18) if tall > 5 and canvas.width >= wide), 15)
        tall = tall if wide > 15 else min(tall, 5)
        self._draw_plate(canvas, seat, showing)
        self._draw_cards(
            canvas.window((canvas.width - wide + 1) // 2, canvas.height - tall - 2, wide, tall), reveal, seat
        )
        canvas.centre(canvas.height - 2, _hand_name(reveal, showing))
        canvas.centre(canvas.height - 1, *self._outcome(seat, showing))

    def _draw_row(self, canvas: Canvas, reveal: Reveal, seat: int) -> None:
        showing, roomy = reveal.seats[seat], canvas.height > 1
        self._draw_plate(canvas.window(0, 0, 18 if roomy else 14, 1), seat, showing)
        self._draw_cards(canvas.window(19 if roomy else 15, 0, 11, 1), reveal, seat)
        canvas.write(31 if roomy else 27, 0, _hand_name(reveal, showing))
        if roomy:
            canvas.write(1, 1, *self._outcome(seat, showing))
        else:
            canvas.right(canvas.width - 1, 0, *self._outcome(seat, showing, short=True))

    def _draw_stage(self, canvas: Canvas, reveal: Reveal) -> None:
        view, voice = self.board.view, self.board.model.voice
        winners = [seat for seat, showing in reveal.seats.items() if showing.won]
        seat = winners[0] if winners else view.mover
        if canvas.height > 11:
            canvas = canvas.window(0, (canvas.height - 11) // 2, canvas.width, 11)
        if not seat:
            draw_lettering(canvas, "Reveal", "text")
            return
        if canvas.height >= 7 and canvas.width > 60:
            face = canvas.window(3, (canvas.height - 6) // 2, FACE_WIDTH, 7)
            mood = portraits.Mood.GLAD if winners else portraits.Mood.CALM
            face.window(0, 0, FACE_WIDTH, 6).portrays(self.board.night.sitting[seat - 1])
            portraits.draw_reaction(face.window(0, 0, FACE_WIDTH, 6), seats.patron_at(self.board, seat), mood, 0)
            face.centre(6, (fit(voice.who(seat), FACE_WIDTH), "text bold"))
            canvas = canvas.window(FACE_WIDTH + 4, 0, canvas.width - FACE_WIDTH - 4, canvas.height)
        if self.live and has_dice(self.board):
            canvas.centre(canvas.height - 1, (f"{voice.does(seat, 'roll')} for an Impostor.", "muted"))
            draw_dice(canvas.window(0, 0, canvas.width, canvas.height - 1), self.board)
            return
        title, line, ink = self._verdict(reveal, winners) if winners else self._hand_shown(reveal, seat)
        lines = wrap(line, canvas.width)
        room = max(min(canvas.height - len(lines), 9 if canvas.height > 9 else 5), 1)
        top = max((canvas.height - room - len(lines) + 1) // 2, 0)
        draw_lettering(canvas.window(0, top, canvas.width, room), title, ink)
        for y, text in enumerate(lines, top + room):
            canvas.centre(y, (text, "text"))

    def _hand_shown(self, reveal: Reveal, seat: int) -> tuple[str, str, str]:
        voice, ranks, ranking = self.board.model.voice, reveal.seats[seat].ranks, reveal.ranking
        if not ranks or IMPOSTOR in ranks:
            return "Impostor", "Two dice will say what it is worth.", "text"
        finals = {other: held.ranks for other, held in reveal.seats.items() if held.ranks}
        leader, score = min(finals, key=lambda other: ranking.score(finals[other])), ranking.score(ranks)
        line = "The hand to beat."
        if leader != seat:
            level = score == ranking.score(finals[leader])
            line = f"{'Level with' if level else 'Behind'} {voice.whose(leader)} {ranking.describe(finals[leader])}."
        title = "Pure" if score == PURE else "Sabacc" if score.sabacc else f"{score.difference} apart"
        return title, line, "shift" if score.sabacc else "text"

    def _verdict(self, reveal: Reveal, winners: list[int]) -> tuple[str, str, str]:
        view, voice = self.board.view, self.board.model.voice
        hand, title = _hand_name(reveal, reveal.seats[winners[0]])[0], voice.does(winners[0], "win")
        if view.result:
            return title, f"the game and {view.result.seats[winners[0]].won:,} credits, with {hand}.", "accent"
        if len(winners) > 1:
            names = listed([voice.who(winners[0]), *map(voice.whom, winners[1:])])
            return "A tie", f"{names} win round {reveal.round} with {hand}.", "accent"
        return title, f"round {reveal.round} with {hand}.", "accent"
