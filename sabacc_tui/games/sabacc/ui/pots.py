"""What the Pots tab says of the Sabacc pot."""

from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.ui.cardkit.pots_pane import PotsPane


class CardPots(PotsPane[CardBoard]):
    def about_the_sabacc_pot(self) -> list[str]:
        view = self.board.view
        penalty = f"the {view.rules.bomb_out_penalty.replace('-', ' ')}, {view.penalty:,}"
        return ["Won by an Array, +23 or -23.", f"A bomb-out adds {penalty}."]
