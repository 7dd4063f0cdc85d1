"""A night in a few plain lines, to paste into a chat. It has only what was face up, and no way to the table."""

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.game import TallyKind
from sabacc_tui.model.tallies import declared, totals
from sabacc_tui.table.frames import NightView
from sabacc_tui.text import counted, listed, ordinal, signed


def recap(night: NightView) -> str:
    lines = [f"{night.name}: {night.format.title(night)}, {counted(night.hands, GAMES[night.game].bout)}"]
    for player in sorted(night.seated, key=lambda one: one.standing):
        place = 1 + sum(other.standing < player.standing for other in night.seated)
        bot = " (bot)" if player.bot and player.left_with is None else ""
        lines.append(f"{ordinal(place)} {player.name}{bot} {signed(player.net)}")
    return "\n".join([*lines, *_best_moments(night)])


def _best_moments(night: NightView) -> list[str]:
    """Who leads in each record, and in each count that a leaderboard shows."""
    counts, lines = {player.name: totals(player.tally) for player in (*night.players, *night.left)}, []
    for key, tally in declared().items():
        most = max(one.get(key, 0) for one in counts.values())
        if most and (tally.counts is TallyKind.BEST or (tally.counts is TallyKind.TIMES and tally.column)):
            lines.append(f"{tally.label}: {listed(name for name in counts if counts[name].get(key) == most)}, {most:,}")
    return lines
