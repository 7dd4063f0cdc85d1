from sabacc_tui.bots.brawl.baselines import greedy, random
from sabacc_tui.bots.brawl.levels import novice, regular
from sabacc_tui.bots.brawl.mastery import master

BOTS = {"novice": novice, "regular": regular, "master": master, "greedy": greedy, "random": random}
