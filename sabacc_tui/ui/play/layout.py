"""Which of a game's panes are on show, and all that a game's `ui` offers."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.ui.compat import set_shown
from sabacc_tui.ui.play.board import B, Board, Pane
from sabacc_tui.ui.play.ledger import Ledger
from sabacc_tui.ui.play.log import FullLog, RecentLog
from sabacc_tui.ui.play.puzzle import Deep, Position
from sabacc_tui.ui.widgets.help import Pages

Panes = Sequence[type[Pane[Any]]]
USUAL_TABS: Mapping[str, Panes] = {"Pots": [Ledger], "Log": [FullLog]}


class Layout(Vertical, Generic[B]):
    """Panes are stacked in the order that `TABS` first names them, and share the height unless CSS says otherwise.

    With `SCOPED_CSS` off, that CSS can ask about the screen's classes: its breakpoints, `-speaking` while the coach
    has two more rows, and `-aside` while a row is given to talk.
    """

    TABS: ClassVar[Mapping[str, Panes]]
    # Whether a large window shows the standings and the log beside it.
    SIDEBAR = True
    # The pane that has the log's last few lines.
    LOG: ClassVar[type[Pane[Any]]] = RecentLog

    def __init__(self, board: B) -> None:
        super().__init__(board)
        self.board = board
        kinds = dict.fromkeys(kind for kinds in self.TABS.values() for kind in kinds)
        self.panes = {kind: kind(board) for kind in kinds}
        board.tab = self.first_tab = next(iter(self.TABS))

    def compose(self) -> ComposeResult:
        yield from self.panes.values()

    def panes_on(self, tab: str) -> Panes:
        """Override this where it depends on how the bout stands."""
        return self.TABS[tab]

    def show_panes(self) -> None:
        shown = self.panes_on(self.board.tab)
        for kind, pane in self.panes.items():
            set_shown(pane, kind in shown)


class GameUI(NamedTuple):
    board: type[Board[Any]]
    layout: type[Layout[Any]]
    help_pages: Callable[[HouseRules], Pages]
    lesson: Path
    # From a view with a move to make, if exact odds can judge that move.
    puzzle: Callable[[Any], Position | None] | None = None
    deep_puzzles: Deep | None = None


def ui_of(game: str) -> GameUI:
    ui = GAMES[game].ui()
    assert isinstance(ui, GameUI)
    return ui
