"""Spike's `master`: what it wins, and what its bets give away. And how long a night lasts."""

from random import Random
from statistics import mean, median

from benchmarks.pacing import play_hand, play_night
from benchmarks.report import SEED, Figure
from sabacc_tui.cardkit.corellian_deck import total
from sabacc_tui.cardkit.moves import Bet
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.spike.bots.master import master
from sabacc_tui.table.simulation import Trial, simulate

# The better bot, its rivals, and the hands at two seats and at five. Never lengthen a run to make it pass.
MATCHES = [
    ("master", "regular", 20_000, 20_000),
    ("master", "steady", 4000, 4000),
    ("master", "sampler", 4000, 4000),
    ("master", "random", 2000, 2000),
    ("regular", "novice", 10_000, 10_000),
]
# A bet with a total this far from 0 is a bluff.
POOR = 4
HANDS_WATCHED = 3000
NIGHTS = 41


def strength(matches=MATCHES):
    for better, worse, *lengths in matches:
        for seats, hands in zip((2, 5), lengths, strict=True):
            won = simulate(Trial("spike", (better, *[worse] * (seats - 1)), hands, SEED, HouseRules()), cores=1)[0]
            detail = f"mean {won.mean:.2f}, high end {won.high:.2f}, {hands} hands"
            yield Figure(
                f"{better} among {worse}, {seats} seats: antes a hand, low end", won.low, least=0, detail=detail
            )


def opening_bets():
    """Each opening bet between two masters: its round and pot, its size, and whether it was a bluff."""
    bets, rng = [], Random(SEED)

    def watched(view, rng):
        move = master(view, rng)
        if isinstance(move, Bet):
            bets.append(((view.round, view.hand_pot), move.amount, abs(total(view.cards)) >= POOR))
        return move

    for _ in range(HANDS_WATCHED):
        play_hand(Setup("spike", (Seat("Bot", 300),) * 2, 1, 3, HouseRules()), watched, rng)
    return bets


def manner():
    bets = opening_bets()
    usual = {spot: mean(size for at, size, _ in bets if at == spot) for spot in {bet[0] for bet in bets}}
    bluffs, others = ([size / usual[at] for at, size, bluff in bets if bluff == kind] for kind in (True, False))
    yield Figure(
        "master's opening bets that are bluffs, 2 seats, %", 100 * len(bluffs) / len(bets), 5, 35, f"of {len(bets)}"
    )
    yield Figure("size of its bluffs over its other bets at that round and pot", mean(bluffs) / mean(others), 0.9, 1.1)


def pacing():
    for level in ("novice", "regular"):
        pots, broke, _ = zip(*(play_night(level, f"{SEED} {night}", "spike") for night in range(NIGHTS)), strict=True)
        yield Figure(f"{level}: median hand pot, in antes", median(pot for night in pots for pot in night), 8, 25)
        yield Figure(f"{level}: median first hand to leave a seat broke", median(broke), least=20)


def measure():
    yield from strength()
    yield from manner()
    yield from pacing()
