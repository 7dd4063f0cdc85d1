from random import Random

from sabacc_tui.bots import Bot
from sabacc_tui.bots.sabacc.baselines import BASELINES
from sabacc_tui.bots.sabacc.levels import novice, regular
from sabacc_tui.bots.styles import Style
from sabacc_tui.games.sabacc.view import HandView
from sabacc_tui.games.steps import Move


def _master(view: HandView, rng: Random, style: Style = Style.PLAIN) -> Move:
    # Here, so that no table pays for loading it before its first move.
    from sabacc_tui.bots.sabacc.master import master

    return master(view, rng, style)


BOTS: dict[str, Bot] = {"novice": novice, "regular": regular, "master": _master, **BASELINES}
