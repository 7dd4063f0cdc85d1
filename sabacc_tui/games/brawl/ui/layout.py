"""Which panes each of the brawl's tabs shows, and how large."""

from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.grid import Grid
from sabacc_tui.games.brawl.ui.panel import Panel
from sabacc_tui.games.brawl.ui.squads import Aftermath, Squads
from sabacc_tui.ui.play.layout import USUAL_TABS, Layout, Panes
from sabacc_tui.ui.play.log import RecentLog


class BrawlLayout(Layout[BrawlBoard]):
    TABS = {"Brawl": [Grid, Panel, Aftermath, RecentLog], "Squads": [Squads], **USUAL_TABS}
    SIDEBAR = False
    SCOPED_CSS = False
    DEFAULT_CSS = """
    BrawlLayout { layout: horizontal; Panel { width: 35; } RecentLog { height: 3; } }
    .-speaking BrawlLayout RecentLog { height: 1; }
    .-short.-aside BrawlLayout RecentLog { height: 2; }
    .-short.-aside.-speaking BrawlLayout RecentLog { display: none; }
    .-wide.-tall BrawlLayout Panel { width: 25%; min-width: 32; max-width: 44; }
    """

    def panes_on(self, tab: str) -> Panes:
        if tab == "Brawl":
            return [Aftermath] if self.board.view.result else [Grid, Panel, RecentLog]
        return self.TABS[tab]
