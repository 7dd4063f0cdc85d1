from sabacc_tui.engine.bots import Bot
from sabacc_tui.engine.game import lazy_call
from sabacc_tui.games.kessel.bots.baselines import gap, random, sampler
from sabacc_tui.games.kessel.bots.levels import novice, regular

BOTS: dict[str, Bot] = {
    "novice": novice,
    "regular": regular,
    # Only the master needs numpy, which is slow to import.
    "master": lazy_call(__name__, "plans:master"),
    "random": random,
    "gap": gap,
    "sampler": sampler,
}
