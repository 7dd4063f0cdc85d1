"""`sabacc admin`, from its words to what the players see."""

import asyncio
import io
import re
import socket
import stat
import sys
import time

import asyncssh
import pytest

from sabacc_tui.server import admin_socket, loaded_tables
from sabacc_tui.server.limits import Refused
from sabacc_tui.server.sanctions import Sanction
from sabacc_tui.ssh.authorized_keys import AuthorizedKeys, Listing, read_authorized_keys
from sabacc_tui.ssh.connection import AccessPolicy
from tests.ssh.books import open_table
from tests.ssh.client import enrolled, log_in, new_key, until

FAR = "198.51.100.1"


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
    _, code = enrolled(first.people, "Han's friend")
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
    enrolled(people, "Leia", b"leia")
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
    assert not board.entries()
    board.add(person, "Han", 500_000, {})
    assert [row["id"] for row in await admin("leaders", "--json")] == [person]
    await admin("unrank", "Han")
    assert not board.entries()


async def test_reloading_the_keys(tended, connect, admin, tmp_path):
    file, old, new = tmp_path / "keys", new_key(), new_key()
    file.write_bytes(old.export_public_key())
    server = await tended(policy=AccessPolicy(read_authorized_keys(file)))
    server.ssh.read_policy = lambda: AccessPolicy(read_authorized_keys(file))
    han = await connect(server, "Han", old)
    await han.sees("the lobby")
    file.write_text("rubbish")
    assert "Nothing has changed" in await admin("reload", status=1)
    file.write_bytes(new.export_public_key())
    assert "no longer listed: Han" in await admin("reload")
    assert "taken your key off" in await han.last_words()
    await (await connect(server, "Leia", new)).sees("the lobby")
    with pytest.raises(asyncssh.PermissionDenied):
        await log_in(server.ssh.port, "Han", old)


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
    async with admin_socket.listening(folder, lambda request: asyncio.sleep(0, request["command"])):
        assert await asyncio.to_thread(admin_socket.ask, folder, {"command": "who"}) == "who"
    assert not any(folder.iterdir())


async def test_a_table_is_closed_by_its_code_even_when_shelved(tended, admin, monkeypatch):
    monkeypatch.setattr(loaded_tables, "MOST_IDLE", 1)
    registry = (await tended()).registry
    for person in ("ana", "ben"):
        open_table(registry, person, private=True).admit(person, "Ana").detach()
    tables = await admin("tables", "--json")
    assert [(row["state"], row["gone"]) for row in tables] == [("idle", ["Ana"]), ("shelved", ["Ana"])]
    for row in reversed(tables):
        assert row["id"] in await admin("close", row["code"].lower())
    assert await admin("tables", "--json") == []


async def test_reload_says_only_what_it_has_read(tended, admin):
    server = await tended(policy=AccessPolicy(password="old"))
    assert "no file to read. The password is from SABACC_PASSWORD" in await admin("reload", status=1)
    server.ssh.has_password_file = True
    assert "The password is the same" in await admin("reload")
    server.ssh.read_policy = lambda: AccessPolicy(password="new")
    assert "The password has changed" in await admin("reload")
    server.ssh.has_password_file, server.ssh.policy = (
        False,
        AccessPolicy(AuthorizedKeys([Listing(new_key())], []), "old"),
    )
    server.ssh.read_policy = lambda: server.ssh.policy
    assert "Read 1 key. The password is from SABACC_PASSWORD" in await admin("reload")


async def test_no_ban_falls_off_the_list_and_one_finds_a_player_from_before_a_restart(tended, admin):
    first = await tended()
    first.people.enrol(first.people.identify("Greedo", b"greedo", FAR))
    await first.close()
    people = (await tended()).people
    assert FAR in await admin("ban", "greedo")
    with people._database.transaction():
        for number in range(5001):
            people.sanctions.put(Sanction(f"key-{number}", "Pest", banned=True))
    with pytest.raises(Refused, match="banned you"):
        people.identify("Nice", b"greedo", "127.0.0.1")


async def test_a_new_season_puts_the_old_where_it_can_be_read(tended, connect, admin):
    server = await tended()
    assert "nothing to put away" in await admin("season", status=1)
    server.registry.leaderboard.add("key-1", "Lando", 1_500_000, {})
    assert "Season 2 has begun" in await admin("season")
    assert await admin("leaders", "--json") == []
    assert [row["stacks"] for row in await admin("leaders", "--season", "1", "--json")] == [1.5]
    assert "The latest is 2" in await admin("leaders", "--season", "3", status=1)
    han = await connect(server)
    await han.sees("the lobby")
    await han.press("l", "tab")
    assert "Lando" not in await han.sees("Season 2")
    await han.press("e")
    assert "Lando" in await han.sees("Season 1, over")


async def test_forgetting_asks_first_and_then_deletes_all_that_a_player_has(tended, connect, admin, monkeypatch):
    server = await tended()
    han = await seated(connect, server, key=(key := new_key()))
    (person,) = server.present
    (home := server.people.profile_of(person).data).mkdir(parents=True, exist_ok=True)
    server.registry.leaderboard.add(person, "Han", 3, {})
    for answer in ("n\n", ""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        words = await admin("forget", "Han", status=1)
        assert "This deletes 1 player" in words and "Nobody was deleted" in words and server.people.knows(person)
    monkeypatch.setattr(sys, "stdin", io.StringIO("Y\n"))
    assert "Deleted 1 player" in await admin("forget", "Han")
    assert "deleted your player" in await han.last_words()
    assert not (
        home.exists() or server.people.count() or server.registry.summaries() or await admin("leaders", "--json")
    )
    await (await connect(server, "Solo", key)).sees("Welcome, Solo")


async def test_forgetting_the_unseen_spares_the_connected_and_keeps_bans(tended, connect, admin, monkeypatch):
    server = await tended()
    await seated(connect, server)
    (old, _), (banned, code) = enrolled(server.people, "Old", b"old"), enrolled(server.people, "Greedo")
    await admin("ban", banned.id)
    assert "nobody is deleted" in await admin("forget", "--unseen", "30")
    later = time.time() + 31 * 86_400
    for module in ("admin", "people"):
        monkeypatch.setattr(f"sabacc_tui.server.{module}.time", lambda: later)
    recent, _ = enrolled(server.people, "Recent")
    assert "Deleted 2 players" in await admin("forget", "--unseen", "30", "--yes")
    assert [server.people.knows(one) for one in (*server.present, recent.id, old.id)] == [True, True, False]
    assert "banned" in await (await connect(server, code)).last_words()
