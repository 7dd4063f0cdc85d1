"""One visit: a terminal is asked for, the app runs in it, and the client is told why it ended."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import asyncssh
from asyncssh.packet import SSHPacket

from sabacc_tui.ssh.app import RemoteCantina
from sabacc_tui.ssh.driver import RemoteDriver
from sabacc_tui.ssh.limits import Meter, Refused
from sabacc_tui.ssh.visitor import Visitor
from sabacc_tui.storage.files import cause
from sabacc_tui.text import printable
from sabacc_tui.ui.paint.terminal import Terminal

if TYPE_CHECKING:
    pass

if TYPE_CHECKING:
    from sabacc_tui.ssh.connection import Connection

NO_TERMINAL = "Sabacc needs a terminal, so connect with `ssh -t` and no command."
NO_COMMANDS = "This server plays Sabacc and runs no commands, so connect without one."
TAKEN_OVER = "You connected again from somewhere else, and that connection has taken over."
FLOODED = "Your terminal sent more than anyone can type, so it was cut off. Connect again to go on."
CRASHED = "Sorry, the game hit a fault of its own; connect again to go on from your last move."
# Seconds that an app has to end once it is asked to.
ENDING = 5.0

log = logging.getLogger("sabacc")


class Channel(asyncssh.SSHServerChannel[bytes]):
    """Keeps the few variables that describe a terminal. asyncssh would keep all that it is ever sent."""

    def __init__(self, connection: asyncssh.SSHServerConnection, packet: int) -> None:
        loop = asyncio.get_running_loop()
        super().__init__(connection, loop, True, False, False, 0, 0, None, "strict", 16 * packet, packet)
        self.environ: dict[str, str] = {}

    def _process_env_request(self, packet: SSHPacket) -> bool:
        name, value = (packet.get_string()[:100].decode(errors="replace") for _ in range(2))
        if name in ("COLORTERM", "NO_COLOR", "LANG", "LC_CTYPE", "LC_ALL"):
            self.environ[name] = value
        return True

    def terminal(self) -> Terminal:
        return Terminal.described_by(self.environ | {"TERM": self.get_terminal_type() or ""})


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, connection: "Connection", channel: Channel) -> None:
        self._connection, self._server, self._channel = connection, connection.server, channel
        self.limits = connection.server.limits
        self.app: RemoteCantina | None = None
        self.driver: RemoteDriver | None = None
        self.task: asyncio.Task[None] | None = None
        self._typed = Meter(self.limits.typed_bytes)
        self._ended: tuple[str, int] | None = None
        self._patience: asyncio.TimerHandle | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.limits.clamped(*self._channel.get_terminal_size()[:2])

    @property
    def backlog(self) -> int:
        return self._channel.get_write_buffer_size() + self._connection.wire.backlog

    def send(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(errors="replace"))

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        # Accepted only so that the client can be told why not.
        return True

    def session_started(self) -> None:
        if self._channel.get_command() is not None:
            self._leave(NO_COMMANDS, 1)
        elif self._channel.get_terminal_type() is None:
            self._leave(NO_TERMINAL, 1)
        else:
            self._connection.stay()
            self.task = self._server.begin(self._visit())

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
        self._connection.part()

    def end(self, why: str = "", status: int = 0) -> None:
        if self._ended:
            return
        self._ended = why, status
        if self.app and self.task:
            self.app.exit()
            self._patience = asyncio.get_running_loop().call_later(ENDING, self.task.cancel)

    async def _visit(self) -> None:
        connection, way_back = self._connection, ""
        try:
            login = connection.ssh.get_extra_info("username")
            visitor = await self._server.people.identify(login, connection.key, connection.address)
            way_back = visitor.code and f"To come back as you, log in as {visitor.code}."
            await self._take_over(visitor)
        except Refused as refusal:
            log.info("%s was refused: %s", connection.address, refusal)
            self._ended = str(refusal), 1
        except OSError as error:
            log.exception("A player's files can't be used.")
            self._ended = f"The server can't keep your games ({cause(error)}), so tell its host.", 1
        except Exception:
            log.exception("The app of a client at %s crashed.", connection.address)
            self._ended = CRASHED, 1
        finally:
            why, status = self._ended = self._ended or ("", 0)
            self._leave(f"{why}\n{way_back}".strip(), status)

    async def _take_over(self, visitor: Visitor) -> None:
        present = self._server.present
        earlier, present[visitor.id] = present.get(visitor.id), self
        log.info("%s came in from %s.", visitor.id, self._connection.address)
        try:
            if earlier and earlier.task:
                # Its saves stay locked, and its chair taken, until its app has ended.
                earlier.end(TAKEN_OVER)
                await asyncio.wait([earlier.task])
            # Or each connection would keep alive all those that it followed.
            del earlier
            if not self._ended:
                await self._play(visitor)
        finally:
            if present.get(visitor.id) is self:
                del present[visitor.id]
            self._server.people.saw(visitor.id)
            log.info("%s left. %s", visitor.id, self._ended[0] if self._ended else "")

    async def _play(self, visitor: Visitor) -> None:
        app = self.app = RemoteCantina(visitor, self._channel.terminal(), self._server.registry)
        app.driver_class = cast(Any, partial(RemoteDriver, self))
        try:
            await app.run_on_shared_loop(self.size)
        finally:
            self.app = self.driver = None
            if self._patience:
                self._patience.cancel()
            app.leave_table()
        if app.crash:
            log.error("The app of %s crashed.", visitor.id, exc_info=app.crash)
            self._ended = CRASHED, 1
        self._ended = self._ended or (app.farewell, 0)

    def _leave(self, words: str, status: int) -> None:
        if words:
            self.send(f"{printable(words)}\n".replace("\n", "\r\n" if self._channel.get_terminal_type() else "\n"))
        self._channel.exit(status)
        self._connection.part()
