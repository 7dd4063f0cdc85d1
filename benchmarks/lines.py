"""Line mode: how many words a turn takes, and how soon it starts and answers."""

import asyncio
import os
import subprocess
import sys
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import SEED, Figure
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.plain.table import sit_down
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.opening import NightPlan, open_new
from tests.plain.talking import turns_told

NIGHTS, HANDS, STARTS = 100, 4, 9


async def words_a_turn():
    counts = []
    for number in range(NIGHTS):
        plan = NightPlan(
            "sabacc", "Kira", 5, "regular", house_rules({"brawls": "never"}), f"{SEED}{number}", length=HANDS
        )
        turns = await turns_told(partial(sit_down, opened=open_new(Profile.local().saves, plan)), number)
        counts += [len(turn.split()) for turn in turns]
    return counts


def seconds(*words):
    start = perf_counter()
    subprocess.run([sys.executable, *words], input=b"", capture_output=True, check=True)
    return perf_counter() - start


def measure():
    with TemporaryDirectory() as home:
        os.environ["SABACC_HOME"] = home
        pairs = [
            (seconds("-m", "sabacc_tui", "play", "--plain"), seconds("-c", "import textual.app")) for _ in range(STARTS)
        ]
        counts = asyncio.run(words_a_turn())
        del os.environ["SABACC_HOME"]
    ours, bare = (1000 * median(times) for times in zip(*pairs, strict=True))
    yield Figure("to the first question, against importing Textual", ours / bare, most=2, detail=f"{ours:.0f} ms")
    yield Figure("words in a five-seat turn, median", median(counts), detail=f"{len(counts):,} turns")
    over = sum(count >= 60 for count in counts)
    yield Figure("words in a five-seat turn, most", max(counts), most=59, detail=f"{over} have 60 or more")
