"""The player's own cards, their total, and the odds of the moves in hand."""

from functools import partial

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Moved, Stand
from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import Card, describe, rank, total
from sabacc_tui.games.sabacc.rules.steps import Draw, Switch
from sabacc_tui.games.sabacc.rules.view import HandView
from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.faces import face
from sabacc_tui.games.sabacc.ui.odds import draw_odds
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.cards import COMPACT, LARGE, SMALL, draw_back, draw_card, draw_small, fan, scramble
from sabacc_tui.ui.paint.charts import draw_gauge
from sabacc_tui.ui.play.board import Pane

READOUT = 31
# The least of a fanned card that shows its value.
SLIVER = 4


def _newest(view: HandView) -> tuple[Card | None, str]:
    """The card that has come since the player last drew or stood, and how."""
    for event in reversed(view.log):
        match event:
            case events.Shifted() if view.seat in event.lost:
                return event.got(view.seat or 0), "shifted"
            case Dealt(card=Card() as card) if view.turn:
                return card, "new"
            case Moved(view.seat, Stand() | Draw() | Switch()) | events.TurnBegan(1):
                break
    return None, ""


def _verdict(view: HandView) -> Span:
    cards, held = view.cards, rank(view.cards)
    if view.places[view.seat or 0].status is Status.FOLDED:
        return "folded", "muted"
    if held.bombed and view.result and not view.places[view.seat or 0].shown:
        return "won unseen", "good"
    if held.bombed:
        return "would bomb out" if view.playing else "bombed out", "bad"
    if held.sabacc:
        return describe(cards).partition(" ")[2] + "!", "shift"
    ink = "good" if held.distance >= 19 else "accent"
    return f"{SABACC - held.distance} from {signed(SABACC if held.positive else -SABACC)}", ink


class MyHand(Pane[CardBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        view = self.board.view
        if not self.board.coming.cards:
            if view.turn and not view.playing:
                canvas.centre(canvas.height // 2, ("Only cards that are face up are shown.", "muted"))
            return
        if self.board.narrow:
            self._paint_narrow(canvas)
            return
        self._draw_cards(canvas.window(1, 0, canvas.width - READOUT - 3, canvas.height))
        top = 1 if canvas.height > SMALL[1] else 0
        self._draw_readout(canvas.window(canvas.width - READOUT - 1, top, READOUT, canvas.height))

    def _paint_narrow(self, canvas: Canvas) -> None:
        board, view = self.board, self.board.view
        end = canvas.right(canvas.width - 1, 0, *seats.my_credits(board.frame))
        if view.cards:
            self._draw_total(canvas.window(1, 0, end - 2, 1), 0)
        tracker = board.array_tracker()
        beside = 10 if tracker and len(board.coming.cards) < 4 else 0
        self._draw_cards(canvas.window(1, 1, canvas.width - 1 - beside, canvas.height - 1))
        for y, (words, ink) in enumerate(tracker if beside else (), max(canvas.height // 2 - 2, 1)):
            canvas.put(canvas.width - 9, y, words.strip(), ink)

    def _draw_cards(self, canvas: Canvas) -> None:
        board, moving, progress = self.board, self.board.moving, self.board.model.progress
        # A card that is being dealt lies face down until it lands, and one that shifts changes under the static.
        dealing = isinstance(moving, Dealt) and moving.seat == board.view.seat
        view = board.coming if dealing or isinstance(moving, events.Shifted) else board.view
        size = LARGE if canvas.height > LARGE[1] else SMALL if canvas.height >= SMALL[1] else COMPACT
        newest, how = _newest(view)
        fresh = max((place for place, card in enumerate(view.cards) if card == newest), default=-1)
        starts = fan(len(view.cards), canvas.width, size[0])
        if len(starts) > 1 and starts[1] < SLIVER:
            self._draw_many(canvas)
            return
        for place, (x, card) in enumerate(zip(starts, view.cards, strict=True)):
            active, locked = view.playing and place == board.active, place < len(view.my_field)
            window = canvas.window(x, canvas.height - size[1] - (1 if active and size == LARGE else 0), *size)
            shifting = isinstance(moving, events.Shifted) and place == fresh and view.seat in moving.lost
            if shifting and progress < 0.5:
                card = board.view.cards[place]
            if dealing and place == len(view.cards) - 1:
                draw_back(window)
            else:
                tag = "Active" if active else how if place == fresh and view.playing else ""
                if locked:
                    tag = "▸Locked" if active else "Locked"
                covered = place + 1 < len(starts) and starts[place + 1] - x < size[0] - 1
                draw_card(window, face(card)._replace(locked=locked), active=active, covered=covered, tag=tag)
            if isinstance(moving, events.Redealt) and view.playing and not locked:
                scramble(window, progress * 1.3, int(progress * 20))
            if shifting:
                scramble(window, 1.2 - abs(2.4 * progress - 1.2), int(progress * 20))
            if view.places[view.seat or 0].status is Status.FOLDED:
                window.veil(0.6)
            elif active and place + 1 < len(starts) and starts[place + 1] - x < size[0]:
                window.put(1, size[1] - 1, "▲", f"{face(card).ink} bold")
            window.on_click(partial(board.pick, place), height=size[1])

    def _draw_many(self, canvas: Canvas) -> None:
        """A hand too big to fan: small cards in rows, with the Active Card's row always in sight."""
        across, rows = max(canvas.width // 5, 1), max(canvas.height // 3, 1)
        first = max(self.board.active // across + 1 - rows, 0) * across
        for place, card in list(enumerate(self.board.view.cards))[first:]:
            y, x = divmod(place - first, across)
            draw_small(window := canvas.window(5 * x + 1, 3 * y, 3, 3), face(card))
            if place < len(self.board.view.my_field):
                window.put(0, 2, "═══", f"{face(card).ink} bold")
            window.on_click(partial(self.board.pick, place), height=3)
            if place == self.board.active:
                canvas.put(5 * x, 3 * y + 1, "▸", "accent bold")

    def _draw_total(self, canvas: Canvas, y: int) -> str:
        """Returns its colour."""
        view = self.board.view
        if (isinstance(self.board.moving, events.Shifted) or self.board.redealing) and view.playing:
            canvas.put(0, y, "▒▒ THE CARDS SHIFT ▒▒", "shift bold")
            return ""
        words, ink = _verdict(view)
        end = canvas.write(0, y, ("TOTAL ", "muted"), (f" {signed(total(view.cards))} ", f"{ink} bold reverse"))
        canvas.put(end + 1, y, words, f"{ink} bold")
        return ink

    def _draw_readout(self, canvas: Canvas) -> None:
        board, view = self.board, self.board.view
        if not (view.cards and (ink := self._draw_total(canvas, 1))):
            return
        draw_gauge(canvas, 2, total(view.cards), ink)
        shown = board.odds_in_hand if board.active_card else []
        odds_row, last_row = (4, 8) if canvas.height > LARGE[1] else (3, 6)
        if shown:
            canvas.right(canvas.width, odds_row, ("Bomb Sabacc", "muted"))
        for y, odds in enumerate(shown, odds_row + 1):
            draw_odds(canvas, y, odds)
        if board.pat:
            canvas.put(0, last_row, "Standing pat", "accent bold")
        elif view.playing and view.rules.shift_on:
            canvas.put(0, last_row, f"Shift each turn: {view.rules.shift_odds}", "muted")
