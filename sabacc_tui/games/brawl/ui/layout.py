"""Which panes each of the brawl's tabs shows, and how large."""

from sabacc_tui.games.brawl.rules.questions import Recalling, Summoning
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.feed import Feed
from sabacc_tui.games.brawl.ui.grid import Grid
from sabacc_tui.games.brawl.ui.panel import Panel
from sabacc_tui.games.brawl.ui.squads import Aftermath, Squads
from sabacc_tui.ui.play.layout import USUAL_TABS, Layout, Panes


class BrawlLayout(Layout[BrawlBoard]):
    TABS = {"Brawl": [Grid, Panel, Aftermath, Feed], "Squads": [Squads], **USUAL_TABS}
    SIDEBAR = False
    LOG = Feed
    SCOPED_CSS = False
    DEFAULT_CSS = """
    BrawlLayout { layout: horizontal; Panel, Aftermath { width: 36; } Feed { dock: bottom; width: 100%; height: 3; } }
    .-short.-aside BrawlLayout Feed { height: 2; }
    BrawlLayout.-in-person Feed { height: 2; }
    .-short.-aside BrawlLayout.-in-person Feed { height: 1; }
    .-short.-speaking BrawlLayout Feed { display: none; }
    .-wide.-tall BrawlLayout { Feed { display: none; } Panel, Aftermath { width: 26%; min-width: 32; max-width: 44; } }
    .-narrow BrawlLayout { layout: vertical; Feed { display: none; } Panel { width: 100%; height: 5; } }
    .-narrow BrawlLayout Aftermath { width: 100%; }
    .-narrow BrawlLayout.-in-person.-unlisted Panel { height: 3; }
    .-narrow.-short.-speaking BrawlLayout.-in-person Panel { max-height: 0; }
    .-narrow.-short.-speaking.-brief BrawlLayout.-in-person Panel { max-height: 1; }
    .-narrow.-speaking BrawlLayout Panel { height: 3; }
    """

    def show_panes(self) -> None:
        # The feed gives up a row, so that the small room has three to a square.
        self.set_class(self.board.short, "-in-person")
        # On a phone the panel does, except while there is a list to choose from.
        listing = self.board.orders and isinstance(self.board.view.question, Recalling | Summoning)
        self.set_class(not listing, "-unlisted")
        super().show_panes()

    def panes_on(self, tab: str) -> Panes:
        if tab != "Brawl":
            return self.TABS[tab]
        if not self.board.view.result:
            return [Grid, Panel, Feed]
        return [Aftermath] if self.board.narrow else [Grid, Aftermath, Feed]
