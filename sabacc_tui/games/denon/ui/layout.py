"""Which panes each of Denon's tabs shows, and how large."""

from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.felt import DenonFelt
from sabacc_tui.games.denon.ui.fields import Fields
from sabacc_tui.games.denon.ui.options import EveryOption, Options
from sabacc_tui.games.denon.ui.outcome import Outcome
from sabacc_tui.ui.cardkit.layout import CardLayout
from sabacc_tui.ui.paint.cards import HUGE, LARGE, SMALL
from sabacc_tui.ui.play.layout import USUAL_TABS, Panes


class DenonLayout(CardLayout):
    TABS = {"Table": [DenonFelt, Fields, Options, Outcome], "Hand": [DenonFelt, Fields, EveryOption], **USUAL_TABS}
    HAND, SHOWDOWN = Fields, Outcome
    SCOPED_CSS = False
    DEFAULT_CSS = """
    DenonLayout Options { height: 4; }
    DenonLayout.-odds DenonFelt { display: none; }
    .-narrow DenonLayout Options { height: 3; }
    .-narrow DenonLayout.-odds, .-short.-speaking DenonLayout.-odds {
        DenonFelt { display: block; }
        Fields { display: none; }
        EveryOption { height: 11; }
    }
    .-wide.-tall DenonLayout { Options { height: 6; } EveryOption { height: 11; } }
    .-wide.-tall DenonLayout.-odds DenonFelt { display: block; }
    """

    board: DenonBoard

    def panes_on(self, tab: str) -> Panes:
        return super().panes_on("Table" if tab == "Hand" and not self.board.draft else tab)

    def hand_rows(self) -> int:
        """The cards, and their frame where there is room for one. The options need the rows that larger ones would."""
        rows = super().hand_rows()
        if self.board.narrow:
            return LARGE[1] if rows > LARGE[1] else SMALL[1]
        return (HUGE[1] if rows > HUGE[1] else SMALL[1]) + 2

    def show_panes(self) -> None:
        self.set_class(EveryOption in self.panes_on(self.board.tab), "-odds")
        super().show_panes()
