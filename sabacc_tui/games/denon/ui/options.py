"""The options of a post, and what they would lead to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post
from sabacc_tui.games.denon.rules.rounds import CARD_DIE, CAUGHT_CHANCE, SHIFT_DIE, exposes_anything, with_options
from sabacc_tui.games.denon.rules.view import OPTIONS
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.dice import dealt_dice, draw_dice, round_dice
from sabacc_tui.games.denon.ui.draft import CARD, CARD_WORDS, SKIFTER, SKIFTER_WORDS, Draft
from sabacc_tui.games.denon.ui.fields import landing
from sabacc_tui.text import percent, signed
from sabacc_tui.ui.cardkit.inks import INKS
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.charts import draw_gauge
from sabacc_tui.ui.play.board import Pane

if TYPE_CHECKING:
    from sabacc_tui.games.denon.bots.coach import Prospects

Pick = Callable[[Any], None]
# The others are the coach's judgement, which a table may forbid.
_PLAIN_COLUMNS = ("23", "Bomb", "Seen")


def _prospects(board: DenonBoard, post: Post) -> "Prospects":
    # Here, so that the solver adds nothing to start-up.
    from sabacc_tui.games.denon.bots.coach import plain_odds, prospects

    return plain_odds(board.view, post) if board.night.coach_refusal else prospects(board.view, post)


def _span(nets: list[int]) -> str:
    return " to ".join(map(signed, sorted({min(nets), max(nets)})))


def _forecast(held: Holding, post: Post, brief: bool) -> list[Span]:
    calm = _span([with_options(held, post, face).net for face in range(1, CARD_DIE + 1)])
    if not isinstance(post, Flash):
        return [("You would finish on ", "muted"), (calm, "text bold")]
    if not exposes_anything(held, post):
        return [("All is locked: a shift changes nothing.", "muted")]
    shifted = _span([post.locked.net + face for face in range(1, SHIFT_DIE + 1, 2)])
    spans = [("No shift ", "muted"), (calm, "text bold"), ("   Shift " if brief else "   Shift, 1 in 2: ", "muted")]
    return [*spans, (shifted, "shift bold"), ("" if brief else f" ({post.locked.net} + d20)", "muted")]


class Options(Pane[DenonBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        board, history = self.board, self.board.view.history
        canvas = (
            canvas.frame("Your post") if canvas.height > 4 else canvas.window(1, 0, canvas.width - 2, canvas.height)
        )
        if board.rolling and board.narrow:
            self._draw_dice(canvas.window(canvas.width // 3, 0, canvas.width, 3))
            return
        if not history:
            return
        hand = board.table.hand
        ink = INKS[hand.standing.tone]
        net = f" {signed(history.holding.net)} ", f"{ink} bold reverse"
        x = canvas.write(0, 0, ("NET " if board.narrow else " NET SCORE ", "muted"), net) + 1
        if not (draft := board.draft):
            canvas.put(x, 0, "" if board.rolling else hand.standing.text, f"{ink} bold")
            draw_gauge(canvas.window(1, 0, 41, 3), 2, history.holding.net, hand.reach, ink)
            return
        forecast = _forecast(history.holding, draft.post, brief=board.narrow)
        if not board.narrow:
            canvas.write(x + 1, 0, *forecast)
            self._draw_choice(canvas, draft, CARD, y=1, chosen=draft.card, pick=draft.pick_card)
            x = self._draw_choice(canvas, draft, SKIFTER, y=2, chosen=draft.skifter, pick=draft.pick_skifter)
            risk = f"caught {percent(CAUGHT_CHANCE)}, and on a tie for the lead"
            canvas.put(x, 2, risk, "bad" if draft.skifter else "muted")
        else:
            if draft.skifter:
                canvas.put(x, 0, f"Skifter: seen {percent(CAUGHT_CHANCE)}, or on a tie", "bad")
            elif history.rounds and history.rounds[-1].erased:
                canvas.put(x, 0, f"Shift! Erased, and {history.rounds[-1].shift_roll} added.", "shift")
            elif history.rounds:
                canvas.put(x, 0, "Nothing was erased.", "muted")
            canvas.write(0, 1, *forecast)
        if self.board.shows_odds and board.view.my_move:
            self._draw_odds(canvas.window(0, canvas.height - 1, canvas.width, 1), draft)

    def _draw_dice(self, canvas: Canvas) -> None:
        history, progress = self.board.coming.history, self.board.model.progress
        assert history
        dice = round_dice(history.rounds[-1]) if history.rounds else dealt_dice(history)
        landed = landing(history.rounds[-1], progress) if history.rounds else progress * 1.3
        draw_dice(canvas, dice, landed * len(dice))

    def _draw_odds(self, canvas: Canvas, draft: Draft) -> None:
        odds, narrow = _prospects(self.board, draft.post), self.board.narrow
        figures = [("hit 23", odds.sabacc, "shift"), ("bomb", odds.bomb, "bad")]
        lead = "With this post, you "
        if not self.board.night.coach_refusal:
            figures.insert(0, ("win", odds.pot, "good"))
            lead = "With your best Thunder, you " if draft.flashing else "You "
        if narrow and (draft.skifter or (odds.tie and not draft.flashing)):
            figures.append(("caught", odds.caught + odds.tie, "bad"))
        elif draft.flashing and draft.skifter:
            figures.append(("get caught", odds.caught + odds.tie, "bad"))
        elif not draft.flashing and (odds.caught or odds.tie):
            figures += [("Skifter seen", odds.caught, "bad"), ("exposed by a tie", odds.tie, "bad")]
        x = 0 if narrow else canvas.put(1, 0, lead, "muted")
        for label, chance, ink in figures:
            x = canvas.write(x, 0, (f"{label} ", "muted"), (percent(chance), f"{ink} bold" if chance else "muted")) + 2

    def _draw_choice(self, canvas: Canvas, draft: Draft, row: str, y: int, chosen: object, pick: Pick) -> int:
        active, words = draft.row == row, CARD_WORDS if row == CARD else SKIFTER_WORDS
        canvas.put(0, y, f"{'▸' if active else ' '}{row.title()}", "accent bold" if active else "text")
        x = 10
        for value, word in words.items():
            ink = "muted"
            if value == chosen:
                ink = "accent bold reverse" if active else "text bold"
            start, x = x, canvas.put(x, y, f"({'•' if value == chosen else ' '}) {word}", ink) + 2
            self.clickable(canvas, partial(pick, value), start, y, x - start)
        return x


class EveryOption(Pane[DenonBoard]):
    def paint(self, canvas: Canvas) -> None:
        draft, view = self.board.draft, self.board.view
        narrow = self.board.narrow
        # The heading is on the top edge, and the bottom edge goes first when rows are short.
        table = canvas.window(0, 0, canvas.width, max(canvas.height, len(OPTIONS) + 2)).frame()
        if not (draft and view.my_move and self.board.shows_odds):
            table.centre(table.height // 2, ("The odds are off in Settings." if view.my_move else "", "muted"))
            return
        canvas.put(
            2, 0, " Every option, with this lock " if draft.flashing and not narrow else " Options ", "accent bold"
        )
        titles = _PLAIN_COLUMNS if self.board.night.coach_refusal else ("Wins", *_PLAIN_COLUMNS, "Tie")
        columns = {title: table.width - (5 if narrow else 8) * place for place, title in enumerate(reversed(titles))}
        for title, end in columns.items():
            canvas.right(end + 2, 0, (title, "muted"))
        for y, (card, skifter) in enumerate(OPTIONS):
            post = replace(draft.post, card=card, skifter=skifter)
            odds, ink = _prospects(self.board, post), "accent bold" if post == draft.post else "text"
            words = ", ".join(filter(None, [card and CARD_WORDS[card], f"Skifter {skifter:+}" if skifter else ""]))
            if narrow:
                words = " ".join(
                    filter(
                        None, [{"core": "+d6", "special": "Special"}.get(card), f"Skift {skifter:+}" if skifter else ""]
                    )
                )
            table.put(0, y, f"{'▸' if post == draft.post else ' '}{'' if narrow else ' '}{words or 'no options'}", ink)
            chances = {"Wins": odds.pot, "23": odds.sabacc, "Bomb": odds.bomb, "Seen": odds.caught, "Tie": odds.tie}
            for title, end in columns.items():
                table.right(end, y, (percent(chances[title]), ink if chances[title] else "muted"))
            self.clickable(table, partial(draft.copy, post), y=y)
