"""Each command that prints and each screen's opening, in a new player's folder and in an old hand's."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import Figure
from benchmarks.terminal import ROOT, UNSET, bare, sabacc
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.settings import Settings, write_settings
from sabacc_tui.table.opening import open_new
from tests.helpers import advance, plan

RUNS = 3
# Nights, and moves in each.
SMALL, LARGE = (3, 60), (300, 60)
EXAMPLE = str(ROOT / "saves/big-pot.toml")
PRINTING = (["--help"], ["rules"], ["saves"], ["replay", EXAMPLE], ["hint", EXAMPLE], ["simulate", "--hands", "1"])
# With words that show once it is ready. An item of the menu is opened from there.
OPENING = {"": "New game", "resume": "Ana", "learn": "esc", "career": "Markers", "puzzle": "next comes"}
MENU = {
    "New game": "Sit down",
    "Saved games": "Standing",
    "Statistics": "Latest",
    "House rules": "Preset",
    "Settings": "Odds",
}


def fill(home, nights, moves):
    profile = Profile(home, home)
    write_settings(profile.settings_file, Settings(lessons=("sabacc",)))
    for night in range(nights):
        host = open_new(profile.saves, plan(seats=5, seed=f"commands {night}", starting_credits=3000)).host(profile)
        host.table.advance()
        for _ in range(moves):
            advance(host.table)
            host.scorer.note()
        host.close()
    return home


def printing(home, words):
    usual = {name: value for name, value in os.environ.items() if name not in UNSET} | {"SABACC_HOME": str(home)}
    start = perf_counter()
    subprocess.run([sys.executable, "-m", "sabacc_tui", *words], env=usual, cwd=ROOT, capture_output=True, check=True)
    return perf_counter() - start


def opening(home, command):
    with sabacc(home, *command.split()) as game:
        return game.seconds_to(OPENING[command])


def from_the_menu(home, item):
    with sabacc(home) as game:
        game.wait_for("New game")
        while f"▸ {item}" not in game.text:
            game.press("down")
        mark, start = len(game.output), perf_counter()
        game.send("enter")
        game.until(lambda: MENU[item].encode() in game.output[mark:])
        return game.last_read - start


def bare_start():
    with bare() as app:
        return app.seconds_to("Ready")


def measure():
    jobs = [(f"sabacc {words[0]}", printing, words) for words in PRINTING]
    jobs += [(f"sabacc {command}".strip(), opening, command) for command in OPENING]
    jobs += [(f"{item}, from the menu", from_the_menu, item) for item in MENU]
    with TemporaryDirectory() as folder:
        homes = fill(Path(folder, "small"), *SMALL), fill(Path(folder, "large"), *LARGE)
        for name, job, argument in jobs:
            runs = [(bare_start(), *(job(home, argument) for home in homes)) for _ in range(RUNS)]
            yardstick, small, large = (median(times) for times in zip(*runs, strict=True))
            detail = f"{1000 * small:.0f} ms with {SMALL[0]} nights, and {1000 * large:.0f} with {LARGE[0]}"
            yield Figure(f"{name}, to a bare app's start", max(small, large) / yardstick, most=3, detail=detail)
