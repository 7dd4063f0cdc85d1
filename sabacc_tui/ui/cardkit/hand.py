"""The player's own cards, their total, and the odds of the moves in hand."""

from collections.abc import Sequence
from functools import partial

from sabacc_tui.description.table import CardDescription, HandDescription
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit.board import CardPane, checklist_spans
from sabacc_tui.ui.cardkit.inks import INKS, ink_of
from sabacc_tui.ui.cardkit.odds import draw_heading, draw_odds_row
from sabacc_tui.ui.cardkit.seats import my_credits
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.cards import HUGE, LARGE, SMALL, card_size, draw_card, fan, scramble
from sabacc_tui.ui.paint.charts import draw_gauge
from sabacc_tui.ui.paint.lettering import draw_lettering

_READOUT_WIDTH = 31
# The least of a fanned card that shows its value.
_SLIVER = 4


class MyHand(CardPane):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        hand = self.board.table.hand
        if not self.board.coming_table.hand.cards and not hand.cards:
            canvas.centre(canvas.height // 2, (hand.note.text, "muted"))
        if self.board.narrow:
            self._paint_narrow(canvas, hand)
            return
        huge = canvas.height > HUGE[1]
        wide = _READOUT_WIDTH + 16 * huge
        self.draw_cards(canvas.window(1, 0, canvas.width - wide - 3, canvas.height))
        readout = canvas.window(canvas.width - wide - 1, 0, wide, canvas.height)
        top = 6 if huge else int(canvas.height > SMALL[1])
        if self._draw_total(readout.window(0, top, wide, 1)) and hand.total is not None:
            if huge:
                draw_lettering(readout.window(0, 0, wide, top), signed(hand.total), INKS[hand.standing.tone])
            draw_gauge(readout, top + 1, hand.total, hand.reach, INKS[hand.standing.tone])
            top += 2 + (canvas.height > SMALL[1])
            self._draw_odds(readout.window(0, top, wide, canvas.height - top))

    def _paint_narrow(self, canvas: Canvas, hand: HandDescription) -> None:
        end = canvas.right(canvas.width - 1, 0, *my_credits(self.board.my_seat))
        top = 2 if canvas.height > LARGE[1] + 2 else 1
        if self._draw_total(canvas.window(1, 0, end - 2, 1)) and top > 1 and hand.total is not None:
            draw_gauge(canvas.window(1, 0, canvas.width - 2, 2), 1, hand.total, hand.reach, INKS[hand.standing.tone])
        beside, y = 0, max(canvas.height // 2 - 2, top)
        if hand.checklist and len(self.board.coming_table.hand.cards) <= len(hand.checklist.items):
            beside = 10
            for row, (words, ink) in enumerate(checklist_spans(hand.checklist), y):
                canvas.put(canvas.width - 9, row, words.strip(), ink)
        elif hand.on_offer and top == 1:
            beside = 9
            self.board.CARDS.draw(canvas.window(canvas.width - 8, y, 7, 3), hand.on_offer)
            canvas.put(canvas.width - 8, y + 3, "Discard", "muted")
        self.draw_cards(canvas.window(1, top, canvas.width - 1 - beside, canvas.height - top))

    def _draw_total(self, canvas: Canvas) -> bool:
        """Returns whether there is a total to give."""
        board, hand = self.board, self.board.table.hand
        if board.coming_table.hand.shifting or (board.motion.shifting and hand.choosing):
            canvas.put(0, 0, "▒▒ THE CARDS SHIFT ▒▒", "shift bold")
            return False
        if hand.total is None:
            return False
        ink = INKS[hand.standing.tone]
        end = canvas.write(0, 0, ("TOTAL ", "muted"), (f" {signed(hand.total)} ", f"{ink} bold reverse"))
        canvas.put(end + 1, 0, hand.standing.text, f"{ink} bold")
        return True

    def _draw_odds(self, canvas: Canvas) -> None:
        odds, rows, note = self.board.table.odds, self.board.odds_in_hand, self.board.hand_note()
        if odds and rows:
            draw_heading(canvas, odds)
            for y, row in enumerate(rows, 1):
                draw_odds_row(canvas, y, odds, row)
        canvas.paragraph(len(rows) + 1 + (canvas.height > len(rows) + 3), note.text, ink_of(note))

    def draw_cards(self, canvas: Canvas) -> None:
        board, motion, progress = self.board, self.board.motion, self.board.model.progress
        # A card that is being dealt lies face down until it lands, and one that shifts changes under the static.
        early = motion.dealt or (motion.changed is not None and progress >= 0.5)
        hand = (board.coming_table if early else board.table).hand
        wide, tall = card_size(canvas.height)
        starts = fan(len(hand.cards), canvas.width, wide)
        if len(starts) > 1 and starts[1] < _SLIVER:
            self._draw_many(canvas, hand.cards)
            return
        keys, staying = board.pick_keys(), [place for place, card in enumerate(hand.cards) if card.locked]
        for place, (x, card) in enumerate(zip(starts, hand.cards, strict=True)):
            active, last = card.picked or (hand.choosing and place == board.active), place == len(starts) - 1
            covered, face = not last and starts[place + 1] - x < wide - 1, board.CARDS.face(card)
            y, swept = canvas.height - tall - (active and canvas.height > tall), motion.swept and not hand.folded
            if swept and card.locked:
                # They close ranks once the others have gone.
                x += round((starts[staying.index(place)] - x) * max(3 * progress - 2, 0))
            elif swept:
                y -= round(2 * (tall + 1) * progress**2)
            spot = canvas.window(x, y, wide, tall)
            if motion.dealt and last:
                board.CARDS.draw_back(spot, card)
            else:
                draw_card(
                    spot, face, active=active, covered=covered, tag="" if place in keys else _tag(hand, card, active)
                )
            if hand.folded:
                spot.veil(0.6)
            elif swept and not card.locked:
                scramble(spot, 0.3 + 1.3 * progress, int(progress * 20) + 4 * place)
            elif motion.changed == place:
                scramble(spot, 1.2 - abs(2.4 * progress - 1.2), int(progress * 20))
            elif card.left_out:
                spot.veil(0.3 if hand.picking else 0.6)
            elif active and covered:
                spot.put(1, tall - 1, "▲", f"{face.ink} bold")
            if card.picked and place in keys:
                spot.put(1, tall - 1, f" {keys[place].key} keep ", "card bold", face.ink)
            elif place in keys:
                spot.put(1, tall - 1, f" {keys[place].key} ", "background bold", "accent")
            if place in keys:
                self.clickable(canvas, keys[place].action, x, 0, wide, canvas.height)
            else:
                spot.on_click(partial(board.pick, place), height=tall)

    def _draw_many(self, canvas: Canvas, cards: Sequence[CardDescription]) -> None:
        """A hand too big to fan: small cards in rows, with the Active Card's row always in sight."""
        board, across, rows = self.board, max(canvas.width // 5, 1), max(canvas.height // 3, 1)
        first = max(board.active // across + 1 - rows, 0) * across
        for place, card in list(enumerate(cards))[first:]:
            y, x = divmod(place - first, across)
            board.CARDS.draw(spot := canvas.window(5 * x + 1, 3 * y, 3, 3), card)
            if card.locked:
                spot.put(0, 2, "═══", f"{board.CARDS.face(card).ink} bold")
            spot.on_click(partial(board.pick, place), height=3)
            if place == board.active:
                canvas.put(5 * x, 3 * y + 1, "▸", "accent bold")


def _tag(hand: HandDescription, card: CardDescription, active: bool) -> str:
    if card.locked:
        return f"▸{hand.locked_as}" if active else hand.locked_as
    return "Active" if active else card.note
