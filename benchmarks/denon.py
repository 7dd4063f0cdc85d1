"""How long `master` takes over a Denon post, and what it gains on `regular`."""

import subprocess
import sys
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.pacing import play_hand
from benchmarks.report import Figure, p95
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.denon.bots.levels import for_the_pot, master
from sabacc_tui.table.simulation import Trial, simulate

HANDS, PROCESSES = 200, 7
FIRST_DECISION = """
from time import perf_counter
start = perf_counter()
from random import Random
from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
rng = Random({seed})
hand = begin(Setup("denon", (Seat("Bot", 300),) * {seats}, 1, 3, HouseRules()))
hand.apply(hand.parse("1 ante 3"))
while chance := hand.chance():
    hand.apply(chance.outcome(rng.randrange(chance.ways)))
GAMES["denon"].bots()["master"](hand.view(1), rng)
print((perf_counter() - start) * 1000)
"""


def first_decision(seats, seed):
    code = FIRST_DECISION.format(seats=seats, seed=seed)
    return float(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)


def decisions(seats):
    times, rng = [], Random("denon")

    def timed(view, rng):
        start = perf_counter()
        move = master(view, rng)
        if view.history:
            times.append((perf_counter() - start) * 1000)
        return move

    for _ in range(HANDS):
        play_hand(Setup("denon", (Seat("Bot", 300),) * seats, 1, 3, HouseRules()), timed, rng)
    return times


def measure():
    for seats in (2, 8):
        firsts = [first_decision(seats, seed) for seed in range(PROCESSES)]
        detail = f"median of {PROCESSES} processes, slowest {max(firsts):.0f}"
        yield Figure(f"master's first post with imports, {seats} seats, ms", median(firsts), most=300, detail=detail)
        yield Figure(f"master's post at p95, {seats} seats, ms", p95(decisions(seats)), most=100)
    for seats in (2, 5, 8):
        antes = for_the_pot(seats - 1).hand_value() * seats - 1
        yield Figure(f"antes that master wins in 100 hands of regulars, {seats} seats", antes * 100, detail="exact")
    for better, worse in (("master", "regular"), ("regular", "novice")):
        for seats in (2, 5):
            trial = Trial("denon", (better, *[worse] * (seats - 1)), 20_000, "published", HouseRules())
            won = simulate(trial)[0]
            name, detail = f"{better} among {worse}s, {seats} seats: antes a hand, low end", f"mean {won.mean:.3f}"
            yield Figure(name, won.low, least=0, detail=detail)
