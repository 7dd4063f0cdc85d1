"""One visit: a terminal is asked for, the app runs in it, and the client is told why it ended."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, cast

import asyncssh

from sabacc_tui.ssh.app import RemoteCantina
from sabacc_tui.ssh.collector import Collector
from sabacc_tui.ssh.driver import RemoteDriver
from sabacc_tui.ssh.limits import Meter, Refused
from sabacc_tui.ssh.link import Channel
from sabacc_tui.ssh.people import People
from sabacc_tui.ssh.scheduler import Rank
from sabacc_tui.ssh.table_registry import TableRegistry
from sabacc_tui.ssh.visitor import Visitor
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.text import printable

NO_TERMINAL = "Sabacc needs a terminal, so connect with `ssh -t` and no command."
NO_COMMANDS = "This server plays Sabacc and runs no commands, so connect without one."
TAKEN_OVER = "You connected again from somewhere else, and that connection has taken over."
FLOODED = "Your terminal sent more than anyone can type, so it was cut off. Connect again to go on."
CLOSING = "The server is closing. Your seat and your games are kept for when it is back."
CLOSING_UNSAVED = "The server is closing, and couldn't save your latest moves. Your game goes on from its last save."
WAY_BACK = "To come back as you, log in with your guest code in place of a name."
CRASHED = "Sorry, the game hit a fault of its own; connect again to go on from your last move."
CANNOT_KEEP = "The server can't keep your games ({}), so tell its host."
# Seconds that an app has to end once it is asked to.
ENDING = 5.0

log = logging.getLogger("sabacc")


@dataclass
class Shared:
    """What all of a server's sessions share."""

    people: People
    registry: TableRegistry
    # Each person's latest session, by their id.
    present: dict[str, "Session"]
    visits: set[asyncio.Task[None]]
    # What to tell whoever comes in, if the server is about to stop.
    warning: Callable[[], str]
    collector: Collector = field(default_factory=Collector)


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, shared: Shared, channel: Channel, key: bytes | None) -> None:
        self._shared, self.channel, self._link, self._key = shared, channel, channel.link, key
        self.app: RemoteCantina | None = None
        self.task: asyncio.Task[None] | None = None
        self._typed = Meter(channel.limits.typed_bytes)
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
        driver = self.app.driver if self.app else None
        return driver if isinstance(driver, RemoteDriver) and driver.listening else None

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        # Accepted only so that the client can be told why not.
        return True

    def session_started(self) -> None:
        if self.channel.ssh.get_command() is not None:
            self._leave(NO_COMMANDS, 1)
        elif self.channel.ssh.get_terminal_type() is None:
            self._leave(NO_TERMINAL, 1)
        else:
            self._link.keep_open()
            self.task = asyncio.create_task(self._visit())
            self._shared.visits.add(self.task)
            self.task.add_done_callback(self._shared.visits.discard)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._typed.allows(len(data)):
            self.end(FLOODED, 1)
        elif self.driver:
            self.driver.keyboard.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.driver:
            self.driver.resize()

    def eof_received(self) -> bool:
        self.end()
        # Our side stays open, to put the terminal back as it was.
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()
        self._link.disconnect_soon()

    def end(self, why: str = "", status: int = 0) -> None:
        if self._ended:
            return
        self._ended = why, status
        if self.app and self.task:
            self.app.exit()
            self._deadline = asyncio.get_running_loop().call_later(ENDING, self.task.cancel)

    async def _visit(self) -> None:
        link, people, way_back = self._link, self._shared.people, ""
        login = link.ssh.get_extra_info("username")
        try:
            visitor = people.identify(login, self._key, link.address)
            while proved := await self._take_over(visitor):
                visitor = proved
            by_code = people.knows(visitor.id) and people.owner_of(visitor.key) != visitor.id
            if by_code and not people.sanctions.banned(visitor.id):
                way_back = WAY_BACK
        except Refused as refusal:
            log.info("%s was refused: %s", link.address, refusal)
            self._ended = str(refusal), 1
        except OSError as error:
            log.exception("A player's files can't be used.")
            self._ended = CANNOT_KEEP.format(cause(error)), 1
        except Exception:
            log.exception("The app of a client at %s crashed.", link.address)
            self._ended = CRASHED, 1
        finally:
            why, status = self._ended = self._ended or ("", 0)
            self._leave(f"{why}\n{way_back}".strip(), status)

    async def _take_over(self, visitor: Visitor) -> Visitor | None:
        """Play as this visitor. Returns who they have proved to be instead, if they have."""
        present, people, self._name = self._shared.present, self._shared.people, visitor.name
        earlier, present[visitor.id] = present.get(visitor.id), self
        log.info("%s (%s) came in from %s.", self.name, visitor.id, self._link.address)
        try:
            if earlier and earlier.task:
                # Its saves stay locked, and its seat taken, until its app has ended.
                earlier.end(TAKEN_OVER)
                await asyncio.wait([earlier.task])
            # Or each connection would keep alive all those that it followed.
            del earlier
            await self._shared.registry.scheduler.wait(Rank.ARRIVING)
            return None if self._ended else await self._play(visitor)
        finally:
            people.saw(visitor.id, self.name, self._link.address)
            if present.get(visitor.id) is self:
                del present[visitor.id]
                people.drop_if_empty(visitor)
            self._shared.collector.note_departure(len(present))
            log.info("%s (%s) left. %s", self.name, visitor.id, self._ended[0] if self._ended else "")

    async def _play(self, visitor: Visitor) -> Visitor | None:
        app = self.app = RemoteCantina(
            visitor, self.channel.terminal(), self._shared.registry, self.channel.time_zone()
        )
        app.warning = self._shared.warning()
        app.driver_class = cast(Any, partial(RemoteDriver, self.channel))
        try:
            await app.run_on_shared_loop(self.channel.size)
        finally:
            self._name, self.app = self.name, None
            if self._deadline:
                self._deadline.cancel()
            app.leave_table()
        self.unsaved = app.own_save_error
        if (app.own_save_error or app.shared_save_error) and self._ended == (CLOSING, 0):
            self._ended = CLOSING_UNSAVED, 1
        if app.crash:
            log.error("The app of %s (%s) crashed.", self.name, visitor.id, exc_info=app.crash)
            self._ended = CRASHED, 1
        if app.proved and not self._ended:
            return app.proved
        self._ended = self._ended or (app.farewell, 0)
        return None

    def _leave(self, words: str, status: int) -> None:
        if len(words) > self.channel.size[0]:
            # The terminal would break the line in mid-word.
            words = words.replace(". ", ".\n")
        if words:
            self.channel.send(
                f"{printable(words)}\n".replace("\n", "\r\n" if self.channel.ssh.get_terminal_type() else "\n")
            )
        self.channel.ssh.exit(status)
        self._link.disconnect_soon()
