"""Coruscant Shift's `master`: what it wins, what its bets give away, and how long it and a night take."""

from random import Random

from benchmarks.levels import manner, pacing, strength, winnings
from benchmarks.report import SEED, Figure, p95
from benchmarks.thinking import among_masters
from sabacc_tui.cardkit.wagering import nearest_wager, wager_raising_once
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.coruscant.bots import BOTS
from sabacc_tui.games.coruscant.rules.events import Counted
from sabacc_tui.games.coruscant.rules.view import Phase
from sabacc_tui.table.simulation import Trial, estimate, play_bout, setup_for

# The better bot, its rivals, and the hands at two seats and at five. Never lengthen a run to make it pass.
MATCHES = [
    ("master", "regular", 5000, 2500),
    ("master", "suited", 4000, 3000),
    ("master", "greedy", 1000, 1000),
    ("master", "random", 1000, 1000),
    ("regular", "novice", 3000, 3000),
]
# The seats and the hands for each simple trick.
TRICK_TABLES = ((2, 1000), (5, 300))
HANDS_TIMED = 100
MOST_MS = 50


def potter(view, rng):
    """Plays its cards soundly, and always bets or raises the pot."""
    return wager_raising_once(view, view.hand_pot, Counted) if view.betting else BOTS["regular"](view, rng)


def shover(view, rng):
    """Plays its cards soundly, and is all in at once."""
    return nearest_wager(view, view.stack) if view.betting else BOTS["regular"](view, rng)


def poser(view, rng):
    """Keeps all five cards to look strong, and bets as if they were."""
    return view.choosing(view.cards) if view.phase is Phase.SELECT else potter(view, rng)


def trick_loses(trick, seats, hands):
    """One player with a trick takes each seat in turn among masters."""
    rng, losses = Random(f"{SEED} {trick.__name__}"), []
    setup = setup_for(Trial("coruscant", (), hands, SEED, HouseRules()), ["Bot"] * seats)
    for hand in range(hands):
        players = [(trick if seat == hand % seats else BOTS["master"], rng) for seat in range(seats)]
        losses.append(-play_bout(setup, players, rng).score(hand % seats + 1))
    return winnings("masters", f"one {trick.__name__}", seats, estimate("masters", losses, range(hands)), hands)


def thinking():
    for seats in (2, 5, 8):
        times, _ = among_masters("coruscant", seats, HANDS_TIMED)
        detail = f"mean {1000 * sum(times) / len(times):.1f}, {len(times)} decisions"
        yield Figure(f"{seats} masters: ms a decision, p95", 1000 * p95(times), most=MOST_MS, detail=detail)


def is_poor(view):
    merit = view.merit(view.kept)
    return bool(merit.nearness) and (view.phase is Phase.LAST_BETS or merit.suited < 2)


def measure():
    # First, so that the times include filling the caches.
    yield from thinking()
    yield from strength("coruscant", MATCHES)
    for trick in (potter, shover, poser):
        for seats, hands in TRICK_TABLES:
            yield trick_loses(trick, seats, hands)
    yield from manner("coruscant", lambda view: view.phase, is_poor)
    yield from pacing("coruscant")
