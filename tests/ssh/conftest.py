import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from sabacc_tui.cli import main
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.server import admin_socket
from sabacc_tui.server.admin import Admin
from sabacc_tui.server.limits import Limits
from sabacc_tui.server.server import Server
from sabacc_tui.ssh.listener import SshListener
from tests.ssh.client import HOST, Client


@pytest.fixture
async def clients():
    made = []
    yield made
    for client in made:
        client.drop()


@pytest.fixture
async def serve(home, clients):
    """Starts a server in this process, on loopback. Each one has the same folder, so close one to start the next.

    Its listener is its `ssh`.

    A shared table's seed can't be chosen, so trouble is off unless a test asks for it.
    """
    servers = []

    async def start(rules=None, policy=None, **limits):
        ssh, rules = SshListener(HOST, 0, policy), rules or house_rules({"brawls": "never"})
        servers.append(server := Server(home / "server", rules, [ssh], Limits(**limits)))
        server.ssh = ssh
        await server.open()
        return server

    yield start
    for client in clients:
        client.drop()
    for server in servers:
        await server.close()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def connect(clients):
    """`await connect(server or port, name, key, ...)`, with the options of `Client.connect`."""

    async def dial(server, *who, **options):
        clients.append(
            client := await Client.connect(server if isinstance(server, int) else server.ssh.port, *who, **options)
        )
        return client

    return dial


@pytest.fixture
async def tended(serve):
    """As `serve`, and it answers `sabacc admin`."""
    async with AsyncExitStack() as sockets:

        async def start(**options):
            await sockets.aclose()
            server = await serve(**options)
            await sockets.enter_async_context(admin_socket.listening(server.folder, Admin(server).obey))
            return server

        yield start


@pytest.fixture
def admin(capfd):
    async def run(*words, status=0):
        assert await asyncio.to_thread(main, ["admin", *words]) == status
        # A running app swaps the streams, so either may have it.
        text = "".join(capfd.readouterr())
        return list(map(json.loads, text.splitlines())) if "--json" in words else text

    return run
