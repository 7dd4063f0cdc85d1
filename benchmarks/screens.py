"""The table against a bare Textual app, both in a real pseudo-terminal: starting, answering keys and sitting idle."""

import os
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from unittest.mock import patch

import psutil

from benchmarks.report import Figure, p95
from benchmarks.terminal import bare, sabacc
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Saves
from sabacc_tui.storage.settings import Settings, write_settings
from sabacc_tui.ui.play.guard import FIRST_REPEAT
from tests.helpers import saved_night

STARTS = 15
ROUNDS = 10
FEW_SAVES, MANY_SAVES = 30, 300
IDLE_SECONDS = 4
QUIET = 0.03
SIZES = ((80, 24), (120, 40))
# What each question may be answered with. A key used twice running would wait on the guard against held keys.
ANSWERS = {
    "checking is free": ("k", "space"),
    "to stay in": ("e", "f"),
    "Your draw": ("s", "space"),
    "out of credits": ("b",),
    "New Hand": ("n",),
}


@contextmanager
def table(size=SIZES[0], speed="normal"):
    with TemporaryDirectory() as home:
        with patch.dict(os.environ, SABACC_HOME=home):
            write_settings(Profile.local().settings_file, Settings(speed=speed))
        with sabacc(home, "play", "--seed", "screens", size=size) as terminal:
            yield terminal


def start_times():
    with table() as game:
        ours = game.seconds_to("Stranger")
    with bare() as yardstick:
        return ours, yardstick.seconds_to("Ready")


def start_with_saves(home):
    with sabacc(home, "play") as game:
        return game.seconds_to("Stranger")


def many_saves():
    with TemporaryDirectory() as few, TemporaryDirectory() as many:
        for home, count in ((few, FEW_SAVES), (many, MANY_SAVES)):
            for _ in range(count):
                saved_night(Saves(Path(home, "saves")), moves=1, seats=5).slot.release()
        starts = [(start_with_saves(few), start_with_saves(many)) for _ in range(STARTS)]
    small, large = (median(times) for times in zip(*starts, strict=True))
    detail = f"{large * 1000:.0f} ms against {small * 1000:.0f} ms"
    return Figure(f"start with {MANY_SAVES} saves, times that with {FEW_SAVES}", large / small, most=1.5, detail=detail)


def key_responses(size):
    """Each round looks at the cards and the tabs and then makes a move. The bare app gets the same keys."""
    ours, theirs, last = [], [], None
    with table(size, "none") as game, bare(size) as yardstick:
        yardstick.wait_for("Ready")
        for _ in range(ROUNDS):
            game.wait_for(*ANSWERS)
            game.settle(0.1)
            text = game.text
            answers = next(keys for words, keys in ANSWERS.items() if words in text)
            move = next((key for key in answers if key != last), last)
            if move == last:
                sleep(FIRST_REPEAT)
            arrows = ["right", "left"] * 2 if "←→ card" in text else []
            keys, last = [*arrows, "2", "3", "1", move], move
            ours += [game.press(key, QUIET) for key in keys]
            game.settle(0.1)
            theirs += [yardstick.press(key, QUIET) for key in keys]
    return ours, theirs


def idle():
    """The table's share of a core, and the memory of each."""
    with table(SIZES[-1]) as game, bare(SIZES[-1]) as yardstick:
        yardstick.wait_for("Ready")
        game.wait_for(*ANSWERS)
        game.settle(0.5)
        process = psutil.Process(game.process.pid)
        used, start = sum(process.cpu_times()[:2]), perf_counter()
        while perf_counter() - start < IDLE_SECONDS:
            game.read(0.5)
        share = (sum(process.cpu_times()[:2]) - used) / (perf_counter() - start)
        return share, process.memory_info().rss, psutil.Process(yardstick.process.pid).memory_info().rss


def ratio(name, ours, theirs, most, unit, more=""):
    return Figure(
        f"{name}, times a bare app", ours / theirs, most=most, detail=f"{ours:.1f} / {theirs:.1f} {unit}{more}"
    )


def measure():
    yield many_saves()
    # The first start writes the bytecode that a player's machine would have.
    start_times()
    starts = zip(*(start_times() for _ in range(STARTS)), strict=True)
    yield ratio("start to the table", *(1000 * median(times) for times in starts), 1.5, "ms")
    for size in SIZES:
        ours, theirs = key_responses(size)
        slowest = (1000 * p95([response.seconds for response in responses]) for responses in (ours, theirs))
        sent = f"; {len(ours)} keys, median {median(response.bytes for response in ours):,.0f} bytes"
        yield ratio(f"key to frame at {size[0]}x{size[1]}, 95th percentile", *slowest, 5, "ms", sent)
    share, ours, theirs = idle()
    yield Figure("idle table, percent of a core", 100 * share, most=1)
    yield ratio("idle table's memory", ours / 1e6, theirs / 1e6, 2, "MB")
