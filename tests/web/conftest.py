import asyncio

import pytest

from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.server.limits import Limits
from sabacc_tui.server.server import Server
from sabacc_tui.ssh.listener import SshListener
from sabacc_tui.web.listener import WebListener
from sabacc_tui.web.site import Site
from tests.ssh.client import HOST
from tests.ssh.conftest import clients, connect  # noqa: F401
from tests.web.visitors import Browser, Chromium


@pytest.fixture
async def serve(home):
    """Starts a server on loopback, with its listeners as `ssh` and `web`. Each one has the same folder."""
    servers = []

    async def start(policy=None, site=None, port=0, **limits):
        ssh = SshListener(HOST, 0, policy)
        web = WebListener(HOST, port, ssh, site or Site())
        servers.append(
            server := Server(home / "server", house_rules({"brawls": "never"}), [ssh, web], Limits(**limits))
        )
        server.ssh, server.web = ssh, web
        server.troubles = await server.open()
        return server

    yield start
    for server in servers:
        await server.close()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def browser(serve):
    made = []

    def make(server, **headers):
        made.append(Browser(server.web.port, headers))
        return made[-1]

    yield make
    for one in made:
        await one.close()


@pytest.fixture
async def chromium(serve, tmp_path):
    started = []

    async def start(phone=None):
        started.append(await asyncio.to_thread(Chromium, tmp_path / f"chromium-{len(started)}", phone))
        return started[-1]

    yield start
    for one in started:
        await asyncio.to_thread(one.driver.quit)
