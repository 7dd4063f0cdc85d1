"""The real command, met by the real OpenSSH client."""

import asyncio
import os
import re
import shutil
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE

import pytest

from sabacc_tui.ssh.door import Lock
from sabacc_tui.ssh.session import NO_TERMINAL
from tests.ssh.client import HOST, new_key

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH isn't installed")


@pytest.fixture
async def run():
    started = []

    async def start(*words, **options):
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "limit": 2**20}
        started.append(await asyncio.create_subprocess_exec(*words, start_new_session=True, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
        await process.communicate()


@pytest.fixture
def ssh(run, tmp_path):
    (key := tmp_path / "id").write_bytes(new_key().export_private_key())
    key.chmod(0o600)

    async def dial(port, *flags, keyed=False, env=None, **options):
        settings = [
            f"UserKnownHostsFile={tmp_path / 'known_hosts'}",
            "GlobalKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=accept-new",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            f"IdentityFile={key}",
            f"PubkeyAuthentication={'yes' if keyed else 'no'}",
        ]
        words = ["ssh", "-F", "/dev/null", *(f"-o{setting}" for setting in settings), "-p", str(port), *flags]
        return await run(*words, f"han@{HOST}", env=os.environ | {"TERM": "xterm-256color"} | (env or {}), **options)

    return dial


async def shows(process, words):
    return (await asyncio.wait_for(process.stdout.readuntil(words.encode()), 15)).decode()


async def ending(process):
    out, err = await asyncio.wait_for(asyncio.gather(process.stdout.read(), process.stderr.read()), 15)
    return await process.wait(), out.decode(errors="replace"), err.decode()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_key_and_a_guest_come_in_and_are_seen_out(run, ssh, stop):
    server = await run(sys.executable, "-m", "sabacc_tui", "serve", "--port", "0")
    port = re.search(rf"ssh -p (\d+) {HOST}", await shows(server, "Files and log"))[1]
    keyed, guest = await ssh(port, "-tt", keyed=True), await ssh(port, "-tt")
    await shows(keyed, "Your SSH key")
    await shows(guest, "To come back as you")
    keyed.stdin.write(b"\x11")
    assert (await ending(keyed))[0] == 0
    server.send_signal(stop)
    status, out, _ = await ending(guest)
    assert status == 0 and "The server is closing" in out.partition("\x1b[?1049l")[2]
    status, out, err = await ending(server)
    assert (status, err) == (0, "") and "Closed." in out


async def test_no_terminal_gets_one_sentence(server, ssh):
    assert (await ending(await ssh(server.port, "-T", stdin=DEVNULL)))[:2] == (1, f"{NO_TERMINAL}\n")


async def test_a_full_server_says_so(serve, ssh):
    server = await serve(connections=0)
    assert "This server is full" in (await ending(await ssh(server.port, "-tt")))[2]


async def test_a_key_then_a_password(serve, ssh, tmp_path):
    (asker := tmp_path / "asker").write_text("#!/bin/sh\necho corellia\n")
    asker.chmod(0o700)
    server = await serve(lock=Lock(password="corellia"))
    env = {"SSH_ASKPASS": str(asker), "SSH_ASKPASS_REQUIRE": "force"}
    assert await shows(await ssh(server.port, "-tt", keyed=True, env=env), "Your SSH key")
