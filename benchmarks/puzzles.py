"""How long a puzzle takes to find and to reach the screen, and how many take a second thought."""

from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.commands import RUNS, bare_start
from benchmarks.report import SEED, Figure
from benchmarks.terminal import sabacc
from sabacc_tui.storage.puzzles import Progress
from sabacc_tui.ui.puzzles import making

WEEKS, RATED = 30, 200


def timed(find, argument):
    start = process_time()
    return find(argument), process_time() - start


def opening(day):
    with TemporaryDirectory() as home, sabacc(Path(home), "puzzle", "--date", str(day)) as game:
        return game.seconds_to("▸1")


def measure():
    luck = Random(SEED)
    monday = date.fromisocalendar(luck.randrange(2030, 2900), 1, 1)
    # The first imports every game, which the time to the screen includes.
    making.daily(monday - timedelta(7))
    days = {day: timed(making.daily, day) for day in (monday + timedelta(number) for number in range(7 * WEEKS))}
    players = [Progress(rating=luck.randrange(1301, 2200), tried=luck.randrange(10_000)) for _ in range(RATED)]
    rated = [timed(making.rated, progress) for progress in players]
    times = [seconds for _, seconds in (*days.values(), *rated)]
    yield Figure("Seconds to find a puzzle, at worst", max(times), most=1, detail=f"median {median(times):.2f}")
    slowest = max(days, key=lambda day: days[day][1])
    runs = [(bare_start(), opening(slowest)) for _ in range(RUNS)]
    bare, shown = (median(seconds) for seconds in zip(*runs, strict=True))
    detail = f"{1000 * shown:.0f} ms from the shell, against {1000 * bare:.0f}"
    yield Figure("The slowest day's on screen, to a bare app's start", shown / bare, detail=detail)
    yield Figure("Share of several decisions past 1,300", mean(len(one.decisions) > 1 for one, _ in rated), least=0.5)
    week = [round(mean(one.difficulty for one, _ in list(days.values())[weekday::7])) for weekday in range(7)]
    step = min(later - earlier for earlier, later in pairwise(week))
    yield Figure("Least rise in mean rating from one weekday to the next", step, least=1, detail=str(week))
