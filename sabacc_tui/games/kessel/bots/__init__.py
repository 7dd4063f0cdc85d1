from sabacc_tui.engine.bots import Bot
from sabacc_tui.games.kessel.bots.baselines import gap, random, sampler
from sabacc_tui.games.kessel.bots.levels import master, novice, regular

BOTS: dict[str, Bot] = {
    "novice": novice,
    "regular": regular,
    "master": master,
    "random": random,
    "gap": gap,
    "sampler": sampler,
}
