"""`sabacc admin`, from its words to what the players see."""

import asyncio
import json
import re
import socket
import stat
import sys
from contextlib import AsyncExitStack

import asyncssh
import pytest

from sabacc_tui.cli import main
from sabacc_tui.schema import BadFile
from sabacc_tui.ssh import admin_socket
from sabacc_tui.ssh.admin import Admin
from sabacc_tui.ssh.authorized_keys import read_authorized_keys
from sabacc_tui.ssh.connection import AccessPolicy
from sabacc_tui.ssh.limits import Refused
from sabacc_tui.storage.leaderboard import FILE
from sabacc_tui.storage.statistics import Gain
from tests.ssh.client import enrolled, log_in, new_key, until

FAR = "198.51.100.1"


@pytest.fixture
async def tended(serve):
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


async def seated(connect, server, name="Han", key=None):
    client = await connect(server, name, key or new_key())
    await client.sees("the lobby")
    await client.press("g")
    await client.loses("the lobby")
    return client


async def test_who_is_where_and_the_log_names_them(tended, connect, admin):
    server = await tended()
    assert "Nobody is connected" in await admin("who")
    await seated(connect, server)
    leia = await connect(server, "Leia")
    await leia.click("Watch")
    await leia.sees("You are watching")
    await (await connect(server, "[b]Bo")).sees("the lobby")
    rows = await admin("who", "--json")
    assert [(row["name"], row["doing"], row["table"]) for row in rows] == [
        ("Han", "playing", "Han's table"),
        ("Leia", "watching", "Han's table"),
        ("[b]Bo", "lobby", None),
    ]
    [table] = await admin("tables", "--json")
    assert (table["id"], table["players"], table["watchers"]) == (rows[0]["table_id"], ["Han"], ["Leia"])
    assert f"Han ({rows[0]['id']}) came in" in (server.folder / "server.log").read_text()


async def test_a_name_is_never_terminal_codes(tended, admin):
    server = await tended()
    visitor = server.people.identify("Ev\x1b]2;x\x07il\n\x9b", None, FAR)
    printed = await admin("mute", visitor.id) + await admin("bans") + (server.folder / "server.log").read_text()
    assert printed.count("Ev]2;xil") == 3 and printed.replace("\n", "").isprintable()


async def test_a_notice_reaches_the_lobby_and_the_tables(tended, connect, admin):
    server = await tended()
    han, leia = await seated(connect, server), await connect(server, "Leia", size=(45, 24))
    await leia.sees("the lobby")
    assert "Told 2 players" in await admin("notice", "Last", "orders[/]")
    for client in (han, leia):
        assert "From the host" in await client.sees("Last orders[/]")


async def test_mute_and_kick(tended, connect, admin):
    server = await tended()
    han = await seated(connect, server, key=(key := new_key()))
    await admin("mute", "han")
    await han.press("/", "hello", "enter")
    await han.sees("host has muted you")
    await admin("unmute", "Han")
    await han.press("enter")
    await han.sees("Han: hello")
    await admin("kick", "Han")
    assert "host has disconnected you" in await han.last_words()
    await (await connect(server, "Han", key)).sees("/ chat")


async def test_a_ban_frees_the_seat_and_outlasts_a_restart(tended, connect, admin, caplog):
    first = await tended()
    han = await seated(connect, first, key=(key := new_key()))
    code = first.people.identify("Han's friend", None, FAR).code
    await admin("ban", "Han")
    assert "banned" in await han.last_words() and not first.registry.tables
    await first.close()
    server = await tended()
    for login in ("Lando", code):
        assert "banned" in await (await connect(server, login, key)).last_words()
    assert [(row["name"], row["banned"], row["address"]) for row in await admin("bans", "--json")] == [
        ("Han", True, None)
    ]
    assert re.search(r"Han \(key-\w+\) is banned", caplog.text)
    await admin("unban", "Han")
    await (await connect(server, "Han", key)).sees("Welcome, Han")


async def test_a_ban_keeps_out_fresh_keys_from_that_address_but_not_known_players(tended, admin):
    people = (await tended()).people
    await enrolled(people, "Leia", b"leia")
    people.identify("Greedo", None, FAR)
    assert FAR in await admin("ban", "Greedo")
    with pytest.raises(Refused, match="your address"):
        people.identify("Nice", b"fresh", FAR)
    assert people.identify("Leia", b"leia", FAR).name == "Leia"
    await admin("unban", "Greedo")
    assert people.identify("Nice", b"fresh", FAR).name == "Nice"


async def test_an_unclear_name_does_nothing_and_an_id_settles_it(tended, connect, admin):
    server = await tended()
    for _ in range(2):
        await (await connect(server, "Han", new_key())).sees("the lobby")
    one, other = server.present
    await (await connect(server, one)).sees("the lobby")
    complaint = await admin("kick", "Han", status=1)
    assert one in complaint and other in complaint and "Give the id" in complaint
    assert 'Nobody called "{x}" is connected' in await admin("kick", "{x}", status=1)
    assert "No table is called" in await admin("close", "Han", status=1)
    await admin("kick", one)
    await admin("kick", other[4:12])
    await until(lambda: [session.name for session in server.present.values()] == [one])


async def test_closing_a_table_and_taking_a_row_off(tended, connect, admin):
    server = await tended()
    han, board = await seated(connect, server), server.registry.leaderboard
    await until(lambda: server.registry.tables[0].table.bout.steps)
    await admin("close", "Han's table")
    await han.sees("host has closed that table")
    assert not server.registry.summaries() and not any((server.folder / "tables").glob("*.toml"))
    (person,) = server.present
    assert not board.ranks(person)
    board.add(person, [Gain("a" * 16, 9, "Night", "sabacc", "2030-01-01", True, "Han", 300, 150, {})])
    assert [row["id"] for row in await admin("leaders", "--json")] == [person]
    await admin("unrank", "Han")
    assert not board.ranks(person) and not (board.players / person / FILE).exists()


async def test_reloading_the_keys(tended, connect, admin, tmp_path):
    file, old, new = tmp_path / "keys", new_key(), new_key()
    file.write_bytes(old.export_public_key())
    server = await tended(policy=AccessPolicy(read_authorized_keys(file)))
    server.read_policy = lambda: AccessPolicy(read_authorized_keys(file))
    han = await connect(server, "Han", old)
    await han.sees("the lobby")
    file.write_text("rubbish")
    assert "Nothing has changed" in await admin("reload", status=1)
    file.write_bytes(new.export_public_key())
    assert "no longer listed: Han" in await admin("reload")
    assert "taken your key off" in await han.last_words()
    await (await connect(server, "Leia", new)).sees("the lobby")
    with pytest.raises(asyncssh.PermissionDenied):
        await log_in(server.port, "Han", old)


async def test_a_gentle_stop_warns_latecomers_too_and_can_be_called_off(tended, connect, admin):
    server = await tended()
    await admin("stop", "--in", "600", "Back", "soon")
    han = await connect(server)
    assert "minutes" in await han.sees("The server stops in")
    await admin("stop", "--cancel")
    await han.sees("stays open")
    assert "nothing to cancel" in await admin("stop", "--cancel", status=1) and not server.stopping.is_set()
    await admin("stop", "--in", "0")
    await until(server.stopping.is_set)


async def test_a_real_server_is_stopped_gently(admin, connect):
    words = [sys.executable, "-m", "sabacc_tui", "serve", "--port", "0"]
    process = await asyncio.create_subprocess_exec(*words, stdout=asyncio.subprocess.PIPE)
    try:
        async with asyncio.timeout(60):
            han = await connect(int(re.search(rb":(\d+)", await process.stdout.readline())[1]))
            await han.sees("the lobby")
            await admin("stop", "--in", "1")
            assert "server is closing" in await han.last_words() and b"stops in 1 second" in han.raw
            assert await process.wait() == 0
    finally:
        if process.returncode is None:
            process.kill()
    assert "No server is running" in await admin("who", status=1)


async def test_no_server_and_a_killed_servers_socket(tended, admin, home, monkeypatch):
    assert "No server is running" in await admin("who", status=1)
    (folder := home / "server").mkdir(parents=True)
    monkeypatch.chdir(folder)
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(admin_socket.SOCKET)
    assert "No server is running" in await admin("who", status=1)
    await tended()
    assert await admin("who", "--json") == []
    assert stat.S_IMODE((folder / admin_socket.SOCKET).stat().st_mode) == 0o600


async def test_a_folder_too_deep_for_a_sockets_address(tmp_path):
    (folder := tmp_path / ("deep" * 40)).mkdir()
    async with admin_socket.listening(folder, lambda request: request["command"]):
        assert await asyncio.to_thread(admin_socket.ask, folder, {"command": "who"}) == "who"
    assert not any(folder.iterdir())


async def test_a_damaged_list_of_bans_never_means_an_open_door(serve, home):
    (home / "server").mkdir(parents=True)
    (home / "server/bans.toml").write_text("[[[")
    with pytest.raises(BadFile, match=r"bans\.toml"):
        await serve()
