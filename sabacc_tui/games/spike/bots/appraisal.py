"""A hand at a glance."""

from sabacc_tui.cardkit.corellian_deck import values
from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.games.spike.bots.shares import share
from sabacc_tui.games.spike.rules.events import Rolled
from sabacc_tui.games.spike.rules.ranking import describe
from sabacc_tui.games.spike.rules.view import SpikeView


def appraise(view: SpikeView) -> Appraisal:
    if isinstance(last := view.log[-1], Rolled) and last.double:
        # Every rival's hand goes too.
        return Appraisal(0.5, "a shift", view.cards)
    return Appraisal(share(values(view.cards)), describe(view.cards), view.cards)
