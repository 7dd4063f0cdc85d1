"""The player's own cards, chips and tokens."""

from functools import partial

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, Card, Deck
from sabacc_tui.games.kessel.rules.steps import Draw, Drop, Keep, Take, Token, Use
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.games.kessel.ui import words
from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.cards import MARKS, draw_card
from sabacc_tui.text import listed
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.cards import LARGE, SMALL
from sabacc_tui.ui.play.board import Pane
from sabacc_tui.ui.widgets.page import page_of

TOKENS_WIDTH = 21


class MyHand(Pane[KesselBoard]):
    def paint(self, canvas: Canvas) -> None:
        view, narrow = self.board.view, self.board.narrow
        if not view.playing:
            self._draw_watching(canvas)
            return
        wide, tall = (7, 5) if narrow else LARGE if canvas.height >= LARGE[1] else SMALL
        canvas = canvas.window(1, canvas.height - tall, canvas.width - 2, tall)
        for card in view.cards:
            draw_card(canvas.window(card.deck.side * (wide + 1), 0, wide, tall), card)
        x = 2 * wide + (2 if narrow else 3)
        rest = canvas.window(x, (tall - 7) // 2 if tall > 7 else 0, canvas.width - x, min(tall, 7))
        if view.drawn:
            canvas.put(x, tall // 2, "◂", "accent bold")
            draw_card(canvas.window(x + 2, 0, wide, tall), view.drawn)
            keep = self.board.move_key("k", "", Keep()).by_mouse()
            canvas.on_click(partial(page_of(self).press, keep), x + 2, 0, wide, tall)
            self._draw_choice(rest.window(wide + 4, 0, rest.width - wide - 4, rest.height), view.drawn)
        elif self.board.choice:
            self._draw_chooser(rest, self.board.choice)
        elif narrow:
            self._draw_hand_name(rest)
            x = rest.write(0, 1, (words.chips(view.me.stock), "accent"), (f" {view.me.stock}  ", "text bold"))
            rest.write(x, 1, *words.pot(view.me))
            rest.right(rest.width, 1, ("IMMUNE", "shift bold") if view.me.immune else words.doing(view.me))
            self._draw_tokens(rest.window(0, 2, rest.width, 3))
        else:
            self._draw_standing(rest.window(0, 1, rest.width - TOKENS_WIDTH, 6))
            tokens = rest.window(rest.width - TOKENS_WIDTH + 1, 1, TOKENS_WIDTH - 1, 6)
            tokens.put(0, 0, "SHIFT TOKENS" if view.me.tokens else "", "muted")
            self._draw_tokens(tokens.window(0, 1, tokens.width, 3))

    def _draw_watching(self, canvas: Canvas) -> None:
        view = self.board.view
        left = listed(view.voice.who(seat) for seat in view.order if view.places[seat].status is Status.IN)
        inside = canvas.window(2, 1, canvas.width - 4, canvas.height - 1)
        inside.put(0, 0, "You are out of this game." if view.seat else "You are watching.", "text bold")
        inside.paragraph(1, f"{left} play on for {view.hand_pot:,} credits.", "muted")

    def _draw_hand_name(self, canvas: Canvas) -> None:
        """And what it would cost to lose with it."""
        view = self.board.view
        if len(view.cards) < len(Deck):
            return
        x, hand = canvas.write(0, 0, words.hand_name(view.ranking, view.hand)), view.ranking.fixed(view.hand)
        if IMPOSTOR not in hand:
            tax = view.ranking.score(hand).tax
            canvas.write(
                x + 2, 0, (f"risks {tax + view.me.pot}", "muted") if tax < view.me.stock else ("win or out", "bad bold")
            )

    def _draw_standing(self, canvas: Canvas) -> None:
        me = self.board.view.me
        self._draw_hand_name(canvas)
        for y, (label, count, ink) in enumerate((("Stock ", me.stock, "accent"), ("Pot   ", me.pot, "shift")), 1):
            canvas.write(0, y, (label, "muted"), (f"{count} ", "text bold"), (words.chips(count, 12), ink))
        if self.board.odds(Draw(Deck.SAND)):
            for y, kind in enumerate((Draw, Take), 3):
                canvas.put(0, y, f"Pair by {kind.__name__.lower()}", "muted")
                for deck in Deck:
                    canvas.write(13 + 7 * deck.side, y, (MARKS[deck], "muted"), (self.board.odds(kind(deck)), "text"))

    def _usable(self, token: Token) -> bool:
        return any(not self.board.view.refusal(use) for use in self.board.view.uses(token))

    def _draw_tokens(self, canvas: Canvas) -> None:
        for y, token in enumerate(self.board.view.me.tokens):
            usable = self._usable(token)
            canvas.put(0, y, f"{'◆' if usable else '·'} {token.label}", "shift bold" if usable else "muted")
            self.clickable(canvas, partial(self.board.choose_token, token), y=y)

    def _draw_chooser(self, canvas: Canvas, chosen: Use) -> None:
        view, narrow = self.board.view, self.board.narrow
        for place, token in enumerate(view.me.tokens):
            y, lit, usable = 2 * place + (0 if narrow else 1), token is chosen.token, self._usable(token)
            target = f" on {view.voice.whom(chosen.target)}" if lit and chosen.target else ""
            line = fit(f"{'▸' if lit else ' '} {token.label}{target}{'' if usable else ': not now'}", canvas.width)
            if lit:
                canvas.put(0, y, " " * canvas.width, "background", "shift")
            canvas.put(0, y, line, "background bold" if lit else "shift bold" if usable else "muted")
            if not narrow:
                canvas.put(2, y + 1, fit(MEANINGS[token], canvas.width - 2), "muted")
            self.clickable(canvas, partial(self.board.choose_token, token), y=y, height=2)

    def _draw_choice(self, canvas: Canvas, drawn: Card) -> None:
        """What keeping the new card makes, and what dropping it leaves."""
        view, top = self.board.view, (canvas.height - 5) // 2
        for y, move, hand in ((top, Keep(), view.holding(drawn)), (top + 3, Drop(), view.hand)):
            better = move == view.safe_move()
            canvas.write(0, y, (str(move).upper(), "muted"), ("  ★ better" if better else "", "accent bold"))
            canvas.write(0, y + 1, words.hand_name(view.ranking, hand))
