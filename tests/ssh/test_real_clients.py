"""The real command, and other people's SSH clients in real pseudo-terminals."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import termios
from contextlib import suppress
from functools import partial

import asyncssh
import pytest

from sabacc_tui.ssh.authorized_keys import read_authorized_keys
from sabacc_tui.ssh.connection import AccessPolicy
from tests.programs import needs
from tests.ssh.client import HOST, Client, until
from tests.ssh.test_together import no_waiting, play_on, sit_down  # noqa: F401

SIZE = (80, 24)
SERVE = (sys.executable, "-m", "sabacc_tui", "serve", "--port", "0")
each_client = pytest.mark.parametrize(
    "program", [pytest.param(name, marks=needs(name)) for name in ("ssh", "dbclient")]
)


class Window(Client):
    """A pseudo-terminal, with a program in it once it is given a `process`."""

    def __init__(self):
        super().__init__(None, SIZE)
        self._master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, SIZE[::-1])
        asyncio.get_running_loop().add_reader(self._master, self._read)

    def _read(self):
        with suppress(OSError):
            self.data_received(os.read(self._master, 65536), None)

    def send(self, data):
        os.write(self._master, data.encode())

    def drop(self):
        if not self.closed.is_set():
            self.closed.set()
            asyncio.get_running_loop().remove_reader(self._master)
            os.close(self._master)
            os.close(self.slave)

    async def ended(self):
        return await asyncio.wait_for(self.process.wait(), 15)


@pytest.fixture
async def run():
    started = []

    async def start(*words, **options):
        started.append(await asyncio.create_subprocess_exec(*map(str, words), **options))
        return started[-1]

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
        await process.communicate()


@pytest.fixture
async def in_window(run, tmp_path):
    windows = []

    async def start(*words, controlling=True):
        windows.append(window := Window())
        env = os.environ | {"TERM": "xterm-256color", "HOME": str(tmp_path), "SSH_AUTH_SOCK": ""}
        if controlling:
            options = {"preexec_fn": partial(os.login_tty, window.slave)}
        else:
            options = {"start_new_session": True} | dict.fromkeys(("stdin", "stdout", "stderr"), window.slave)
        window.process = await run(*words, env=env, **options)
        return window

    yield start
    for window in windows:
        window.drop()


@pytest.fixture
def keygen(tmp_path):
    def make(program, kind="ed25519"):
        """The private key's file. The public half is beside it."""
        file = tmp_path / f"{program}-{kind}"
        if program == "ssh":
            subprocess.run(["ssh-keygen", "-q", "-N", "", "-t", kind, "-f", file], check=True)
        else:
            said = subprocess.run(["dropbearkey", "-t", kind, "-f", file], check=True, capture_output=True, text=True)
            file.with_suffix(".pub").write_text(re.search(r"^(ssh|ecdsa)-.*", said.stdout, re.MULTILINE)[0])
        return file

    return make


def command(program, port, name="Han", key=None):
    words = [program, "-p", port, *(["-i", key] if key else [])]
    if program == "dbclient":
        return [*words, "-y", "-y", f"{name}@{HOST}"]
    settings = [
        "UserKnownHostsFile=/dev/null",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=no",
        "IdentityAgent=none",
        "IdentitiesOnly=yes",
        f"PubkeyAuthentication={'yes' if key else 'no'}",
    ]
    return [*words, "-F", "/dev/null", *(f"-o{setting}" for setting in settings), f"{name}@{HOST}"]


@pytest.fixture
def dial(in_window):
    return lambda *who: in_window(*command(*who))


async def port_of(host):
    return int(re.search(rf"ssh -p (\d+) {HOST}", await host.sees("Files and log", 30))[1])


@each_client
async def test_a_guest_and_every_kind_of_key_come_in(server, dial, keygen, program):
    await (await dial(program, server.ssh.port)).sees("Welcome, Han. When you sit down")
    for kind in ("ed25519", "ecdsa", "rsa"):
        keyed = await dial(program, server.ssh.port, "Leia", keygen(program, kind))
        await keyed.sees("Welcome, Leia. Your SSH key")
        await keyed.press("ctrl+q")
        assert await keyed.ended() == 0


@needs("dbclient")
@pytest.mark.parametrize(
    "exchanges",
    [["curve25519-sha256", "ecdh-sha2-nistp256"], ["ecdh-sha2-nistp256", "curve25519-sha256"], ["ecdh-sha2-nistp256"]],
    ids=["right", "supported", "unsupported"],
)
async def test_a_guess_at_the_key_exchange_may_be_right_or_wrong(serve, dial, monkeypatch, exchanges):
    monkeypatch.setattr(asyncssh, "listen", partial(asyncssh.listen, kex_algs=exchanges))
    await (await dial("dbclient", (await serve()).ssh.port)).sees("Welcome, Han")


@each_client
@pytest.mark.parametrize("keyed", [False, True])
async def test_a_password_is_typed(serve, dial, keygen, program, keyed):
    server = await serve(policy=AccessPolicy(password="corellia"))
    han = await dial(program, server.ssh.port, "Han", keygen(program) if keyed else None)
    await han.sees("Password for this Sabacc server")
    await until(lambda: not termios.tcgetattr(han.slave)[3] & termios.ECHO)
    han.send("corellia\r")
    await han.sees("Your SSH key" if keyed else "When you sit down")


@each_client
async def test_a_listed_key_comes_in_and_an_expired_one_does_not(serve, dial, keygen, tmp_path, program):
    keys = {"29990101": keygen(program), "20200101": keygen(program, "ecdsa")}
    lines = [f'expiry-time="{day}" {key.with_suffix(".pub").read_text()}' for day, key in keys.items()]
    (file := tmp_path / "friends").write_text("\n".join(lines))
    server = await serve(policy=AccessPolicy(read_authorized_keys(file)))
    current, expired = [await dial(program, server.ssh.port, "Han", key) for key in keys.values()]
    await current.sees("Your SSH key")
    await expired.sees("only the keys that its host has listed")
    await expired.ended()
    assert len(server.present) == 1 and "Welcome" not in expired.text


@needs("ssh", "dbclient")
async def test_openssh_and_dropbear_play_a_hand_together(server, dial, keygen):
    ana, bo = await dial("ssh", server.ssh.port, "Ana", keygen("ssh")), await dial("dbclient", server.ssh.port, "Bo")
    await sit_down(ana, bo, guest=True)
    table = server.registry.tables[0].table
    await play_on([ana, bo], lambda: table.night.settled)
    for client in (ana, bo):
        await client.sees("New Hand")
    assert [player.name for player in table.night.seated] == ["Ana", "Bo"]


@needs("ssh")
async def test_a_full_server_says_so(serve, dial):
    await (await dial("ssh", (await serve(connections=0)).ssh.port)).sees("This server is full")


@needs("ssh")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGALRM", "SIGXCPU"])
async def test_a_signal_sees_everyone_out(in_window, dial, name):
    host = await in_window(*SERVE)
    guest = await dial("ssh", await port_of(host))
    await guest.sees("the lobby")
    host.process.send_signal(getattr(signal, name))
    await guest.sees("The server is closing")
    assert b"The server is closing" in guest.raw.partition(b"\x1b[?1049l")[2]
    assert (await guest.ended(), await host.ended()) == (0, 0)
    assert (await host.sees("Closed.")).rstrip().endswith("Every table is saved.")


async def test_closing_the_hosts_window_stops_the_server_in_good_order(in_window, connect):
    host = await in_window(*SERVE)
    guest = await connect(await port_of(host))
    await guest.sees("the lobby")
    host.drop()
    assert "The server is closing" in await guest.last_words()
    assert await host.ended() == 0


async def test_a_detached_server_outlives_its_terminal(in_window, connect):
    host = await in_window(*SERVE, controlling=False)
    port = await port_of(host)
    host.drop()
    await (await connect(port)).sees("the lobby")
    host.process.terminate()
    assert await host.ended() == 0


async def test_a_restriction_that_is_not_honoured_is_named_at_start_up(in_window, tmp_path):
    public = asyncssh.generate_private_key("ssh-ed25519").export_public_key()
    (file := tmp_path / "friends").write_bytes(b"verify-required " + public)
    host = await in_window(*SERVE, "--authorized-keys", file)
    await port_of(host)
    assert b"Line 1 has verify-required, which isn't honoured" in host.raw
