"""Slow tables on a clock that a test controls. Run as a module, it is a server that is killed during one visit."""

import asyncio
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from sabacc_tui.model.night import DAY, TableOptions
from sabacc_tui.server import slow_tables
from sabacc_tui.table.frames import NewHand
from tests.ssh.books import opened
from tests.table.company import shared_plan, until

HOUR = 3600
FOUR = ("ana", "ben", "cal", "dee")


class Clock:
    """The machine's steady clock. The server looks at it every hour, in place of every minute."""

    def __init__(self, patch):
        self.seconds = 0.0
        patch.setattr(slow_tables, "monotonic", lambda: self.seconds)
        patch.setattr(slow_tables, "TICK", HOUR)

    async def run(self, registry, hours):
        for _ in range(hours):
            self.seconds += HOUR
            registry.tick()
            await rested(registry)


async def rested(registry):
    await until(lambda: all(host.at_rest for host in registry.tables) and not registry.slow.overdue())


def open_slow(registry, *people, game="sabacc", seats=0, knockout=False, days=1, **rules):
    """A slow table, where these people have taken seats and gone."""
    plan = shared_plan(game, seats or len(people), **{"brawls": "never", "shift_on": []} | rules)
    plan = replace(plan, knockout=knockout, name=people[0].title())
    host = registry.open_table(plan, TableOptions(people[0], "novice", clock=days * DAY, coach=False))
    for person in people:
        host.admit(person, person.title()).detach()
    return host


def watch(client):
    """Shows a client all its frames, as a screen would, and returns them."""
    frames = []
    while client.frames:
        frames.append(client.frames.popleft())
        client.saw(frames[-1])
    return frames


async def visit(registry, person, choose=lambda view: view.moves()[-1]):
    """One person comes, makes every move that waits for them, and goes. Returns what they were shown."""
    shown = []
    for own in registry.slow.of(person):
        client = registry.with_id(own.id).admit(person, person.title())
        await rested(registry)
        while (shown := shown + watch(client))[-1].question:
            frame = shown[-1]
            client.play(NewHand() if frame.night.between else choose(frame.view), frame.question)
            await rested(registry)
        client.detach()
        await rested(registry)
    return shown


async def _visit_and_die(folder, person, steps):
    with pytest.MonkeyPatch.context() as patch:
        clock = Clock(patch)
        async with opened(folder, FOUR) as (registry, _):
            await clock.run(registry, 2)
            visiting = asyncio.create_task(visit(registry, person))
            await asyncio.wait([visiting], timeout=steps / 1000)
            os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    asyncio.run(_visit_and_die(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
