"""A server's shared tables: opening them, finding them, and who may have a seat."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from sabacc_tui.catalog import usual_game
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import TableOptions
from sabacc_tui.server.database import Database
from sabacc_tui.server.loaded_tables import LoadedTables, for_a_rematch, table_id_of
from sabacc_tui.server.people import People
from sabacc_tui.server.table_index import Summary, summary_of
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.saves import Save, Slot
from sabacc_tui.table.chat import Company
from sabacc_tui.table.frames import NewHand
from sabacc_tui.table.opening import NightPlan, new_table, plan_like, with_new_id
from sabacc_tui.table.sharing import REMOVED, SharedHost
from sabacc_tui.table.table import Table

MOST_SLOW = 10
QUICK_SEATS = 5
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ", 6

CLOSED = "That table has closed."
ONE_SEAT = "You have a seat at another table that is live. Leave that one first."
TEN_SEATS = f"You have seats at {MOST_SLOW} slow tables, which is the most. Leave one first."

log = logging.getLogger("sabacc")


def summary(host: SharedHost) -> Summary:
    return summary_of(table_id_of(host), host.table.night)


def as_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


class TableRegistry(LoadedTables):
    def __init__(self, folder: Path, rules: HouseRules, database: Database, people: People) -> None:
        super().__init__(folder, database, people)
        self.rules = rules
        # For a table's code, the link or the command that leads to it by each of the server's ways in.
        self.invitations: Callable[[str], list[str]] = lambda code: []

    def listed(self) -> list[SharedHost]:
        """The public ones, those with somebody at them first."""
        public = (host for host in self.tables if not (host.room.private or host.table.night.ended))
        return sorted(public, key=lambda host: not host.attended)

    def summaries(self) -> list[Summary]:
        shelved = {table.id: table for table in self._index.shelved()}
        return [*map(summary, self.tables), *(shelved[one] for one in self._not_in_memory(list(shelved)))]

    def count_tables(self) -> int:
        return len(self.tables) + list(self._index.states().values()).count("shelved")

    def _count_seats(self, person: str, slow: bool) -> int:
        playing = (host for host in self._tasks if host.room.slow == slow and not host.table.night.ended)
        shelved = self._not_in_memory(self._index.shelved_with_seat(person, slow))
        return sum(host.holds(person) for host in playing) + len(shelved)

    def has_a_seat(self, person: str) -> bool:
        return bool(self._count_seats(person, slow=False) or self._count_seats(person, slow=True))

    def seat_refusal(self, person: str, room: TableOptions) -> str | None:
        """Why a person can't have one more seat at a table of this kind."""
        seats = self._count_seats(person, room.slow)
        if room.slow:
            return TEN_SEATS if seats >= MOST_SLOW else None
        return ONE_SEAT if seats else None

    def table_of(self, person: str) -> SharedHost | None:
        """The live table where a person has a seat."""
        self._unshelve(self._index.shelved_with_seat(person, slow=False))
        return next((host for host in self._tasks if host.holds(person) and not host.room.slow), None)

    def with_code(self, typed: str) -> SharedHost | None:
        if not (code := as_code(typed)):
            return None
        self._unshelve(self._index.shelved_with_code(code))
        return next((host for host in self.tables if host.room.code == code and not host.table.night.ended), None)

    def slow_table_of(self, person: str, code: str) -> SharedHost | None:
        """The slow table with this code where a person has a seat, or a result to see."""
        self._unshelve(self._index.shelved_with_code(code))
        own = {one.id for one in self.slow.of(person) if one.clock}
        return next((host for host in self.tables if host.room.code == code and table_id_of(host) in own), None)

    def _new_code(self) -> str:
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if not (self._index.has("code", code) or self._ended.read(code)):
                return code

    def code_of(self, host: SharedHost) -> str:
        """A table's code. A public table from an earlier release gets one now."""
        if not host.room.code:
            host.table.night = replace(host.table.night, room=replace(host.room, code=self._new_code(), listed=True))
            host.save_again()
        return host.room.code

    def _ended_table(self, code: str) -> SharedHost | None:
        """The table with this code whose night has ended and has had no rematch, if anyone is still at it."""
        ended = (host for host in self._tasks if host.table.night.ended and not host.rematch)
        return next((host for host in ended if code and host.room.code == code), None)

    def ended_night(self, code: str) -> Save | None:
        host = self._ended_table(code)
        return for_a_rematch(host) if host else self._ended.read(code)

    def table_for(self, code: str, person: str, name: str) -> SharedHost:
        """The table with this code. If its night has ended, this person opens the rematch."""
        if host := self.with_code(code):
            return host
        if not ((save := self.ended_night(code)) and (room := save.night.room)):
            raise Illegal(CLOSED)
        if person in room.removed:
            raise Illegal(REMOVED)
        ended = self._ended_table(code)
        host = self._open(plan_like(save, name), replace(room, removed=()), person, save.night.name)
        host.change_company(Company(removed=frozenset(room.removed)))
        if ended:
            self._ended.keep(save)
            ended.offer_rematch(host, name)
        return host

    def give_up_seat(self, person: str) -> None:
        while host := self.table_of(person):
            host.release(person)

    def give_up_every_seat(self, person: str) -> None:
        self.give_up_seat(person)
        for own in self.slow.of(person):
            self.with_id(own.id)
        for host in self.tables:
            host.release(person)

    def forget(self, person: str) -> None:
        self.give_up_every_seat(person)
        for host in self._tasks:
            host.company = host.company.without_lines_of(person)
        self._ended.forget(person)
        self.people.forget(person)

    def close_table(self, table_id: str, why: str) -> None:
        """Closes a table for good. Nobody chose to walk out, so a hand that is under way counts for nothing."""
        if host := self.with_id(table_id):
            # First, so that if the books refuse it the table is still open.
            self._index.close(table_id, host.table.save())
            self._ended.delete(host.room.code)
            self._erase(host, why, host.table.save())

    def open_table(self, plan: NightPlan, room: TableOptions, private: bool = False) -> SharedHost:
        return self._open(plan, replace(room, code=self._new_code(), listed=not private), room.opener)

    def _open(self, plan: NightPlan, room: TableOptions, person: str, name: str = "") -> SharedHost:
        """Opens a table with this person in its first seat. In a rematch they may not be its opener."""
        if reason := self.seat_refusal(person, room):
            raise Illegal(reason)
        # Never the plan's seed: whoever chose it would know every card.
        table = new_table(replace(plan, seed=None, friends=()), room=replace(room, opener=person))
        if reason := table.format.room_refusal(room):
            raise Illegal(reason)
        usual = f"{table.night.players[0].name[:27].rstrip()}'s table"
        names = (f"{usual} {number}" if number > 1 else usual for number in count(1))
        name = name or next(one for one in names if not self._index.has("name", one))
        table.night, table_id = with_new_id(replace(table.night, name=name, room=room)), secrets.token_hex(8)
        try:
            self._index.add(table_id, table.night.id, table.save())
        except OSError as error:
            log.warning("A table can't be opened: %s.", cause(error))
            raise Illegal(f"The server can't keep a new table ({cause(error)}), so tell its host.") from None
        return self._host(table, Slot(self._file(table_id), ordered=False))

    def quick_table(self, person: str, name: str) -> SharedHost:
        """A table of the usual game where people are playing and a seat is free, or a new one that deals at once."""
        game = usual_game().name
        for host in self.listed():
            night = host.table.night
            if (
                host.attended
                and night.game == game
                and not (night.rated or host.room.slow)
                and host.has_room_for(person)
            ):
                return host
        room = TableOptions(person)
        host = self.open_table(NightPlan(game, name, QUICK_SEATS, room.bots, self.rules), room)
        host.submit(person, NewHand(), host.table.question(person))
        return host

    def _host(self, table: Table, slot: Slot) -> SharedHost:
        host = super()._host(table, slot)
        host.seat_refusal = self.seat_refusal
        return host
