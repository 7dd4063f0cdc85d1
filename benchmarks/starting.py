"""How long a server takes to start, with many players and tables and with a tenth of them."""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import Figure
from benchmarks.serving import serving
from sabacc_tui.model.tallies import EARLIER
from sabacc_tui.storage.settings import Settings, write_settings
from tests.ssh.books import open_table, opened
from tests.ssh.client import enrolled

SIZES, STARTS = ((500, 100), (5000, 1000)), 9


async def fill(home, players, tables):
    async with opened(home / "server", ()) as (registry, _):
        for number in range(players):
            visitor, _ = enrolled(registry.people, f"P{number}", f"{number}".encode())
            write_settings(visitor.profile.settings_file, Settings(name=visitor.name))
            registry.leaderboard.add(visitor.id, visitor.name, number, {EARLIER: {"hands": number}})
            if number < tables:
                open_table(registry, visitor.id).admit(visitor.id, visitor.name).detach()


async def start(home):
    began = perf_counter()
    async with serving(home):
        return perf_counter() - began


def measure():
    with TemporaryDirectory() as folder:
        homes = [Path(folder, str(players)) for players, _ in SIZES]
        for home, size in zip(homes, SIZES, strict=True):
            asyncio.run(fill(home, *size))
        starts = [[asyncio.run(start(home)) for home in homes] for _ in range(STARTS)]
    small, large = (median(times) for times in zip(*starts, strict=True))
    detail = f"{1000 * large:.0f} ms, against {1000 * small:.0f}"
    yield Figure("start with 5,000 players and 1,000 tables, to a tenth", large / small, most=1.5, detail=detail)
