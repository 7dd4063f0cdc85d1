from random import Random

from sabacc_tui.engine.bots import Bot, Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.baselines import BASELINES
from sabacc_tui.games.sabacc.bots.levels import novice, regular
from sabacc_tui.games.sabacc.rules.view import HandView


def _master(view: HandView, rng: Random, style: Style = Style.PLAIN) -> Move:
    # Here, so that no table pays for loading it before its first move.
    from sabacc_tui.games.sabacc.bots.master import master

    return master(view, rng, style)


BOTS: dict[str, Bot] = {"novice": novice, "regular": regular, "master": _master, **BASELINES}
