"""Short ways to set up a shared table and the people at it."""

import asyncio
from contextlib import asynccontextmanager, suppress

from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.storage.ledger import Room
from sabacc_tui.table.frames import NewHand
from sabacc_tui.table.opening import Plan, new_table
from sabacc_tui.table.sharing import SharedHost


def shared_plan(game="sabacc", seats=3, seed="test", **rules):
    return Plan(game, "Ana", seats, "novice", HouseRules(**{"crowd": 8} | rules), seed)


def shared_table(game="sabacc", *others, clock=45, **choices):
    table = new_table(shared_plan(game, **choices), room=Room("ana", "novice", clock=clock))
    for person in others:
        table.join(person, person.title())
    return table


@asynccontextmanager
async def hosting(table, slot=None):
    """The host, and a chair for each person whose screen keeps up."""
    host, people = SharedHost(table, slot), sorted(table.night.people, key=lambda person: person.id)
    chairs = [quick(host.admit(person.id, person.name)) for person in people]
    task = asyncio.create_task(host.run())
    try:
        yield host, *chairs
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        host.close()


def quick(chair):
    chair.on_news = chair.catch_up
    return chair


async def until(condition):
    # The limit only turns a hang into a failure.
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.001)


async def at_rest():
    await asyncio.sleep(0.05)


async def start(host, *chairs):
    bouts = host.table.night.bouts
    for chair in chairs:
        chair.play(NewHand(), host.table.question(chair.player))
    await until(lambda: host.table.night.bouts > bouts)


async def play_until(condition, *chairs):
    """These people make the first move offered."""

    def step():
        if condition():
            return True
        for chair in chairs:
            frame = chair.frames[-1]
            if frame.question and not frame.night.between:
                chair.play(frame.view.moves()[0], frame.question)
        return False

    await until(step)
