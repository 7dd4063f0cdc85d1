"""The brawl's bots: that they always finish, how strong the levels are, and how fast they all are."""

from itertools import cycle, product
from random import Random
from statistics import median
from time import process_time

from benchmarks.report import SEED, Figure, p95
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.brawl.arenas import bundled_arena
from sabacc_tui.games.brawl.bots import BOTS
from sabacc_tui.games.brawl.rules.steps import Act
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.simulation import Trial, play_bout, simulate

BRAWLS = 1000
MAPS = ("cantina", "dive")
RUNS, RUN_LENGTH = 5, 20
CELLS = (
    ("master", "regular", 400, 50),
    ("master", "greedy", 200, 70),
    ("regular", "novice", 400, 50),
    ("regular", "greedy", BRAWLS, 60),
)


def brawl(bots, seed, map="cantina", crowd=20):
    seats = (Seat("One", 300), Seat("Two", 300))
    setup = Setup("brawl", seats, 2, 3, house_rules({"crowd": crowd}), venue=bundled_arena(map))
    return play_bout(setup, [(bot, Random(f"{seed} {seat}")) for seat, bot in enumerate(bots)], Random(seed))


def soundness():
    """Every pairing on both maps, and one brawl in 25 with the largest crowd."""
    faults = []
    for number, (map, *names) in zip(range(BRAWLS), cycle(product(MAPS, BOTS, BOTS))):
        try:
            brawl([BOTS[name] for name in names], f"soundness {number}", map, 20 if number % 25 else 60)
        except Exception as fault:
            faults.append(f"brawl {number}: {fault!r}")
    yield Figure(f"crashes or dead ends in {BRAWLS:,} brawls", len(faults), most=0, detail="".join(faults[:1]))


def strength(cores=None):
    """A target is met only if the whole 95% interval is on its side."""
    for name, rival, brawls, least in CELLS:
        bot, _ = simulate(Trial("brawl", (name, rival), brawls, SEED, HouseRules()), cores=cores)
        detail = f"won {bot.mean:.1%} of {brawls:,} brawls, {bot.low:.1%} to {bot.high:.1%}"
        yield Figure(f"{name} against {rival}, % of wins at the least", 100 * bot.low, least=least, detail=detail)


def speed():
    speeds = []
    for run in range(RUNS):
        began = process_time()
        simulate(Trial("brawl", ("greedy", "random"), RUN_LENGTH, f"speed {run}", HouseRules()), cores=1)
        speeds.append(RUN_LENGTH / (process_time() - began))
    spread = f"median of {RUNS} by CPU time, from {min(speeds):.0f} to {max(speeds):.0f}"
    yield Figure("greedy against random, brawls a second on one core", median(speeds), least=10, detail=spread)


def thinking(name, crowd, brawls):
    times = []

    def timed(view, rng):
        began = process_time()
        move = BOTS[name](view, rng)
        times.append(1000 * (process_time() - began))
        return move

    played = [brawl([timed, timed], f"thinking {number}", MAPS[number % 2], crowd) for number in range(brawls)]
    orders = median(sum(isinstance(step, Play) and isinstance(step.move, Act) for step in one.steps) for one in played)
    detail = f"{len(times):,} by CPU time, slowest {max(times):.0f}; median brawl {orders:.0f} orders"
    yield Figure(f"a {name} decision at crowd = {crowd}, p95 ms", p95(times), most=100, detail=detail)


def measure():
    yield from speed()
    for name in ("regular", "master"):
        yield from thinking(name, 20, 20)
        yield from thinking(name, 60, 6)
    yield from strength()
    yield from soundness()
