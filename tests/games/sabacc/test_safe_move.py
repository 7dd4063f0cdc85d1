"""What is played for somebody whose time has run out."""

import re
from random import Random

from sabacc_tui.catalog import begin
from tests.helpers import positions, random_setup


def test_a_safe_move_keeps_the_ante_and_takes_no_risk():
    for seed in range(25):
        rng = Random(seed)
        for hand in positions(begin(random_setup(rng, "sabacc")), rng):
            for seat in hand.waiting_for():
                assert re.fullmatch(rf"ante {hand.setup.ante}|check|fold|stand|pass", str(hand.view(seat).safe_move()))
