"""Whether Kessel's bots choose their tokens better than chance does."""

from functools import partial
from random import Random

from benchmarks.kessel import EVEN_SHARE
from benchmarks.report import SEED, Figure
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.games.kessel.bots import BOTS
from sabacc_tui.games.kessel.rules.view import Phase
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.simulation import Trial, estimate_in, play_bout, setup_for

GAMES, SEATS = 800, 4


def _choosing_at_random(bot, view, rng):
    return rng.choice(view.moves()) if view.phase is Phase.CHOOSE else bot(view, rng)


def measure():
    for level in LEVELS:
        names = (level, *["random"] * (SEATS - 1))
        trial = Trial("kessel", names, GAMES, SEED, house_rules({"kessel_choose_tokens": True}))
        rng, wins = Random(f"{SEED}:{level}"), []
        for game in range(GAMES):
            players = [(partial(_choosing_at_random, BOTS[level]), rng)] * SEATS
            players[game % SEATS] = BOTS[level], rng
            wins.append(play_bout(setup_for(trial, names), players, rng).score(game % SEATS + 1))
        won = estimate_in(trial, level, wins, ())
        detail = f"mean {won.mean:.1%}, high {won.high:.1%}, {GAMES} games"
        yield Figure(
            f"{level}'s tokens against random ones: % won, low end", 100 * won.low, least=EVEN_SHARE, detail=detail
        )
