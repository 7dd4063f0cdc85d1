"""The coach plays as `regular` does, and says what the move stands to win."""

from random import Random

from sabacc_tui.bots.advice import Advice
from sabacc_tui.bots.brawl.levels import regular
from sabacc_tui.games.brawl.steps import Act
from sabacc_tui.games.brawl.view import BrawlView


def advise(view: BrawlView) -> Advice:
    best = regular(view, Random(0))
    if isinstance(best, Act):
        pieces = view.fight.pieces
        whom = f" and attack {pieces[best.target].figure.name}" if best.deed else ""
        return Advice(best, f"Activate {pieces[best.square].figure.name}{whom}", "It is worth the most points.")
    return Advice(best, str(best).capitalize(), "It is worth the most points.")
