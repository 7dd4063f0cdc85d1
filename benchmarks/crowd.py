"""A crowd that arrives all at once: each opens a card table against bots, and presses a key a second."""

import asyncio
from collections import defaultdict
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.report import Figure, p95
from benchmarks.serving import MIB, serving
from tests.ssh.client import Client, new_key
from tests.web.visitors import Browser, Tab

FEW, CROWDS = 3, (25, 50, 100)
# Three arrivals are too few for a steady median, so they are repeated on so many new servers.
FEW_AGAIN = 8
PRESSES, RUSH_SECONDS, LONGEST_SECONDS = 30, 10, 180
WAY_IN = {"Taking seats": "\r", "3 Pots": "\r"}
# To the Pots tab, which is timed, and back. Then a move, or a new hand.
KEYS, POTS = "31 e31n", "3"
LOBBY, RUSH, LATER = "reaching the lobby", "a key in the first ten seconds", "a key after that"
TARGETS = {LOBBY: 20, RUSH: 20, LATER: 6}


async def arrival(client, words):
    """Looks in the bytes, because drawing a hundred screens would cost more than serving them."""
    while words.encode() not in client.raw:
        client.heard.clear()
        await client.heard.wait()


async def answer(client, key, words):
    client.raw, start = client.raw[:0], perf_counter()
    client.send(key)
    await arrival(client, words)
    return perf_counter() - start


async def arrive(connect, number, waits):
    start = perf_counter()
    client = await connect()
    await arrival(client, "Open a table")
    waits[LOBBY].append(perf_counter() - start)
    return client


async def play(connect, number, waits):
    luck, client = Random(number), await arrive(connect, number, waits)
    if isinstance(client, Tab):
        # Only SSH brings a name with it.
        await answer(client, "o", "call you")
        await answer(client, f"B{number}\r", "Turn clock")
    else:
        await answer(client, "o", "Turn clock")
    for words, step in WAY_IN.items():
        await answer(client, step, words)
    seated = perf_counter()
    for step in islice(cycle(KEYS), PRESSES):
        await asyncio.sleep(luck.uniform(0.7, 1.3))
        if step == POTS:
            kind = RUSH if perf_counter() - seated < RUSH_SECONDS else LATER
            waits[kind].append(await answer(client, step, "Over time"))
        else:
            client.send(step)
    return client


async def first_visit(browser):
    for path in ("/page.css", "/xterm.css", "/textual.js", "/page.js", "/letters.ttf"):
        await browser.get(path)
    return await browser.open()


async def crowd(count, visit=play, web_every=0):
    """Each kind of wait in seconds, and what a player cost a new server in MiB and in seconds of CPU.

    One player in `web_every` comes by a browser.
    """
    waits = defaultdict(list)
    async with serving(web=bool(web_every)) as (port, server, _), asyncio.timeout(LONGEST_SECONDS):
        ways = [partial(Client.connect, port, f"P{number}", new_key()) for number in range(count)]
        browsers = {number: Browser(server.web_port) for number in range(count) if web_every and not number % web_every}
        for number, browser in browsers.items():
            ways[number] = partial(first_visit, browser)
        memory, cpu = server.memory_info().rss, sum(server.cpu_times()[:2])
        clients = await asyncio.gather(*(visit(way, number, waits) for number, way in enumerate(ways)))
        memory, cpu = server.memory_info().rss - memory, sum(server.cpu_times()[:2]) - cpu
        for number, client in enumerate(clients):
            if number in browsers:
                await browsers[number].close()
            else:
                client.drop()
    return waits, memory / MIB / count, cpu / count


def usual_waits():
    few, _, _ = asyncio.run(crowd(FEW))
    for _ in range(FEW_AGAIN):
        few[LOBBY] += asyncio.run(crowd(FEW, arrive))[0][LOBBY]
    a_key = median(few[RUSH] + few[LATER])
    return {LOBBY: median(few[LOBBY]), RUSH: a_key, LATER: a_key}


def crowd_figures(count, usual, web_every=0):
    waits, memory, cpu = asyncio.run(crowd(count, web_every=web_every))
    for kind, most in TARGETS.items():
        wait = p95(waits[kind])
        detail = f"{1000 * wait:.0f} ms, against {1000 * usual[kind]:.0f}"
        yield Figure(f"{count} players: {kind}, p95 to usual", wait / usual[kind], most=most, detail=detail)
    yield Figure(f"{count} players: MiB a player", memory, most=5)
    yield Figure(f"{count} players: CPU seconds a player", cpu)


def measure():
    usual = usual_waits()
    for count in CROWDS:
        yield from crowd_figures(count, usual)
