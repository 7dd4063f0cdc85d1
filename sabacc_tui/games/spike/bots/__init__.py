from sabacc_tui.engine.bots import Bot
from sabacc_tui.games.spike.bots.baselines import BASELINES
from sabacc_tui.games.spike.bots.levels import novice, regular
from sabacc_tui.games.spike.bots.master import master

BOTS: dict[str, Bot] = {"novice": novice, "regular": regular, "master": master, **BASELINES}
