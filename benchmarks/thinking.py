"""How long the Spike and Kessel masters think, in turns of a plain Python loop that is timed between their bouts."""

from random import Random
from time import process_time

from benchmarks.report import Figure, p95
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.table.simulation import Trial, play_bout, setup_for

# Fixed, since the times below are for its positions.
SEED = "thinking 1"
# The game, its seats, the bouts, and the thousands of turns that a decision took at commit c932172.
TABLES = (
    ("spike", 2, 300, 20.6),
    ("spike", 5, 120, 25.5),
    ("spike", 8, 60, 36.4),
    ("kessel", 2, 150, 13.1),
    ("kessel", 4, 60, 15.9),
    ("kessel", 8, 30, 26.1),
)
TIMES_AS_FAST = 3
LOOP = 50_000


def loop_seconds():
    """The time of a thousand turns."""
    began, squares = process_time(), {}
    for turn in range(LOOP):
        squares[turn % 64] = max(turn * 0.5, 1.0) ** 2
    return (process_time() - began) * 1000 / LOOP


def among_masters(game, seats, bouts):
    """Each decision's CPU time, and the loop's mean time."""
    master, rng, times, loops = GAMES[game].bots()["master"], Random(SEED), [], []

    def timed(view, rng):
        began = process_time()
        move = master(view, rng)
        times.append(process_time() - began)
        return move

    trial = Trial(game, ("master",) * seats, bouts, SEED, HouseRules())
    # The first bout imports numpy, and is left out.
    play_bout(setup_for(trial, trial.bots), [(master, rng)] * seats, rng)
    for _ in range(bouts):
        play_bout(setup_for(trial, trial.bots), [(timed, rng)] * seats, rng)
        loops.append(loop_seconds())
    return times, sum(loops) / bouts


def measure():
    for game, seats, bouts, before in TABLES:
        times, loop = among_masters(game, seats, bouts)
        mean = sum(times) / len(times)
        detail = f"{1000 * mean:.2f} ms, p95 {1000 * p95(times):.1f}, {len(times)} decisions"
        name = f"{game}, {seats} seats: a decision, in thousands of turns"
        yield Figure(name, mean / loop, most=round(before / TIMES_AS_FAST, 1), detail=detail)
