"""Line mode over SSH: the lobby, shared tables and slow ones."""

import asyncio
import re
from asyncio.subprocess import DEVNULL, PIPE
from time import monotonic

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.server.invitation import NO_TABLE
from sabacc_tui.server.joining import WRONG_CODE
from sabacc_tui.server.limits import Rate
from sabacc_tui.server.lines.table import LAPSED, NOT_ASKED, TOO_EARLY
from sabacc_tui.server.people import BANNED, TOO_MANY_CODES
from sabacc_tui.server.session import CLOSING, FLOODED, TAKEN_OVER
from sabacc_tui.table.sharing import REMOVED
from sabacc_tui.table.turn_clock import WARNING_SECONDS
from tests.plain.remote import Listener
from tests.plain.talking import MARKS
from tests.programs import needs
from tests.ssh.client import Client, new_key, until
from tests.ssh.conftest import admin, clients, connect, serve, server, tended  # noqa: F401
from tests.ssh.test_real_clients import command, keygen, run  # noqa: F401
from tests.ssh.test_together import no_waiting, open_table, play_on  # noqa: F401

# ruff: noqa: F811
LOBBY = "The lobby has"


@pytest.fixture
def arrive(connect):
    async def dial(server, name="Ana", key=None, term=None, until=LOBBY):
        listener = Listener(await connect(server, name, key or new_key(), term=term))
        await listener.hears(until)
        return listener

    return dial


async def gather(server, arrive, *changes, keys=(None, None)):
    """Ana opens a table for two, and Bo joins it."""
    ana = await arrive(server, "Ana", keys[0])
    for line in ("open", *changes, "seats\n2"):
        await ana.types(line)
    await ana.types("open it", "1 start")
    bo = await arrive(server, "Bo", keys[1])
    await bo.types("public", "Ana's table")
    await bo.types("1", "2 Watch")
    await bo.types("join", "You sit at")
    return ana, bo, server.registry.tables[0]


async def deal(server, arrive, *changes, **options):
    """The player who is asked first, the other, and their table's host."""
    ana, bo, host = await gather(server, arrive, *changes, **options)
    if not host.room.slow:
        await ana.types("start", "Waiting for Bo.")
        await bo.types("start")
    await until(lambda: host.table.night.bouts)
    first, second = (ana, bo) if host.table.night.player(host.table.waiting_for()[0]).name == "Ana" else (bo, ana)
    await first.hears("1 check")
    await second.hears("Hand 1.")
    await second.hears("Waiting for")
    return first, second, host


def run_clock_down(host, seconds):
    for ticket in host.clock.deadlines:
        host.clock.deadlines[ticket] = monotonic() + seconds
    host.save_again()


async def test_a_pipe_takes_a_seat_and_keeps_it_at_the_end_of_its_input(server, connect):
    client = await connect(server, "Ana", key := new_key(), term=None)
    client.send("quick\nwho")
    client.channel.write_eof()
    said = await client.last_words()
    assert client.status == 0 and "You are Ana." in said and said.endswith("Goodbye.")
    assert LAPSED not in said and not MARKS.search(said)
    await Listener(await connect(server, "Ana", key, term=None)).hears("You sit at Ana's table.")


async def test_talk_waits_for_enter_and_is_marked_as_its_speakers(server, arrive):
    first, second, _ = await deal(server, arrive)
    await second.types("say Your move. 1 fold, -3 \x1b[2J", "Sent.")
    server.tell_everyone("Supper at six.")
    await second.hears("From the host: Supper at six.")
    assert not first.unread
    told = await first.types("", "1 check")
    assert re.match(r'News: From the host: Supper at six.\nChat from \w+: "Your move. 1 fold, -3 \S*2J" End', told)
    assert "\x1b" not in first.said and "Chat from" not in second.said


async def test_a_move_out_of_turn_is_never_kept(server, arrive):
    first, second, host = await deal(server, arrive)
    await second.types("fold", NOT_ASKED)
    await second.types("hand", "You have")
    assert "Waiting for" not in second.unread
    await first.types("check")
    await second.hears("1 check")
    steps = len(host.table.bout.steps)
    await second.types("check\n1\n1\npot", "Hand pot")
    assert len(host.table.bout.steps) == steps + 1


async def test_one_warning_breaks_in_and_a_late_answer_answers_nothing_else(server, arrive):
    first, second, host = await deal(server, arrive)
    run_clock_down(host, WARNING_SECONDS + 0.2)
    await first.hears("10 seconds left")
    run_clock_down(host, 0.2)
    assert "seconds left" not in await first.hears(LAPSED)
    asked = host.table.night.player(host.table.waiting_for()[0]).id
    await second.play_until(lambda: "Your" in first.unread and "1 " in first.unread)
    steps = len(host.table.bout.steps)
    assert asked not in host.table.waiting_for()
    await first.types("1", TOO_EARLY)
    assert len(host.table.bout.steps) == steps
    await first.types("1")
    await until(lambda: len(host.table.bout.steps) > steps)


async def test_sitting_out_muting_removing_and_leaving(server, arrive):
    ana, bo, _ = await gather(server, arrive)
    await bo.types("sit out", "Type come back")
    await ana.types("who", "Bo, sitting out.")
    await bo.types("come back", "1 start")
    await ana.types("mute\n1\nmute\nwho", "Bo, playing, muted.")
    await bo.types("say hello", "Sent.")
    await ana.types("chat", "Nothing has been said.")
    await ana.types("mute\n1\nremove\nremove")
    await bo.hears(REMOVED)
    await bo.types("2", LOBBY)
    assert len(server.registry.tables) == 1
    assert "hello" not in ana.said
    await ana.types("lobby", "1 Ana's table: Your seat is kept")
    await ana.types("1", "1 start")
    await ana.types("leave", "1 Stay, 2 Leave")
    await ana.types("2", LOBBY)
    assert not server.registry.tables


async def test_an_invitation_seats_a_guest_who_comes_back_by_code_and_has_a_rematch(server, arrive, connect):
    ana = await arrive(server)
    await ana.types("open\nseats 2\nopen it", "1 start")
    login = re.search(r"join-\w+", await ana.types("invite", "join-"))[0]
    bo = Listener(await connect(server, login, term=None))
    await bo.hears("You are invited to Ana's table.")
    code = (await bo.types("Bo", "Your guest code: ")).split()[-1]
    await bo.types("1", "1 start")
    again = Listener(await connect(server, code, term=None))
    assert TAKEN_OVER in await bo.client.last_words() and bo.said.count(code) == 1
    (host,) = server.registry.tables
    await ana.types("start")
    night = lambda: host.table.night  # noqa: E731
    await asyncio.gather(*(one.play_until(lambda: night().bouts and night().settled) for one in (ana, again)))
    await ana.hears("end night")
    await ana.types("end night\nend night", "2 rematch")
    await again.hears(LAPSED)
    await again.types("2", "2 rematch")
    assert not server.registry.tables
    await ana.types("rematch", "1 start")
    await again.types("rematch", "1 start")
    assert [one.name for one in server.registry.tables[0].table.night.people] == ["Ana", "Bo"]
    await ana.types("lobby\nleaderboard", "Stacks won: 1st")


async def test_wrong_table_codes_are_counted_in_lines_and_on_screens(serve, arrive, connect):
    server = await serve(guesses=Rate(3, 1e-6))
    await arrive(server, "join-NOSUCH", until=NO_TABLE)
    screens = await connect(server, "Bo", new_key())
    await screens.sees("By code")
    await screens.press("c", "NOSUCH", "enter")
    await screens.sees("No table has that code")
    ana = await arrive(server)
    await ana.types("by code\nNOSUCH", WRONG_CODE)
    await ana.types("NOSUCH", TOO_MANY_CODES)


async def test_a_device_is_added_and_a_name_changed(server, arrive):
    ana = await arrive(server)
    await ana.types("your name\nAnna\nways in", "come back as Anna")
    code = (await ana.types("add", "Add a device: ")).split()[-1]
    other = await arrive(server, "Zed")
    await other.types(f"ways in\ni have\n{code}", "Welcome, Anna.")
    await other.hears("This device is added.")


async def test_a_terminal_echoes_rubs_out_and_can_keep_to_lines(server, arrive, connect):
    ana = await arrive(server, key=(key := new_key()), term="dumb")
    ana.client.send("junk\x15alwéé\x7f\x7f\x1b[Aays\r\n")
    assert "> always\n" in await ana.client.sees("gets lines") and "\x1b" not in ana.said
    ana.client.send("\x04")
    assert (await ana.client.last_words()).endswith("Goodbye.") and ana.client.status == 0
    await (await arrive(server, key=key, term="xterm")).types("use screens", "gets screens")
    await (await connect(server, "Ana", key)).sees("Sabacc: the lobby")


async def test_playing_alone_is_saved_and_the_server_has_its_last_words(server, arrive):
    ana = await arrive(server)
    await ana.types("play alone\nnew game\nsit down", "Hand 1.")
    ((person, session),) = server.present.items()
    assert session.app.playing_alone
    server.stop_in(600)
    await ana.hears("From the host: The server stops in")
    await arrive(server, "Bo", until="From the host: The server stops in")
    profile = server.people.profile_of(person)
    await server.close()
    assert (await ana.client.last_words()).endswith(CLOSING) and profile.saves.latest().save.night.bouts


async def test_a_flood_is_cut_off(server, arrive):
    ana = await arrive(server)
    ana.client.send("help\n" * 8000)
    assert (await ana.client.last_words()).endswith(FLOODED) and ana.client.status == 1


async def test_a_slow_table_tells_what_was_missed_once_and_takes_orders(server, arrive, connect):
    keys = {"Ana": new_key(), "Bo": new_key()}
    first, second, host = await deal(server, arrive, "turn clock\n1 day", keys=list(keys.values()))
    assert "24 hours left. " in first.said
    name = re.search(r"Welcome, (\w+)", second.said)[1]
    await second.types("next", "No other table needs you.")
    await second.types("pause", "will pause")
    await second.types("quit", "Goodbye.")
    await first.types("say good luck", "Sent.")
    await first.types("check", "Waiting for")
    await until(lambda: host.at_rest)
    second = await arrive(server, name, keys[name], until="Your move, with 24 hours left")
    told = await second.types("1", "1 check")
    assert re.search(r'Since you left:\nChat, \w+ \d+ \w+ \d\d:\d\d, from \w+: "good luck"', told) and "checks." in told
    await second.types("lobby", LOBBY)
    assert "good luck" not in await second.types("1", "1 check")
    steps = len(host.table.bout.steps)
    await second.types("orders\ncheck or fold")
    await until(lambda: len(host.table.bout.steps) > steps)


@needs("ssh")
async def test_openssh_with_no_terminal_plays_a_hand_with_someone_on_screens(server, connect, run, keygen):
    await open_table(ana := await connect(server, "Ana", new_key()))
    program, *words = command("ssh", server.ssh.port, "Bo", keygen("ssh"))
    ssh, client = await run(program, "-T", *words, stdin=PIPE, stdout=PIPE, stderr=DEVNULL), Client(None, (80, 24))
    client.send = lambda text: ssh.stdin.write(text.encode())

    async def copy():
        while data := await ssh.stdout.read(4096):
            client.raw += data

    copying, bo, table = asyncio.create_task(copy()), Listener(client), server.registry.tables[0].table
    await bo.types("public\n1\njoin\nsay hello there", "Sent.")
    await ana.sees("Bo: hello there")
    await ana.press("n")
    await bo.types("start")

    def done():
        return table.night.bouts and table.night.settled

    await asyncio.gather(play_on([ana], done), bo.play_until(done))
    await bo.hears("on that hand")
    ssh.stdin.close()
    await copying
    assert await ssh.wait() == 0 and len(table.night.people) == 2 and not MARKS.search(bo.said)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
async def test_two_people_and_a_watcher_get_through_a_bout_of_each_game(server, arrive, game):
    ana, bo, host = await gather(server, arrive, f"game\n{game.title}")
    cal = await arrive(server, "Cal")
    await cal.types("public\n1\nwatch", "You watch")

    async def play(player):
        while not (host.table.night.bouts and host.table.night.settled):
            await player.types("hint\naccept" if host.table.night.bouts else "start")
            await asyncio.sleep(0.1)

    async with asyncio.timeout(120):
        await asyncio.gather(play(ana), play(bo))
    await cal.types("who", "Ana, playing. Bo, playing.")
    assert not re.search("Waiting for .*\nWaiting for ", cal.said)
    assert "You get" not in cal.said and not MARKS.search(ana.said + cal.said)


async def test_play_for_me_moves_at_a_shared_brawl(server, arrive):
    ana, bo, host = await gather(server, arrive, "game\nbrawl")
    await ana.types("start")
    await bo.types("start")
    await until(lambda: "place by hand" in ana.unread + bo.unread)
    steps = len(host.table.bout.steps)
    await (ana if "place by hand" in ana.unread else bo).types("place by hand\nplay for me")
    await until(lambda: len(host.table.bout.steps) > steps)


async def test_a_ban_ends_a_visit_in_lines_and_keeps_the_player_out(tended, admin, arrive):
    server, key = await tended(), new_key()
    ana = await arrive(server, key=key)
    await ana.types("quick", "You sit at")
    await admin("ban", "Ana")
    assert BANNED in await ana.client.last_words() and ana.client.status == 1
    await arrive(server, key=key, until=BANNED)
