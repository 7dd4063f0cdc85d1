from sabacc_tui.engine.bots import Bot
from sabacc_tui.engine.game import lazy_call
from sabacc_tui.games.coruscant.bots.baselines import BASELINES
from sabacc_tui.games.coruscant.bots.levels import novice, regular

# Only the master needs numpy, which is slow to import.
_master = lazy_call(__name__, "master:master")

BOTS: dict[str, Bot] = {"novice": novice, "regular": regular, "master": _master, **BASELINES}
