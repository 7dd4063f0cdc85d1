"""A server's shared tables: opening them, finding them, and clearing them away."""

import asyncio
import logging
import secrets
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path

from sabacc_tui.catalog import usual_game
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import Night, Player, TableOptions
from sabacc_tui.schema import BadFile
from sabacc_tui.ssh.scheduler import Rank, Scheduler
from sabacc_tui.storage.files import cause, slug
from sabacc_tui.storage.leaderboard import Leaderboard
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Saves, Slot
from sabacc_tui.storage.statistics import Keeper
from sabacc_tui.table.frames import NewHand
from sabacc_tui.table.opening import Plan, id_of, new_table, table_from, with_new_id
from sabacc_tui.table.scoring import Scorer
from sabacc_tui.table.sharing import ONE_SEAT, SharedHost, notify
from sabacc_tui.table.table import Table

# Tables with nobody at them that stay in memory and in the lobby. The rest are shelved: they wait on the disk.
MOST_IDLE = 10
QUICK_SEATS = 5
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ", 6

log = logging.getLogger("sabacc")


@dataclass(frozen=True, slots=True)
class Summary:
    """As much of a table as it takes to find it. Of a shelved one, nothing else is in memory."""

    file: Path
    night_id: str
    name: str
    game: str
    code: str
    # Their names, by id.
    people: dict[str, str]

    @property
    def id(self) -> str:
        return self.file.stem


def _summary(file: Path, night: Night) -> Summary:
    people = {person.id: person.name for person in night.people}
    return Summary(file, night.id, night.name, night.game, night.room.code if night.room else "", people)


def summary(host: SharedHost) -> Summary:
    assert host.slot
    return _summary(host.slot.file, host.table.night)


class TableRegistry:
    def __init__(self, folder: Path, rules: HouseRules, players: Path) -> None:
        self.rules = rules
        self.leaderboard = Leaderboard(players)
        # Lobbies to tell when the list of tables changes.
        self.watchers: set[Callable[[], object]] = set()
        self.scheduler = Scheduler()
        self._saves = Saves(folder)
        self._tasks: dict[SharedHost, asyncio.Task[None]] = {}
        self._shelved: dict[str, Summary] = {}
        self._shelved_seats: dict[str, Summary] = {}
        self.is_muted: Callable[[str], bool] = lambda person: False

    def open(self) -> list[str]:
        """Bring back the saved tables, and say what went wrong with any."""
        troubles = self.leaderboard.open()
        nights: set[str] = set()
        for file in self._saves.files():
            troubles += self._try_to_restore(file, nights, may_shelve=len(self._tasks) >= MOST_IDLE)
        # The files come latest first.
        for age, host in enumerate(self._tasks):
            host.last_visit -= age
        # Oldest first, as they were opened.
        self._tasks = dict(reversed(self._tasks.items()))
        return troubles

    def _try_to_restore(self, file: Path, nights: set[str], may_shelve: bool = False) -> list[str]:
        """`nights` has the ids of those restored so far, and gains this one's."""
        try:
            return self._restore(file, nights, may_shelve)
        except BadFile as fault:
            return [f"{fault} That table stays closed."]
        except OSError as error:
            return [f"{file}: It can't be mended ({cause(error)}). That table stays closed."]

    def _restore(self, file: Path, nights: set[str], may_shelve: bool) -> list[str]:
        entry = self._saves.entry(file)
        if not (save := entry.save or entry.previous):
            raise entry.fault or BadFile(file)
        if not save.night.room:
            raise BadFile(file, "It is a game for one, not a shared table.")
        if save.night.id and save.night.id in nights:
            raise BadFile(file, "It is a second copy of a table that is open. Delete the one that isn't wanted.")
        if may_shelve and not (entry.fault or save.night.ended):
            nights.add(save.night.id)
            self._shelve(_summary(file, save.night))
            return []
        table, remark = table_from(save, file)
        slot = Slot(file)
        if entry.fault:
            damaged = _set_aside(slot)
            remark = f"It was damaged, and is kept as {damaged.name}. The table goes on from one move earlier."
        self._host(table, slot)
        nights.add(save.night.id)
        return [f"{file}: {remark}"] if remark else []

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        # The last to be released is the first to be restored.
        for host in sorted(self._tasks, key=lambda host: host.last_visit):
            self._stop(host)
        await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def tables(self) -> list[SharedHost]:
        return [host for host in self._tasks if not host.table.night.ended]

    def listed(self) -> list[SharedHost]:
        """The public ones, those with somebody at them first."""
        return sorted((host for host in self.tables if not host.room.code), key=lambda host: not host.attended)

    def summaries(self) -> list[Summary]:
        return [*map(summary, self.tables), *self._shelved.values()]

    def has_a_seat(self, person: str) -> bool:
        return person in self._shelved_seats or any(host.holds(person) for host in self._tasks)

    def table_of(self, person: str) -> SharedHost | None:
        if person in self._shelved_seats:
            self._unshelve(self._shelved_seats[person])
        return next((host for host in self._tasks if host.holds(person)), None)

    def with_code(self, typed: str) -> SharedHost | None:
        if not (code := "".join(filter(str.isalnum, typed)).upper()):
            return None
        if shelved := next((one for one in self._shelved.values() if one.code == code), None):
            self._unshelve(shelved)
        return next((host for host in self.tables if host.room.code == code), None)

    def give_up_seat(self, person: str) -> None:
        if host := self.table_of(person):
            host.release(person)

    def close_table(self, table_id: str, why: str) -> None:
        """Nobody chose to walk out, so a hand that is under way counts for nothing."""
        if table_id in self._shelved:
            self._unshelve(self._shelved[table_id])
        for host in self.tables:
            if summary(host).id == table_id:
                self._erase(host, why)

    def _shelve(self, table: Summary) -> None:
        self._shelved[table.id] = table
        self._shelved_seats |= dict.fromkeys(table.people, table)

    def _unshelve(self, table: Summary) -> None:
        del self._shelved[table.id]
        for person in table.people:
            self._shelved_seats.pop(person, None)
        for trouble in self._try_to_restore(table.file, set()):
            log.warning("%s", trouble)

    def _shelve_the_idlest(self) -> None:
        # One that can't be saved has nowhere else to be.
        idle = [host for host in self.tables if not (host.clients or host.save_error)]
        for host in sorted(idle, key=lambda host: host.last_visit)[:-MOST_IDLE]:
            self._stop(host)
            self._shelve(summary(host))

    def open_table(self, plan: Plan, room: TableOptions, private: bool = False) -> SharedHost:
        if self.has_a_seat(room.opener):
            raise Illegal(ONE_SEAT)
        while private and (not room.code or self.with_code(room.code)):
            room = replace(room, code="".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)))
        # Never the plan's seed: whoever chose it would know every card.
        table = new_table(replace(plan, seed=None, friends=()), room=room)
        name, taken = (
            f"{table.night.players[0].name[:27].rstrip()}'s table",
            {one.name for one in self.summaries()},
        )
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        table.night = with_new_id(replace(table.night, name=next(one for one in names if one not in taken)))
        return self._host(table, Slot(self._saves.folder / f"{secrets.token_hex(8)}.toml"))

    def quick_table(self, person: str, name: str) -> SharedHost:
        """The usual game: where people are playing it and a seat is free, or else at a new table that deals at once."""
        game = usual_game().name
        for host in self.listed():
            night = host.table.night
            if host.attended and night.game == game and not night.knockout and host.has_room_for(person):
                return host
        room = TableOptions(person)
        host = self.open_table(Plan(game, name, QUICK_SEATS, room.bots, self.rules), room)
        host.submit(person, NewHand(), host.table.question(person))
        return host

    def _host(self, table: Table, slot: Slot) -> SharedHost:
        slot.claim()
        host = SharedHost(table, slot, Scorer(table, id_of(table.night, slot.file), self._keepers, self._rate))
        host.on_change = partial(self._changed, host)
        host.wait_for_spare_time = partial(self.scheduler.wait, Rank.WATCHING)
        host.has_a_seat, host.is_muted = self.has_a_seat, lambda person: self.is_muted(person)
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
        elif not host.clients:
            self._shelve_the_idlest()
        self._tell_lobbies()

    def _tell_lobbies(self) -> None:
        for watcher in list(self.watchers):
            notify(watcher)

    def _clear_away(self, host: SharedHost) -> None:
        if host.scorer:
            host.scorer.forfeit()
        self._erase(host, "Everyone has left that table.")

    def _erase(self, host: SharedHost, why: str) -> None:
        self._stop(host, why)
        if host.slot:
            with suppress(OSError):
                host.slot.erase()

    def _stop(self, host: SharedHost, why: str = "") -> None:
        self._tasks.pop(host).cancel()
        host.close()
        if why:
            host.dismiss(why)
            self._tell_lobbies()


def _set_aside(slot: Slot) -> Path:
    """Keep a damaged save under another name, and put its spare copy in its place."""
    slot.claim()
    try:
        damaged = Path(shutil.copyfile(slot.file, slot.file.with_suffix(".damaged")))
        slot.previous.replace(slot.file)
    finally:
        slot.release()
    return damaged
