"""How the night went."""

from textual.app import ComposeResult

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.between import closing_words
from sabacc_tui.model.tallies import totals
from sabacc_tui.table.frames import NightView
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.ledger import draw_fortunes, draw_ledger
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import Columns, Scroller, paging_buttons


class Closing(Page[None]):
    DEFAULT_CSS = """
    Closing Scroller { max-width: 120; }
    Closing Columns { grid-columns: 28 1fr; }
    """
    THUMBS = True
    heading = "The night is over"

    def __init__(self, night: NightView) -> None:
        super().__init__()
        self.night, self.rating, self.scroller = night, "", Scroller()
        self.best = min(night.seated, key=lambda player: player.standing)
        self.me = night.me or self.best

    def body(self) -> ComposeResult:
        with self.scroller:
            yield Sheet(self._draw_verdict)
            yield Sheet(self._draw_standings, "Final standings")
            with Columns():
                yield Sheet(self._draw_tallies, "Your night" if self.night.me else self.best.name)
                yield Sheet(self._draw_fortunes)

    def on_mount(self) -> None:
        if self.night.rated and self.night.me:
            self._read_rating()
            # The books are written after the table has been shown, so the new rating may be a moment behind.
            self.set_interval(0.5, self._read_rating)

    def _read_rating(self) -> None:
        if (rating := app_of(self).rating_words()) != self.rating:
            self.rating = rating
            self.repaint()

    def offered(self) -> list[Key]:
        leave = app_of(self).go_home
        return [Key("enter", "leave", leave), Key("escape", "", leave), *self.scroller.scroll_keys()]

    def thumb_keys(self) -> list[Key]:
        return [*paging_buttons(self.scroller), Key("enter", "Leave", app_of(self).go_home, button=True)]

    def _draw_verdict(self, canvas: Canvas) -> int:
        verdict, leaving = closing_words(self.night)
        y = 1
        if self.has_class("-tall"):
            draw_lettering(canvas.window(0, 1, canvas.width, 6), "Good night", "accent")
            y = 8
        y = draw_centred(canvas, y, verdict, "accent bold")
        if leaving:
            y = draw_centred(canvas, y, leaving, "text")
        if self.rating:
            y = draw_centred(canvas, y, self.rating, "shift bold")
        return y + 1

    def _draw_standings(self, canvas: Canvas) -> int:
        draw_ledger(canvas, self.night, {player.id: player.credits for player in self.night.players})
        return len(self.night.standing) + 1 + sum(1 for player in self.night.standing if player.rebuys)

    def _draw_tallies(self, canvas: Canvas) -> int:
        played = [game for name, game in GAMES.items() if name == self.night.game or name in self.me.tally]
        rows, counts = {tally.key: tally.label for game in played for tally in game.tallies}, totals(self.me.tally)
        for y, (key, label) in enumerate(rows.items()):
            canvas.put(0, y, label, "muted")
            canvas.right(canvas.width, y, (f"{counts.get(key, 0):,}", "text bold"))
        return len(rows)

    def _draw_fortunes(self, canvas: Canvas) -> int:
        if canvas.height:
            draw_fortunes(canvas, self.me, self.night)
        if not self.has_class("-tall"):
            return 8
        rebuys = sum(1 for player in self.night.standing if player.rebuys)
        return max(self.app.size.height - 16 - bool(self.rating) - len(self.night.standing) - rebuys, 8)
