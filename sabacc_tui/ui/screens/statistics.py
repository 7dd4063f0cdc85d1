"""How all the nights have gone."""

from contextlib import suppress

from textual.app import ComposeResult

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.tallies import declared, totals
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.accounts import Account
from sabacc_tui.storage.statistics import Statistics
from sabacc_tui.text import counted, percent
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import draw_balance, draw_nothing_yet, tone
from sabacc_tui.ui.widgets.help import TabbedPage
from sabacc_tui.ui.widgets.painted import Painted, Sheet
from sabacc_tui.ui.widgets.scrolling import Columns

ALL = "All"


class StatisticsPage(TabbedPage):
    DEFAULT_CSS = """
    StatisticsPage Scroller { max-width: 130; }
    StatisticsPage Columns { grid-columns: 32 1fr; }
    StatisticsPage.-wide Columns { grid-columns: 40 1fr; }
    StatisticsPage.-narrow Scroller Columns { grid-columns: 1fr; }
    NothingYet { height: 1fr; }
    """
    heading = "Statistics"
    TURN = "game"

    def __init__(self, account: Account[Statistics]) -> None:
        super().__init__([ALL])
        self.account = account
        self.nothing_yet = NothingYet()
        self._show(account.read())

    def body(self) -> ComposeResult:
        yield self.tabs
        yield self.nothing_yet
        with self.scroller:
            yield Sheet(self._draw_credits)
            yield Columns(Sheet(self._draw_tallies, "All nights"), Sheet(self._draw_nights, "Latest nights"))

    def on_mount(self) -> None:
        # A shared table plays on behind this page.
        self.set_interval(2, self._read)

    def _read(self) -> None:
        with suppress(BadFile, OSError):
            if (statistics := self.account.read()) != self.statistics:
                self._show(statistics)
                self.repaint()

    def _show(self, statistics: Statistics) -> None:
        self.statistics = statistics
        self.games = {game.title: game for name, game in GAMES.items() if statistics.tally.get(name)}
        self.titles = [ALL, *self.games]
        if self.open not in self.titles:
            self.open = ALL
        self.tabs.display = self.scroller.display = bool(statistics.nights)
        self.nothing_yet.display = not statistics.nights

    def _draw_credits(self, canvas: Canvas) -> int:
        """Draws the chart of credits over time. Credits aren't kept by game, so every tab has the same."""
        net, trend = self.statistics.net, self.statistics.trend
        verdict = f"{abs(net):,} credits {'up' if net > 0 else 'down'}" if net else "even"
        after = f" after {counted(self.statistics.nights, 'night')}."
        canvas.centre(0, ("You are ", "text"), (verdict, f"{tone(net)} bold"), (after, "text"))
        tall = 10
        if self.has_class("-tall"):
            # Until the list of nights needs it, the chart has all the room that there is.
            tall = max(self.app.size.height - 6 - max(len(declared()), 8, len(self.statistics.latest) + 1), 16)
        chart = canvas.window(0, 1, canvas.width, tall).frame("Credits over time, in all games")
        draw_balance(chart, trend if trend and trend[-1] == net else (*trend, net))
        return tall + 1

    def _draw_tallies(self, canvas: Canvas) -> int:
        if game := self.games.get(self.open):
            tallies, counts = list(game.tallies), self.statistics.tally[game.name]
        else:
            # Every game's would be too many, so only the main ones are listed at nought.
            counts = totals(self.statistics.tally)
            tallies = [tally for tally in declared().values() if tally.column or counts.get(tally.key)]
        for y, tally in enumerate(tallies):
            count, out_of = counts.get(tally.key, 0), counts.get(tally.out_of, 0)
            canvas.put(0, y, tally.label, "muted")
            if out_of and count < 10**8:
                canvas.right(canvas.width, y, (percent(count / out_of), "muted"))
            canvas.right(canvas.width - (5 if count < 10**8 else 0), y, (f"{count:,}", "text bold"))
        return max(len(tallies), 8)

    def _draw_nights(self, canvas: Canvas) -> int:
        lines = [line for line in self.statistics.latest if self.open in (ALL, GAMES[line.game].title)]
        played = canvas.width - max((len(f"{line.net:+,}") for line in lines), default=3) - 3
        game = played - 8 - max(len(game.short) for game in GAMES.values())
        day = game - 12 if canvas.width > 60 else game
        for x, label in {day: "Day", game: "Game", 0: "Night"}.items():
            canvas.put(x, 0, label, "muted")
        canvas.right(played, 0, ("Played", "muted"))
        canvas.right(canvas.width, 0, ("Net", "muted"))
        for y, line in enumerate(lines, 1):
            canvas.put(0, y, fit(line.title, day - 1), "shift" if line.shared else "text")
            if day < game:
                canvas.put(day, y, line.day, "muted")
            canvas.put(game, y, GAMES[line.game].short, "muted")
            canvas.right(played, y, (f"{line.bouts:,}", "text"))
            canvas.right(canvas.width, y, (f"{line.net:+,}" if line.net else "0", f"{tone(line.net)} bold"))
        return len(lines) + 1


class NothingYet(Painted):
    def paint(self, canvas: Canvas) -> None:
        words = "Finish one, and this page keeps your credits and wins from night to night."
        draw_nothing_yet(canvas, "No hands played yet.", words)
