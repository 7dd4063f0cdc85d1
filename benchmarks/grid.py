"""A cursor key on the brawl's grid, against the same key in a bare Textual app, both in a real pseudo-terminal."""

from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

from benchmarks.report import Figure, p95
from benchmarks.screens import QUIET, SIZES, ratio
from benchmarks.terminal import bare, sabacc
from sabacc_tui.games.brawl.arenas import bundled_arena, short_arena
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table.opening import NightPlan, open_new

LAP = ["left"] * 5 + ["up"] * 3 + ["right"] * 5 + ["down"] * 3
LAPS = 6
# Each room's arena and crowd, and the way from its bottom right corner to where the laps start.
ROOMS = {
    "short room": (short_arena(), 20, ["left", "up"]),
    "crowd 20": (bundled_arena(), 20, ["left"] * 8 + ["up"] * 6),
    "crowd 60": (bundled_arena(), 60, ["left"] * 8 + ["up"] * 6),
}


def responses(size, arena, crowd, way_in):
    with TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text('speed = "none"')
        plan = NightPlan("brawl", "Ana", 2, "regular", house_rules({"crowd": crowd}), "cursor", venue=arena)
        opened = open_new(Profile(Path(home), Path(home)).saves, plan)
        opened.slot.write(opened.table.save())
        opened.slot.release()
        with sabacc(home, "resume", size=size) as game, bare(size) as yardstick:
            yardstick.wait_for("Ready")
            game.wait_for("Squads")
            game.settle(0.8)
            while "d threats" not in game.text:
                game.send("a")
                sleep(0.8)
                game.settle(0.3)
            # Away from the edges, where a key would change nothing.
            for key in ["right"] * 26 + ["down"] * 26 + way_in:
                game.send(key)
            game.settle(0.5)
            pairs = [(game.press(key, QUIET), yardstick.press(key, QUIET)) for key in LAP * LAPS]
            return zip(*pairs, strict=True)


def measure():
    for size, (room, details) in product(SIZES, ROOMS.items()):
        ours, theirs = responses(size, *details)
        name = f"cursor key at {size[0]}x{size[1]}, {room}"
        times = [[1000 * response.seconds for response in side] for side in (ours, theirs)]
        slow = f"; 95th percentiles {p95(times[0]):.1f} / {p95(times[1]):.1f}"
        yield ratio(f"{name}, median", *map(median, times), 3, "ms", slow)
        sent = [response.bytes for response in ours]
        yield Figure(f"{name}, bytes, 95th percentile", p95(sent), most=2000, detail=f"median {median(sent):,.0f}")
