"""Which panes each of Denon's tabs shows, and how large."""

from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.felt import Felt
from sabacc_tui.games.denon.ui.fields import Fields
from sabacc_tui.games.denon.ui.options import EveryOption, Options
from sabacc_tui.games.denon.ui.outcome import Outcome
from sabacc_tui.ui.play.layout import USUAL_TABS, Layout, Panes


class DenonLayout(Layout[DenonBoard]):
    TABS = {"Table": [Felt, Fields, Options, Outcome], "Hand": [Felt, Fields, EveryOption], **USUAL_TABS}
    SCOPED_CSS = False
    DEFAULT_CSS = """
    DenonLayout { Fields { height: 9; } Options { height: 4; } }
    DenonLayout.-odds Felt { display: none; }
    .-narrow DenonLayout { Fields { height: 7; } Options { height: 3; } }
    .-narrow DenonLayout.-odds, .-short.-speaking DenonLayout.-odds {
        Felt { display: block; }
        Fields { display: none; }
        EveryOption { height: 11; }
    }
    .-wide.-tall DenonLayout { Options { height: 6; } EveryOption { height: 11; } }
    .-wide.-tall DenonLayout.-odds Felt { display: block; }
    """

    def panes_on(self, tab: str) -> Panes:
        board, view = self.board, self.board.view
        if tab == "Table" or (tab == "Hand" and not board.draft):
            playing = view.seat in view.order and (view.stake or not board.night.between) and not board.all_done
            return [Felt, Fields, Options] if playing else [Outcome]
        return self.TABS[tab]

    def show_panes(self) -> None:
        self.set_class(EveryOption in self.panes_on(self.board.tab), "-odds")
        super().show_panes()
