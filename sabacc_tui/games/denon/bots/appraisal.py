"""A hand at a glance."""

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.text import signed

# By the posts made: what any hand is worth for those to come, and how steeply the rest rises towards 23.
_CURVES = ((0.4, 2), (0.25, 4), (0, 5))


def appraise(view: DenonView) -> Appraisal:
    history = view.history
    assert history
    net = history.holding.net
    if history.status is not Status.IN:
        return Appraisal(0, f"{history.status} at {signed(net)}")
    floor, steepness = _CURVES[len(history.rounds)]
    nearness = abs(net) / SABACC if history.holding.in_range else 0
    return Appraisal(floor + (1 - 1.5 * floor) * nearness**steepness, f"net {signed(net)}")
