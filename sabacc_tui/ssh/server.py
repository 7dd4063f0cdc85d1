"""The SSH server: it listens, counts who is here, and shuts down in good order."""

import asyncio
import logging
import shutil
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import asyncssh

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.ssh import server_files
from sabacc_tui.ssh.connection import AccessPolicy, Connection
from sabacc_tui.ssh.limits import Limits
from sabacc_tui.ssh.people import People
from sabacc_tui.ssh.session import CLOSING, Session, Shared
from sabacc_tui.ssh.table_registry import TableRegistry
from sabacc_tui.ssh.upgrade import open_books
from sabacc_tui.text import counted

FORGOTTEN = "The host has deleted your player from this server."
UNLISTED = "The host has taken your key off this server's list."

log = logging.getLogger("sabacc")


class CannotListen(OSError):
    """The address or the port is at fault, and not a file."""


class Server:
    def __init__(
        self, folder: Path, rules: HouseRules, policy: AccessPolicy | None = None, limits: Limits | None = None
    ) -> None:
        self.folder, self.policy, self.limits = folder, policy or AccessPolicy(), limits or Limits()
        self._rules = rules
        # Once it has closed, what it couldn't write.
        self.unsaved: list[str] = []
        self.connections: set[Connection] = set()
        self.present: dict[str, Session] = {}
        self._visits: set[asyncio.Task[None]] = set()
        self._undo = AsyncExitStack()
        self.read_policy: Callable[[], AccessPolicy] = lambda: self.policy
        # Whether its password is in a file, and so can be read again.
        self.has_password_file = False
        # Whoever runs the server closes it once this is set.
        self.stopping = asyncio.Event()
        self._stop: asyncio.TimerHandle | None = None
        self._stop_words = ""

    async def open(self, host: str, port: int) -> list[str]:
        """Start listening, and say what is amiss with any file."""
        async with AsyncExitStack() as undo:
            undo.enter_context(server_files.claimed(self.folder))
            undo.enter_context(server_files.logging_to(self.folder / server_files.LOG))
            key = server_files.host_key(self.folder / "host_key")
            self.fingerprint = key.get_fingerprint()
            database, troubles = open_books(self.folder)
            undo.callback(database.close)
            self.people = People(database, self.folder / "players", self.limits)
            self.registry = TableRegistry(self.folder / "tables", self._rules, database, self.people)
            undo.push_async_callback(self._close_tables)
            troubles += [*self.registry.open(), *(self.policy.keys.warnings if self.policy.keys else [])]
            listener = await self._listen(host, port, key)
            self.port: int = listener.sockets[0].getsockname()[1]
            undo.push_async_callback(self._end_sessions)
            undo.callback(listener.close)
            log.info("Listening on %s, port %d.", host, self.port)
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
            self.tell_everyone(self._stop_warning())

    def stay_open(self) -> bool:
        """Returns whether it was going to stop."""
        if not self._stop:
            return False
        self._stop.cancel()
        self._stop = None
        self.tell_everyone("The server stays open after all.")
        return True

    def _stop_warning(self) -> str:
        if not self._stop:
            return ""
        seconds = max(round(self._stop.when() - asyncio.get_running_loop().time()), 1)
        wait = counted(seconds, "second") if seconds < 120 else counted(seconds // 60, "minute")
        return f"The server stops in {wait}. Seats and games are kept. {self._stop_words}".strip()

    def reload_policy(self) -> list[str]:
        """Returns the names of those who came in by a key that is no longer listed."""
        self.policy, shut_out = self.read_policy(), []
        for connection in list(self.connections):
            connection.policy = self.policy
            if not connection.unlisted:
                continue
            if connection.session and connection.session.task:
                shut_out.append(connection.session.name)
                connection.session.end(UNLISTED, 1)
            else:
                connection.link.disconnect(UNLISTED)
        return shut_out

    async def _listen(self, host: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        shared = Shared(self.people, self.registry, self.present, self._visits, self._stop_warning)
        try:
            return await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Connection(shared, self.policy, self.limits, self.connections),
                server_host_keys=[key],
                server_version="Sabacc",
                config=None,
                gss_host=None,
                x509_trusted_certs=None,
                agent_forwarding=False,
                x11_forwarding=False,
                line_editor=False,
                # Those that describe a terminal and its clock. Left to itself, asyncssh keeps all that it is ever sent.
                accept_env=["COLORTERM", "NO_COLOR", "LANG", "LC_CTYPE", "LC_ALL", "TZ"],
                # Limits count bytes on the wire, which compression would multiply.
                compression_algs=["none"],
                # Our own limits say why they refuse. These would silently drop a club, or someone with many keys.
                max_startups=None,
                max_auth_tries=None,
                # Each link keeps this time, because it must run on until a game is asked for.
                login_timeout=0,
                keepalive_interval=self.limits.keepalive_seconds,
                keepalive_count_max=self.limits.keepalives_missed,
            )
        except OSError as error:
            raise CannotListen(error.errno, error.strerror or str(error)) from error
        except UnicodeError as error:
            raise CannotListen(None, "not a host name") from error

    async def forget(self, person: str) -> None:
        """Delete a player, with their seat and all that they have stored."""
        while (session := self.present.get(person)) and session.task:
            session.end(FORGOTTEN, 1)
            await asyncio.wait([session.task])
        self.registry.forget(person)
        with suppress(FileNotFoundError):
            await asyncio.to_thread(shutil.rmtree, self.people.profile_of(person).data)

    async def _end_sessions(self) -> None:
        sessions = list(self.present.values())
        for connection in list(self.connections):
            if connection.session and connection.session.task:
                connection.session.end(CLOSING)
            else:
                connection.link.disconnect(CLOSING)
        await asyncio.gather(*self._visits, return_exceptions=True)
        await asyncio.gather(*(connection.link.gone.wait() for connection in self.connections))
        self.unsaved += [f"{session.name}'s own game: {session.unsaved}" for session in sessions if session.unsaved]

    async def _close_tables(self) -> None:
        self.unsaved += await self.registry.close()
        for trouble in self.unsaved:
            log.error("%s", trouble)
        log.info("Closed.")
