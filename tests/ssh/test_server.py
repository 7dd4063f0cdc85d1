"""The terminal that a remote player gets, and the server's own life."""

import asyncio
import errno
import gc
import re
import socket
import stat
import sys
import threading
import weakref
from unittest.mock import MagicMock

import pytest

from sabacc_tui.cli import main, serving
from sabacc_tui.schema import BadFile
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from tests.ssh.client import HOST, new_key, until

LOBBY = "the lobby"
NAMING = "What should the tables call you?"


def apps(server):
    return [session.app for session in server.present.values()]


async def test_keys_clicks_pastes_and_a_lone_escape_arrive(server, connect):
    han = await connect(server)
    await han.click("By code")
    await han.sees("A table's code")
    await han.press("escape")
    await han.loses("A table's code")
    await han.press("n")
    await han.sees(NAMING)
    await han.press("\x1b[200~Solo\x1b[201~")
    for byte in "é".encode():
        han.send(bytes([byte]))
        await asyncio.sleep(0.02)
    await han.sees("Soloé")


async def test_visitors_come_in_one_after_another_and_at_once(server, connect, monkeypatch):
    factories = []
    monkeypatch.setattr(asyncio.get_running_loop(), "set_task_factory", factories.append)
    for key in (None, new_key(), None):
        await (await connect(server, "Han", key)).sees(LOBBY)
    for client in await asyncio.gather(*(connect(server, "Han", key) for key in (None, new_key(), None, new_key()))):
        await client.sees(LOBBY)
    assert len(server.present) == 7 and not factories


async def test_the_screen_follows_the_window_up_to_a_limit(serve, connect):
    server = await serve(window=(100, 30))
    han = await connect(server)
    await han.sees(LOBBY)
    han.resize(90, 28)
    await until(lambda: "ctrl+q" in han.text.split("\n")[27])
    han.channel.change_terminal_size(60000, 60000)
    await until(lambda: apps(server)[0].size == (100, 30))
    await han.press("\x1b[48;9000;9000;1;1t", "n")
    await han.sees(NAMING)
    assert apps(server)[0].size == (100, 30)


async def test_clients_of_different_colour_depths_get_only_their_own(server, connect):
    kinds = [{"env": {"COLORTERM": "truecolor"}}, {"term": "linux"}, {}, {"env": {"NO_COLOR": "1"}}]
    kinds.append(kinds[0])
    clients = [await connect(server, **kind) for kind in kinds]
    for client in clients:
        await client.sees(LOBBY)
        await client.press("n")
        await client.sees(NAMING)
    depths = [set(re.findall(rb"[\[;][34]8;([25]);", client.raw)) for client in clients]
    assert depths == [{b"2"}, set(), {b"5"}, set(), {b"2"}]
    coloured = [bool(re.search(rb"[\[;][39][1-6][;m]", clients[place].raw)) for place in (1, 3)]
    assert coloured == [True, False]


async def test_the_hosts_own_terminal_settings_are_not_a_clients(server, connect, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    han = await connect(server, term="unheard-of", env={"LANG": "de_DE.ISO-8859-1"})
    await han.sees(LOBBY)
    assert apps(server)[0].terminal == Terminal("256", Glyphs.ASCII)
    assert han.raw.isascii() and b"38;5;" in han.raw


async def test_apps_end_in_any_order_and_leave_nothing_behind(server, connect):
    streams = sys.stdout, sys.stderr
    clients = [await connect(server) for _ in range(3)]
    for client in clients:
        await client.sees(LOBBY)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("textual")]
    lines = [app.screen._styles_cache for app in apps(server)]
    left = [weakref.ref(thing) for thing in (*apps(server), *server.ssh.connections, *lines)]
    del lines
    await clients[0].press("ctrl+q")
    assert await clients[0].last_words() == ""
    assert clients[0].status == 0
    clients[2].drop()
    clients[1].drop()
    await until(lambda: not server.ssh.connections and not server.present)
    assert (sys.stdout, sys.stderr) == streams
    await until(lambda: gc.collect() is not None and not any(thing() for thing in left), timeout=3)


async def test_a_drop_at_any_point_of_starting_is_cleared_away(server, connect):
    key = new_key()
    for pause in (0, 0.002, 0.01, 0.03):
        client = await connect(server, "Han", key)
        await asyncio.sleep(pause)
        client.drop()
    await until(lambda: not server.ssh.connections and not server.present, timeout=3)
    assert "ERROR" not in (server.folder / "server.log").read_text()


async def test_closing_restores_terminals_and_the_host_key_is_kept(serve, connect):
    first = await serve()
    han = await connect(first)
    await han.sees(LOBBY)
    _, words = await asyncio.gather(first.close(), han.last_words())
    assert words.startswith("The server is closing") and b"\x1b[?1049l" in han.raw
    assert (await serve()).ssh.fingerprint == first.ssh.fingerprint
    modes = [stat.S_IMODE((first.folder / name).stat().st_mode) for name in (".", "host_key", "secret")]
    assert modes == [0o700, 0o600, 0o600]


async def test_a_folder_has_one_server(server, serve):
    with pytest.raises(BadFile, match="Another server"):
        await serve()


async def test_a_folder_that_cannot_be_locked_is_not_blamed_on_another_server(serve, monkeypatch):
    monkeypatch.setattr("fcntl.flock", MagicMock(side_effect=OSError(errno.ENOLCK, "No locks available")))
    with pytest.raises(BadFile, match=r"can't be locked.*SABACC_HOME"):
        await serve()


@pytest.mark.parametrize("host", ["::", "::0"])
async def test_the_banner_of_an_ipv6_server_has_ipv6_addresses(server, monkeypatch, host):
    probe = MagicMock(AF_INET6=socket.AF_INET6)
    probe.socket().__enter__().getsockname.return_value = ("2001:db8::7", 1, 0, 0)
    monkeypatch.setattr(serving, "socket", probe)
    server.ssh.host = host
    banner = serving.banner(server, server.ssh)
    assert probe.socket.call_args.args[0] == socket.AF_INET6
    assert all(words in banner for words in (f"[{host}]:{server.ssh.port}", " 2001:db8::7", f"{server.ssh.port} ::1 "))


async def test_the_banner_says_how_to_join(server, monkeypatch):
    probe = MagicMock()
    probe.socket().__enter__().getsockname.return_value = ("192.168.1.7", 1)
    monkeypatch.setattr(serving, "socket", probe)
    closed, server.ssh.host = serving.banner(server, server.ssh), "0.0.0.0"
    opened = serving.banner(server, server.ssh)
    assert "--host 0.0.0.0" in closed and server.ssh.fingerprint in closed
    assert f"ssh -p {server.ssh.port} 192.168.1.7" in opened and f"ssh -p {server.ssh.port} {HOST}" in opened


@pytest.fixture
def refusal(capsys, monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)

    def run(*flags):
        assert main(["serve", "--port", "0", *map(str, flags)]) == 1
        return capsys.readouterr().err

    return run


def test_a_port_in_use_is_explained(refusal):
    with socket.create_server((HOST, 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", port)


@pytest.mark.parametrize(
    ("flag", "content", "words"),
    [
        ("--authorized-keys", b"# nobody\n", "lists no keys"),
        ("--authorized-keys", new_key().export_public_key() + b"ssh-ed25519 oops\n", "Line 2 isn't a public key"),
        ("--authorized-keys", new_key().export_private_key(), "Line 1 isn't a public key"),
        ("--authorized-keys", b'\nexpiry-time="soon" ' + new_key().export_public_key(), "Line 2 has expiry-time"),
        ("--authorized-keys", None, "no such file"),
        ("--password-file", b"\n", "first line is empty"),
        ("--password-file", b"\xff\xfe", "isn't UTF-8"),
        ("--rules", b"hand_size = 9", "hand_size"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_explained(refusal, tmp_path, flag, content, words):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    assert words in refusal(flag, tmp_path / "file")


@pytest.mark.parametrize("name", ["host_key", "secret"])
def test_a_damaged_key_is_explained_and_left_alone(refusal, home, name):
    (file := home / "server" / name).parent.mkdir(parents=True)
    file.write_text("rubbish")
    assert "Restore it from a backup" in refusal()
    assert file.read_text() == "rubbish"


def test_an_empty_password_never_means_an_open_door(monkeypatch, capsys):
    monkeypatch.setenv("SABACC_PASSWORD", "")
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--port", "0"])
    assert "SABACC_PASSWORD is empty" in capsys.readouterr().err
