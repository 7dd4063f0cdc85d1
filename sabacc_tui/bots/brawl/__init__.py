from sabacc_tui.bots.brawl.baselines import greedy, random
from sabacc_tui.bots.brawl.levels import novice, regular

BOTS = {"novice": novice, "regular": regular, "greedy": greedy, "random": random}
