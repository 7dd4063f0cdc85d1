"""Spike's `master`: what it wins, how long it thinks, and what its bets give away. And how long a night lasts."""

from random import Random
from statistics import mean, median
from time import process_time

from benchmarks.pacing import play_hand, play_night
from benchmarks.report import Figure, p95
from sabacc_tui.cardkit.moves import Bet
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.spike.bots.master import master
from sabacc_tui.games.spike.rules.cards import total
from sabacc_tui.table.simulation import Trial, simulate

# The better bot, its rivals, and the hands at two seats and at five: as few as the intervals allow.
MATCHES = [
    ("master", "regular", 1400, 800),
    ("master", "steady", 400, 400),
    ("master", "sampler", 800, 200),
    ("master", "random", 200, 200),
    ("regular", "novice", 2000, 2000),
]
# A bet with a total this far from 0 is a bluff.
POOR = 4
NIGHTS = 9


def strength(matches=MATCHES):
    for better, worse, *lengths in matches:
        for seats, hands in zip((2, 5), lengths, strict=True):
            won = simulate(Trial("spike", (better, *[worse] * (seats - 1)), hands, "published", HouseRules()))[0]
            detail = f"mean {won.mean:.2f}, high end {won.high:.2f}, {hands} hands"
            yield Figure(
                f"{better} among {worse}, {seats} seats: antes a hand, low end", won.low, least=0, detail=detail
            )


def among_masters(seats, hands):
    """Each decision's CPU time, and each opening bet's round and pot, its size, and whether it was a bluff."""
    times, bets, rng = [], [], Random("spike")

    def watched(view, rng):
        start = process_time()
        move = master(view, rng)
        if view.round:
            times.append((process_time() - start) * 1000)
        if isinstance(move, Bet):
            bets.append(((view.round, view.hand_pot), move.amount, abs(total(view.cards)) >= POOR))
        return move

    for _ in range(hands):
        play_hand(Setup("spike", (Seat("Bot", 300),) * seats, 1, 3, HouseRules()), watched, rng)
    return times, bets


def manner():
    times, bets = among_masters(2, 150)
    usual = {spot: mean(size for at, size, _ in bets if at == spot) for spot in {bet[0] for bet in bets}}
    bluffs, others = ([size / usual[at] for at, size, bluff in bets if bluff == kind] for kind in (True, False))
    yield Figure(
        "master's opening bets that are bluffs, 2 seats, %", 100 * len(bluffs) / len(bets), 5, 35, f"of {len(bets)}"
    )
    yield Figure("size of its bluffs over its other bets at that round and pot", mean(bluffs) / mean(others), 0.9, 1.1)
    for seats, each in ((2, times), (8, among_masters(8, 12)[0])):
        yield Figure(
            f"master's decision at p95, {seats} seats, CPU ms", p95(each), most=100, detail=f"slowest {max(each):.0f}"
        )


def pacing():
    for level in ("novice", "regular"):
        pots, broke, _ = zip(*(play_night(level, f"pacing {night}", "spike") for night in range(NIGHTS)), strict=True)
        yield Figure(f"{level}: median hand pot, in antes", median(pot for night in pots for pot in night), 8, 25)
        yield Figure(f"{level}: median first hand to leave a seat broke", median(broke), least=20)


def measure():
    yield from strength()
    yield from manner()
    yield from pacing()
