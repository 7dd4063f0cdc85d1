"""Which panes each of Kessel's tabs shows."""

from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.felt import KesselFelt
from sabacc_tui.games.kessel.ui.hand import KesselHand
from sabacc_tui.games.kessel.ui.token_list import TokenList
from sabacc_tui.games.kessel.ui.token_menu import TokenMenu
from sabacc_tui.ui.cardkit.layout import CardLayout
from sabacc_tui.ui.cardkit.showdown import Showdown
from sabacc_tui.ui.paint.cards import SMALL
from sabacc_tui.ui.play.layout import USUAL_TABS, Panes
from sabacc_tui.ui.play.log import RecentLog


class KesselLayout(CardLayout):
    TABS = {
        "Table": [TokenMenu, KesselFelt, KesselHand, RecentLog],
        "Tokens": [TokenList],
        **USUAL_TABS,
        "Last": [Showdown],
    }
    HAND = KesselHand
    board: KesselBoard

    def panes_on(self, tab: str) -> Panes:
        if tab == "Table" and self.board.choosing:
            return [TokenMenu]
        return [kind for kind in super().panes_on(tab) if kind is not TokenMenu]

    def hand_rows(self) -> int:
        # On a phone, the hand's name and the tokens lie beside the cards.
        if self.board.narrow:
            return SMALL[1] if self.app.size.height >= 30 else 5
        return super().hand_rows()
