"""The server serves the game and nothing else, and one client's trouble stays its own."""

import asyncio

import asyncssh
import pytest

from sabacc_tui.server.limits import Rate
from sabacc_tui.server.screens.lobby import Lobby
from sabacc_tui.server.session import CRASHED, FLOODED
from sabacc_tui.ssh.session import NO_COMMANDS
from tests.ssh.client import HOST, log_in, new_key, until

LOBBY = "the lobby"
NAMING = "What should the tables call you?"


async def still_plays(client):
    await client.sees(LOBBY)
    await client.press("n")
    await client.sees(NAMING)


async def test_a_command_is_not_run(server, tmp_path):
    async with await log_in(server.ssh.port) as connection:
        result = await connection.run(f"touch {tmp_path / 'ran'}", term_type="xterm")
    assert (result.stdout.strip(), result.exit_status) == (NO_COMMANDS, 1)
    assert not (tmp_path / "ran").exists()


async def test_there_is_no_sftp_forwarding_or_second_session(server, tmp_path):
    async with await log_in(server.ssh.port) as connection:
        for attempt in (
            lambda: connection.open_connection(HOST, server.ssh.port),
            lambda: connection.open_unix_connection(str(tmp_path / "socket")),
            lambda: connection.forward_remote_port(HOST, 0, HOST, server.ssh.port),
            lambda: connection.forward_remote_path(str(tmp_path / "socket"), str(tmp_path / "other")),
            connection.start_sftp_client,
            connection.create_process,
        ):
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt()


@pytest.mark.parametrize(("limit", "words"), [("connections", "server is full"), ("from_loopback", "Your address")])
async def test_a_connection_too_many_is_told_so(serve, connect, limit, words):
    server = await serve(**{limit: 1})
    first = await connect(server)
    with pytest.raises(asyncssh.DisconnectError, match=words):
        await connect(server)
    first.drop()
    await until(lambda: not server.ssh.connections)
    await (await connect(server)).sees(LOBBY)


async def test_a_login_that_stalls_is_ended_and_a_game_is_not(serve, connect):
    server = await serve(login_seconds=0.6)
    player = await connect(server)
    idler = await log_in(server.ssh.port)
    reader, writer = await asyncio.open_connection(HOST, server.ssh.port)
    await asyncio.wait_for(asyncio.gather(reader.read(), idler.wait_closed()), 5)
    writer.close()
    await still_plays(player)


async def test_a_silent_network_is_noticed(serve, connect):
    server = await serve(keepalive_seconds=0.2, keepalives_missed=1)
    han = await connect(server)
    await han.sees(LOBBY)
    han.connection._transport.pause_reading()
    await until(lambda: not server.present and not server.ssh.connections)


async def test_a_crash_is_one_sentence_for_one_client(server, connect, monkeypatch):
    def fault(self):
        raise RuntimeError("the Queen of Air and Darkness")

    monkeypatch.setattr(Lobby, "_ask_code", fault)
    unlucky, other = await connect(server, "Han", new_key()), await connect(server)
    await unlucky.sees(LOBBY)
    await unlucky.press("c")
    assert await unlucky.last_words() == CRASHED and unlucky.status == 1
    assert b"Queen" not in unlucky.raw and "Queen" in (server.folder / "server.log").read_text()
    await still_plays(other)


async def test_a_flood_is_cut_off(server, connect):
    noisy, other = await connect(server, "Han", new_key()), await connect(server)
    await noisy.sees(LOBBY)
    noisy.send("z" * 40_000)
    await still_plays(other)
    assert await noisy.last_words() == FLOODED


async def test_keys_over_the_rate_are_dropped(serve, connect):
    han = await connect(await serve(keys=Rate(4, 0)), "H")
    await still_plays(han)
    await han.press("qwxyz")
    assert "qwxy" not in await han.sees("qwx")


async def test_the_socket_is_read_no_faster_than_its_limit(serve, connect):
    server = await serve(wire_bytes=Rate(16_384, 1))
    han = await connect(server)
    await han.sees(LOBBY)
    han.connection.send_debug("x" * 30_000)
    await han.press("n")
    (connection,) = server.ssh.connections
    await until(lambda: not connection.link.transport._transport.is_reading())
    assert NAMING not in han.text
    connection.link.ssh.abort()


async def test_garbled_input_does_no_harm(server, connect):
    han = await connect(server)
    await han.sees(LOBBY)
    for garble in (b"\xff\xfe\x00", b"\x1b[99999999999u", b"\x1b[48;0;0;0;0t\x1b[<0;5;5M", b"\x1b[<0;999;999M"):
        han.send(garble)
        await han.settled(0.05)
    await still_plays(han)


@pytest.mark.parametrize("what", ["channel", "socket"])
async def test_a_client_that_stops_reading_misses_frames_and_then_catches_up(serve, connect, what):
    server = await serve(backlog=2000)
    han = await connect(server, window=4096 if what == "channel" else 2**30)
    await han.sees("ctrl+q")
    (session,), (connection,) = server.present.values(), server.ssh.connections
    reader = han.channel if what == "channel" else han.connection._transport
    reader.pause_reading()
    while session.channel.backlog <= 2000:
        # In small pieces, so as to stop short of the far greater backlog that ends a connection.
        session.channel.send("\0" * 4000)
    most = session.channel.backlog
    han.send("n")
    await until(lambda: len(session.app.screen_stack) == 3)
    await still_plays(await connect(server))
    assert session.channel.backlog <= most and connection in server.ssh.connections
    reader.resume_reading()
    await until(lambda: NAMING.encode() in han.raw)
    han.raw[:] = han.raw.replace(b"\0", b"")
    await han.sees(NAMING)
