"""A check, before the server listens, that what we hook in asyncssh still works. None of it is public."""

import asyncio
import os
import socket
from dataclasses import dataclass
from typing import cast
from unittest import mock

import asyncssh

from sabacc_tui.schema import BadFile
from sabacc_tui.server.limits import Connections, Limits
from sabacc_tui.server.server import Server
from sabacc_tui.ssh.connection import AccessPolicy, Connection

KNOWN_TO_WORK = "2.26.0"
# Of a connection.
HOOKED = ("validate_public_key", "_transport", "_inpbuf", "_deferred_bytes", "_send_disconnect")
# SASLprep would refuse it.
LOGIN = "Han \N{GAME DIE}"
PATIENCE_SECONDS = 30


@dataclass(frozen=True, slots=True)
class _Outcome:
    let_in: bool
    known_by_key: bool


class _Changed(Exception):
    """What asyncssh no longer does as we expect."""


class _CheckedConnection(Connection):
    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        for name in HOOKED:
            if not hasattr(conn, name):
                raise _Changed(f"its connections have no `{name}`")
        super().connection_made(conn)


def check_hooks() -> None:
    """Rehearse logins within this process, and raise BadFile unless each ends as it should."""
    try:
        # asyncssh's client insists on a local user's name, which a container's user may lack.
        with mock.patch.dict(os.environ, LOGNAME="sabacc"):
            asyncio.run(asyncio.wait_for(_rehearse(), PATIENCE_SECONDS))
    except Exception as fault:
        cause = str(fault) if isinstance(fault, _Changed) else f"a trial login failed with {fault!r}"
        cure = f"Upgrade Sabacc, or run `pip install asyncssh=={KNOWN_TO_WORK}` where it is installed."
        raise BadFile(f"asyncssh {asyncssh.__version__}", f"The server can't start safely: {cause}. {cure}") from fault


async def _rehearse() -> None:
    anyone, locked = AccessPolicy(), AccessPolicy(password="never given")
    if await _log_in(anyone, forged=True) != _Outcome(let_in=False, known_by_key=False):
        raise _Changed("a forged signature was believed")
    if await _log_in(anyone) != _Outcome(let_in=True, known_by_key=True):
        raise _Changed("a good signature didn't reach our check")
    if await _log_in(locked) != _Outcome(let_in=False, known_by_key=True):
        raise _Changed("an unlisted key wasn't held to the password")


async def _log_in(policy: AccessPolicy, forged: bool = False) -> _Outcome:
    """Offer a new key, and nothing else, to a real `Connection` over a pair of sockets."""
    host_key, own, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(3))
    [offered] = asyncssh.load_keypairs([own])
    if forged:
        offered.public_data = other.public_data
    # Only passwords and games need a server.
    connection = _CheckedConnection(cast(Server, mock.Mock(connections=Connections(Limits()))), policy, Limits(), set())
    bare = {"config": None, "gss_host": None, "x509_trusted_certs": None}
    serving = asyncssh.SSHServerConnectionOptions(
        server_factory=lambda: connection, server_host_keys=[host_key], **bare
    )
    dialling = asyncssh.SSHClientConnectionOptions(
        username=LOGIN,
        client_keys=[offered],
        preferred_auth="publickey",
        known_hosts=None,
        agent_path=None,
        x509_trusted_cert_paths=[],
        **bare,
    )
    near, far = socket.socketpair()
    ends = await asyncio.gather(
        asyncssh.run_server(near, config=None, options=serving),
        asyncssh.connect("rehearsal", sock=far, config=None, options=dialling),
        return_exceptions=True,
    )
    for end in ends:
        if isinstance(end, asyncssh.SSHServerConnection | asyncssh.SSHClientConnection):
            end.abort()
            await end.wait_closed()
    server, client = ends
    if isinstance(client, BaseException) and not isinstance(client, asyncssh.PermissionDenied):
        raise server if isinstance(server, _Changed) else client
    return _Outcome(not isinstance(client, BaseException), connection.key == offered.public_data)
