"""The SSH server: it listens, counts who is here, and shuts down in good order."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import asyncssh

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.ssh import server_files
from sabacc_tui.ssh.connection import AccessPolicy, Connection
from sabacc_tui.ssh.limits import Limits, is_loopback
from sabacc_tui.ssh.people import People
from sabacc_tui.ssh.session import Session
from sabacc_tui.ssh.table_registry import TableRegistry
from sabacc_tui.text import counted

CLOSING = "The server is closing. Your seat and your games are kept for when it is back."

log = logging.getLogger("sabacc")


class CannotListen(OSError):
    """The address or the port is at fault, and not a file."""


class Server:
    def __init__(
        self, folder: Path, rules: HouseRules, lock: AccessPolicy | None = None, limits: Limits | None = None
    ) -> None:
        self.folder, self.lock, self.limits = folder, lock or AccessPolicy(), limits or Limits()
        self.registry = TableRegistry(folder / "tables", rules, folder / "players")
        self.connections: set[Connection] = set()
        # Each person's latest session, by their id.
        self.present: dict[str, Session] = {}
        self._visits: set[asyncio.Task[None]] = set()
        self._undo = AsyncExitStack()

    async def open(self, host: str, port: int) -> list[str]:
        """Start listening, and say what is amiss with any listed key or saved table."""
        async with AsyncExitStack() as undo:
            undo.enter_context(server_files.claimed(self.folder))
            undo.enter_context(server_files.logging_to(self.folder / server_files.LOG))
            key = server_files.host_key(self.folder / "host_key")
            self.fingerprint = key.get_fingerprint()
            secret = server_files.secret(self.folder / "secret")
            self.people = People(self.folder / "players", secret, self.limits, self._busy)
            self.people.on_forget = self.registry.leaderboard.forget
            listener = await self._listen(host, port, key)
            self.port: int = listener.sockets[0].getsockname()[1]
            undo.push_async_callback(self.registry.close)
            undo.push_async_callback(self._see_everyone_out)
            undo.callback(listener.close)
            troubles = [*(self.lock.keys.warnings if self.lock.keys else []), *self.registry.open()]
            log.info("Listening on %s, port %d.", host, self.port)
            for trouble in troubles:
                log.warning("%s", trouble)
            self._undo = undo.pop_all()
        return troubles

    async def close(self) -> None:
        await self._undo.aclose()

    async def _listen(self, host: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                host,
                port,
                server_factory=partial(Connection, self),
                server_host_keys=[key],
                server_version="Sabacc",
                config=None,
                gss_host=None,
                x509_trusted_certs=None,
                agent_forwarding=False,
                x11_forwarding=False,
                # Limits count bytes on the wire, which compression would multiply.
                compression_algs=["none"],
                # The door keeps this time, because it must run on until a game is asked for.
                login_timeout=0,
                keepalive_interval=self.limits.keepalive_seconds,
                keepalive_count_max=self.limits.keepalives_missed,
            )
        except OSError as error:
            raise CannotListen(error.errno, error.strerror or str(error)) from error
        except UnicodeError as error:
            raise CannotListen(None, "not a host name") from error

    def _busy(self, person: str) -> bool:
        return person in self.present or self.registry.table_of(person) is not None

    def arrive(self, connection: Connection) -> None:
        limits = self.limits
        inside = [other.address for other in self.connections if not other.refusal]
        most = limits.from_loopback if is_loopback(connection.address) else limits.per_address
        if len(inside) >= limits.connections:
            connection.refusal = (
                f"This server is full, at {counted(limits.connections, 'connection')}. Try again later."
            )
        elif inside.count(connection.address) >= most:
            connection.refusal = (
                f"Your address has {counted(most, 'connection')} here, which is the limit. Close one first."
            )
        if connection.refusal and len(self.connections) - len(inside) >= limits.turning_away:
            connection.ssh.abort()
            return
        self.connections.add(connection)
        if connection.refusal:
            connection.part(connection.refusal)

    def begin(self, visit: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(visit)
        self._visits.add(task)
        task.add_done_callback(self._visits.discard)
        return task

    async def _see_everyone_out(self) -> None:
        for connection in list(self.connections):
            if connection.session and connection.session.task:
                connection.session.end(CLOSING)
            else:
                connection.turn_away(CLOSING)
        await asyncio.gather(*self._visits, return_exceptions=True)
        await asyncio.gather(*(connection.gone.wait() for connection in self.connections))
        log.info("Closed.")
