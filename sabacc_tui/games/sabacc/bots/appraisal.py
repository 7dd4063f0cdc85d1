"""A hand at a glance."""

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.games.sabacc.rules.cards import describe, rank
from sabacc_tui.games.sabacc.rules.events import Rolled
from sabacc_tui.games.sabacc.rules.view import HandView

_AFTER_A_SHIFT = 0.3


def appraise(view: HandView) -> Appraisal:
    last, held = view.log[-1], rank(view.cards)
    if isinstance(last, Rolled) and last.shift and view.loose:
        return Appraisal(_AFTER_A_SHIFT, "a shift", view.cards)
    if held.bombed:
        return Appraisal(0.05, f"bombed at {describe(view.cards)}", view.cards)
    return Appraisal(0.1 + 0.87 * (held.distance / SABACC) ** 5 + 0.005 * held.kind, describe(view.cards), view.cards)
