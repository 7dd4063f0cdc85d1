"""What the books say of slow tables without loading any: the time, whose move it is, and who has news."""

from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from sabacc_tui.model.night import clock_words
from sabacc_tui.server.database import Database
from sabacc_tui.text import listed, time_left

# Seconds between looks at the deadlines.
TICK = 60.0


class RunningTime:
    """The seconds for which a server has run, over all its starts. No date is read, so none can be wrong."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.counted: float = database.value("SELECT running FROM server")
        self._since = monotonic()

    def now(self) -> float:
        # A tick that comes much too late means that the machine was asleep or frozen, which is time off too.
        return self.counted + min(monotonic() - self._since, 2 * TICK)

    def keep(self) -> None:
        self.counted, self._since = self.now(), monotonic()
        # An older figure only gives players more time.
        with suppress(OSError), self._database.transaction():
            self._database.run("UPDATE server SET running = ?", self.counted)


class OwnTable(NamedTuple):
    """A table where a person has a seat, as their lobby lists it."""

    id: str
    name: str
    game: str
    # A slow table's, or 0 for a live one.
    clock: int
    people: list[str]
    waiting_for: list[str]
    # If it is their move.
    seconds_left: float | None
    ended: bool
    idle: str

    @property
    def calls(self) -> bool:
        """Whether there is something for them to do or to see."""
        return self.ended or self.seconds_left is not None

    @property
    def tag(self) -> str:
        if self.seconds_left is not None:
            return f"Your move, {time_left(self.seconds_left, brief=True)}"
        if self.ended:
            return "Result"
        return "Waiting" if self.clock else "Your seat"

    @property
    def words(self) -> str:
        if self.seconds_left is not None:
            return f"Your move, with {time_left(self.seconds_left)} left."
        if self.ended:
            return "The night is over. See how it went."
        if not self.clock:
            return "Your seat is kept, and play goes on."
        return self.idle or f"Waiting for {listed(self.waiting_for) or 'the others'}."

    @property
    def pace(self) -> str:
        return f"{clock_words(self.clock)} a move" if self.clock else "A live table"


class SlowTables:
    def __init__(self, database: Database) -> None:
        self._database, self.time = database, RunningTime(database)

    def overdue(self) -> list[str]:
        """The shelved tables that have a deadline to act on."""
        query = "SELECT DISTINCT id FROM slow_seats JOIN tables ON id = table_id WHERE due <= ? AND state = 'shelved'"
        return self._database.column(query, self.time.now())

    def of(self, person: str) -> list[OwnTable]:
        """A person's tables: their moves first, the most pressing on top, and then results."""
        query = """SELECT id, tables.name, game, slow_clock, due, ended, json_extract(seat, '$.idle')
            FROM seats JOIN tables ON id = seats.table_id LEFT JOIN slow_seats USING (table_id, player)
            WHERE player = ? AND state != 'closed' AND (NOT ended OR NOT saw_the_end)"""
        tables = [self._own(*row) for row in self._database.rows(query, person)]
        return sorted(tables, key=lambda one: (not one.calls, one.ended, one.seconds_left or 0, one.clock, one.name))

    def next_for(self, person: str, but: str = "") -> OwnTable | None:
        """Where a person is most needed."""
        return next((one for one in self.of(person) if one.calls and one.id != but), None)

    def _own(
        self, table_id: str, name: str, game: str, clock: int, due: float | None, ended: int, idle: str | None
    ) -> OwnTable:
        query = "SELECT name, due FROM seats LEFT JOIN slow_seats USING (table_id, player) WHERE table_id = ?"
        seats = self._database.rows(f"{query} ORDER BY seats.rowid", table_id)
        people, asked = [one for one, _ in seats], [one for one, theirs in seats if theirs is not None]
        left = None if due is None else max(due - self.time.now(), 0)
        return OwnTable(table_id, name, game, clock, people, asked, left, bool(ended), idle or "")

    def write_to(self, person: str, words: str) -> None:
        with suppress(OSError), self._database.transaction():
            self._database.run("INSERT INTO letters VALUES (?, ?)", person, words)

    def take_letters(self, person: str) -> list[str]:
        if letters := self._database.column("SELECT words FROM letters WHERE player = ?", person):
            with suppress(OSError), self._database.transaction():
                self._database.run("DELETE FROM letters WHERE player = ?", person)
        return letters
