"""Which panes a card game's tabs show, and how large."""

from typing import Any, ClassVar

from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.cardkit.felt import Felt
from sabacc_tui.ui.cardkit.hand import MyHand
from sabacc_tui.ui.cardkit.odds import OddsPane, OddsStrip
from sabacc_tui.ui.cardkit.pots_pane import PotsPane
from sabacc_tui.ui.cardkit.showdown import Showdown
from sabacc_tui.ui.paint.cards import COMPACT, HUGE, LARGE, SMALL
from sabacc_tui.ui.play.board import Pane
from sabacc_tui.ui.play.layout import Layout, Panes
from sabacc_tui.ui.play.ledger import Ledger, ledger_height
from sabacc_tui.ui.play.log import FullLog, RecentLog

# The least window for the largest cards, and the least height in which the felt can spare rows for the odds.
HUGE_WINDOW, HEIGHT_FOR_ODDS = (160, 50), 44


class CardLayout(Layout[CardBoard[Any]]):
    """On the Table tab, the showdown takes the place of every other pane."""

    HAND: ClassVar[type[Pane[Any]]] = MyHand
    SHOWDOWN: ClassVar[type[Showdown]] = Showdown
    SCOPED_CSS = False
    DEFAULT_CSS = """
    .-short.-aside CardLayout RecentLog { height: 1; }
    .-speaking CardLayout RecentLog { display: none; }
    .-narrow.-short.-speaking CardLayout MyHand { max-height: 5; }
    .-tall CardLayout PotsPane { height: 12; }
    CardLayout OddsStrip { height: 6; }
    """

    def panes_on(self, tab: str) -> Panes:
        if tab != "Table":
            return self.TABS[tab]
        if self.board.showing_down:
            return [self.SHOWDOWN]
        return [kind for kind in self.TABS[tab] if kind is not self.SHOWDOWN]

    def hand_rows(self) -> int:
        """The rows for the player's hand: its cards, one to lift the Active Card, and on a phone its total."""
        app = app_of(self)
        tall = "-tall" in app.size_classes
        if app.narrow:
            crowded = len(self.board.view.setup.seats) > 5 or self.board.tab == "Hand"
            if tall:
                return LARGE[1] + 3
            return COMPACT[1] + 1 if crowded and app.size.height < 30 else SMALL[1] + 1
        if app.size.width >= HUGE_WINDOW[0] and app.size.height >= HUGE_WINDOW[1]:
            return HUGE[1] + 1
        return LARGE[1] + 1 if tall else SMALL[1]

    def show_panes(self) -> None:
        self.panes[self.HAND].styles.height = self.hand_rows()
        super().show_panes()


class BettingLayout(CardLayout):
    TABS = {
        "Table": [Felt, Showdown, MyHand, OddsStrip, RecentLog],
        "Hand": [MyHand, OddsPane, RecentLog],
        "Pots": [PotsPane, Ledger],
        "Log": [FullLog],
    }

    def panes_on(self, tab: str) -> Panes:
        app, panes = app_of(self), super().panes_on(tab)
        if tab == "Hand" and app.narrow:
            return [self.HAND, OddsPane]
        if self.board.shows_odds and "-wide" in app.size_classes and app.size.height >= HEIGHT_FOR_ODDS:
            return panes
        return [kind for kind in panes if kind is not OddsStrip]

    def show_panes(self) -> None:
        tall = "-tall" in app_of(self).size_classes
        self.panes[Ledger].styles.height = None if tall else ledger_height(self.board.night, self.app.size.width)
        super().show_panes()
