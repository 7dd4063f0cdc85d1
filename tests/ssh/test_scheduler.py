import asyncio
import time
from functools import partial

from sabacc_tui.server import collector, scheduler
from sabacc_tui.server.scheduler import Scheduler, Urgency
from tests.ssh.client import new_key, until


async def test_a_key_goes_first_but_overdue_work_gets_a_turn():
    jobs, done = Scheduler(), []
    jobs.add(Urgency.ANIMATING, partial(done.append, "overdue")).asked -= scheduler.OVERDUE
    for rank in (Urgency.ANIMATING, Urgency.BROWSING, *[Urgency.PLAYING] * scheduler.FAIR_TURN):
        jobs.add(rank, partial(done.append, rank))
    await until(lambda: len(done) == scheduler.FAIR_TURN + 3)
    assert done == [
        *[Urgency.PLAYING] * (scheduler.FAIR_TURN - 1),
        "overdue",
        Urgency.PLAYING,
        Urgency.BROWSING,
        Urgency.ANIMATING,
    ]


async def test_a_long_wait_is_an_overload_which_passes(monkeypatch):
    monkeypatch.setattr(scheduler, "LONG_WAIT", 0.01)
    monkeypatch.setattr(scheduler, "OVERLOAD", 0.5)
    jobs = Scheduler()
    assert not jobs.overloaded
    jobs.add(Urgency.PLAYING, partial(time.sleep, 0.02))
    await jobs.wait(Urgency.PLAYING)
    assert jobs.overloaded
    await until(lambda: not jobs.overloaded)


async def test_an_overloaded_table_is_dealt_without_animation(server, connect, monkeypatch):
    monkeypatch.setattr(Scheduler, "overloaded", True)
    client = await connect(server, "Han", new_key())
    for words, key in (("Open a table", "o"), ("Turn clock", "enter")):
        await client.sees(words)
        await client.press(key)
    await client.sees("Taking seats")
    (session,) = server.present.values()
    table, moving = session.app.screen, []
    table.watch(table.model, "coming", moving.append, init=False)
    await client.press("enter")
    await until(lambda: table.model.frame.night.bouts and table.model.frame.view.cards)
    assert not moving


async def test_the_terminal_ends_up_showing_what_textual_would_draw(server, connect):
    client = await connect(server, "漢 Solo", new_key())
    await client.sees("Open a table")
    (session,) = server.present.values()

    def agree():
        lines = [strip.text.rstrip() for strip in session.app.screen._compositor.render_strips()]
        return lines == [line.rstrip() for line in client.text.split("\n")]

    steps = {"o": "Turn clock", "enter": "Taking seats", "escape": "Sit out"}
    for key, words in steps.items():
        await client.press(key)
        await client.sees(words)
        await until(agree, complaint=lambda: client.text)


async def test_a_crowd_that_leaves_together_is_collected_once_and_after_the_last(monkeypatch):
    collections, garbage = [], collector.Collector()
    monkeypatch.setattr(collector, "DELAY", 0)
    monkeypatch.setattr(collector.gc, "collect", lambda: collections.append("full"))
    for still_here in reversed(range(100)):
        await asyncio.sleep(0)
        assert not collections
        garbage.note_departure(still_here)
    await asyncio.sleep(0.01)
    assert collections == ["full"]
