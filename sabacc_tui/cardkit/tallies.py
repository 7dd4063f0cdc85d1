"""What is counted in every game that is played in hands for a pot."""

from sabacc_tui.engine.bout import Status
from sabacc_tui.engine.game import Tally, TallyKind

HANDS = Tally("hands", "Hands played", TallyKind.BOUTS, column="Hands")
WON = Tally("won", "Hands won", out_of="hands", column="Won")
BOMBED = Tally("bombed", "Bomb-outs", out_of="hands")
BEST_POT = Tally("best_pot", "Biggest win", TallyKind.BEST)
SABACCS = Tally("sabacc", "Sabaccs")


def hand_tally(status: Status, won: int) -> dict[str, int]:
    if status is Status.BROKE:
        return {}
    tally = {HANDS.key: 1, BEST_POT.key: won}
    if status is not Status.LOST:
        tally[status.value] = 1
    return tally
