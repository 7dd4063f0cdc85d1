"""What the books hold of each shared table. A table's save is the truth, and the books catch up with it."""

import json
from dataclasses import dataclass
from typing import Literal

import msgspec

from sabacc_tui.model.night import Night
from sabacc_tui.model.tallies import added, gained
from sabacc_tui.server.database import Database
from sabacc_tui.server.leaderboard import STACK, Leaderboard
from sabacc_tui.server.people import People
from sabacc_tui.storage.saves import Save
from sabacc_tui.table.chat import REMARKS_KEPT, ChatLine, Company
from sabacc_tui.table.slow_seat import SlowSeat
from sabacc_tui.table.table import format_of

# A table is loaded while it is in memory, so after a crash only those can be ahead of the books. One that is closed has
# its result in the books, and files that are still to be deleted.
State = Literal["loaded", "shelved", "closed"]


@dataclass(frozen=True, slots=True)
class Summary:
    """As much of a table as it takes to find it."""

    id: str
    name: str
    game: str
    code: str
    # Their names, by id.
    people: dict[str, str]


def summary_of(table_id: str, night: Night) -> Summary:
    people = {person.id: person.name for person in night.people}
    return Summary(table_id, night.name, night.game, night.room.code if night.room else "", people)


def _slow_clock(night: Night) -> int:
    return night.room.clock if night.room and night.room.slow else 0


class TableIndex:
    def __init__(self, database: Database, people: People, leaderboard: Leaderboard) -> None:
        self._database, self._people, self._leaderboard = database, people, leaderboard

    def states(self) -> dict[str, State]:
        """Each table's state by id, the last to be shelved first."""
        return dict(self._database.rows("SELECT id, state FROM tables ORDER BY visited DESC"))

    def shelved(self) -> list[Summary]:
        rows = self._database.rows("SELECT id, name, game, code FROM tables WHERE state = 'shelved' ORDER BY visited")
        tables = {row[0]: Summary(row[0], row[1], row[2], row[3], {}) for row in rows}
        for table_id, person, name in self._database.rows("SELECT table_id, player, name FROM seats ORDER BY rowid"):
            if table_id in tables:
                tables[table_id].people[person] = name
        return list(tables.values())

    def shelved_with_seat(self, person: str, slow: bool) -> list[str]:
        query = """SELECT id FROM seats JOIN tables ON id = table_id
            WHERE player = ? AND state = 'shelved' AND (slow_clock > 0) = ? AND NOT ended"""
        return self._database.column(query, person, slow)

    def is_shelved(self, table_id: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM tables WHERE id = ? AND state = 'shelved'", table_id))

    def shelved_with_code(self, code: str) -> list[str]:
        return self._database.column("SELECT id FROM tables WHERE code = ? AND state = 'shelved'", code)

    def has(self, column: Literal["night", "name", "code"], value: str) -> bool:
        return bool(self._database.value(f"SELECT 1 FROM tables WHERE {column} = ?", value))

    def add(self, table_id: str, night_id: str, save: Save) -> None:
        """Enter a loaded table. It counts from where it stands, so one that comes with a past adds none of that."""
        table = summary_of(table_id, save.night)
        row = (
            table_id,
            night_id,
            table.name,
            table.game,
            table.code,
            bool(format_of(save.night).rated_people(save.night)),
            _slow_clock(save.night),
        )
        with self._database.transaction():
            self._database.run("INSERT INTO tables VALUES (?, ?, ?, ?, ?, 'loaded', ?, 0, ?, 0)", *row)
            self._seat(table)
            self._count(table_id, save, into_standings=False)

    def mark_loaded(self, table_id: str) -> None:
        with self._database.transaction():
            self._database.run("UPDATE tables SET state = 'loaded' WHERE id = ?", table_id)

    def shelve(self, table_id: str) -> None:
        with self._database.transaction():
            statement = (
                "UPDATE tables SET state = 'shelved', visited = (SELECT max(visited) + 1 FROM tables) WHERE id = ?"
            )
            self._database.run(statement, table_id)

    def catch_up(self, table_id: str, save: Save, company: Company | None = None) -> None:
        """Bring the seats, the standings and the ratings up to a save. Doing it twice changes nothing."""
        with self._database.transaction():
            rated = self._database.value("SELECT rated FROM tables WHERE id = ? AND state != 'closed'", table_id)
            if rated is None:
                return
            table, placed = summary_of(table_id, save.night), format_of(save.night).rated_people(save.night)
            self._seat(table)
            self._count(table_id, save)
            if not rated and len(known := [one for one in placed if self._people.knows(one.id)]) > 1:
                self._leaderboard.rate(known)
            statement = "UPDATE tables SET game = ?, code = ?, state = 'loaded', rated = ? WHERE id = ?"
            self._database.run(statement, table.game, table.code, bool(rated or placed), table_id)
            statement = "UPDATE tables SET slow_clock = ?, ended = ? WHERE id = ?"
            self._database.run(statement, _slow_clock(save.night), save.night.ended, table_id)
            if company:
                self._keep_company(table_id, company)
                self._keep_slow_seats(table_id, company)

    def close(self, table_id: str, save: Save) -> None:
        """Commit a table's result. Only then may its files go."""
        with self._database.transaction(durable=True):
            self.catch_up(table_id, save)
            self._database.run("UPDATE tables SET state = 'closed' WHERE id = ?", table_id)

    def delete(self, table_id: str) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM tables WHERE id = ?", table_id)

    def _seat(self, table: Summary) -> None:
        self._database.run("DELETE FROM seats WHERE table_id = ?", table.id)
        for person, name in table.people.items():
            self._database.run("INSERT INTO seats VALUES (?, ?, ?)", table.id, person, name)

    def _count(self, table_id: str, save: Save, into_standings: bool = True) -> None:
        rows = self._database.rows("SELECT player, winnings, tally FROM counted WHERE table_id = ?", table_id)
        counted = {person: (winnings, json.loads(tally)) for person, winnings, tally in rows}
        for player in save.night.people_ever:
            winnings = round(player.own_net * STACK / save.record.setup.rules.starting_credits)
            old_winnings, old_tally = counted.get(player.id, (0, {}))
            tally = gained(old_tally, player.tally)
            if winnings == old_winnings and not tally:
                continue
            if into_standings and self._people.knows(player.id):
                self._leaderboard.add(player.id, player.name, winnings - old_winnings, tally)
            row = table_id, player.id, winnings, json.dumps(added(old_tally, tally))
            self._database.run("REPLACE INTO counted VALUES (?, ?, ?, ?)", *row)

    def company(self, table_id: str) -> Company:
        query = """SELECT number, player, speaker, words, bout, title, events, said
            FROM chat WHERE table_id = ? ORDER BY number"""
        seats = self._database.rows("SELECT player, seat FROM slow_seats WHERE table_id = ?", table_id)
        return Company(
            tuple(ChatLine(*row) for row in self._database.rows(query, table_id)),
            frozenset(self._database.rows("SELECT listener, speaker FROM mutes WHERE table_id = ?", table_id)),
            frozenset(self._database.column("SELECT player FROM removals WHERE table_id = ?", table_id)),
            {person: msgspec.json.decode(seat, type=SlowSeat) for person, seat in seats},
        )

    def _keep_company(self, table_id: str, company: Company) -> None:
        run, kept = (
            self._database.run,
            self._database.value("SELECT max(number) FROM chat WHERE table_id = ?", table_id),
        )
        for line in company.chat:
            if line.number > (kept or 0):
                run("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", table_id, *line)
                run("DELETE FROM chat WHERE table_id = ? AND number <= ?", table_id, line.number - REMARKS_KEPT)
        run("DELETE FROM mutes WHERE table_id = ?", table_id)
        for listener, speaker in company.mutes:
            run("INSERT INTO mutes VALUES (?, ?, ?)", table_id, listener, speaker)
        for person in company.removed:
            run("INSERT OR IGNORE INTO removals VALUES (?, ?)", table_id, person)

    def _keep_slow_seats(self, table_id: str, company: Company) -> None:
        rows = self._database.rows("SELECT player, asked, told FROM slow_seats WHERE table_id = ?", table_id)
        told = {(person, asked): notices for person, asked, notices in rows}
        self._database.run("DELETE FROM slow_seats WHERE table_id = ?", table_id)
        for person, seat in company.seats.items():
            due, notices = seat.due if seat.asked else None, told.get((person, seat.asked), 0)
            row = msgspec.json.encode(seat).decode(), seat.asked, due, seat.saw_question, seat.saw_the_end, notices
            self._database.run("INSERT INTO slow_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", table_id, person, *row)
