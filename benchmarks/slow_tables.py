"""A real server with many slow tables and nobody at them. Their deadlines are spread evenly over a day."""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.crowd import arrival
from benchmarks.report import Figure
from benchmarks.serving import load, serving
from sabacc_tui.model.night import DAY
from sabacc_tui.server.table_registry import MOST_SLOW
from tests.ssh.books import opened
from tests.ssh.client import HOST, Client, new_key
from tests.ssh.slow_days import open_slow, rested

FEW, MANY = 100, 1000
IDLE_SECONDS, VISITS = 190, 15


async def fill(folder, count, key):
    """The visitor with this key has as many seats as anyone can."""
    async with opened(folder, ()) as (registry, _):
        registry.people.enrol(visitor := registry.people.identify("Han", key.public_data, HOST))
        for number in range(count):
            first = visitor.id if number >= count - MOST_SLOW else f"a{number}"
            open_slow(registry, first, f"b{number}", f"c{number}")
            await rested(registry)
            registry.slow.time.counted += (DAY - 60) / count


async def visit(port, key):
    start = perf_counter()
    client = await Client.connect(port, "Han", key)
    await arrival(client, "Sit down")
    client.drop()
    return perf_counter() - start


async def with_tables(count, idle_seconds):
    key = new_key()
    with TemporaryDirectory() as home:
        await fill(Path(home) / "server", count, key)
        async with serving(home) as (port, server, _):
            await asyncio.sleep(2)
            _, share = await load(server, asyncio.sleep(idle_seconds))
            waits = []
            for _ in range(VISITS):
                waits.append(await visit(port, key))
                await asyncio.sleep(0.3)
    return share, 1000 * median(waits)


def measure():
    (_, few), (share, many) = asyncio.run(with_tables(FEW, 1)), asyncio.run(with_tables(MANY, IDLE_SECONDS))
    yield Figure(f"{MANY:,} slow tables, % of a core", share, most=1)
    yield Figure(f"the lobby with {MANY:,}, against {FEW}", many / few, most=1.2, detail=f"{many:.0f} and {few:.0f} ms")
