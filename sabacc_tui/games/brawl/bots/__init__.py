from sabacc_tui.engine.bots import Bot
from sabacc_tui.games.brawl.bots.baselines import greedy, headhunter, random
from sabacc_tui.games.brawl.bots.levels import novice, regular
from sabacc_tui.games.brawl.bots.master import master

BOTS: dict[str, Bot] = {"novice": novice, "regular": regular, "master": master}
BOTS |= {"greedy": greedy, "headhunter": headhunter, "random": random}
