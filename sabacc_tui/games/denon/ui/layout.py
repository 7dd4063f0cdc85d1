"""Which panes each of Denon's tabs shows, and how large."""

from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.felt import Felt
from sabacc_tui.games.denon.ui.fields import Fields
from sabacc_tui.games.denon.ui.options import EveryOption, Options
from sabacc_tui.games.denon.ui.outcome import Outcome
from sabacc_tui.ui.play.layout import USUAL_TABS, Layout, Panes


class DenonLayout(Layout[DenonBoard]):
    TABS = {"Table": [Felt, Fields, Options, Outcome], "Hand": [Fields, EveryOption], **USUAL_TABS}
    SCOPED_CSS = False
    DEFAULT_CSS = """
    DenonLayout { Fields { height: 9; } Options { height: 5; } Outcome { height: 14; } }
    .-short.-aside DenonLayout { Options { height: 4; } Outcome { height: 13; } }
    .-speaking DenonLayout.-crowded { Felt { display: none; } Options, Outcome { height: 1fr; } }
    .-wide.-tall DenonLayout { Felt { display: block; } Options { height: 5; margin-top: 1; } Outcome { height: 15; } }
    """

    def panes_on(self, tab: str) -> Panes:
        view = self.board.view
        if tab == "Table" or (tab == "Hand" and not self.board.draft):
            return [Felt, Outcome] if view.shown or not view.history else [Felt, Fields, Options]
        return self.TABS[tab]

    def show_panes(self) -> None:
        self.set_class(len(self.board.view.setup.seats) > 5, "-crowded")
        super().show_panes()
