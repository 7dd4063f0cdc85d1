"""The `master`: it plays what `Judgement` values most, and bluffs."""

from random import Random

from sabacc_tui.cardkit.judging import master_bets
from sabacc_tui.cardkit.wagering import LEANS, name_ante
from sabacc_tui.engine.bots import Style, best_move
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.judgement import Judgement
from sabacc_tui.games.spike.rules.view import Phase, SpikeView


def master(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    judgement = Judgement(view)
    return master_bets(judgement, rng, LEANS[style]) if view.betting else best_move(judgement.card_moves())
