"""What the Pots tab says of the Sabacc pot."""

from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.ui.cardkit.pots_pane import PotsPane


class CardPots(PotsPane[CardBoard]):
    def about_the_sabacc_pot(self) -> list[str]:
        view = self.board.view
        penalty = f"the {view.rules.bomb_out_penalty.replace('-', ' ')}, {view.penalty:,}"
        fined = "A bomb-out or lost call" if view.rules.call_penalty else "A bomb-out"
        words = ["Won by an Array, +23 or -23.", f"{fined} adds {penalty}."]
        if view.rules.sabacc_ante:
            words.append(f"Each seat adds {view.rules.sabacc_ante:,} a hand.")
        return words
