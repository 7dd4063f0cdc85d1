"""How often Kessel's levels win as one seat of four, and how long `master` thinks."""

from random import Random
from time import process_time

from benchmarks.report import Figure, p95
from sabacc_tui.games.kessel.bots.levels import master
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.simulation import Trial, play_bout, setup_for, simulate

EVEN_SHARE = 25
# The bot, its three rivals, and how many games with tokens and without. A narrower lead needs more.
MATCHES = (
    ("master", "sampler", 400, 600),
    ("master", "regular", 200, 2400),
    ("master", "gap", 100, 160),
    ("master", "random", 20, 20),
    ("regular", "novice", 200, 300),
)


def decisions(seats, games):
    times, rng = [], Random("kessel")

    def timed(view, rng):
        start = process_time()
        move = master(view, rng)
        times.append((process_time() - start) * 1000)
        return move

    trial = Trial("kessel", ("master",) * seats, games, "", house_rules({}))
    for _ in range(games):
        play_bout(setup_for(trial, trial.bots), [(timed, rng)] * seats, rng)
    return times


def measure():
    for seats, games in ((4, 6), (8, 2)):
        times = decisions(seats, games)
        detail = f"{len(times)} decisions, slowest {max(times):.0f}"
        yield Figure(f"master's move at p95, {seats} seats, CPU ms", p95(times), most=100, detail=detail)
    for bot, rival, *counts in MATCHES:
        for tokens, games in zip((3, 0), counts, strict=True):
            trial = Trial("kessel", (bot, *[rival] * 3), games, "published", house_rules({"kessel_tokens": tokens}))
            won = simulate(trial, cores=1)[0]
            name = f"{bot} against {rival}, {tokens} tokens: % won, low end"
            detail = f"mean {won.mean:.1%}, high {won.high:.1%}, {games} games"
            yield Figure(name, 100 * won.low, least=EVEN_SHARE, detail=detail)
