"""How the levels name the ante."""

from random import Random

from sabacc_tui.cardkit.stakes import antes
from sabacc_tui.engine.bout import View
from sabacc_tui.engine.steps import Move

# Deep stacks keep a low ante for the first hands; after that it climbs, so that the night comes to an end.
SETTLING_HANDS = 20
EARLY_RAISES, LATE_RAISES = 0.02, 0.28


def name_ante(view: View, rng: Random) -> Move:
    keep, *higher = antes(view.setup)
    eagerness = EARLY_RAISES if view.setup.hand <= SETTLING_HANDS else LATE_RAISES
    can_afford = view.credits(view.setup.dealer) >= 5 * keep.amount
    return higher[0] if higher and can_afford and rng.random() < eagerness else keep
