"""The player's own cards, chips and tokens."""

from functools import partial

from sabacc_tui.description.table import Phrase
from sabacc_tui.games.kessel import words
from sabacc_tui.games.kessel.rules.cards import Card, Deck
from sabacc_tui.games.kessel.rules.steps import Draw, Drop, Keep, Take, Token, Use
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.cards import draw_card
from sabacc_tui.ui.cardkit.inks import INKS, chips, ink_of, span
from sabacc_tui.ui.cardkit.seats import stake
from sabacc_tui.ui.paint.canvas import Canvas, Span, cell_len, fit
from sabacc_tui.ui.paint.cards import card_size
from sabacc_tui.ui.play.board import Pane
from sabacc_tui.ui.widgets.page import page_of

TOKENS_WIDTH = 21


def _name(hand: Phrase) -> Span:
    return hand.text, f"{INKS[hand.tone]} bold"


class KesselHand(Pane[KesselBoard]):
    def paint(self, canvas: Canvas) -> None:
        view, hand = self.board.view, self.board.table.hand
        if not view.playing:
            inside = canvas.window(2, 1, canvas.width - 4, canvas.height - 1)
            inside.put(0, 0, hand.standing.text, "text bold")
            inside.paragraph(1, hand.note.text, "muted")
            return
        # There must be room for a third card, and for words beside it.
        wide, tall = card_size(canvas.height) if canvas.width >= 55 and canvas.height > 5 else (7, 5)
        canvas = canvas.window(1, canvas.height - tall, canvas.width - 2, tall)
        for card in view.cards:
            draw_card(canvas.window(card.deck.side * (wide + 1), 0, wide, tall), card)
        x = 2 * wide + (2 if canvas.width < 60 else 3)
        rest = canvas.window(x, max((tall - 7) // 2, 0), min(canvas.width - x, 72), min(tall, 7))
        if view.drawn:
            draw_card(drawn := canvas.window(x + 1, 0, wide, tall), view.drawn)
            keep = self.board.move_key("k", "", Keep()).by_mouse()
            drawn.on_click(partial(page_of(self).press, keep), height=tall)
            self._draw_choice(rest.window(wide + 2, 0, rest.width - wide - 1, rest.height), view.drawn)
        elif self.board.choice:
            self._draw_chooser(rest, self.board.choice)
        elif rest.width < 2 * TOKENS_WIDTH:
            self._draw_briefly(rest)
        else:
            self._draw_standing(rest.window(0, 1, rest.width - TOKENS_WIDTH, 6))
            tokens = rest.window(rest.width - TOKENS_WIDTH + 1, 1, TOKENS_WIDTH - 1, 6)
            tokens.put(0, 0, "SHIFT TOKENS" if view.me.tokens else "", "muted")
            self._draw_tokens(tokens.window(0, 1, tokens.width, 3))

    def _draw_hand_name(self, canvas: Canvas) -> None:
        """Draw the hand's name, and what it would cost to lose with it."""
        hand = self.board.table.hand
        canvas.write(0, 0, _name(hand.standing), ("  ", "text"), (hand.note.text, ink_of(hand.note)))

    def _draw_briefly(self, canvas: Canvas) -> None:
        seat, gap = self.board.my_seat, canvas.height > 5
        assert seat
        self._draw_hand_name(canvas.window(0, gap, canvas.width, 1))
        canvas.write(0, 1 + gap, (chips(seat.chips or 0), "accent"), (f" {seat.chips}", "text bold"), *stake(seat))
        canvas.right(canvas.width, 1 + gap, (seat.badge, "shift bold") if seat.badge else span(seat.caption, 7))
        self._draw_tokens(canvas.window(0, 2 + 2 * gap, canvas.width, 3))

    def _draw_standing(self, canvas: Canvas) -> None:
        me, odds = self.board.view.me, {choice.move: choice.detail for choice in self.board.table.choices}
        self._draw_hand_name(canvas)
        for y, (label, count, ink) in enumerate((("Stock ", me.stock, "accent"), ("Pot   ", me.pot, "shift")), 1):
            canvas.write(0, y, (label, "muted"), (f"{count} ", "text bold"), (chips(count, 12), ink))
        if odds.get(Draw(Deck.SAND)):
            for y, kind in enumerate((Draw, Take), 3):
                canvas.put(0, y, f"Pair by {kind.__name__.lower()}", "muted")
                for deck in Deck:
                    chance = odds[kind(deck)].removeprefix("pair ")
                    canvas.write(13 + 7 * deck.side, y, (words.MARKS[deck], "muted"), (chance, "text"))

    def _usable(self, token: Token) -> bool:
        return any(use.token is token and not play.refusal for use, play in self.board.plays.items())

    def _draw_tokens(self, canvas: Canvas) -> None:
        for y, token in enumerate(self.board.view.me.tokens):
            usable = self._usable(token)
            canvas.put(0, y, f"{'◆' if usable else '·'} {token.label}", "shift bold" if usable else "muted")
            self.clickable(canvas, partial(self.board.choose_token, token), y=y)

    def _draw_chooser(self, canvas: Canvas, chosen: Use) -> None:
        view, explained = self.board.view, canvas.width >= 2 * TOKENS_WIDTH
        for place, token in enumerate(view.me.tokens):
            y, lit, usable = 2 * place + explained, token is chosen.token, self._usable(token)
            target = f" on {view.voice.whom(chosen.target)}" if lit and chosen.target else ""
            after = target if usable else ": not now"
            line = f"{'▸' if lit else ' '} {token.label}"
            if explained or cell_len(line + after) <= canvas.width:
                line = fit(line + after, canvas.width)
            else:
                canvas.put(1, y + 1, fit(after.removeprefix(":"), canvas.width - 1), "shift" if lit else "muted")
            if lit:
                canvas.put(0, y, " " * canvas.width, "background", "shift")
                canvas.put(0, y, line, "background bold")
            else:
                canvas.put(0, y, line, "shift bold" if usable else "muted")
            if explained:
                canvas.put(2, y + 1, fit(MEANINGS[token], canvas.width - 2), "muted")
            self.clickable(canvas, partial(self.board.choose_token, token), y=y, height=2)

    def _draw_choice(self, canvas: Canvas, drawn: Card) -> None:
        """What keeping the new card makes, and what dropping it leaves."""
        view, top = self.board.view, (canvas.height - 5) // 2
        for y, move, hand in ((top, Keep(), view.holding(drawn)), (top + 3, Drop(), view.hand)):
            better = move == view.safe_move()
            canvas.write(0, y, (str(move).upper(), "muted"), ("  ★ better" if better else "", "accent bold"))
            canvas.write(0, y + 1, _name(words.hand_name(view.ranking, hand)))
