"""The brawl's bots: that they always finish, how strong the levels are, and how fast they all are."""

from dataclasses import replace
from itertools import chain, cycle, product, starmap
from random import Random
from statistics import mean, median, stdev
from time import process_time

from benchmarks.report import SEED, Figure, p95
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.brawl.arenas import bundled_arena, short_arena
from sabacc_tui.games.brawl.bots import BOTS
from sabacc_tui.games.brawl.rules.questions import Activating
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
SHORT_CELLS = (
    ("master", "headhunter", 600, 60),
    ("master", "regular", 2000, 50),
    ("regular", "novice", 400, 50),
)
MIRRORS = (("master", 1400), ("regular", 2000))


def brawl(bots, seed, map="cantina", crowd=20):
    arena = short_arena() if map == "short" else bundled_arena(map)
    seats = (Seat("One", 300), Seat("Two", 300))
    setup = Setup("brawl", seats, 2, 3, house_rules({"crowd": crowd}), venue=arena)
    return play_bout(setup, [(bot, Random(f"{seed} {seat}")) for seat, bot in enumerate(bots)], Random(seed))


def soundness():
    """Every pairing on both maps and in the short brawl, and one brawl in 25 with the largest crowd."""
    faults = []
    for number, (map, *names) in zip(range(BRAWLS), cycle(product((*MAPS, "short"), BOTS, BOTS))):
        try:
            brawl([BOTS[name] for name in names], f"soundness {number}", map, 20 if number % 25 else 60)
        except Exception as fault:
            faults.append(f"brawl {number}: {fault!r}")
    yield Figure(f"crashes or dead ends in {BRAWLS:,} brawls", len(faults), most=0, detail="".join(faults[:1]))


def strength(cores=None, cells=CELLS, venue=None):
    """A target is met only if the whole 95% interval is on its side."""
    for name, rival, brawls, least in cells:
        bot, _ = simulate(Trial("brawl", (name, rival), brawls, SEED, HouseRules(), venue=venue), cores=cores)
        detail = f"won {bot.mean:.1%} of {brawls:,} brawls, {bot.low:.1%} to {bot.high:.1%}"
        yield Figure(f"{name} against {rival}, % of wins at the least", 100 * bot.low, least=least, detail=detail)


def mirror(name, brawls):
    """A bot against itself in the short brawl. In trouble, seat 1 threw the drink."""
    times, activations, played = [], [], []

    def watched(view, rng):
        began = process_time()
        move = BOTS[name](view, rng)
        times.append(1000 * (process_time() - began))
        activations[-1][view.seat - 1] += isinstance(view.question, Activating) and not view.question.rest
        return move

    for number in range(brawls):
        activations.append([0, 0])
        bout = brawl([watched, watched], f"{SEED} {name} {number}", "short")
        played.append((bout.score(1), bout.events[-1].knockout))
    scores, knockouts = zip(*played, strict=True)
    share, error = 100 * mean(scores), 196 * stdev(scores) / brawls**0.5
    detail = f"seat 1 won {share:.1f}% of {brawls:,} brawls, {share - error:.1f}% to {share + error:.1f}%"
    yield Figure(f"{name} twice, a seat's % of wins at the most", 50 + abs(share - 50) + error, most=55, detail=detail)
    least, most = (60, 70) if name == "master" else (None, None)
    yield Figure(f"{name} twice, % in which a leader fell", 100 * mean(knockouts), least=least, most=most)
    own, both = median(count for pair in activations for count in pair), median(map(sum, activations))
    yield Figure(f"{name} twice, a player's median activations", own, most=10, detail=f"{both:.0f} for both players")
    yield Figure(f"a {name} decision, p95 ms", p95(times), most=100, detail=f"slowest {max(times):.0f}")


def short(cores=None):
    figures = chain(strength(cores, SHORT_CELLS, short_arena()), *starmap(mirror, MIRRORS))
    return (replace(figure, name=f"short: {figure.name}") for figure in figures)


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
    yield from short()
    yield from soundness()
