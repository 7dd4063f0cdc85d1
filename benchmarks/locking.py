"""Each level against itself with no locks, heads-up under Cloud City. Each deal is played from both seats."""

from random import Random

from benchmarks.report import SEED, Figure
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.games.sabacc.rules.steps import Lock, Pass
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.simulation import Trial, estimate, play_bout, setup_for

DEALS = {"novice": 1500, "regular": 20_000, "master": 4000}


def never_locking(bot):
    def move(view, rng):
        return Pass() if isinstance(choice := bot(view, rng), Lock) else choice

    return move


def edge(level, deals):
    game = GAMES["sabacc"]
    trial = Trial(game.name, (level, level), deals, SEED, house_rules(game.presets["Cloud City"].changes))
    bot, scores = game.bots()[level], []
    for deal in range(deals):
        score = 0
        for seat, bots in ((1, (bot, never_locking(bot))), (2, (never_locking(bot), bot))):
            players = [(one, Random(f"{SEED}:{deal}:{place}")) for place, one in enumerate(bots)]
            bout = play_bout(setup_for(trial, trial.bots), players, Random(f"{SEED}:{deal}"))
            score += (bout.score(seat) - bout.score(3 - seat)) / 4
        scores.append(score)
    return estimate(level, scores, range(deals))


def measure():
    for level in LEVELS:
        found = edge(level, DEALS[level])
        note = f"{found.mean:.2f} ± {found.mean - found.low:.2f} over {2 * DEALS[level]:,} hands"
        yield Figure(
            f"{level}'s gain from locking, antes a hand, foot of the interval", found.low, least=0, detail=note
        )
