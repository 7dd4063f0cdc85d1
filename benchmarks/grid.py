"""A cursor key on the brawl's grid, against the same key in a bare Textual app, both in a real pseudo-terminal."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

from benchmarks.report import Figure, p95
from benchmarks.screens import QUIET, SIZES, ratio
from benchmarks.terminal import bare, sabacc

LAP = ["left"] * 5 + ["up"] * 3 + ["right"] * 5 + ["down"] * 3
LAPS = 6


def responses(size, crowd):
    with TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text('speed = "none"')
        Path(home, "house-rules.toml").write_text(f"crowd = {crowd}")
        with sabacc(home, "play", "brawl", "--seed", "cursor", size=size) as game, bare(size) as yardstick:
            yardstick.wait_for("Ready")
            game.wait_for("Quick set-up")
            game.send("enter")
            game.wait_for("Play for me")
            game.settle(0.8)
            while "d threats" not in game.text:
                game.send("a")
                sleep(0.8)
                game.settle(0.3)
            # Away from the edges, where a key would change nothing.
            for key in ["right"] * 26 + ["down"] * 26 + ["left"] * 8 + ["up"] * 6:
                game.send(key)
            game.settle(0.5)
            pairs = [(game.press(key, QUIET), yardstick.press(key, QUIET)) for key in LAP * LAPS]
            return zip(*pairs, strict=True)


def measure():
    for size in SIZES:
        for crowd in (20, 60):
            ours, theirs = responses(size, crowd)
            name = f"cursor key at {size[0]}x{size[1]}, crowd {crowd}"
            times = [[1000 * response.seconds for response in side] for side in (ours, theirs)]
            slow = f"; 95th percentiles {p95(times[0]):.1f} / {p95(times[1]):.1f}"
            yield ratio(f"{name}, median", *map(median, times), 3, "ms", slow)
            sent = [response.bytes for response in ours]
            yield Figure(f"{name}, bytes, 95th percentile", p95(sent), most=2000, detail=f"median {median(sent):,.0f}")
