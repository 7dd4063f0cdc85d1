"""Spike's tabs: the usual ones, and its ranking chart."""

from sabacc_tui.games.spike.ui.board import CHART
from sabacc_tui.games.spike.ui.chart import Chart
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.cardkit.hand import MyHand
from sabacc_tui.ui.cardkit.layout import BettingLayout
from sabacc_tui.ui.play.layout import Panes


class SpikeLayout(BettingLayout):
    TABS = {**BettingLayout.TABS, CHART: [MyHand, Chart]}

    def panes_on(self, tab: str) -> Panes:
        has_room = app_of(self).size.height >= (38 if self.board.narrow else 25)
        return [Chart] if tab == CHART and not has_room else super().panes_on(tab)
