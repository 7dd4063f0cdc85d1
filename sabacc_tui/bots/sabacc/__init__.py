from sabacc_tui.bots import Bot
from sabacc_tui.bots.sabacc.baselines import BASELINES
from sabacc_tui.bots.sabacc.levels import novice, regular

BOTS: dict[str, Bot] = {"novice": novice, "regular": regular, **BASELINES}
