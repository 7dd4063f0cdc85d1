"""Browsers beside SSH clients: a key's answer, memory a player, and a crowd of both kinds."""

import asyncio
from statistics import median

from benchmarks.crowd import LATER, RUSH, crowd, crowd_figures, usual_waits
from benchmarks.report import Figure

EACH, MIXED = 25, 100


def measure():
    (by_ssh, ssh_memory, _), (by_web, web_memory, _) = (asyncio.run(crowd(EACH, web_every=every)) for every in (0, 1))
    ssh_key, web_key = (median(waits[RUSH] + waits[LATER]) for waits in (by_ssh, by_web))
    detail = f"{1000 * web_key:.1f} ms, against {1000 * ssh_key:.1f}"
    yield Figure(f"{EACH} players: a key, browser to SSH", web_key / ssh_key, most=1.5, detail=detail)
    detail = f"{web_memory:.1f} MiB, against {ssh_memory:.1f}"
    yield Figure(f"{EACH} players: memory a player, browser to SSH", web_memory / ssh_memory, most=1.5, detail=detail)
    yield from crowd_figures(MIXED, usual_waits(), web_every=2)
