"""The options of a post, and what they would lead to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post
from sabacc_tui.games.denon.rules.rounds import CARD_DIE, CAUGHT_CHANCE, SHIFT_DIE, exposes_anything, with_options
from sabacc_tui.games.denon.rules.view import OPTIONS, DenonView
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.draft import CARD, CARD_WORDS, SKIFTER, SKIFTER_WORDS, Draft
from sabacc_tui.text import percent, signed
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.charts import draw_gauge
from sabacc_tui.ui.play.board import Pane

if TYPE_CHECKING:
    from sabacc_tui.games.denon.bots.coach import Prospects

Pick = Callable[[Any], None]


def _prospects(view: DenonView, post: Post) -> "Prospects":
    # Here, so that the solver adds nothing to start-up.
    from sabacc_tui.games.denon.bots.coach import prospects

    return prospects(view, post)


def _span(nets: list[int]) -> str:
    return " to ".join(map(signed, sorted({min(nets), max(nets)})))


def _forecast(held: Holding, post: Post) -> list[Span]:
    calm = _span([with_options(held, post, face).net for face in range(1, CARD_DIE + 1)])
    if not isinstance(post, Flash):
        return [("You would finish on ", "muted"), (calm, "text bold")]
    if not exposes_anything(held, post):
        return [("All is locked, so a shift would change nothing.", "muted")]
    shifted = _span([post.locked.net + face for face in range(1, SHIFT_DIE + 1, 2)])
    spans = [("No shift ", "muted"), (calm, "text bold"), ("   Shift, 1 in 2: ", "muted"), (shifted, "shift bold")]
    return [*spans, (f" ({post.locked.net} + d20)", "muted")]


class Options(Pane[DenonBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        board, history = self.board, self.board.view.history
        if not history or board.rolling:
            return
        held, canvas = history.holding, canvas.window(1, 0, canvas.width - 2, canvas.height)
        ink = "accent" if held.in_range and history.status is Status.IN else "bad"
        x = canvas.write(1, 0, ("NET SCORE ", "muted"), (f" {signed(held.net)} ", f"{ink} bold reverse"))
        if not (draft := board.draft):
            out = {Status.BOMBED: "Beyond 23: you have bombed.", Status.CAUGHT: "Your Skifter was seen: you are out."}
            canvas.put(x + 2, 0, out.get(history.status, "You are done."), f"{ink} bold")
            draw_gauge(canvas.window(1, 0, 41, 3), 2, held.net, ink)
            return
        canvas.write(x + 2, 0, *_forecast(held, draft.post))
        if canvas.height < 5:
            # Give up the blank row.
            canvas = canvas.window(0, -1, canvas.width, 5)
        self._draw_choice(canvas, draft, CARD, y=2, chosen=draft.card, pick=draft.pick_card)
        x = self._draw_choice(canvas, draft, SKIFTER, y=3, chosen=draft.skifter, pick=draft.pick_skifter)
        risk = f"caught {percent(CAUGHT_CHANCE)}, and on a tie for the lead"
        canvas.put(x, 3, risk, "bad" if draft.skifter else "muted")
        if cantina(self).settings.odds and board.view.my_move:
            self._draw_odds(canvas, draft)

    def _draw_odds(self, canvas: Canvas, draft: Draft) -> None:
        odds = _prospects(self.board.view, draft.post)
        figures = [("win", odds.pot, "good"), ("hit 23", odds.sabacc, "shift"), ("bomb", odds.bomb, "bad")]
        if draft.flashing and draft.skifter:
            figures.append(("get caught", odds.caught + odds.tie, "bad"))
        elif not draft.flashing and (odds.caught or odds.tie):
            figures += [("Skifter seen", odds.caught, "bad"), ("exposed by a tie", odds.tie, "bad")]
        x = canvas.put(1, 4, "With your best Thunder, you " if draft.flashing else "You ", "muted")
        for label, chance, ink in figures:
            x = canvas.write(x, 4, (f"{label} ", "muted"), (percent(chance), f"{ink} bold" if chance else "muted")) + 2

    def _draw_choice(self, canvas: Canvas, draft: Draft, row: str, y: int, chosen: object, pick: Pick) -> int:
        active, words = draft.row == row, CARD_WORDS if row == CARD else SKIFTER_WORDS
        canvas.put(0, y, f"{'▸' if active else ' '}{row.title()}", "accent bold" if active else "text")
        x = 10
        for value, word in words.items():
            ink = ("accent bold reverse" if active else "text bold") if value == chosen else "muted"
            start, x = x, canvas.put(x, y, f"({'•' if value == chosen else ' '}) {word}", ink) + 2
            self.clickable(canvas, partial(pick, value), start, y, x - start)
        return x


class EveryOption(Pane[DenonBoard]):
    def paint(self, canvas: Canvas) -> None:
        draft, view = self.board.draft, self.board.view
        table = canvas.frame()
        if not (draft and view.my_move and cantina(self).settings.odds):
            table.centre(table.height // 2, ("The odds are off in Settings." if view.my_move else "", "muted"))
            return
        canvas.put(2, 0, " Every option, with this lock " if draft.flashing else " Every option ", "accent bold")
        columns = [table.width - 8 * place for place in range(4, -1, -1)]
        for end, title in zip(columns, ("Wins", "23", "Bombs", "Caught", "Tie"), strict=True):
            canvas.right(end + 2, 0, (title, "muted"))
        for y, (card, skifter) in enumerate(OPTIONS):
            post = replace(draft.post, card=card, skifter=skifter)
            odds, ink = _prospects(view, post), "accent bold" if post == draft.post else "text"
            words = ", ".join(filter(None, [card and CARD_WORDS[card], f"Skifter {skifter:+}" if skifter else ""]))
            table.put(0, y, f"{'▸' if post == draft.post else ' '} {words or 'no options'}", ink)
            for end, chance in zip(columns, (odds.pot, odds.sabacc, odds.bomb, odds.caught, odds.tie), strict=True):
                table.right(end, y, (percent(chance), ink if chance else "muted"))
            self.clickable(table, partial(draft.copy, post), y=y)
