"""What a person knows of each patron: only what their own seat has seen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

MOST_RIVALS = 32
BLUFFS_KEPT = 3


class Counts(NamedTuple):
    """What has passed between a person and a patron, in figures. Their order is a file format."""

    # Credits that the person has won from the patron, and lost to them.
    won: int = 0
    lost: int = 0
    # Hands that both were dealt, and of those, the ones that the patron won, bombed out of and was caught cheating in.
    hands: int = 0
    pots: int = 0
    bombed: int = 0
    caught: int = 0
    # Those of the hands that had betting, and of those, the ones in which the patron folded, bet, and showed a bluff.
    betting: int = 0
    folded: int = 0
    bet: int = 0
    bluffed: int = 0
    # Brawls between the two, and how many of them the patron won and lost.
    brawls: int = 0
    brawls_won: int = 0
    brawls_lost: int = 0


NO_COUNTS = Counts()


@dataclass(frozen=True, slots=True)
class Rival:
    counts: Counts = NO_COUNTS
    # In words, the latest first.
    bluffs: tuple[str, ...] = ()
    # "won" or "lost" by the patron: the last brawl between the two that had a winner.
    last_brawl: str = ""
    hands_since_brawl: int = 0

    @property
    def net(self) -> int:
        """What the person has won from the patron, less what they have lost."""
        return self.counts.won - self.counts.lost

    @property
    def hands(self) -> int:
        return self.counts.hands

    @property
    def met(self) -> bool:
        return any(self.counts)


def with_meetings(rivals: Mapping[str, Rival], meetings: Mapping[str, Rival]) -> dict[str, Rival]:
    """The rivals with these meetings added. The latest to be met come last, and the longest unseen is forgotten."""
    after = {name: rival for name, rival in rivals.items() if name not in meetings}
    for name, new in meetings.items():
        old = rivals.get(name, Rival())
        counts = Counts(*map(sum, zip(old.counts, new.counts, strict=True)))
        since = old.hands_since_brawl + new.hands if old.last_brawl and not new.last_brawl else 0
        after[name] = Rival(counts, (*new.bluffs, *old.bluffs)[:BLUFFS_KEPT], new.last_brawl or old.last_brawl, since)
    return dict(list(after.items())[-MOST_RIVALS:])
