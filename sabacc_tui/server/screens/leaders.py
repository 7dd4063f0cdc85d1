"""The leaderboard: ratings from this server's knockouts, and who has won most at its shared tables."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size

from sabacc_tui.model.rating import Rating
from sabacc_tui.model.tallies import declared, totals
from sabacc_tui.server.leaderboard import Leaderboard, Placing, Standing
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Canvas, cell_len, fit
from sabacc_tui.ui.paint.charts import draw_nothing_yet, tone
from sabacc_tui.ui.widgets.box import Box
from sabacc_tui.ui.widgets.help import draw_tabs
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page, page_of
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import Rows, paging_buttons


class LeaderTab(NamedTuple):
    title: str
    # The top of the board and the viewer's row, out of so many.
    ranks: list[Placing]
    size: int
    # How far a standing is above a newcomer's, its figure, and the word that follows the figure in a sentence.
    lead: Callable[[Standing], int]
    figure: Callable[[Standing], str]
    unit: str
    columns: Mapping[str, Callable[[Standing], int]]
    way_in: str
    meaning: str


def _count(key: str, standing: Standing) -> int:
    return totals(standing.tally).get(key, 0)


def rankings(board: Leaderboard, viewer: str, season: int) -> list[LeaderTab]:
    ratings = LeaderTab(
        title="Rating",
        ranks=board.ranks(viewer, "points", season),
        size=board.size("points", season),
        lead=lambda standing: standing.rating.points - Rating().points,
        figure=lambda standing: f"{standing.rating.points:,}",
        unit="points",
        columns={
            "Played": lambda standing: standing.rating.played,
            "Won": lambda standing: standing.rating.won,
            "Rivals": lambda standing: len(standing.rating.met),
        },
        way_in="Play a knockout against another person",
        meaning="From knockouts. Newcomers and repeat rivals count less, and bots not at all.",
    )
    stacks = LeaderTab(
        title="Stacks won",
        ranks=board.ranks(viewer, "winnings", season),
        size=board.size("winnings", season),
        lead=lambda standing: standing.winnings,
        figure=lambda standing: f"{standing.stacks:+,.2f}",
        unit="stacks",
        columns={tally.column: partial(_count, tally.key) for tally in declared().values() if tally.column},
        way_in="Finish a hand at a shared table",
        meaning="Credits won from people or bots, in starting stacks. Rating measures skill.",
    )
    return [ratings, stacks]


class Leaders(Page[None]):
    DEFAULT_CSS = """
    #board { max-width: 120; }
    #board .box { padding: 0 1; }
    #board Ladder { height: 1fr; }
    """
    THUMBS = True
    heading = "Leaderboard"

    def __init__(self, board: Leaderboard, viewer: str) -> None:
        super().__init__()
        self.board, self.viewer = board, viewer
        self.season = self.seasons = board.season
        self._read()
        self.ladder = Ladder(next(iter(self.rankings.values())))

    def _read(self) -> None:
        self.rankings = {ranking.title: ranking for ranking in rankings(self.board, self.viewer, self.season)}

    def _turn_season(self) -> None:
        self.season = self.season - 1 or self.seasons
        self._read()
        self._show(self.ladder.ranking.title)

    def body(self) -> ComposeResult:
        with Vertical(id="board"):
            yield Sheet(self._draw_top)
            yield Box(Sheet(self.ladder.draw_heading), self.ladder)
            yield Sheet(lambda canvas: draw_centred(canvas, 0, self.ladder.ranking.meaning, "muted"))

    def _draw_top(self, canvas: Canvas) -> int:
        draw_tabs(canvas.window(1, 1, canvas.width, 1), list(self.rankings), self.ladder.ranking.title, self._show)
        over = self.season < self.seasons
        if self.seasons > 1:
            canvas.right(canvas.width - 1, 1, (f"Season {self.season}{', over' if over else ''}", "shift bold"))
        return draw_centred(canvas, 2, self.ladder.verdict(over), "accent bold")

    def _show(self, title: str) -> None:
        self.ladder.show(self.rankings[title])
        self.repaint()

    def offered(self) -> list[Key]:
        ladder = self.ladder
        other = next(title for title in self.rankings if title != ladder.ranking.title)
        keys = [Key("tab", other.lower(), partial(self._show, other)), *ladder.scroll_keys()]
        if ladder.has_more_columns:
            keys.append(Key("left", "more columns", partial(ladder.columns.rotate, 1)))
            keys.append(Key("right", "more columns", partial(ladder.columns.rotate, -1)))
        if self.seasons > 1:
            keys.append(Key("e", "season", self._turn_season))
        return [*keys, Key("s", "your statistics", app_of(self).show_statistics), *super().offered()]

    def thumb_keys(self) -> list[Key]:
        keys = [*super().thumb_keys(), *paging_buttons(self.ladder)]
        if self.ladder.has_more_columns:
            keys.append(Key("right", "Columns", partial(self.ladder.columns.rotate, -1)))
        if self.seasons > 1:
            keys.append(Key("e", "Season", self._turn_season))
        return [*keys, Key("s", "Statistics", app_of(self).show_statistics)]


class Ladder(Rows):
    def __init__(self, ranking: LeaderTab) -> None:
        super().__init__()
        self.show(ranking)

    def show(self, ranking: LeaderTab) -> None:
        self.ranking, self.ranks, self.virtual_size = ranking, ranking.ranks, Size(0, len(ranking.ranks))
        self.mine = next((rank for rank in self.ranks if rank.mine), None)
        self.columns = deque(ranking.columns)
        self.longest_name = max((cell_len(rank.standing.name) for rank in self.ranks), default=0)
        self.name_starts = len(f"{ranking.size:,}") + 4
        if self.is_mounted:
            self.scroll_home(animate=False, immediate=True)
            self.refresh(layout=True)

    def on_resize(self) -> None:
        page_of(self).repaint()

    @property
    def figure_ends(self) -> int:
        """The cell where a row's main figure ends. Names get what they need, short of crowding out the first column."""
        return min(self.name_starts + max(self.longest_name + 9, 21), max(self.size.width * 3 // 5, 30))

    @property
    def has_more_columns(self) -> bool:
        return bool(self.ranks) and len(self.shown_columns()) < len(self.columns)

    def shown_columns(self) -> list[tuple[str, int]]:
        """As many columns' titles as fit, each with the cell that it ends at."""
        ends = list(accumulate(max(len(title), 5) + 2 for title in self.columns))
        width = self.scrollable_content_region.width
        ends = [end for end in ends if end <= width - self.figure_ends] or ends[:1]
        return [(title, width - ends[-1] + end) for title, end in zip(self.columns, ends, strict=False)]

    def draw_heading(self, canvas: Canvas) -> int:
        if self.ranks:
            canvas.put(self.name_starts, 0, "Player", "muted")
            for title, end in ((self.ranking.title, self.figure_ends), *self.shown_columns()):
                canvas.right(end, 0, (title, "muted"))
        return 1

    def paint(self, canvas: Canvas) -> None:
        ranking = self.ranking
        if not self.ranks:
            words = f"{ranking.way_in}, and the top of the board could be yours."
            draw_nothing_yet(canvas, "Nobody has made a name here yet.", words)
            return
        shown = [self.ranks[place] for place in self.in_view]
        if shown and self.mine and self.mine in self.ranks[self.in_view.stop :]:
            # Your own row waits at the foot until the list reaches it.
            shown[-1] = self.mine
        name, figure, columns = self.name_starts, self.figure_ends, self.shown_columns()
        longest = columns[0][1] - max(len(columns[0][0]), 5) - figure - 5
        most = max(abs(ranking.lead(self.ranks[end].standing)) for end in (0, -1)) or 1
        for y, rank in enumerate(shown):
            standing, lead = rank.standing, ranking.lead(rank.standing)
            row, ink = canvas.window(0, y, self.scrollable_content_region.width, 1), ""
            if rank.mine:
                ink = "background bold"
                row.fill("accent")
                row.put(0, 0, "▸", ink)
            row.right(name - 2, 0, (f"{rank.place:,}", ink or ("accent bold" if rank.place <= 3 else "muted")))
            end = row.right(figure, 0, (ranking.figure(standing), ink or f"{tone(lead)} bold"))
            row.put(name, 0, fit(standing.name, end - name - 1), ink or "text")
            row.put(figure + 2, 0, "━" * round(abs(lead) / most * longest), ink or tone(lead))
            for title, end in columns:
                row.right(end, 0, (f"{ranking.columns[title](standing):,}", ink or "text"))

    def verdict(self, over: bool) -> str:
        ranking = self.ranking
        if not (mine := self.mine):
            return f"{ranking.way_in} to join the board." if self.ranks and not over else ""
        place = f"number {mine.place:,} of {ranking.size:,}"
        return f"You {'were' if over else 'are'} {place}, at {ranking.figure(mine.standing)} {ranking.unit}."
