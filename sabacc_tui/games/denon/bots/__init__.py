from sabacc_tui.engine.bots import Bot
from sabacc_tui.games.denon.bots.levels import master, novice, random, regular

BOTS: dict[str, Bot] = {"novice": novice, "regular": regular, "master": master, "random": random}
