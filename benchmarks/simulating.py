"""How fast the card engine plays, between two bots that hardly think."""

from time import process_time

from benchmarks.report import Figure
from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.table.simulation import Trial, simulate

HANDS = 4000


def measure():
    began = process_time()
    simulate(Trial("sabacc", ("threshold", "station"), HANDS, "simulating", HouseRules()), cores=1)
    speed = HANDS / (process_time() - began)
    yield Figure("threshold against station, hands a second on one core", speed, least=1000, detail="by CPU time")
