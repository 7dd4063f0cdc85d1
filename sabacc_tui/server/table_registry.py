"""A server's shared tables: opening them, finding them, and clearing them away."""

import asyncio
import logging
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from sabacc_tui.catalog import usual_game
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import TableOptions
from sabacc_tui.schema import BadFile
from sabacc_tui.server.database import Database
from sabacc_tui.server.ended_nights import EndedNights
from sabacc_tui.server.leaderboard import Leaderboard
from sabacc_tui.server.people import People
from sabacc_tui.server.scheduler import Scheduler, Urgency
from sabacc_tui.server.table_index import Summary, TableIndex, summary_of
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.saves import Entry, Save, Saves, Slot
from sabacc_tui.storage.statistics import Keeper
from sabacc_tui.table.chat import Company
from sabacc_tui.table.frames import NewHand
from sabacc_tui.table.opening import NightPlan, id_of, new_table, plan_like, restored, with_new_id
from sabacc_tui.table.scoring import Scorer, forfeited
from sabacc_tui.table.sharing import ONE_SEAT, REMOVED, SharedHost, notify
from sabacc_tui.table.table import Table

# Tables with nobody at them that stay in memory and in the lobby. The rest are shelved: they wait on the disk.
MOST_IDLE = 10
QUICK_SEATS = 5
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ", 6
# Between tries to write what the disk has refused.
RETRY_SECONDS = 5.0

CLOSED = "That table has closed."

log = logging.getLogger("sabacc")


def _slot(host: SharedHost) -> Slot:
    assert host.slot
    return host.slot


def _id(host: SharedHost) -> str:
    return _slot(host).file.stem


def summary(host: SharedHost) -> Summary:
    return summary_of(_id(host), host.table.night)


def _for_a_rematch(host: SharedHost) -> Save:
    room = replace(host.room, removed=tuple(sorted(host.company.removed)))
    return replace(host.table.save(), night=replace(host.table.night, room=room))


def as_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


class TableRegistry:
    def __init__(self, folder: Path, rules: HouseRules, database: Database, people: People) -> None:
        self.rules, self.people = rules, people
        self.leaderboard = Leaderboard(database)
        # Lobbies to tell when the list of tables changes.
        self.watchers: set[Callable[[], object]] = set()
        # For a table's code, the link or the command that leads to it by each of the server's ways in.
        self.invitations: Callable[[str], list[str]] = lambda code: []
        self.scheduler = Scheduler()
        self._saves, self._index = Saves(folder), TableIndex(database, people, self.leaderboard)
        self._ended = EndedNights(folder.with_name("ended"))
        self._tasks: dict[SharedHost, asyncio.Task[None]] = {}
        # Tables that are over and have yet to be cleared from the disk, each with its result.
        self._closing: dict[SharedHost, Save] = {}
        self._retry: asyncio.TimerHandle | None = None

    def open(self) -> list[str]:
        """Load the tables that a crash left open and the latest of the rest, and say what went wrong with any."""
        known, troubles = self._index.states(), []
        for file in reversed(self._saves.files(but=known)):
            troubles += self._adopt(file)
        states = self._index.states()
        for table_id in [one for one in states if states[one] == "closed"]:
            with suppress(OSError):
                self._delete(Slot(self._file(table_id), ordered=False))
        unshelved = [one for one in states if states[one] == "loaded"]
        latest = [one for one in states if states[one] == "shelved"][:MOST_IDLE]
        # The last to be loaded counts as the last visited.
        for table_id in reversed([*unshelved, *latest]):
            troubles += self._load(table_id)
        self._shelve_the_idlest()
        return troubles

    def _file(self, table_id: str) -> Path:
        return self._saves.folder / f"{table_id}.toml"

    def _adopt(self, file: Path) -> list[str]:
        """Enter in the books a save that isn't there, such as an earlier release's."""
        entry = self._saves.entry(file)
        try:
            save = _shared_save(entry)
            if self._index.has("night", night_id := id_of(save.night, file)):
                raise BadFile(file, "It is a second copy of a table that is open. Delete the one that isn't wanted.")
        except BadFile as fault:
            return [f"{fault} That table stays closed."]
        self._index.add(file.stem, night_id, save)
        if not (entry.fault or save.night.ended) and save.night.people:
            self._index.shelve(file.stem)
        return []

    def _load(self, table_id: str) -> list[str]:
        """Loads a table, and returns any faults. An unreadable one stays marked loaded, so hidden until a restart."""
        file = self._file(table_id)
        slot = Slot(file, ordered=False)
        with suppress(OSError):
            self._index.mark_loaded(table_id)
        try:
            if not slot.is_used():
                self._index.delete(table_id)
                return [f"{file}: It is missing, so that table is gone."]
            entry = self._saves.entry(file)
            table, remark = restored(_shared_save(entry), file)
            if entry.fault:
                _set_aside(slot)
                remark = "It was lost or damaged, so the table goes on from one move earlier."
            host = self._host(table, slot)
        except BadFile as fault:
            return [f"{fault} That table stays closed."]
        except OSError as error:
            return [f"{file}: It can't be mended ({cause(error)}). That table stays closed."]
        if table.night.ended or not table.night.people:
            self._clear_away(host)
        return [f"{file}: {remark}"] if remark else []

    async def close(self) -> list[str]:
        """Shelve every table, and say which couldn't be saved."""
        tasks = list(self._tasks.values())
        hosts = sorted(self._tasks, key=lambda host: host.last_visit)
        for host in hosts:
            self._stop(host)
            if not (host.unwritten or host.table.night.ended):
                # If this fails, the next start has only more to check.
                with suppress(OSError):
                    self._index.shelve(_id(host))
        self._finish_closing()
        if self._retry:
            self._retry.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        unwritten = [f"{host.table.night.name}: {host.unwritten}" for host in hosts if host.unwritten]
        return [*unwritten, *(f"{host.table.night.name}: Its result can't be written." for host in self._closing)]

    @property
    def tables(self) -> list[SharedHost]:
        return [host for host in self._tasks if not host.table.night.ended]

    def listed(self) -> list[SharedHost]:
        """The public ones, those with somebody at them first."""
        return sorted((host for host in self.tables if not host.room.private), key=lambda host: not host.attended)

    def summaries(self) -> list[Summary]:
        shelved = {table.id: table for table in self._index.shelved()}
        return [*map(summary, self.tables), *(shelved[one] for one in self._not_in_memory(list(shelved)))]

    def count_tables(self) -> int:
        return len(self.tables) + list(self._index.states().values()).count("shelved")

    def _not_in_memory(self, shelved: list[str]) -> list[str]:
        """The shelved tables that aren't in memory. On a full disk, the books may not know that one was loaded."""
        loaded = {_id(host) for host in (*self._tasks, *self._closing)} if shelved else set()
        return [table_id for table_id in shelved if table_id not in loaded]

    def _unshelve(self, shelved: list[str]) -> None:
        for table_id in self._not_in_memory(shelved):
            for trouble in self._load(table_id):
                log.warning("%s", trouble)

    def has_a_seat(self, person: str) -> bool:
        in_memory = any(host.holds(person) for host in self._tasks)
        return in_memory or bool(self._not_in_memory(self._index.shelved_with_seat(person)))

    def table_of(self, person: str) -> SharedHost | None:
        self._unshelve(self._index.shelved_with_seat(person))
        return next((host for host in self._tasks if host.holds(person)), None)

    def with_code(self, typed: str) -> SharedHost | None:
        if not (code := as_code(typed)):
            return None
        self._unshelve(self._index.shelved_with_code(code))
        return next((host for host in self.tables if host.room.code == code), None)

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
        return _for_a_rematch(host) if host else self._ended.read(code)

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

    def forget(self, person: str) -> None:
        self.give_up_seat(person)
        for host in self._tasks:
            host.company = host.company.without_lines_of(person)
        self.people.forget(person)

    def close_table(self, table_id: str, why: str) -> None:
        """Closes a table for good. Nobody chose to walk out, so a hand that is under way counts for nothing."""
        if self._index.states().get(table_id) == "shelved":
            self._unshelve([table_id])
        for host in self.tables:
            if _id(host) == table_id:
                # First, so that if the books refuse it the table is still open.
                self._index.close(table_id, host.table.save())
                self._ended.delete(host.room.code)
                self._erase(host, why, host.table.save())

    def _shelve_the_idlest(self) -> None:
        idle = [host for host in self.tables if not host.clients]
        for host in sorted(idle, key=lambda host: host.last_visit)[:-MOST_IDLE]:
            if not host.unwritten:
                host.save_now()
            # One that can't be saved has nowhere else to be.
            if not host.unwritten:
                with suppress(OSError):
                    self._index.shelve(_id(host))
                    self._stop(host)

    def open_table(self, plan: NightPlan, room: TableOptions, private: bool = False) -> SharedHost:
        return self._open(plan, replace(room, code=self._new_code(), listed=not private), room.opener)

    def _open(self, plan: NightPlan, room: TableOptions, person: str, name: str = "") -> SharedHost:
        """Opens a table with this person in its first seat. In a rematch they may not be its opener."""
        if self.has_a_seat(person):
            raise Illegal(ONE_SEAT)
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
            if host.attended and night.game == game and not night.rated and host.has_room_for(person):
                return host
        room = TableOptions(person)
        host = self.open_table(NightPlan(game, name, QUICK_SEATS, room.bots, self.rules), room)
        host.submit(person, NewHand(), host.table.question(person))
        return host

    def _host(self, table: Table, slot: Slot) -> SharedHost:
        host = SharedHost(table, slot, Scorer(table, id_of(table.night, slot.file), self._keeper))
        host.company, host.keep_books = self._index.company(_id(host)), partial(self._index.catch_up, _id(host))
        slot.claim()
        host.on_change, host.on_unwritten = partial(self._changed, host), self._retry_soon
        host.wait_for_spare_time = partial(self.scheduler.wait, Urgency.WATCHING)
        host.has_a_seat, host.is_muted = self.has_a_seat, self.people.sanctions.muted
        host.holds_secret = self.people.has_code_in
        # A context of its own, or the table would keep its opener's app alive.
        self._tasks[host] = asyncio.create_task(self._run(host), context=Context())
        return host

    def _keeper(self, person: str) -> Keeper | None:
        # An id in a save could be any text, so only a player's is given files.
        return self.people.profile_of(person).count if self.people.knows(person) else None

    async def _run(self, host: SharedHost) -> None:
        try:
            await host.run()
        except Exception:
            log.exception("A table stopped. Its last save opens when the server next starts.")
            # What is in memory may be half a move, so it must not be saved.
            _slot(host).release()
            self._tasks.pop(host, None)
            host.dismiss("Sorry, that table hit a fault of the game's own. It is saved, and the host has the details.")
            self._tell_lobbies()

    def _changed(self, host: SharedHost) -> None:
        night = host.table.night
        if host in self._tasks and (not night.people or (night.ended and not host.clients)):
            self._clear_away(host)
        elif not host.clients:
            self._shelve_the_idlest()
        self._tell_lobbies()

    def _tell_lobbies(self) -> None:
        for watcher in list(self.watchers):
            notify(watcher)

    def _clear_away(self, host: SharedHost) -> None:
        if host.scorer:
            host.scorer.forfeit()
        if host.table.night.ended and not host.rematch:
            self._ended.keep(_for_a_rematch(host))
        self._erase(host, "Everyone has left that table.", replace(host.table.save(), night=forfeited(host.table)))

    def _erase(self, host: SharedHost, why: str, result: Save) -> None:
        self._stop(host)
        host.dismiss(why)
        self._tell_lobbies()
        self._closing[host] = result
        self._finish_closing()

    def _finish_closing(self) -> None:
        """Writes closed tables' results and deletes their saves. Each step can be repeated, so failures are retried."""
        for host, result in list(self._closing.items()):
            assert host.scorer
            try:
                self._index.close(_id(host), result)
                self._delete(_slot(host))
            except OSError as error:
                if not self._retry:
                    log.warning("The result of %s can't be written yet: %s.", result.night.name, cause(error))
                continue
            host.scorer.write()
            if not host.scorer.error:
                del self._closing[host]
        if self._closing:
            self._retry_soon()

    def _delete(self, slot: Slot) -> None:
        slot.erase()
        self._index.delete(slot.file.stem)

    def _retry_soon(self) -> None:
        if not self._retry:
            self._retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self._try_again, context=Context())

    def _try_again(self) -> None:
        self._finish_closing()
        self._retry = None
        for host in self._tasks:
            if host.unwritten:
                host.save_again()
        if self._closing:
            self._retry_soon()

    def _stop(self, host: SharedHost) -> None:
        self._tasks.pop(host).cancel()
        host.close()


def _shared_save(entry: Entry) -> Save:
    if not (save := entry.save or entry.previous):
        raise entry.fault or BadFile(entry.file)
    if not save.night.room:
        raise BadFile(entry.file, "It is a game for one, not a shared table.")
    return save


def _set_aside(slot: Slot) -> None:
    """Keep a damaged save under another name, and put its spare copy in its place."""
    with slot:
        copies = (slot.file.with_suffix(f".damaged-{number}" if number > 1 else ".damaged") for number in count(1))
        with suppress(FileNotFoundError):
            shutil.copyfile(slot.file, next(copy for copy in copies if not copy.exists()))
        slot.previous.replace(slot.file)
