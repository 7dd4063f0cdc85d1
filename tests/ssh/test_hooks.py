"""What we hook in asyncssh: a release that changes it stops the server, and lets nobody in."""

import asyncio
import os
import tomllib

import asyncssh
import pytest
from asyncssh import SSHServerConnection
from asyncssh.saslprep import saslprep

from sabacc_tui.cli import main
from sabacc_tui.schema import BadFile
from sabacc_tui.server.limits import Rate
from sabacc_tui.ssh import hooks
from sabacc_tui.ssh.connection import AccessPolicy
from tests.helpers import ROOT
from tests.ssh.client import log_in, new_key, until
from tests.ui.test_compat import SOURCES, borrowed

VALIDATE = SSHServerConnection.validate_public_key


def go_round_the_hook(monkeypatch):
    """As a release would that called some other method."""
    checker = property(lambda conn: VALIDATE.__get__(conn), lambda conn, hook: None)
    monkeypatch.setattr(SSHServerConnection, "validate_public_key", checker)


def leave_the_signature_for_later(monkeypatch):
    async def validate(conn, username, alg, key_data, msg, signature):
        return await VALIDATE(conn, username, alg, key_data, b"", b"")

    monkeypatch.setattr(SSHServerConnection, "validate_public_key", validate)


def ignore_the_answer(monkeypatch):
    def keep(conn, hook):
        async def validate(*arguments):
            return await hook(*arguments) or conn._owner.key is not None

        vars(conn)["hook"] = validate

    checker = property(lambda conn: vars(conn).get("hook") or VALIDATE.__get__(conn), keep)
    monkeypatch.setattr(SSHServerConnection, "validate_public_key", checker)


def change_the_arguments(monkeypatch):
    async def validate(conn, request):
        return True

    monkeypatch.setattr(SSHServerConnection, "validate_public_key", validate)


def rename_the_hook(monkeypatch):
    monkeypatch.delattr(SSHServerConnection, "validate_public_key")


def prepare_logins_elsewhere(monkeypatch):
    monkeypatch.setattr(asyncssh.connection, "saslprep", saslprep)


def test_the_installed_release_passes_even_for_a_user_with_no_name(monkeypatch):
    for name in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os, "getuid", lambda: 2**31 - 7, raising=False)
    hooks.check_hooks()
    assert "LOGNAME" not in os.environ


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (go_round_the_hook, "a good signature didn't reach our check"),
        (leave_the_signature_for_later, "a forged signature was believed"),
        (ignore_the_answer, "an unlisted key wasn't held to the password"),
        (change_the_arguments, "a trial login failed"),
        (rename_the_hook, "no `validate_public_key`"),
        (prepare_logins_elsewhere, "a trial login failed"),
    ],
)
def test_a_changed_hook_is_named_with_the_cure(monkeypatch, change, cause):
    change(monkeypatch)
    with pytest.raises(BadFile, match=f"{cause}.*pip install asyncssh=="):
        hooks.check_hooks()


def test_the_server_refuses_to_start(home, monkeypatch, capsys):
    go_round_the_hook(monkeypatch)
    assert main(["serve", "--port", "0"]) == 1
    said = capsys.readouterr()
    assert f"asyncssh {asyncssh.__version__}" in said.err and "listening" not in said.out


def test_every_private_name_is_checked_and_the_cure_is_the_lowest_release_allowed():
    assert set().union(*(borrowed(file) for file in SOURCES if file.parent.name == "ssh")) <= set(hooks.HOOKED)
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert f"asyncssh>={hooks.KNOWN_TO_WORK},<3" in needs


async def test_a_key_that_goes_round_the_hook_is_no_way_past_the_password(serve, monkeypatch):
    server = await serve(policy=AccessPolicy(password="right"))
    go_round_the_hook(monkeypatch)
    with pytest.raises(asyncssh.PermissionDenied):
        await log_in(server.ssh.port, key=new_key(), preferred_auth="publickey")


async def test_small_packets_are_read_no_faster_than_large_ones(serve):
    """asyncssh pauses after fifty packets in one read, and then resumes."""
    server = await serve(wire_bytes=Rate(16_384, 1))
    client = await log_in(server.ssh.port)
    (connection,) = server.ssh.connections
    for _ in range(2000):
        client.send_debug("")
    transport = connection.link.transport
    await until(lambda: transport._meter.left < 0)
    await asyncio.sleep(0.2)
    assert transport._meter.left > -4096 and not transport.is_reading()
    client.abort()
    connection.link.ssh.abort()


async def test_reading_goes_on_once_both_pauses_are_over(serve):
    server = await serve(wire_bytes=Rate(8192, 200_000))
    async with await log_in(server.ssh.port) as client:
        for _ in range(1000):
            client.send_debug("")
        assert (await asyncio.wait_for(client.run("ls"), 10)).exit_status == 1


async def test_frames_held_back_by_a_key_exchange_count_as_backlog(server, connect):
    han = await connect(server)
    await han.sees("the lobby")
    (session,), (connection,) = server.present.values(), server.ssh.connections
    han.connection._transport.pause_reading()
    connection.link.ssh._send_kexinit()
    session.channel.send("\0" * 4000)
    assert session.channel.backlog >= 4000
