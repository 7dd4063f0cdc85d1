"""What the masters that think in arrays share."""

import subprocess
import sys

import pytest

from sabacc_tui.cardkit.moves import Check, Fold, See
from sabacc_tui.engine.bots import best_move

TRIAL = """
import sys
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.table.simulation import Trial, simulate
game, baseline = sys.argv[1:]
GAMES[game].ui()
for bots in (("novice", "regular", baseline), ("master", "regular")):
    simulate(Trial(game, bots, 2, "", HouseRules()), cores=1)
    print("numpy" in sys.modules)
"""


@pytest.mark.parametrize(("game", "baseline"), [("spike", "sampler"), ("kessel", "sampler"), ("coruscant", "suited")])
def test_numpy_is_imported_only_once_a_master_thinks(game, baseline):
    said = subprocess.check_output([sys.executable, "-c", TRIAL, game, baseline], text=True)
    assert said.split() == ["False", "True"]


def test_a_machines_rounding_never_breaks_a_tie():
    assert best_move({Fold(): 0.2, Check(): 0.3, See(): 0.1 + 0.2}) == Check()
    assert best_move({Check(): 0.3, See(): 0.300001}) == See()
