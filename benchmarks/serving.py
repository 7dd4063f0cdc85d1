"""A real server on loopback: tables of five people at cards, then visitors who come and drop, then nobody."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from benchmarks.report import Figure, p95
from sabacc_tui.cardkit.moves import Check, See, Stand
from sabacc_tui.games.sabacc.rules.steps import Call, Draw
from sabacc_tui.storage.saves import read_save
from sabacc_tui.table.opening import table_from
from tests.ssh.client import HOST, Client, new_key, until

SEATS, PACE, SECONDS = 5, 2, 60
PLAYERS = 40
DROPS, IDLE_SECONDS = 500, 10
KEYS = {Check(): "k", See(): "e", Call(): "c", Draw(): "d", Stand(): "s"}
MIB = 2**20


@asynccontextmanager
async def serving(home=None, web=False):
    """A server on a new folder, or on the one in `home`. It is killed afterwards."""
    with nullcontext(home) if home else TemporaryDirectory() as home:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "sabacc_tui", "serve", "--host", HOST, "--port", "0"),
            *(("--web-port", "0") if web else ()),
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"SABACC_HOME": str(home)},
        )
        try:
            banner, process = await asyncio.wait_for(child.stdout.readuntil(b"Files"), 20), psutil.Process(child.pid)
            process.web_port = web and int(re.search(rb"http://.*:(\d+)", banner)[1])
            yield int(re.search(rb"-p (\d+)", banner)[1]), process, Path(home)
        finally:
            child.kill()
            await child.wait()


async def seat_a_table(port, home, number):
    """The table's save, and its clients by name."""
    names = [f"T{number}S{seat}" for seat in range(SEATS)]
    clients = {name: await Client.connect(port, name, new_key()) for name in names}
    opener, *others = clients.values()
    await opener.sees("Open a table")
    await opener.press("o")
    await opener.sees("Turn clock")
    await opener.press(*["down"] * 6, "right", "enter")
    code = re.search(r"with the code (\w+)", await opener.sees("with the code"))[1]
    for client in others:
        await client.sees("By code")
        await client.press("c")
        await client.sees("A table's code")
        await client.press(code, "enter")
        await client.sees("Read all its rules")
        await client.press("enter")
        await client.sees("Taking seats")
    file = next(file for file in home.rglob("tables/*.toml") if code in file.read_text())
    return file, clients


async def timed(client, key):
    # A key during an animation would only skip it, and the next frame of it would pass for the answer.
    with suppress(TimeoutError):
        await client.settled(0.06, timeout=5)
    client.heard.clear()
    start = perf_counter()
    client.send(key)
    await asyncio.wait_for(client.heard.wait(), 20)
    return perf_counter() - start


async def play(file, clients, luck, end):
    """Whose move it is comes from the save, because reading 100 screens would cost more than serving them."""
    waits, due = [], perf_counter() + luck.uniform(0, PACE)
    while due < end:
        await asyncio.sleep(due - perf_counter())
        due = max(due + PACE, perf_counter())
        table = table_from(read_save(file))[0]
        between = "l" if table.night.grudge else "n"
        for player in table.waiting_for():
            view = table.frame(player).view
            moves = [move for move in KEYS if not view.refusal(move) and (move != Draw() or len(view.cards) < 3)]
            waits.append(await timed(clients[table.night.player(player).name], KEYS[moves[0]] if moves else between))
    return waits


async def play_all(tables, luck, seconds):
    """Each key's wait, in milliseconds."""
    end = perf_counter() + seconds
    played = await asyncio.gather(*(play(*table, luck, end) for table in tables))
    return [1000 * wait for waits in played for wait in waits]


async def load(server, work):
    """What the work returns, and the share of a core that the server took meanwhile."""
    used, start = sum(server.cpu_times()[:2]), perf_counter()
    result = await work
    return result, 100 * (sum(server.cpu_times()[:2]) - used) / (perf_counter() - start)


async def shared_tables():
    luck = Random(1)
    async with serving() as (port, server, home):
        tables = [await seat_a_table(port, home, number) for number in range(PLAYERS // SEATS)]
        # The tables all start in the same two seconds, which is five keys each and not one move.
        await play_all(tables, luck, 3 * PACE)
        waits, busy = await load(server, play_all(tables, luck, SECONDS))
        detail = f"{len(waits)} moves, server at {busy:.0f}% of a core"
        key = Figure(f"{PLAYERS} players: key to frame, 95th percentile, ms", p95(waits), most=50, detail=detail)
        for _, clients in tables:
            for client in clients.values():
                client.drop()
        await asyncio.sleep(5)
        _, busy = await load(server, asyncio.sleep(IDLE_SECONDS))
        return [key, Figure(f"idle, with {len(tables)} tables kept: % of a core", busy, most=1)]


async def drops():
    async def come_and_drop(count):
        for _ in range(count):
            client = await Client.connect(port, "Han")
            await until(lambda: b"Play alone" in client.raw)  # noqa: B023
            client.drop()
        await asyncio.sleep(1)
        return server.memory_info().rss / MIB

    async with serving() as (port, server, _):
        warm = await come_and_drop(100)
        after = await come_and_drop(DROPS)
    detail = f"{warm:.0f} MiB, then {after:.0f}"
    return [
        Figure(f"memory after {DROPS} more connects and drops, to after 100", after / warm, most=1.1, detail=detail)
    ]


def measure():
    yield from asyncio.run(shared_tables())
    yield from asyncio.run(drops())
