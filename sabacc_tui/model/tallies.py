"""What has been counted for a player, game by game."""

from collections.abc import Mapping

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.credits import Count
from sabacc_tui.engine.game import Tally, TallyKind

# By game, and then by key.
Tallies = Mapping[str, Mapping[str, Count]]
# Stands for a game in the counts from files that kept all the games together.
EARLIER = "earlier"


def declared() -> dict[str, Tally]:
    """Every game's tallies, by key."""
    return {tally.key: tally for game in GAMES.values() for tally in game.tallies}


def is_best(key: str) -> bool:
    """Whether it keeps the highest, where the others keep a sum."""
    return any(tally.key == key and tally.counts is TallyKind.BEST for game in GAMES.values() for tally in game.tallies)


def _merged(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    merged = dict(one)
    for key, count in other.items():
        merged[key] = max(merged.get(key, 0), count) if is_best(key) else merged.get(key, 0) + count
    return {key: count for key, count in merged.items() if count}


def added(tallies: Tallies, more: Tallies) -> Tallies:
    return {**tallies, **{game: _merged(tallies.get(game, {}), counts) for game, counts in more.items() if counts}}


def gained(before: Tallies, after: Tallies) -> Tallies:
    """What must be `added` to the one to make the other."""
    gains: dict[str, dict[str, int]] = {}
    for game, counts in after.items():
        for key, count in counts.items():
            if count > (old := before.get(game, {}).get(key, 0)):
                gains.setdefault(game, {})[key] = count if is_best(key) else count - old
    return gains


def totals(tallies: Tallies) -> dict[str, int]:
    """Each tally's total over all the games."""
    total: dict[str, int] = {}
    for counts in tallies.values():
        total = _merged(total, counts)
    return total


def bouts(tallies: Tallies) -> int:
    total = totals(tallies)
    return sum(total.get(key, 0) for key, tally in declared().items() if tally.counts is TallyKind.BOUTS)
