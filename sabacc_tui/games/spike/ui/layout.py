"""Which panes each of Spike's tabs shows, and how large."""

from sabacc_tui.games.spike.ui.board import CHART, SpikeBoard
from sabacc_tui.games.spike.ui.chart import Chart
from sabacc_tui.games.spike.ui.felt import Felt
from sabacc_tui.games.spike.ui.hand import MyHand
from sabacc_tui.games.spike.ui.odds import OddsPane
from sabacc_tui.games.spike.ui.showdown import SpikeShowdown
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.cardkit.pots_pane import PotsPane
from sabacc_tui.ui.play.layout import Layout, Panes
from sabacc_tui.ui.play.ledger import Ledger, ledger_height
from sabacc_tui.ui.play.log import FullLog, RecentLog


class SpikePots(PotsPane[SpikeBoard]):
    def about_the_sabacc_pot(self) -> list[str]:
        rules = self.board.view.rules
        words = ["Won by a Pair or better." if rules.pot_needs_name else "Won by any winning zero."]
        if rules.spike_ante:
            words.append(f"Each seat adds {rules.spike_ante:,} a hand.")
        if rules.spike_fee:
            words.append(f"Each new card adds {rules.spike_fee:,}.")
        return words


class SpikeLayout(Layout[SpikeBoard]):
    TABS = {
        "Table": [Felt, SpikeShowdown, MyHand, RecentLog],
        "Hand": [MyHand, OddsPane],
        "Pots": [SpikePots, Ledger],
        "Log": [FullLog],
        CHART: [MyHand, Chart],
    }
    SCOPED_CSS = False
    DEFAULT_CSS = """
    SpikeLayout MyHand { height: 7; }
    .-short.-aside SpikeLayout RecentLog { height: 1; }
    .-speaking SpikeLayout RecentLog { display: none; }
    .-narrow SpikeLayout { MyHand { height: 8; } &.-crowded MyHand { height: 5; } }
    .-narrow.-short.-speaking SpikeLayout MyHand { height: 5; }
    .-tall SpikeLayout SpikePots { height: 12; }
    .-wide.-tall SpikeLayout MyHand { height: 10; }
    """

    def panes_on(self, tab: str) -> Panes:
        if tab == "Table":
            return [SpikeShowdown] if self.board.showing_down else [Felt, MyHand, RecentLog]
        if tab == CHART and (self.board.narrow or "-short" in app_of(self).size_classes):
            return [Chart]
        return self.TABS[tab]

    def show_panes(self) -> None:
        self.set_class(len(self.board.view.setup.seats) > 5 or self.board.tab == "Hand", "-crowded")
        large = "-tall" in app_of(self).size_classes
        self.panes[Ledger].styles.height = None if large else ledger_height(self.board.night, self.app.size.width)
        super().show_panes()
