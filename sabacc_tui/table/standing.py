"""Where a night stands, in a line."""

from collections.abc import Sequence

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import Player
from sabacc_tui.storage.records import TooNew
from sabacc_tui.storage.saves import Entry
from sabacc_tui.text import ordinal


def place(player: Player, players: Sequence[Player]) -> str:
    """'2nd of 5', by a knockout's places, or else by what each has won or lost."""
    return f"{ordinal(1 + sum(other.standing < player.standing for other in players))} of {len(players)}"


def standing(entry: Entry) -> str:
    if not entry.save:
        return "from a newer version" if isinstance(entry.fault, TooNew) else "damaged"
    night = entry.save.night
    bout = GAMES[night.game].bout
    when = f"ended at {bout} {night.hands:,}" if night.ended else f"{bout} {entry.save.record.setup.hand}"
    me = next(iter(night.people), night.players[0])
    return f"{when}, {me.credits:,} credits, {place(me, night.seated)}"
