"""One visit: the visitor is identified, their app runs, and the client is told why it ended."""

import asyncio
import logging
from abc import ABC, abstractmethod
from time import monotonic
from typing import Protocol

from sabacc_tui.server.app import RemoteApp
from sabacc_tui.server.collector import Collector
from sabacc_tui.server.driver import Channel, RemoteDriver
from sabacc_tui.server.limits import Meter, Refused, origin
from sabacc_tui.server.lines.app import LineApp
from sabacc_tui.server.lines.console import TypedLines
from sabacc_tui.server.people import People
from sabacc_tui.server.scheduler import Urgency
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.profile import NAMELESS

TAKEN_OVER = "You connected again from somewhere else, and that connection has taken over."
CLOSING = "The server is closing. Your seat and your games are kept for when it is back."
CLOSING_UNSAVED = "The server is closing, and couldn't save your latest moves. Your game goes on from its last save."
FLOODED = "Your terminal sent more than anyone can type, so it was cut off. Connect again to go on."
UNREAD = "Too much has gone unread, so you were cut off. Connect again to go on."
CRASHED = "Sorry, the game hit a fault of its own; connect again to go on from your last move."
CANNOT_KEEP = "The server can't keep your games ({}), so tell its host."
# Seconds that an app has to end once it is asked to.
ENDING = 5.0

log = logging.getLogger("sabacc")


class Hosting(Protocol):
    """What a session needs of its server."""

    people: People
    registry: TableRegistry
    present: dict[str, "Session"]
    visits: set[asyncio.Task[None]]
    collector: Collector

    def stop_warning(self) -> str: ...


class Session(ABC):
    # For someone who came in by a code.
    WAY_BACK: str

    def __init__(self, server: Hosting, peer: str, channel: Channel) -> None:
        self._server, self.peer, self.address = server, peer, origin(peer)
        self.channel, self._typed = channel, Meter(channel.limits.typed_bytes)
        self.app: RemoteApp | LineApp | None = None
        self.lines = TypedLines(channel.limits)
        self.task: asyncio.Task[None] | None = None
        self._ended: tuple[str, int] | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self.since = monotonic()
        self._name = NAMELESS
        # Once it has ended, why the game that they were playing alone couldn't be saved.
        self.unsaved = ""

    @property
    def name(self) -> str:
        return self.app.player_name if self.app else self._name

    @property
    def driver(self) -> RemoteDriver | None:
        driver = self.app.driver if isinstance(self.app, RemoteApp) else None
        return driver if isinstance(driver, RemoteDriver) and driver.listening else None

    def within_limit(self, typed_bytes: int) -> bool:
        """Counts what the client has sent, and ends the session if it is too much."""
        if not (allowed := self._typed.allows(typed_bytes)):
            self.end(FLOODED, 1)
        return allowed

    def take_lines(self, data: bytes) -> None:
        if not self.lines.feed(data):
            self.end(FLOODED, 1)

    def send_lines(self, text: str) -> None:
        """Lines can't be dropped and drawn again as a screen can, so a client that never reads is cut off."""
        if self.channel.backlog > self.channel.limits.backlog:
            self.end(UNREAD, 1)
        elif text:
            self.channel.send(text)

    @abstractmethod
    def _identify(self) -> Visitor: ...

    @abstractmethod
    def _make_app(self, visitor: Visitor) -> RemoteApp | LineApp: ...

    @abstractmethod
    def _leave(self, words: str, status: int) -> None:
        """Say the last words, and hang up."""

    def start(self) -> None:
        self.task = asyncio.create_task(self._visit())
        self._server.visits.add(self.task)
        self.task.add_done_callback(self._server.visits.discard)

    def end(self, why: str = "", status: int = 0) -> None:
        if self._ended:
            return
        self._ended = why, status
        if self.app and self.task:
            self.app.exit()
            self._deadline = asyncio.get_running_loop().call_later(ENDING, self.task.cancel)

    async def _visit(self) -> None:
        people, way_back = self._server.people, ""
        try:
            visitor = self._identify()
            while proved := await self._take_over(visitor):
                visitor = proved
            by_code = people.knows(visitor.id) and people.owner_of(visitor.key) != visitor.id
            if by_code and not people.sanctions.banned(visitor.id):
                way_back = self.WAY_BACK
        except Refused as refusal:
            log.info("%s was refused: %s", self.address, refusal)
            self._ended = str(refusal), 1
        except OSError as error:
            log.exception("A player's files can't be used.")
            self._ended = CANNOT_KEEP.format(cause(error)), 1
        except Exception:
            log.exception("The app of a client at %s crashed.", self.address)
            self._ended = CRASHED, 1
        finally:
            why, status = self._ended = self._ended or ("", 0)
            self._leave(f"{why}\n{way_back}".strip(), status)

    async def _take_over(self, visitor: Visitor) -> Visitor | None:
        """Play as this visitor. Returns who they have proved to be instead, if they have."""
        present, people, self._name = self._server.present, self._server.people, visitor.name
        earlier, present[visitor.id] = present.get(visitor.id), self
        log.info("%s (%s) came in from %s.", self.name, visitor.id, self.address)
        try:
            if earlier and earlier.task:
                # Its saves stay locked, and its seat taken, until its app has ended.
                earlier.end(TAKEN_OVER)
                await asyncio.wait([earlier.task])
            # Or each connection would keep alive all those that it followed.
            del earlier
            await self._server.registry.scheduler.wait(Urgency.ARRIVING)
            return None if self._ended else await self._play(visitor)
        finally:
            people.saw(visitor.id, self.name, self.address)
            if present.get(visitor.id) is self:
                del present[visitor.id]
                people.drop_if_empty(visitor)
            self._server.collector.note_departure(len(present))
            log.info("%s (%s) left. %s", self.name, visitor.id, self._ended[0] if self._ended else "")

    async def _play(self, visitor: Visitor) -> Visitor | None:
        app = self._make_app(visitor)
        if self.lines.ended and isinstance(app, RemoteApp):
            # No key can come.
            return None
        self.app, app.warning = app, self._server.stop_warning()
        try:
            await app.run_on(self.channel)
        finally:
            self._name, self.app = self.name, None
            if self._deadline:
                self._deadline.cancel()
            app.leave_table()
        self.unsaved = app.own_save_error
        if (app.own_save_error or app.joining.save_error) and self._ended == (CLOSING, 0):
            self._ended = CLOSING_UNSAVED, 1
        if app.crash:
            log.error("The app of %s (%s) crashed.", self.name, visitor.id, exc_info=app.crash)
            self._ended = CRASHED, 1
        if app.proved and not self._ended:
            return app.proved
        self._ended = self._ended or (app.farewell, 0)
        return None
