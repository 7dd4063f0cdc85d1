"""How all the nights have gone."""

from contextlib import suppress

from textual.app import ComposeResult

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.tallies import declared, totals
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.statistics import Account, Statistics
from sabacc_tui.text import counted, percent
from sabacc_tui.ui.base import BaseApp
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import draw_balance, draw_nothing_yet, tone
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

TALLIES_WIDE = 32
ROOMY = 30
WIDEST, TALLEST = 130, 44


def statistics_page(app: BaseApp) -> "StatisticsPage":
    account = app.profile.statistics
    try:
        return StatisticsPage(account, account.read())
    except BadFile as fault:
        cure = "It is left as it is, and new hands are not counted. Mend it, or delete it to start afresh."
        if app.profile.remote:
            cure = "It is left as it is, and new hands are not counted. Tell the server's host."
        raise BadFile(fault.file, f"{fault.faults[0]}\n\n{cure}") from None


class StatisticsPage(Page[None]):
    heading = "Statistics"

    def __init__(self, account: Account[Statistics], statistics: Statistics) -> None:
        super().__init__()
        self.account, self.statistics = account, statistics

    def body(self) -> ComposeResult:
        yield Career(self)

    def on_mount(self) -> None:
        # A shared table plays on behind this page.
        self.set_interval(2, self._read)

    def _read(self) -> None:
        with suppress(BadFile, OSError):
            if (statistics := self.account.read()) != self.statistics:
                self.statistics = statistics
                self.repaint()


class Career(Painted):
    DEFAULT_CSS = "Career { height: 1fr; }"

    def __init__(self, page: StatisticsPage) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        statistics = self.page.statistics
        if not statistics.nights:
            words = "Finish one, and this page keeps your credits, wins and brawls from night to night."
            draw_nothing_yet(canvas, "No hands played yet.", words)
            return
        canvas = canvas.window(
            max(canvas.width - WIDEST, 0) // 2, 0, min(canvas.width, WIDEST), min(canvas.height, TALLEST)
        )
        roomy, net = canvas.height >= ROOMY, statistics.net
        verdict = f"{abs(net):,} credits {'up' if net > 0 else 'down'}" if net else "even"
        after = f" after {counted(statistics.nights, 'night')}."
        canvas.centre(int(roomy), ("You are ", "text"), (verdict, f"{tone(net)} bold"), (after, "text"))
        top, tall = (3, 15) if roomy else (1, 10)
        chart = canvas.window(0, top, canvas.width, canvas.height - top - tall).frame("Credits over time")
        trend = statistics.trend
        draw_balance(chart, trend if trend[-1] == net else (*trend, net))
        lower, wide = canvas.window(0, canvas.height - tall, canvas.width, tall), TALLIES_WIDE + 8 * roomy
        _draw_tallies(lower.window(0, 0, wide, tall).frame("All nights"), statistics)
        _draw_nights(lower.window(wide, 0, lower.width - wide, tall).frame("Latest nights"), statistics)


def _draw_tallies(canvas: Canvas, statistics: Statistics) -> None:
    counts = totals(statistics.tally)
    for y, tally in enumerate(declared().values(), int(canvas.height > 10)):
        count, out_of = counts.get(tally.key, 0), counts.get(tally.out_of, 0)
        canvas.put(0, y, tally.label, "muted")
        if count >= 10**8:
            canvas.right(canvas.width, y, (f"{count:,}", "text bold"))
            continue
        canvas.right(canvas.width - 5, y, (f"{count:,}", "text bold"))
        if out_of:
            canvas.right(canvas.width, y, (percent(count / out_of), "muted"))


def _draw_nights(canvas: Canvas, statistics: Statistics) -> None:
    lines = statistics.latest[: canvas.height - 1]
    played = canvas.width - max(len(f"{line.net:+,}") for line in lines) - 3 if lines else canvas.width - 6
    game = played - 14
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
