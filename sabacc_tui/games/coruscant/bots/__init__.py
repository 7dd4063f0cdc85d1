from sabacc_tui.engine.bots import Bot
from sabacc_tui.games.coruscant.bots.baselines import BASELINES

BOTS: dict[str, Bot] = {**BASELINES}
