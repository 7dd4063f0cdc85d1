"""Which panes each of the card game's tabs shows, and how large."""

from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.felt import Felt
from sabacc_tui.games.sabacc.ui.hand import MyHand
from sabacc_tui.games.sabacc.ui.odds import OddsPane
from sabacc_tui.games.sabacc.ui.pots import PotsPane
from sabacc_tui.ui.play.layout import Layout, Panes
from sabacc_tui.ui.play.ledger import Ledger
from sabacc_tui.ui.play.log import FullLog, RecentLog

# In a lower window the felt needs the rows more.
HEIGHT_FOR_ODDS = 44


class OddsStrip(OddsPane):
    """The odds again, under the hand on the Table tab."""


class CardLayout(Layout[CardBoard]):
    TABS = {
        "Table": [Felt, MyHand, OddsStrip, RecentLog],
        "Hand": [MyHand, OddsPane, RecentLog],
        "Pots": [PotsPane, Ledger],
        "Log": [FullLog],
    }
    SCOPED_CSS = False
    DEFAULT_CSS = """
    CardLayout { MyHand { height: 7; } PotsPane { height: 8; } OddsStrip { display: none; } }
    .-short.-aside CardLayout RecentLog { height: 1; }
    .-speaking CardLayout RecentLog { display: none; }
    .-wide.-tall CardLayout { MyHand { height: 10; } PotsPane { height: 12; } OddsStrip { display: block; height: 6; } }
    """

    def panes_on(self, tab: str) -> Panes:
        with_odds = self.board.shows_odds and self.app.size.height >= HEIGHT_FOR_ODDS
        return [pane for pane in self.TABS[tab] if with_odds or pane is not OddsStrip]
