from sabacc_tui.bots import Bot
from sabacc_tui.bots.sabacc.baselines import BASELINES
from sabacc_tui.bots.sabacc.levels import novice, regular
from sabacc_tui.bots.sabacc.master import master

BOTS: dict[str, Bot] = {"novice": novice, "regular": regular, "master": master, **BASELINES}
