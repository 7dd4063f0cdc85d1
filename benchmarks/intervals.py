"""How often `simulate`'s 95% intervals hold the truth, in trials that are drawn from a pool of real bouts."""

from itertools import pairwise
from random import Random
from statistics import fmean

from benchmarks.report import Figure
from sabacc_tui.catalog import GAMES
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.simulation import Trial, estimate_in, play_bout, setup_for

SEED = "coverage"
TRIALS = 2000
# 95%, less three standard errors of a share of so many trials.
LEAST = 93.5
# The game, its preset, the bots, and the bouts in the pool. The first name's interval is the one that is checked.
TABLES = (
    ("sabacc", "", "regular,novice", 12_000),
    ("sabacc", "", "novice,novice,novice,regular", 6000),
    ("sabacc", "", "threshold,station", 12_000),
    ("sabacc", "High stakes", "regular,novice", 8000),
    ("sabacc", "Quick", "regular,novice", 8000),
    ("denon", "", "regular,novice", 8000),
    ("denon", "", "novice,novice,novice,regular", 4000),
    ("spike", "", "regular,novice", 8000),
    ("spike", "", "novice,novice,novice,regular", 5000),
    ("spike", "Casino", "regular,novice", 6000),
    ("kessel", "", "regular,novice", 600),
    ("kessel", "", "novice,novice,novice,regular", 600),
    ("brawl", "", "greedy,novice", 300),
    ("brawl", "", "greedy,random", 300),
)


def pool_of(trial):
    """The first name's scores in runs from one empty Sabacc pot to the next, by the seating at each start."""
    rng, bots, seats = Random(trial.seed), GAMES[trial.game].bots(), len(trial.bots)
    scores, fresh, pot = [], [], 0
    for hand in range(trial.hands):
        if not pot:
            fresh.append(hand)
        names = trial.bots[hand % seats :] + trial.bots[: hand % seats]
        bout = play_bout(setup_for(trial, names, pot), [(bots[name], rng) for name in names], rng)
        scores.append(fmean(bout.score(seat) for seat, name in enumerate(names, 1) if name == trial.bots[0]))
        pot = bout.result.sabacc_pot
    pool = [[] for _ in range(seats)]
    for start, end in pairwise(fresh):
        pool[start % seats].append(scores[start:end])
    return pool


def drawn(trial, pool, hands, rng):
    """One trial's estimate. As in `simulate`, a run is cut short where its block ends."""
    scores, fresh = [], []
    while (done := len(scores)) < hands:
        fresh.append(done)
        scores += rng.choice(pool[done % len(pool)])[: min(trial.block - done % trial.block, hands - done)]
    return estimate_in(trial, trial.bots[0], scores, fresh)


def measure():
    for name, preset, bots, bouts in TABLES:
        game = GAMES[name]
        rules = house_rules(game.presets[preset].changes if preset else {})
        trial = Trial(name, tuple(bots.split(",")), bouts, SEED, rules)
        pool, rng = pool_of(trial), Random(SEED)
        for hands in sorted({20, 200, game.trial_bouts}):
            found = [drawn(trial, pool, hands, rng) for _ in range(TRIALS)]
            truth = fmean(one.mean for one in found)
            held = 100 * fmean(one.low <= truth <= one.high for one in found)
            yield Figure(f"{name} {bots}, {hands}: % held", held, least=LEAST, detail=preset)
