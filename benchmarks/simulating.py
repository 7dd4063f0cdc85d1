"""How fast the card engine plays, between two bots that hardly think."""

from statistics import median
from time import process_time

from benchmarks.report import Figure
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.table.simulation import Trial, simulate

RUNS = 21
BLOCK = GAMES["sabacc"].trial_block


def speed(seed):
    began = process_time()
    simulate(Trial("sabacc", ("threshold", "station"), BLOCK, seed, HouseRules()), cores=1)
    return BLOCK / (process_time() - began)


def measure():
    speeds = [speed(f"simulating {run}") for run in range(RUNS)]
    spread = f"median of {RUNS} by CPU time, from {min(speeds):.0f} to {max(speeds):.0f}"
    yield Figure("threshold against station, hands a second on one core", median(speeds), least=1000, detail=spread)
