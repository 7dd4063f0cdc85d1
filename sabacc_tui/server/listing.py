"""The tables that a lobby lists, and its words for each."""

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import clock_words
from sabacc_tui.server.loaded_tables import table_id_of
from sabacc_tui.server.slow_tables import OwnTable
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.table.frames import Frame
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.text import counted, listed


def rules_in_brief(frame: Frame) -> list[str]:
    return frame.night.summary(GAMES[frame.night.game], frame.night.rules, frame.view.setup.venue)


def free_seats(host: SharedHost) -> int:
    """How many a newcomer could take."""
    night = host.table.night
    return 0 if host.table.join_refusal("") else len(night.seated) - len(night.people)


def people_at(host: SharedHost) -> str:
    night = host.table.frame(None).night
    return listed(night.marked_name(person) for person in host.table.night.people)


def describe(host: SharedHost) -> list[str]:
    """Where a table stands and who is at it, and then its rules."""
    frame = host.table.frame(None)
    night, room = frame.night, host.room
    game, free = GAMES[night.game], free_seats(host)
    stage = f"{game.bout} {host.table.bout.setup.hand}" if night.bouts else "about to start"
    if free:
        seats = counted(free, "free seat")
    else:
        seats = "closed" if night.entrants else "full"
    coach = "Coach allowed" if night.allows_coach else "No coach"
    rated = f". {'Rated' if night.rated else 'Not rated'}" if night.knockout else ""
    return [
        f"{night.format.title(night)}, {stage}, {seats}",
        people_at(host),
        f"Clock: {clock_words(room.clock).lower()}. {coach}{rated}",
        *rules_in_brief(frame),
    ]


# The player's own tables are listed from the books, so that none need be loaded.
Row = OwnTable | SharedHost


def id_of(row: Row) -> str:
    return row.id if isinstance(row, OwnTable) else table_id_of(row)


def name_of(row: Row) -> str:
    return row.name if isinstance(row, OwnTable) else row.table.night.name


def describe_own(own: OwnTable) -> list[str]:
    return [own.words, listed(own.people), f"{GAMES[own.game].title}. {own.pace}."]


def rows_for(registry: TableRegistry, person: str) -> dict[str, Row]:
    """By id: a person's own tables, and then the public ones."""
    # The books lag behind a table that is in memory.
    left = {id_of(host) for host in registry.tables if not host.holds(person)}
    rows: dict[str, Row] = {one.id: one for one in registry.slow.of(person) if one.id not in left}
    for host in registry.listed():
        rows.setdefault(id_of(host), host)
    return rows
