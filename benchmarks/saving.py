"""What saving and resuming cost late in a long night, beside what they cost early in it."""

from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.pacing import play_hand
from benchmarks.report import Figure
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.storage.records import Record
from sabacc_tui.storage.saves import Save, Saves
from sabacc_tui.table import books
from sabacc_tui.table.opening import NightPlan, new_table, open_saved

EARLY, LATE = 10, 10_000
ROUNDS = 101
RULES = HouseRules()


def night_at(hand, folder):
    """A saved night with a full ledger and history. Every hand of it is the same one, so that only its age differs."""
    night = new_table(NightPlan("sabacc", "Five", 5, "regular", RULES, "saving")).night
    bout = play_hand(books.setup_for(night, RULES), GAMES["sabacc"].bots()["regular"], Random("saving"))
    record = Record.of(bout)
    saves = Saves(folder)
    slot, _ = saves.create()
    slot.history.mkdir()
    text = record.text()
    for number in range(1, hand):
        night = books.begin_bout(books.settle(night, night.game, bout.result))
        (slot.history / f"{number:06}.toml").write_text(text)
    # Two positions, because writing the one that is already on the disk costs nothing.
    positions = [Save(Record(replace(record.setup, hand=hand), record.steps[:-cut]), night) for cut in (2, 3)]
    slot.write(positions[0])
    slot.release()
    return saves, positions, record


def costs(saves, positions, record, turn):
    """Seconds to save a move with a finished hand, and to find the save and open its table."""
    start = perf_counter()
    opened = open_saved(saves, saves.latest().file)
    resumed = perf_counter()
    save = positions[(turn + 1) % 2]
    opened.slot.write(save, {save.night.bouts: save})
    saved = perf_counter()
    opened.slot.release()
    return saved - resumed, resumed - start


def measure():
    with TemporaryDirectory() as folder:
        nights = [night_at(hand, Path(folder) / str(hand)) for hand in (EARLY, LATE)]
        # Taking turns, so that a busy moment on the machine slows both alike.
        early, late = zip(*([costs(*night, turn) for night in nights] for turn in range(ROUNDS)), strict=True)
    for column, job in enumerate(("saving", "resuming")):
        first, last = (median(row[column] for row in rows) for rows in (early, late))
        detail = f"{last * 1000:.1f} ms against {first * 1000:.1f} ms"
        yield Figure(f"{job} at hand {LATE:,}, times the cost at hand {EARLY}", last / first, most=1.5, detail=detail)
