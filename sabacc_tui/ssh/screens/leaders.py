"""The leaderboard: who has won most at this server's shared tables."""

from collections import deque
from functools import partial
from itertools import accumulate

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size

from sabacc_tui.engine.game import Tally
from sabacc_tui.model.tallies import declared, totals
from sabacc_tui.storage.leaderboard import Rank
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import draw_nothing_yet, tone
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page, page_of
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import Rows, paging_buttons

MEASURE = "A stack is what a table starts each player with, so high stakes earn no more."


class Leaders(Page[None]):
    DEFAULT_CSS = """
    #board { max-width: 120; }
    #board .box { padding: 0 1; }
    #board Ladder { height: 1fr; }
    """
    THUMBS = True
    heading = "Leaderboard"

    def __init__(self, ranks: list[Rank]) -> None:
        super().__init__()
        self.ladder = Ladder(ranks)

    def body(self) -> ComposeResult:
        with Vertical(id="board"):
            yield Sheet(lambda canvas: draw_centred(canvas, 1, self.ladder.verdict(), "accent bold"))
            with Vertical(Sheet(self.ladder.draw_heading), self.ladder, classes="box") as box:
                box.border_title = "Shared tables"
            yield Sheet(lambda canvas: draw_centred(canvas, 0, MEASURE, "muted"))

    def offered(self) -> list[Key]:
        ladder = self.ladder
        keys = ladder.scroll_keys()
        if ladder.has_more_columns:
            keys.append(Key("left", "more columns", partial(ladder.columns.rotate, 1)))
            keys.append(Key("right", "more columns", partial(ladder.columns.rotate, -1)))
        return [*keys, Key("s", "your statistics", partial(cantina(self).visit, "statistics")), *super().offered()]

    def thumb_keys(self) -> list[Key]:
        keys = [*super().thumb_keys(), *paging_buttons(self.ladder)]
        if self.ladder.has_more_columns:
            keys.append(Key("right", "Columns", partial(self.ladder.columns.rotate, -1)))
        return [*keys, Key("s", "Statistics", partial(cantina(self).visit, "statistics"))]


class Ladder(Rows):
    def __init__(self, ranks: list[Rank]) -> None:
        super().__init__()
        self.ranks, self.virtual_size = ranks, Size(0, len(ranks))
        self.mine = next((rank for rank in ranks if rank.mine), None)
        self.columns = deque(tally for tally in declared().values() if tally.column)
        self.longest_name = max((cell_len(rank.standing.name) for rank in ranks), default=0)
        self.name_starts = len(f"{len(ranks):,}") + 4

    def on_resize(self) -> None:
        page_of(self).repaint()

    @property
    def stacks_end(self) -> int:
        """Names get what they need, short of crowding out the first tally."""
        return min(self.name_starts + max(self.longest_name + 9, 21), max(self.size.width * 3 // 5, 30))

    @property
    def has_more_columns(self) -> bool:
        return bool(self.ranks) and len(self.shown_columns()) < len(self.columns)

    def shown_columns(self) -> list[tuple[Tally, int]]:
        """As many as fit, each with the column that it ends at."""
        ends = list(accumulate(max(len(tally.column), 5) + 2 for tally in self.columns))
        width = self.scrollable_content_region.width
        ends = [end for end in ends if end <= width - self.stacks_end] or ends[:1]
        return [(tally, width - ends[-1] + end) for tally, end in zip(self.columns, ends, strict=False)]

    def draw_heading(self, canvas: Canvas) -> int:
        if self.ranks:
            canvas.put(self.name_starts, 0, "Player", "muted")
            canvas.right(self.stacks_end, 0, ("Stacks won", "muted"))
            for tally, end in self.shown_columns():
                canvas.right(end, 0, (tally.column, "muted"))
        return 1

    def paint(self, canvas: Canvas) -> None:
        if not self.ranks:
            words = "Finish a hand at a shared table, and the top of the board is yours."
            draw_nothing_yet(canvas, "Nobody has made a name here yet.", words)
            return
        shown = [self.ranks[place] for place in self.in_view]
        if shown and self.mine and self.mine in self.ranks[self.in_view.stop :]:
            # Your own row waits at the foot until the list reaches it.
            shown[-1] = self.mine
        name, stacks, columns = self.name_starts, self.stacks_end, self.shown_columns()
        longest = columns[0][1] - max(len(columns[0][0].column), 5) - stacks - 5
        most = max(abs(self.ranks[0].standing.stacks), abs(self.ranks[-1].standing.stacks)) or 1
        for y, rank in enumerate(shown):
            standing, counts = rank.standing, totals(rank.standing.tally)
            row, ink = canvas.window(0, y, self.scrollable_content_region.width, 1), ""
            if rank.mine:
                ink = "background bold"
                row.fill("accent")
                row.put(0, 0, "▸", ink)
            row.right(name - 2, 0, (f"{rank.place:,}", ink or ("accent bold" if rank.place <= 3 else "muted")))
            end = row.right(stacks, 0, (f"{standing.stacks:+,.2f}", ink or f"{tone(standing.winnings)} bold"))
            row.put(name, 0, fit(standing.name, end - name - 1), ink or "text")
            row.put(stacks + 2, 0, "━" * round(abs(standing.stacks) / most * longest), ink or tone(standing.winnings))
            for tally, end in columns:
                row.right(end, 0, (f"{counts.get(tally.key, 0):,}", ink or "text"))

    def verdict(self) -> str:
        if not (mine := self.mine):
            return "Finish a hand at a shared table to join the board." if self.ranks else ""
        return f"You are number {mine.place:,} of {len(self.ranks):,}, at {mine.standing.stacks:+,.2f} stacks."
