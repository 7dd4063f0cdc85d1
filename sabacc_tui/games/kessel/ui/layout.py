"""Which panes each of Kessel's tabs shows, and how large."""

from sabacc_tui.games.kessel.rules.view import Phase
from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.felt import Felt
from sabacc_tui.games.kessel.ui.hand import MyHand
from sabacc_tui.games.kessel.ui.reveal import RevealPane
from sabacc_tui.games.kessel.ui.token_list import TokenList
from sabacc_tui.ui.play.layout import USUAL_TABS, Layout, Panes
from sabacc_tui.ui.play.log import RecentLog


class KesselLayout(Layout[KesselBoard]):
    TABS = {"Table": [Felt, MyHand, RecentLog], "Tokens": [TokenList], **USUAL_TABS, "Last": [RevealPane]}
    SCOPED_CSS = False
    DEFAULT_CSS = """
    KesselLayout MyHand { height: 7; }
    .-short.-aside KesselLayout RecentLog { height: 1; }
    .-speaking KesselLayout RecentLog { display: none; }
    .-narrow KesselLayout MyHand { height: 5; }
    .-wide.-tall KesselLayout MyHand { height: 10; }
    """

    def panes_on(self, tab: str) -> Panes:
        if tab == "Table" and self.board.view.phase is Phase.REVEAL:
            return [RevealPane]
        return self.TABS[tab]
