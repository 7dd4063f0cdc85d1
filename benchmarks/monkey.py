"""Random keys, clicks and resizes through the real app, which must never crash or lose a credit.

`python -m benchmarks.monkey SEED...` repeats single runs.
"""

import asyncio
import gc
import os
import sys
import traceback
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from unittest.mock import patch

from textual.geometry import Region

from benchmarks.random_input import RandomInput, opening
from benchmarks.report import Figure
from benchmarks.virtual_time import virtual_time
from sabacc_tui.career.file import read_career
from sabacc_tui.career.run import BANKROLL
from sabacc_tui.career.table import VisitTable
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import read_save_or_record
from sabacc_tui.table.host import Host
from sabacc_tui.ui.app import SabaccApp
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.play import replay
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.painted import Painted

RUNS, EVENTS = 100, 1000
UNHURRIED_EVERY = 10
CRAMPED = "too small a window"
# What a bout holds outside its seats' stacks.
POTS = {
    "sabacc": lambda view: view.hand_pot + view.sabacc_pot,
    "denon": lambda view: view.pot + view.setup.sabacc_pot,
    "kessel": lambda view: view.hand_pot + view.setup.sabacc_pot,
    "coruscant": lambda view: view.hand_pot + view.sabacc_pot,
    "spike": lambda view: view.hand_pot + view.sabacc_pot,
    "brawl": lambda view: view.setup.sabacc_pot,
}


class LostCredit(Exception):
    pass


@dataclass
class Outcome:
    seed: int
    screens: Counter = field(default_factory=Counter)
    counts: Counter = field(default_factory=Counter)
    last: deque = field(default_factory=lambda: deque(maxlen=12))
    fault: str = ""
    lost: bool = False
    seconds: float = 0

    def __str__(self):
        again = f"python -m benchmarks.monkey {self.seed}"
        return "\n".join([f"Seed {self.seed}, event {self.screens.total()} ({again}):", *self.last, self.fault])


class Auditor:
    """Follows the app from table to table, checking the books and counting what gets finished."""

    def __init__(self, counts):
        self.counts = counts
        self.host = self.night = None

    def look(self, app):
        host = app._hosting and app._hosting[0]
        if self.host:
            self._check(self.host.table)
        if host is not self.host:
            if self.host:
                self._check_the_save()
            self.host, self.night = host, host and host.table.night
            if host:
                self.counts["tables of friends" if len(self.night.people) > 1 else "tables alone"] += 1

    def _check(self, table):
        was, night, setup = self.night, table.night, table.bout.setup
        from_the_house = 0
        if isinstance(table, VisitTable):
            from_the_house = table.cheating.house_paid + (0 if table.in_duel else table.terms.cantina.sabacc_pot)
        if surplus := sum(player.net for player in (*night.players, *night.left)) + night.sabacc_pot - from_the_house:
            raise LostCredit(f"The ledger is out by {surplus}: {night}")
        if not night.settled:
            view = table.bout.view(None)
            held = sum(map(view.credits, setup.names)) + POTS[setup.game](view)
            brought = sum(one.credits - night.held_back(one) for one in map(night.player, night.sitting))
            brought += night.sabacc_pot
            if held != brought:
                raise LostCredit(f"{brought} credits came to the table, and {held} are on it: {view}")
        if table.bout.result and night.settled and (not was.settled or was.bouts != night.bouts):
            self.counts["brawls that broke out" if night.brawling else f"bouts of {setup.game}"] += 1
        self.counts["changes of game"] += night.game != was.game
        self.counts["quarrels"] += night.last_trouble != was.last_trouble
        self.counts["nights ended"] += night.ended and not was.ended
        self.night = night

    def _check_the_save(self):
        table, file = self.host.table, self.host.slot.file
        left = table.save()
        if not isinstance(table, VisitTable):
            saved = read_save_or_record(file)
        elif (career := read_career(file)).visit and career.visit.save.night.id == left.night.id:
            saved = career.visit.save
        else:
            self._check_the_takings(table.visit().at_the_open_table, career)
            return
        if (saved.night.players, saved.record.steps) != (left.night.players, left.record.steps):
            raise LostCredit(f"The table was left as {left}, and saved as {saved}")

    def _check_the_takings(self, takings, career):
        """The table has given way to the duel, or the visit has been settled."""
        run, visit = career.run, career.visit
        if (visit.takings if visit else run.stops[-1]).credits != takings.credits:
            raise LostCredit(f"The open table was left with {takings}, and the career is {run}, {visit}")
        moved = sum(stop.net - stop.repaid for stop in run.stops) + sum(one.credits for one in run.dealings)
        if run.bankroll + (takings.bought if visit else 0) != BANKROLL + moved:
            raise LostCredit(f"The bankroll isn't what its stops and dealings come to: {run}")
        self.counts["duels dealt" if visit else "visits settled"] += 1


def _kind(app):
    screen = app.screen
    if app.cramped:
        return CRAMPED
    return type(screen).__name__ + (f" ({screen.board.game.name})" if isinstance(screen, TableScreen) else "")


async def _one_sitting(profile, luck, outcome, events):
    """From starting the app until it quits."""
    terminal, start, size = opening(profile, luck, first=not outcome.screens)
    app, auditor = SabaccApp(profile, terminal, start), Auditor(outcome.counts)
    random_input = RandomInput(app, luck)
    async with app.run_test(size=size):
        await asyncio.sleep(0.1)
        while outcome.screens.total() < events and not (app._exit or app.crash):
            auditor.look(app)
            outcome.screens[kind := _kind(app)] += 1
            outcome.counts["events in a narrow window"] += app.narrow and not app.cramped
            outcome.last.append(f"  {kind}: {random_input.act()}")
            await asyncio.sleep(random_input.pause())
        outcome.counts["quits"] += app._exit
    auditor.look(app)


def _paint_only(widgets, dirty, size):
    for widget in widgets:
        if isinstance(widget, Painted):
            widget.render_lines(Region())
    return ""


@contextmanager
def _hurried():
    """Half the work. A burst of bots' moves is painted and saved once, and no canvas becomes lines for a terminal."""
    write = Host._write

    def write_after_the_bots(host, save, finished, last=False):
        return write(host, save, finished, last) if last or finished or not host.table.bot_to_move() else ""

    with (
        patch.object(Host, "_write", write_after_the_bots),
        patch.object(SabaccApp, "ask_to_paint", lambda app, paint: app.set_timer(0.02, paint)),
        patch("sabacc_tui.ui.compat.compose", _paint_only),
        patch.object(Canvas, "changes", lambda canvas, before: []),
    ):
        yield


def run(seed, events=EVENTS):
    """One player's home folder, from the first start, through as many quits as it takes."""
    outcome, luck, start = Outcome(seed), Random(seed), process_time()
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, SABACC_HOME=home),
        # A home that is thrown away needn't wait for the disk.
        patch("os.fsync", int),
        patch("sabacc_tui.table.opening.make_seed", lambda words: words or str(luck.random())),
        patch("sabacc_tui.career.keeping.make_seed", lambda words=None: words or str(luck.random())),
        _hurried() if seed % UNHURRIED_EVERY else nullcontext(),
        virtual_time() as play,
        patch.object(replay, "costliest", wraps=replay.costliest) as review,
    ):
        try:
            while outcome.screens.total() < events:
                play(_one_sitting(Profile(Path(home), Path(home)), luck, outcome, events))
        except (Exception, asyncio.CancelledError) as fault:
            outcome.fault = "".join(traceback.format_exception(getattr(fault, "error", fault)))
            outcome.lost = isinstance(fault, LostCredit)
    outcome.counts["reviews"] = review.call_count
    outcome.seconds = process_time() - start
    return outcome


def _collect_rarely():
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def measure(seeds=range(RUNS)):
    start, outcomes = perf_counter(), []
    with ProcessPoolExecutor(initializer=_collect_rarely) as pool:
        for outcome in pool.map(run, seeds):
            outcomes.append(outcome)
            if outcome.fault:
                print(outcome, flush=True)
    screens, counts = (sum((getattr(one, part) for one in outcomes), Counter()) for part in ("screens", "counts"))
    took = f"{perf_counter() - start:.0f} s, and {sum(one.seconds for one in outcomes):.0f} s of CPU"
    yield Figure("keys, clicks and resizes", screens.total(), least=len(seeds) * EVENTS, detail=took)
    for name, lost in (("crashes", False), ("runs that lost a credit", True)):
        failed = [str(one.seed) for one in outcomes if one.fault and one.lost == lost]
        yield Figure(name, len(failed), most=0, detail=f"seeds {' '.join(failed)}" * bool(failed))
    yield Figure(f"events at {CRAMPED}, %", 100 * screens[CRAMPED] / screens.total(), most=2)
    yield from (Figure(f"events at {kind}", count) for kind, count in screens.most_common())
    yield from (Figure(name, count) for name, count in sorted(counts.items()))


if __name__ == "__main__":
    figures = list(measure([int(seed) for seed in sys.argv[1:]] or range(RUNS)))
    print(*figures, sep="\n")
    sys.exit(not all(figure.met for figure in figures))
