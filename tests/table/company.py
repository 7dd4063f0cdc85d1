"""Short ways to set up a shared table and the people at it."""

import asyncio
from contextlib import asynccontextmanager, suppress

from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.model.night import TableOptions
from sabacc_tui.table.frames import NewHand
from sabacc_tui.table.host import Host
from sabacc_tui.table.opening import NightPlan, new_table
from sabacc_tui.table.sharing import SharedHost


def shared_plan(game="sabacc", seats=3, seed="test", **rules):
    return NightPlan(game, "Ana", seats, "novice", house_rules({"crowd": 8} | rules), seed)


def shared_table(game="sabacc", *others, clock=45, **choices):
    table = new_table(shared_plan(game, **choices), room=TableOptions("ana", "novice", clock=clock))
    for person in others:
        table.join(person, person.title())
    return table


@asynccontextmanager
async def hosting(table, slot=None):
    """The host, and a chair for each person whose screen keeps up."""
    host, people = SharedHost(table, slot), sorted(table.night.people, key=lambda person: person.id)
    clients = [quick(host.admit(person.id, person.name)) for person in people]
    task = asyncio.create_task(host.run())
    try:
        yield host, *clients
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        host.close()


def quick(client):
    client.on_news = client.catch_up
    return client


async def until(condition):
    # The limit only turns a hang into a failure.
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.001)


def _has_nothing_to_do(task):
    waiting = task.get_coro()
    while getattr(waiting, "cr_code", None):
        if waiting.cr_code is Host._wait.__code__:
            return not waiting.cr_frame.f_locals["self"]._woken.is_set()
        waiting = waiting.cr_await
    return False


async def at_rest():
    """Wait until every other task has ended, or is a host that has done all that it can."""
    me = asyncio.current_task()
    await until(lambda: all(map(_has_nothing_to_do, asyncio.all_tasks() - {me})))


async def start(host, *clients):
    bouts = host.table.night.bouts
    for client in clients:
        client.play(NewHand(), host.table.question(client.player))
    await until(lambda: host.table.night.bouts > bouts)


async def play_until(condition, *clients):
    """These people make the first move offered."""

    def step():
        if condition():
            return True
        for client in clients:
            frame = client.frames[-1]
            if frame.question and not frame.night.between:
                client.play(frame.view.moves()[0], frame.question)
        return False

    await until(step)
