"""How often each level, in the player's seat, reaches the championship.

Whole runs are too slow to play by the thousand. So each cantina is visited `VISITS` times by each level, and runs are
played by the career's own rules from those visits, drawn at random. A few real runs check the method.
"""

from functools import partial
from random import Random
from statistics import mean

from benchmarks.report import SEED, Figure
from sabacc_tui.career import run as rules
from sabacc_tui.career.cantina import read_cantinas
from sabacc_tui.career.run import Run
from sabacc_tui.career.visit import PLAYER, new_visit, outcome_of
from sabacc_tui.catalog import GAMES
from sabacc_tui.table.frames import NewHand

VISITS, RUNS, REAL_RUNS = 200, 4000, 40
TARGETS = {"master": (50, 75), "regular": (15, 35), "novice": (None, 10)}


def play_visit(level, cantina, run, stack):
    """The bot in the player's seat stays to the end, and never fights."""
    table, rng = new_visit(cantina, run, "Bot", stack), Random(f"{run.seed} {len(run.stops)}")
    table.advance()
    while not table.night.ended:
        player = table.waiting_for()[0]
        if player != PLAYER or table.night.grudge:
            move = table.bot_task(player)()
        elif table.night.settled:
            move = NewHand()
        else:
            move = GAMES[table.bout.setup.game].bots()[level](table.bout.view(table.seat_of(PLAYER)), rng)
        table.play(player, move, table.question(player))
    return outcome_of(cantina, table.night)


def play_run(road, seed, visit):
    """Always at the furthest table that it can afford. Returns whether that became the championship."""
    run = Run(seed)
    while not run.end:
        run = rules.borrow(run, road)
        cantina = rules.open_to(run, road)[-1]
        if cantina is road[-1]:
            return True
        run, stack = rules.buy_in(run, road, cantina)
        run = rules.settle(run, road, cantina, visit(cantina, run, stack))
    return False


def sample(level, cantina, visits=VISITS):
    return [play_visit(level, cantina, Run(f"{SEED} career {number}"), cantina.buy_in) for number in range(visits)]


def share_reaching(road, samples):
    rng = Random("runs")
    return mean(play_run(road, "", lambda cantina, *_: rng.choice(samples[cantina.key])) for _ in range(RUNS))


def measure():
    road, _ = read_cantinas()
    for level, (least, most) in TARGETS.items():
        samples = {cantina.key: sample(level, cantina) for cantina in road[:-1]}
        markers = " ".join(f"{mean(visit.ahead for visit in visits):.0%}" for visits in samples.values())
        share = 100 * share_reaching(road, samples)
        yield Figure(f"{level}: % of runs that reach the championship", share, least, most, f"markers {markers}")
        real = sum(play_run(road, f"{SEED} real {number}", partial(play_visit, level)) for number in range(REAL_RUNS))
        yield Figure(f"{level}: the same, in real runs", 100 * real / REAL_RUNS, detail=f"{real} of {REAL_RUNS}")
