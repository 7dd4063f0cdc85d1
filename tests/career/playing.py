"""Short ways through a career."""

from dataclasses import replace

from sabacc_tui.career import run as rules
from sabacc_tui.career.cantina import read_cantinas
from sabacc_tui.career.file import Career, CareerSlot
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.run import Run, VisitOutcome
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.storage.profile import Profile
from tests.helpers import advance

ROAD, FAULTS = read_cantinas()
DIVE, DOCKS, OUTPOST, KESSEL, CLOUDS, FINAL = ROAD

SMALLEST = """\
name = "The Annex"
order = 5
game = "denon"
hands = 1
buy_in = 30
champion = { name = "Odo", level = "novice" }
"""


def visited(run, cantina, credits=None, ahead=True, **more):
    """By default the player breaks even, and the champion doesn't."""
    run, stack = rules.buy_in(run, ROAD, cantina)
    outcome = VisitOutcome(stack, stack if credits is None else credits, played_out=True, ahead=ahead, **more)
    return rules.settle(run, ROAD, cantina, outcome)


def with_markers(count, bankroll=3000):
    run = Run("test", 3000)
    for cantina in ROAD[:count]:
        run = visited(run, cantina)
    return replace(run, bankroll=bankroll)


def keep(run, shelf=None):
    with CareerSlot(Profile.local().career_file) as slot:
        slot.keep(Career(run, shelf or Shelf()))


def write_cantina(text=SMALLEST, name="annex"):
    file = Profile.local().config / "cantinas" / f"{name}.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def play_out(table):
    table.advance()
    while not table.night.ended:
        advance(table)
    return table


def opened(seed=None):
    keeper = Keeper(Profile.local())
    keeper.open(seed)
    return keeper


def seated(keeper):
    visit, _ = keeper.sit_down(keeper.road[0], "Ana")
    visit.table.advance()
    return visit


def leave(visit):
    visit.slot.write(visit.table.save(), visit.table.unarchived)
    visit.slot.release()
