"""How strong the card game's `master` is, how fast it decides, and whether five of them make an evening."""

import subprocess
import sys
from functools import partial
from random import Random
from statistics import mean, median
from time import process_time

from benchmarks.duels import USUAL, duel, winning
from benchmarks.pacing import NIGHTS, play_hand, play_night
from benchmarks.report import SEED, Figure, p95
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.games.sabacc.bots.master import master
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.simulation import Trial, simulate

# Each length was fixed beforehand, from the spread of a hand's result. Never lengthen a run to pass it.
# Each baseline's target, in antes a hand, and the hands to play.
HEADS_UP = {
    "threshold": (10, 2000),
    "stack": (5, 2000),
    "station": (10, 4000),
    "switcher": (3, 3000),
    "shover": (5, 8000),
    "trapper": (0, 3000),
    "random": (12, 3000),
    "lurker": (0, 3000),
}
# The same among regulars, by the number of seats.
AMONG_REGULARS = {2: (0, 12_000), 3: (0, 2000), 5: (2, 4000), 8: (0, 1500)}
VARIANTS = {
    "hand_size 1": house_rules({"hand_size": 1}),
    "hand_size 3": house_rules({"hand_size": 3}),
    "hand-pot penalty": house_rules({"bomb_out_penalty": "hand-pot"}),
    "no shifts": house_rules({"shift_on": ()}),
    "any-time shifts": house_rules({"shift_timing": "any-time"}),
    "Cloud City": house_rules(GAMES["sabacc"].presets["Cloud City"].changes),
}
FIRST_DECISION = """
from random import Random
from time import perf_counter
from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
hand = begin(Setup("sabacc", (Seat("Bot", 300),) * 5, 5, 3, HouseRules()))
hand.apply(hand.parse("5 ante 3"))
while chance := hand.chance():
    hand.apply(chance.outcome(0))
start = perf_counter()
GAMES["sabacc"].bots()["master"](hand.view(1), Random(0))
print((perf_counter() - start) * 1000)
"""


def cell(name, rival, hands, seats=2, target=0, style=Style.PLAIN):
    found = duel(partial(master, style=style), GAMES["sabacc"].bots()[rival], hands, f"{SEED} {name}", seats)
    return winning(name, found, hands, target)


def simulated(name, bots, hands, rules=USUAL):
    return winning(name, simulate(Trial("sabacc", bots, hands, SEED, rules))[0], hands)


def strength():
    for rival, (target, hands) in HEADS_UP.items():
        yield cell(f"heads-up against {rival}", rival, hands, target=target)
    for seats, (target, hands) in AMONG_REGULARS.items():
        yield cell(f"one seat of {seats}, against regular", "regular", hands, seats, target)
    yield cell("one seat of 5, against lurker", "lurker", 1000, 5)
    for style in (Style.TIGHT, Style.WILD, Style.SLY):
        yield cell(f"a {style} master against regular", "regular", 8000, style=style)
    yield simulated("regular against novice", ("regular", "novice"), 20_000)
    for name, rules in VARIANTS.items():
        yield simulated(f"{name}, against switcher", ("master", "switcher"), 1500, rules)


def speed():
    for seats in (2, 8):
        times, rng = [], Random(SEED)

        def timed(view, rng, times=times):
            start = process_time()
            move = master(view, rng)
            times.append((process_time() - start) * 1000)
            return move

        while len(times) < 5000:
            play_hand(Setup("sabacc", (Seat("Bot", 300),) * seats, 1, 3, USUAL), timed, rng)
        yield Figure(f"mean decision, {seats} seats, ms", mean(times), most=5)
        yield Figure(f"decision at p95, {seats} seats, ms", p95(times), most=100)
    firsts = [float(subprocess.check_output([sys.executable, "-c", FIRST_DECISION])) for _ in range(5)]
    yield Figure("first decision with imports, ms", median(firsts), most=300)


def evening():
    pots, broke, lengths = zip(*[play_night("master", f"{SEED} {night}") for night in range(NIGHTS)], strict=True)
    yield Figure("five masters: median hand pot, in antes", median(pot for night in pots for pot in night), 8, 25)
    yield Figure("five masters: median first hand to leave a seat broke", median(broke), least=12)
    yield Figure("five masters: median hands until one seat has it all", median(lengths))


def measure():
    yield from strength()
    yield from speed()
    yield from evening()
