"""The server: it opens its books and its ways in, knows who is here, and shuts down in good order."""

import asyncio
import logging
import shutil
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Protocol

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.server.collector import Collector
from sabacc_tui.server.folder import LOG, claimed, logging_to
from sabacc_tui.server.limits import Connections, Limits
from sabacc_tui.server.notices import Notices, NoticeService
from sabacc_tui.server.people import People
from sabacc_tui.server.session import Session
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.server.upgrade import open_books
from sabacc_tui.text import counted

FORGOTTEN = "The host has deleted your player from this server."

log = logging.getLogger("sabacc")


class WayIn(Protocol):
    """Something that accepts connections, and gives each a `Session`."""

    @property
    def link(self) -> str:
        """The web address that leads in, if it has one."""

    async def open(self, server: "Server") -> list[str]:
        """Start accepting connections, and say what is amiss."""

    async def close(self) -> None:
        """End every connection."""

    def reload(self) -> str:
        """Read again who may come in, and say what changed."""

    def login_line(self, code: str) -> str:
        """How to come in with a code."""

    def invitation(self, code: str) -> str:
        """The link or the command that leads to the table with this code."""


class Server:
    def __init__(self, folder: Path, rules: HouseRules, ways_in: Sequence[WayIn], limits: Limits | None = None) -> None:
        self.folder, self._rules, self.ways_in, self.limits = folder, rules, ways_in, limits or Limits()
        # Once it has closed, what it couldn't write.
        self.unsaved: list[str] = []
        # Each person's latest session, by their id, and the tasks of all the sessions.
        self.present: dict[str, Session] = {}
        self.visits: set[asyncio.Task[None]] = set()
        self.collector, self.connections = Collector(), Connections(self.limits)
        # What tells players of their moves, if the host has named one.
        self.notice_service: NoticeService | None = None
        self._undo = AsyncExitStack()
        # Whoever runs the server closes it once this is set.
        self.stopping = asyncio.Event()
        self._stop: asyncio.TimerHandle | None = None
        self._stop_words = ""

    async def open(self) -> list[str]:
        """Open the books, the tables and the ways in, and say what is amiss with any file."""
        async with AsyncExitStack() as undo:
            undo.enter_context(claimed(self.folder))
            undo.enter_context(logging_to(self.folder / LOG))
            database, troubles = open_books(self.folder)
            undo.callback(database.close)
            self.people = People(database, self.folder / "players", self.limits)
            self.registry = TableRegistry(self.folder / "tables", self._rules, database, self.people)
            self.registry.invitations = lambda code: [way.invitation(code) for way in self.ways_in]
            undo.push_async_callback(self._close_tables)
            troubles += self.registry.open()
            opened: list[WayIn] = []
            undo.push_async_callback(self._close_ways, opened)
            for way in self.ways_in:
                troubles += await way.open(self)
                opened.append(way)
            if self.notice_service:
                link = next((way.link for way in self.ways_in if way.link), "")
                self.registry.notices = Notices(
                    self.notice_service, database, self.registry.slow.time.now, self.present, link
                )
            for trouble in troubles:
                log.warning("%s", trouble)
            self._undo = undo.pop_all()
        return troubles

    async def close(self) -> None:
        await self._undo.aclose()

    def tell_everyone(self, words: str) -> None:
        for session in self.present.values():
            if session.app:
                session.app.hear_host(words)

    def stop_in(self, seconds: int, words: str = "") -> None:
        if self._stop:
            self._stop.cancel()
        self._stop, self._stop_words = asyncio.get_running_loop().call_later(seconds, self.stopping.set), words
        if seconds:
            self.tell_everyone(self.stop_warning())

    def stay_open(self) -> bool:
        """Cancels a planned stop, and returns whether there was one."""
        if not self._stop:
            return False
        self._stop.cancel()
        self._stop = None
        self.tell_everyone("The server stays open after all.")
        return True

    def stop_warning(self) -> str:
        if not self._stop:
            return ""
        seconds = max(round(self._stop.when() - asyncio.get_running_loop().time()), 1)
        wait = counted(seconds, "second") if seconds < 120 else counted(seconds // 60, "minute")
        return f"The server stops in {wait}. Seats and games are kept. {self._stop_words}".strip()

    async def forget(self, person: str) -> None:
        """Delete a player, with their seat and all that they have stored."""
        while (session := self.present.get(person)) and session.task:
            session.end(FORGOTTEN, 1)
            await asyncio.wait([session.task])
        self.registry.forget(person)
        with suppress(FileNotFoundError):
            await asyncio.to_thread(shutil.rmtree, self.people.profile_of(person).data)

    async def _close_ways(self, ways: Sequence[WayIn]) -> None:
        sessions = list(self.present.values())
        await asyncio.gather(*(way.close() for way in ways))
        await asyncio.gather(*self.visits, return_exceptions=True)
        self.unsaved += [f"{session.name}'s own game: {session.unsaved}" for session in sessions if session.unsaved]

    async def _close_tables(self) -> None:
        self.unsaved += await self.registry.close()
        for trouble in self.unsaved:
            log.error("%s", trouble)
        log.info("Closed.")
