"""The showdown of any card or dice game: every seat along the top, and one hand at a time below, large."""

from textual.geometry import Region

from sabacc_tui.description.table import ShowdownDescription, ShownHand, Tone
from sabacc_tui.ui.cardkit.felt import TableTop
from sabacc_tui.ui.cardkit.inks import INKS
from sabacc_tui.ui.cardkit.pots import draw_settlement
from sabacc_tui.ui.cardkit.seating import along_the_top, cloth
from sabacc_tui.ui.cardkit.seats import draw_face
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.paint.cards import COMPACT, HUGE, LARGE, SMALL, card_size, fan
from sabacc_tui.ui.paint.felt import draw_felt
from sabacc_tui.ui.paint.lettering import draw_lettering

FACE_WIDTH, FACE_HEIGHT = 2 * portraits.WIDTH, 2 * portraits.HEIGHT + 1
_SCORE_WIDTH, _DICE_WIDTH = 24, 34
# The fewest rows for large letters, and the most.
_LEAST_BANNER, _MOST_BANNER = 3, 9


class Showdown(TableTop):
    # The rows that the hand in the spotlight should have, and the fewest that it can do with.
    HAND_ROWS = SMALL[1], COMPACT[1]

    def paint(self, canvas: Canvas) -> None:
        board, area = self.board, cloth(canvas.width, canvas.height)
        draw_felt(canvas)
        if not (showdown := board.table.showdown):
            canvas.centre(canvas.height // 2, ("The last round's hands will be here.", "muted"))
            return
        # Each pot has two rows for its verdict.
        seats, foot = showdown.seats, 2 * max(len(board.table.pots), 1) + 2 * (area.height > 36)
        if board.narrow and area.height < 24:
            foot = min(foot, 3)
            seats = {number: seat for number, seat in seats.items() if seat.cards} or seats
        notes, (usual, least) = max(len(seat.notes) for seat in seats.values()), self.HAND_ROWS
        wanted = max(usual + foot + _LEAST_BANNER, area.height * 2 // 3)
        places, stage = along_the_top(area, len(seats), notes, wanted, needed=least + 2)
        spots = self.draw_seats(canvas, seats, places, notes)
        if stage.height - foot < usual and len(showdown.verdict) < 2:
            foot = 2
        self._draw_stage(canvas.window(stage.x, stage.y, stage.width, stage.height - foot), showdown)
        strip = Region(stage.x, stage.bottom - foot, stage.width, foot)
        verdict = () if board.motion.turning and not showdown.winners else showdown.verdict
        pots = draw_settlement(canvas.window(*strip), board.table.pots, verdict)
        # What moves during a round has no place at the last round's showdown.
        if board.showing_down:
            spots |= {name: spot.translate(strip.offset) for name, spot in pots.items()}
            self.draw_transfers(canvas, spots, strip)

    def _draw_stage(self, canvas: Canvas, showdown: ShowdownDescription) -> None:
        """The hand in the spotlight, under a banner if there is room for one."""
        board = self.board
        hand = board.motion.turning or board.spotlight
        if board.motion.rolling and board.coming_table.showdown:
            hand = board.coming_table.showdown.spotlight
        rows = self.hand_rows(canvas) if hand else 0
        banner = min(canvas.height - rows, _MOST_BANNER) if canvas.height - rows >= _LEAST_BANNER else 0
        spare = canvas.height - rows - banner
        title = showdown.title
        if banner:
            draw_lettering(canvas.window(0, spare // 2, canvas.width, banner), title.text, INKS[title.tone])
        if hand:
            turned = board.model.progress if board.motion.turning else 1
            self.draw_hand(canvas.window(0, (spare + 1) // 2 + banner, canvas.width, rows), hand, turned)

    def hand_rows(self, stage: Canvas) -> int:
        """How many of the stage's rows the hand in the spotlight takes."""
        if self.board.narrow and (under_the_face := stage.height - FACE_HEIGHT - _LEAST_BANNER) >= SMALL[1]:
            return FACE_HEIGHT + card_size(min(under_the_face, LARGE[1]))[1]
        if stage.height >= HUGE[1] + 6 and stage.width > 5 * HUGE[0]:
            return HUGE[1]
        return LARGE[1] if stage.height > LARGE[1] + 4 else card_size(min(stage.height, SMALL[1]))[1]

    def draw_hand(self, canvas: Canvas, hand: ShownHand, turned: float) -> None:
        """Draw whose hand it is, its cards and its score: in a row, or on a tall phone with the cards underneath."""
        if self.board.narrow and canvas.height >= FACE_HEIGHT + SMALL[1]:
            left = (canvas.width - FACE_WIDTH - _SCORE_WIDTH - 2) // 2
            cards = canvas.window(1, FACE_HEIGHT, canvas.width - 2, canvas.height - FACE_HEIGHT)
            self.draw_player(canvas.window(left, 0, FACE_WIDTH, FACE_HEIGHT), hand, turned)
            self._draw_score(canvas.window(left + FACE_WIDTH + 2, 0, _SCORE_WIDTH, FACE_HEIGHT), hand, turned)
            self._draw_cards(cards, hand, turned)
            return
        scale = 2 if canvas.height >= HUGE[1] else 1
        wanted, face = len(hand.cards) * (card_size(canvas.height)[0] + 1) - 1, scale * (FACE_WIDTH + 2)
        side = _DICE_WIDTH if hand.dice else _SCORE_WIDTH + 12 * (scale - 1)
        if self.board.narrow and hand.dice:
            self._draw_score(canvas, hand, turned)
            return
        if self.board.narrow:
            side = min(max(canvas.width - wanted - 3, 8), 13)
        if canvas.height < FACE_HEIGHT or canvas.width - side - face < min(wanted, 33):
            face = 0
        room = min(wanted, canvas.width - side - face - 1)
        x = (canvas.width - face - room - side - 1) // 2
        self._draw_cards(canvas.window(x + face, 0, room, canvas.height), hand, turned)
        score = canvas.window(x + face + room + 1, 0, side, canvas.height)
        if face:
            tall = scale * (FACE_HEIGHT - 1) + 1
            self.draw_player(canvas.window(x, (canvas.height - tall) // 2, scale * FACE_WIDTH, tall), hand, turned)
        else:
            score.centre(0, (self.board.model.voice.who(hand.seat), "text bold"))
            score = score.window(0, 1, side, score.height - 1)
        self._draw_score(score, hand, turned)

    def draw_player(self, canvas: Canvas, hand: ShownHand, turned: float) -> None:
        """Draw a face that shows how its hand has done, over its name."""
        table, mood = self.board.table, portraits.Mood.CALM
        if hand.words.tone is Tone.BAD and turned == 1:
            mood = portraits.Mood.HURT
        elif table.showdown and hand.seat in table.showdown.winners:
            mood = portraits.Mood.GLAD
        draw_face(canvas.window(0, 0, canvas.width, canvas.height - 1), table.seats[hand.seat], mood)
        canvas.portrays(table.seats[hand.seat].player.id)
        canvas.centre(canvas.height - 1, (self.board.model.voice.who(hand.seat), "text bold"))

    def _draw_score(self, canvas: Canvas, hand: ShownHand, turned: float) -> None:
        if hand.dice:
            self.middle_painter.draw_dice(canvas, hand.dice)
        elif turned == 1 and hand.score:
            text = hand.words.shortest if canvas.width < _SCORE_WIDTH else hand.words.text
            words, ink = wrap(text, canvas.width), INKS[hand.words.tone]
            draw_lettering(canvas.window(0, 0, canvas.width, canvas.height - len(words)), hand.score, ink)
            for y, line in enumerate(words, canvas.height - len(words)):
                canvas.centre(y, (line, f"{ink} bold"))

    def _draw_cards(self, canvas: Canvas, hand: ShownHand, turned: float) -> None:
        """The cards turn over one after another."""
        painter, count, (wide, tall) = self.board.CARDS, len(hand.cards), card_size(canvas.height)
        starts = fan(count, canvas.width, wide)
        if count > 1 and starts[1] < 5:
            painter.draw_row(canvas, [card.turned(at < turned * count) for at, card in enumerate(hand.cards)])
            return
        left = (canvas.width - starts[-1] - wide) // 2
        for place, (x, card) in enumerate(zip(starts, hand.cards, strict=True)):
            covered = place + 1 < count and starts[1] < wide - 1
            painter.draw_turning(canvas.window(left + x, 0, wide, tall), card, turned * count - place, covered)
