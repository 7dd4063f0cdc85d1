"""Listening for SSH connections, and deciding who may come in by them."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import asyncssh

from sabacc_tui.server.admin_socket import NotDone
from sabacc_tui.server.server import Server
from sabacc_tui.server.session import CLOSING
from sabacc_tui.ssh.connection import AccessPolicy, Connection
from sabacc_tui.ssh.server_files import host_key
from sabacc_tui.text import counted, listed

UNLISTED = "The host has taken your key off this server's list."

log = logging.getLogger("sabacc")


class CannotListen(OSError):
    """The address or the port is at fault, and not a file."""

    def __init__(self, number: int | None, reason: str, host: str, port: int, prefix: str) -> None:
        super().__init__(number, reason)
        # What the names of the flags that set them begin with.
        self.host, self.port, self.prefix = host, port, prefix

    @classmethod
    @contextmanager
    def at(cls, host: str, port: int, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise cls(error.errno, error.strerror or str(error), host, port, prefix) from error
        except UnicodeError as error:
            raise cls(None, "not a host name", host, port, prefix) from error


class SshListener:
    link = ""

    def __init__(self, host: str, port: int, policy: AccessPolicy | None = None) -> None:
        # With port 0, the system picks one as it opens.
        self.host, self.port, self.policy = host, port, policy or AccessPolicy()
        # The name that players reach it by.
        self.public_host = host
        self.connections: set[Connection] = set()
        self.read_policy: Callable[[], AccessPolicy] = lambda: self.policy
        # Whether its password is in a file, and so can be read again.
        self.has_password_file = False

    async def open(self, server: Server) -> list[str]:
        key = host_key(server.folder / "host_key")
        self.fingerprint, self._acceptor = key.get_fingerprint(), await self._listen(server, key)
        self.port = self._acceptor.sockets[0].getsockname()[1]
        log.info("Listening on %s, port %d.", self.host, self.port)
        return self.policy.keys.warnings if self.policy.keys else []

    async def close(self) -> None:
        self._acceptor.close()
        for connection in list(self.connections):
            connection.end(CLOSING)
        await asyncio.gather(*(connection.link.gone.wait() for connection in self.connections))

    def login_line(self, code: str) -> str:
        return f"ssh -p {self.port} {code}@{self.public_host}"

    def invitation(self, code: str) -> str:
        return self.login_line(f"join-{code}")

    def reload(self) -> str:
        before = self.policy
        fixed = "The password is from SABACC_PASSWORD, so changing it takes a restart."
        if before.open:
            raise NotDone(
                "This server lets anyone in. To limit entry, restart it with --authorized-keys or --password-file."
            )
        if not (before.keys or self.has_password_file):
            raise NotDone(f"There is no file to read. {fixed}")
        shut_out, keys = self._reload_policy(), self.policy.keys
        words = [f"Read {counted(len(keys.listings), 'key')}."] if keys else []
        if self.has_password_file:
            changed = self.policy.password != before.password
            words.append("The password has changed, for new logins." if changed else "The password is the same.")
        elif before.password:
            words.append(fixed)
        if shut_out:
            words.append(f"Disconnected, as no longer listed: {listed(shut_out)}.")
        return "\n".join([" ".join(words), *(keys.warnings if keys else [])])

    def _reload_policy(self) -> list[str]:
        """Reads the policy again, disconnects those whose key is no longer listed, and returns their names."""
        self.policy, shut_out = self.read_policy(), []
        for connection in list(self.connections):
            connection.policy = self.policy
            if connection.unlisted:
                if connection.session and connection.session.task:
                    shut_out.append(connection.session.name)
                connection.end(UNLISTED, 1)
        return shut_out

    async def _listen(self, server: Server, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        with CannotListen.at(self.host, self.port):
            return await asyncssh.listen(
                self.host,
                self.port,
                server_factory=lambda: Connection(server, self.policy, server.limits, self.connections),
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
                keepalive_interval=server.limits.keepalive_seconds,
                keepalive_count_max=server.limits.keepalives_missed,
            )
