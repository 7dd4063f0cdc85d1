import pytest

from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.ssh.limits import Limits
from sabacc_tui.ssh.server import Server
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

    A shared table's seed can't be chosen, so trouble is off unless a test asks for it.
    """
    servers = []

    async def start(rules=None, policy=None, **limits):
        servers.append(
            server := Server(home / "server", rules or house_rules({"brawls": "never"}), policy, Limits(**limits))
        )
        await server.open(HOST, 0)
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
        clients.append(client := await Client.connect(getattr(server, "port", server), *who, **options))
        return client

    return dial
