"""The leaderboard: who has won most at this server's shared tables."""

from functools import partial

from textual import events
from textual.app import ComposeResult

from sabacc_tui.model.tallies import declared, totals
from sabacc_tui.storage.leaderboard import Rank
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import draw_nothing_yet, tone
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

WIDEST, FEWEST_ROWS = 104, 10
MEASURE = "A stack is what a table starts each player with, so high stakes earn no more."


class Leaders(Page[None]):
    heading = "Leaderboard"

    def __init__(self, ranks: list[Rank]) -> None:
        super().__init__()
        self.ladder = Ladder(ranks)

    def body(self) -> ComposeResult:
        yield self.ladder

    def offered(self) -> list[Key]:
        ladder = self.ladder
        keys = [Key("s", "your statistics", partial(cantina(self).visit, "statistics")), *super().offered()]
        if len(ladder.ranks) <= ladder.rows:
            return keys
        steps = {"up": -1, "down": 1, "pageup": -ladder.rows, "pagedown": ladder.rows}
        steps |= {"home": -len(ladder.ranks), "end": len(ladder.ranks)}
        return [*(Key(key, "scroll" * (abs(by) == 1), partial(ladder.slide, by)) for key, by in steps.items()), *keys]


class Ladder(Painted):
    DEFAULT_CSS = "Ladder { height: 1fr; }"

    def __init__(self, ranks: list[Rank]) -> None:
        super().__init__()
        self.ranks, self.top = ranks, 0
        self.mine = next((rank for rank in ranks if rank.mine), None)

    @property
    def rows(self) -> int:
        return max(self.size.height - 6, 1)

    def slide(self, by: int) -> None:
        self.top = max(min(self.top + by, len(self.ranks) - self.rows), 0)
        self.repaint()

    def on_resize(self) -> None:
        self.slide(0)
        self.screen.query_one("KeyLine", Painted).repaint()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.slide(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.slide(-1)

    def paint(self, canvas: Canvas) -> None:
        if not self.ranks:
            words = "Finish a hand at a shared table, and the top of the board is yours."
            draw_nothing_yet(canvas, "Nobody has made a name here yet.", words)
            return
        shown = self.ranks[self.top : self.top + self.rows]
        if (mine := self.mine) and mine in self.ranks[self.top + self.rows :]:
            # Your own row waits at the foot until the list reaches it.
            shown[-1] = mine
        wide, tall = min(canvas.width, WIDEST), min(max(len(shown), FEWEST_ROWS) + 6, canvas.height)
        canvas = canvas.window((canvas.width - wide) // 2, (canvas.height - tall) // 3, wide, tall)
        canvas.centre(1, (self._verdict(), "accent bold"))
        inside = canvas.window(0, 2, wide, tall - 3).frame("Shared tables")
        canvas.centre(tall - 1, (MEASURE, "muted"))
        name = len(f"{len(self.ranks):,}") + 4
        columns = {key: tally.column for key, tally in declared().items() if tally.column}
        ends, used = {}, 0
        for key, label in reversed(columns.items()):
            ends[key] = -used
            used += max(len(label), 5) + 2
        stacks = name + 18 + 10 + (inside.width - 76) // 4
        bar = inside.window(stacks + 2, 0, inside.width - used - 1 - stacks - 2, inside.height)
        inside.put(name, 0, "Player", "muted")
        inside.right(stacks, 0, ("Stacks won", "muted"))
        for key, label in columns.items():
            inside.right(inside.width + ends[key], 0, (label, "muted"))
        most = max(abs(self.ranks[0].standing.stacks), abs(self.ranks[-1].standing.stacks)) or 1
        for y, rank in enumerate(shown, 1):
            standing, counts = rank.standing, totals(rank.standing.tally)
            ink = "background bold" if rank.mine else ""
            if rank.mine:
                inside.window(0, y, inside.width, 1).fill("accent")
                inside.put(0, y, "▸", ink)
            inside.right(name - 2, y, (f"{rank.place:,}", ink or ("accent bold" if rank.place <= 3 else "muted")))
            end = inside.right(stacks, y, (f"{standing.stacks:+,.2f}", ink or f"{tone(standing.winnings)} bold"))
            inside.put(name, y, fit(standing.name, end - name - 1), ink or "text")
            bar.put(0, y, "━" * round(abs(standing.stacks) / most * bar.width), ink or tone(standing.winnings))
            for key in columns:
                inside.right(inside.width + ends[key], y, (f"{counts.get(key, 0):,}", ink or "text"))

    def _verdict(self) -> str:
        if not (mine := self.mine):
            return "Finish a hand at a shared table to join the board."
        place = f"number {mine.place:,} of {len(self.ranks):,}"
        return f"You are {place}, at {mine.standing.stacks:+,.2f} stacks."
