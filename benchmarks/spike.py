"""Spike's `master`: what it wins, and what its bets give away. And how long a night lasts."""

from benchmarks.levels import manner, pacing, strength
from sabacc_tui.cardkit.corellian_deck import total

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


def measure():
    yield from strength("spike", MATCHES)
    yield from manner("spike", lambda view: view.round, lambda view: abs(total(view.cards)) >= POOR)
    yield from pacing("spike")
