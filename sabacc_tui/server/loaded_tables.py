"""Where a server's tables are kept: in memory while they are needed, shelved on the disk, and at last deleted."""

import asyncio
import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from functools import partial
from itertools import count
from math import inf
from pathlib import Path

from sabacc_tui.schema import BadFile
from sabacc_tui.server.database import Database
from sabacc_tui.server.ended_nights import EndedNights
from sabacc_tui.server.leaderboard import Leaderboard
from sabacc_tui.server.notices import Notices
from sabacc_tui.server.people import People
from sabacc_tui.server.scheduler import Scheduler, Urgency
from sabacc_tui.server.slow_tables import TICK, SlowTables
from sabacc_tui.server.table_index import TableIndex
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.saves import Entry, Save, Saves, Slot
from sabacc_tui.storage.statistics import Keeper
from sabacc_tui.table.multiplayer import SlowTable
from sabacc_tui.table.opening import id_of, restored
from sabacc_tui.table.scoring import Scorer, forfeited
from sabacc_tui.table.sharing import SharedHost, notify
from sabacc_tui.table.slow import SlowHost
from sabacc_tui.table.table import Table

# Tables with nobody at them that stay in memory and in the lobby. The rest are shelved: they wait on the disk.
MOST_IDLE = 10
# Between tries to write what the disk has refused.
RETRY_SECONDS = 5.0
# Between loading one overdue table and the next, so that many at once hold up nobody's play.
OVERDUE_SECONDS = 0.05

NOW_SLOW = "That table is now a slow one. Your seat is kept, and it is in your list here."

log = logging.getLogger("sabacc")


def _slot(host: SharedHost) -> Slot:
    assert host.slot
    return host.slot


def table_id_of(host: SharedHost) -> str:
    return _slot(host).file.stem


def for_a_rematch(host: SharedHost) -> Save:
    room = replace(host.room, removed=tuple(sorted(host.company.removed)))
    return replace(host.table.save(), night=replace(host.table.night, room=room))


def _is_done_with(host: SharedHost) -> bool:
    night = host.table.night
    return not night.people or (night.ended and not (host.clients or host.awaited))


class LoadedTables:
    def __init__(self, folder: Path, database: Database, people: People) -> None:
        self.people = people
        self.leaderboard = Leaderboard(database)
        # Lobbies to tell when the list of tables changes.
        self.watchers: set[Callable[[], object]] = set()
        self.scheduler, self.slow = Scheduler(), SlowTables(database)
        self.notices: Notices | None = None
        self._saves, self._index = Saves(folder), TableIndex(database, people, self.leaderboard)
        self._ended = EndedNights(folder.with_name("ended"))
        self._tasks: dict[SharedHost, asyncio.Task[None]] = {}
        # Tables that are over and have yet to be cleared from the disk, each with its result.
        self._closing: dict[SharedHost, Save] = {}
        self._retry: asyncio.TimerHandle | None = None
        self._tick: asyncio.TimerHandle | None = None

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
        self._tick_in(TICK)
        return troubles

    def _tick_in(self, seconds: float) -> None:
        if self._tick:
            self._tick.cancel()
        self._tick = asyncio.get_running_loop().call_later(seconds, self.tick, context=Context())

    def tick(self) -> None:
        """Acts on the slow tables' deadlines and notices."""
        self._tick_in(TICK)
        self.slow.time.keep()
        for host in self._tasks:
            if isinstance(host, SlowHost) and host.overdue:
                host.wake()
        overdue = self._not_in_memory(self.slow.overdue())
        if overdue and (woken := self.with_id(overdue[0])):
            # Nobody has visited it, so it takes no other table's place in the lobby.
            woken.last_visit = -inf
            self._tick_in(OVERDUE_SECONDS)
        if self.notices:
            self.notices.send_what_is_due()
        self._tell_lobbies()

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
        if _is_done_with(host):
            self._clear_away(host)
        return [f"{file}: {remark}"] if remark else []

    async def close(self) -> list[str]:
        """Shelve every table, and say which couldn't be saved."""
        tasks = list(self._tasks.values())
        hosts = sorted(self._tasks, key=lambda host: host.last_visit)
        for host in hosts:
            at_rest = host.at_rest
            self._stop(host)
            if at_rest and not host.unwritten and (host.awaited or not host.table.night.ended):
                # If this fails, the next start has only more to check.
                with suppress(OSError):
                    self._index.shelve(table_id_of(host))
        self._finish_closing()
        self.slow.time.keep()
        for timer in (self._retry, self._tick):
            if timer:
                timer.cancel()
        if self.notices:
            await self.notices.close()
        await asyncio.gather(*tasks, return_exceptions=True)
        unwritten = [f"{host.table.night.name}: {host.unwritten}" for host in hosts if host.unwritten]
        return [*unwritten, *(f"{host.table.night.name}: Its result can't be written." for host in self._closing)]

    @property
    def tables(self) -> list[SharedHost]:
        """Those in memory that aren't over, or have a result for someone to come and see."""
        return [host for host in self._tasks if host.awaited or not host.table.night.ended]

    def _not_in_memory(self, shelved: list[str]) -> list[str]:
        """The shelved tables that aren't in memory. On a full disk, the books may not know that one was loaded."""
        loaded = {table_id_of(host) for host in (*self._tasks, *self._closing)} if shelved else set()
        return [table_id for table_id in shelved if table_id not in loaded]

    def _unshelve(self, shelved: list[str]) -> None:
        for table_id in self._not_in_memory(shelved):
            for trouble in self._load(table_id):
                log.warning("%s", trouble)

    def with_id(self, table_id: str) -> SharedHost | None:
        if self._index.is_shelved(table_id):
            self._unshelve([table_id])
        return next((host for host in self.tables if table_id_of(host) == table_id), None)

    def _shelve_the_idlest(self) -> None:
        idle = [host for host in self.tables if host.at_rest and not host.clients]
        for host in sorted(idle, key=lambda host: host.last_visit)[:-MOST_IDLE]:
            if not host.unwritten:
                host.save_now()
            # One that can't be saved has nowhere else to be.
            if not host.unwritten:
                with suppress(OSError):
                    self._index.shelve(table_id_of(host))
                    self._stop(host)

    def _host(self, table: Table, slot: Slot) -> SharedHost:
        host: SharedHost
        scorer = Scorer(table, id_of(table.night, slot.file), self._keeper)
        if isinstance(table, SlowTable):
            host = SlowHost(table, slot, scorer)
            host.now, host.write_to = self.slow.time.now, self.slow.write_to
        else:
            host = SharedHost(table, slot, scorer)
        host.company, host.keep_books = (
            self._index.company(table_id_of(host)),
            partial(self._index.catch_up, table_id_of(host)),
        )
        slot.claim()
        host.on_change, host.on_unwritten = partial(self._changed, host), self._retry_soon
        host.wait_for_spare_time = partial(self.scheduler.wait, Urgency.WATCHING)
        host.is_muted = self.people.sanctions.muted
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
        if host in self._tasks and _is_done_with(host):
            self._clear_away(host)
        elif host in self._tasks and host.room.slow and not isinstance(host, SlowHost):
            self._slow_down(host)
        elif not host.clients:
            self._shelve_the_idlest()
        if self.notices and host.room.slow:
            self.notices.send_what_is_due()
        self._tell_lobbies()

    def _slow_down(self, live: SharedHost) -> None:
        """Opens a live table again as a slow one."""
        self._stop(live)
        live.dismiss(NOW_SLOW)
        self._host(restored(live.table.save(), _slot(live).file)[0], Slot(_slot(live).file, ordered=False))

    def _tell_lobbies(self) -> None:
        for watcher in list(self.watchers):
            notify(watcher)

    def _clear_away(self, host: SharedHost) -> None:
        if host.scorer:
            host.scorer.forfeit()
        if host.table.night.ended and not host.rematch:
            self._ended.keep(for_a_rematch(host))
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
                self._index.close(table_id_of(host), result)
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
