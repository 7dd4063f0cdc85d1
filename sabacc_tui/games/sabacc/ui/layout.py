"""Which panes each of the card game's tabs shows, and how large."""

from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.felt import Felt
from sabacc_tui.games.sabacc.ui.hand import MyHand
from sabacc_tui.games.sabacc.ui.odds import OddsPane
from sabacc_tui.games.sabacc.ui.pots import CardPots
from sabacc_tui.games.sabacc.ui.showdown import CardShowdown
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.play.layout import Layout, Panes
from sabacc_tui.ui.play.ledger import Ledger, ledger_height
from sabacc_tui.ui.play.log import FullLog, RecentLog

# In a lower window the felt needs the rows more.
HEIGHT_FOR_ODDS = 44


class OddsStrip(OddsPane):
    """The odds again, under the hand on the Table tab."""


class CardLayout(Layout[CardBoard]):
    TABS = {
        "Table": [Felt, CardShowdown, MyHand, OddsStrip, RecentLog],
        "Hand": [MyHand, OddsPane, RecentLog],
        "Pots": [CardPots, Ledger],
        "Log": [FullLog],
    }
    SCOPED_CSS = False
    DEFAULT_CSS = """
    CardLayout { MyHand { height: 7; } OddsStrip { display: none; } }
    .-short.-aside CardLayout RecentLog { height: 1; }
    .-speaking CardLayout RecentLog { display: none; }
    .-narrow CardLayout { MyHand { height: 8; } &.-crowded MyHand { height: 5; } }
    .-tall CardLayout CardPots { height: 12; }
    .-wide.-tall CardLayout { MyHand { height: 10; } OddsStrip { display: block; height: 6; } }
    """

    def panes_on(self, tab: str) -> Panes:
        if tab == "Hand" and self.board.narrow:
            return [MyHand, OddsPane]
        if tab != "Table":
            return self.TABS[tab]
        if self.board.showing_down:
            return [CardShowdown]
        if self.board.shows_odds and self.app.size.height >= HEIGHT_FOR_ODDS:
            return [Felt, MyHand, OddsStrip, RecentLog]
        return [Felt, MyHand, RecentLog]

    def show_panes(self) -> None:
        self.set_class(len(self.board.view.setup.seats) > 5 or self.board.tab == "Hand", "-crowded")
        large = "-tall" in app_of(self).size_classes
        self.panes[Ledger].styles.height = None if large else ledger_height(self.board.night, self.app.size.width)
        super().show_panes()
