"""A server's shared tables: opening them, finding them, and clearing them away."""

import asyncio
import logging
import secrets
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from time import monotonic

import tomli_w

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import Player, TableOptions
from sabacc_tui.schema import BadFile
from sabacc_tui.ssh.paint_queue import PaintQueue
from sabacc_tui.storage.files import cause, slug, write_safely
from sabacc_tui.storage.leaderboard import Leaderboard
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import COUNT
from sabacc_tui.storage.saves import Saves, Slot
from sabacc_tui.storage.statistics import Keeper
from sabacc_tui.storage.toml import read_toml
from sabacc_tui.table.opening import Plan, id_of, new_table, table_from, with_new_id
from sabacc_tui.table.scoring import Scorer
from sabacc_tui.table.sharing import ONE_SEAT, SharedHost, notify
from sabacc_tui.table.table import Table
from sabacc_tui.text import printable

MOST_TABLES = 100
# Seconds without a player, after which a table gives way to a new one on a full server.
ABANDONED = 24 * 3600
# How long each table had gone without a player when the server stopped.
IDLE_FILE = ".idle"
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ", 6

log = logging.getLogger("sabacc")


class TableRegistry:
    def __init__(self, folder: Path, rules: HouseRules, players: Path) -> None:
        self.rules = rules
        self.leaderboard = Leaderboard(players)
        # Lobbies to tell when the list of tables changes.
        self.watchers: set[Callable[[], object]] = set()
        self.paint_queue = PaintQueue()
        self._saves = Saves(folder)
        self._tasks: dict[SharedHost, asyncio.Task[None]] = {}

    def open(self) -> list[str]:
        """Bring back the saved tables, and say what went wrong with any."""
        troubles = self.leaderboard.open()
        idle = _take_idle_times(self._saves.folder / IDLE_FILE)
        for file in self._saves.files():
            try:
                troubles += self._restore(file, idle.get(file.name, 0))
            except BadFile as fault:
                troubles.append(f"{fault} That table stays closed.")
            except OSError as error:
                troubles.append(f"{file}: It can't be mended ({cause(error)}). That table stays closed.")
        # Oldest first, as they were opened.
        self._tasks = dict(reversed(self._tasks.items()))
        return troubles

    def _restore(self, file: Path, idle: int) -> list[str]:
        entry = self._saves.entry(file)
        if not (save := entry.save or entry.previous):
            raise entry.fault or BadFile(file)
        if not save.night.room:
            raise BadFile(file, "It is a game for one, not a shared table.")
        if save.night.id and any(host.table.night.id == save.night.id for host in self._tasks):
            raise BadFile(file, "It is a second copy of a table that is open. Delete the one that isn't wanted.")
        table, remark = table_from(save, file)
        slot = Slot(file)
        if entry.fault:
            damaged = _set_aside(slot)
            remark = f"It was damaged, and is kept as {damaged.name}. The table goes on from one move earlier."
        # A restart is no visit.
        self._host(table, slot).last_visit -= idle
        return [f"{file}: {remark}"] if remark else []

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        idle = {host: 0 if host.attended else int(monotonic() - host.last_visit) for host in self._tasks}
        for host in idle:
            self._stop(host)
        if times := {printable(host.slot.file.name): time for host, time in idle.items() if host.slot and time}:
            with suppress(OSError):
                write_safely(self._saves.folder / IDLE_FILE, tomli_w.dumps(times))
        await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def tables(self) -> list[SharedHost]:
        return [host for host in self._tasks if not host.table.night.ended]

    def listed(self) -> list[SharedHost]:
        """The public ones, those with somebody at them first."""
        return sorted((host for host in self.tables if not host.room.code), key=lambda host: not host.attended)

    def table_of(self, person: str) -> SharedHost | None:
        return next((host for host in self._tasks if host.holds(person)), None)

    def with_code(self, typed: str) -> SharedHost | None:
        code = "".join(filter(str.isalnum, typed)).upper()
        return next((host for host in self.tables if code and host.room.code == code), None)

    def open_table(self, plan: Plan, room: TableOptions, private: bool = False) -> SharedHost:
        if self.table_of(room.opener):
            raise Illegal(ONE_SEAT)
        if len(self._tasks) >= MOST_TABLES:
            self._make_room()
        while private and (not room.code or self.with_code(room.code)):
            room = replace(room, code="".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)))
        # Never the plan's seed: whoever chose it would know every card.
        table = new_table(replace(plan, seed=None, friends=()), room=room)
        name, taken = (
            f"{table.night.players[0].name[:27].rstrip()}'s table",
            {host.table.night.name for host in self.tables},
        )
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        table.night = with_new_id(replace(table.night, name=next(one for one in names if one not in taken)))
        return self._host(table, Slot(self._saves.folder / f"{secrets.token_hex(8)}.toml"))

    def _make_room(self) -> None:
        idle = [host for host in self._tasks if not host.attended and monotonic() - host.last_visit > ABANDONED]
        if not idle:
            raise Illegal(f"All {MOST_TABLES} tables are taken. Join one, or play alone.")
        self._clear_away(min(idle, key=lambda host: host.last_visit))

    def _host(self, table: Table, slot: Slot) -> SharedHost:
        slot.claim()
        host = SharedHost(table, slot, Scorer(table, id_of(table.night, slot.file), self._keepers, self._rate))
        host.on_change = partial(self._changed, host)
        host.has_a_seat = self.table_of
        # A context of its own, or the table would keep its opener's app alive.
        self._tasks[host] = asyncio.create_task(self._run(host), context=Context())
        return host

    def _keepers(self, person: str) -> list[Keeper]:
        # An id in a save could be any text, so only one that names a player's folder is given files.
        if slug(person) != person or not (home := self.leaderboard.players / person).is_dir():
            return []
        return [Profile(home, home, remote=True).statistics.add, partial(self.leaderboard.add, person)]

    def _rate(self, night: str, people: Sequence[Player]) -> None:
        if len(known := [person for person in people if self._keepers(person.id)]) > 1:
            self.leaderboard.rate(night, known)

    async def _run(self, host: SharedHost) -> None:
        try:
            await host.run()
        except Exception:
            log.exception("A table stopped. Its last save opens when the server next starts.")
            # What is in memory may be half a move, so it must not be saved.
            if host.slot:
                host.slot.release()
            self._tasks.pop(host, None)
            host.dismiss("Sorry, that table hit a fault of the game's own. It is saved, and the host has the details.")
            self._tell_lobbies()

    def _changed(self, host: SharedHost) -> None:
        night = host.table.night
        if host in self._tasks and (not night.people or (night.ended and not host.clients)):
            self._clear_away(host)
        self._tell_lobbies()

    def _tell_lobbies(self) -> None:
        for watcher in list(self.watchers):
            notify(watcher)

    def _clear_away(self, host: SharedHost) -> None:
        if host.scorer:
            host.scorer.forfeit()
        self._stop(host, "Everyone has left that table.")
        if host.slot:
            with suppress(OSError):
                host.slot.erase()

    def _stop(self, host: SharedHost, why: str = "") -> None:
        self._tasks.pop(host).cancel()
        host.close()
        if why:
            host.dismiss(why)
            self._tell_lobbies()


def _take_idle_times(file: Path) -> dict[str, int]:
    """They are used once, so a server that is killed gives every table a fresh day."""
    try:
        times = read_toml(file)
        file.unlink()
        return {name: COUNT.check(seconds, file) for name, seconds in times.items()}
    except (BadFile, OSError):
        return {}


def _set_aside(slot: Slot) -> Path:
    """Keep a damaged save under another name, and put its spare copy in its place."""
    slot.claim()
    try:
        damaged = Path(shutil.copyfile(slot.file, slot.file.with_suffix(".damaged")))
        slot.previous.replace(slot.file)
    finally:
        slot.release()
    return damaged
