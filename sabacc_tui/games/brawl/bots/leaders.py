"""What a leader's health is worth in points, when its fall settles the brawl."""

from math import exp, sqrt

from sabacc_tui.games.brawl.rules.attacks import aim
from sabacc_tui.games.brawl.rules.fight import Fight, Piece, rival

# The points that a leader's fall costs when the score is level, and the lead that makes a win on points 73% sure.
KNOCKOUT, SAFE_LEAD = 36.0, 20.0
# The share of the enemy's blows that come a leader's way, and the damage in each later round from figures yet to join.
AIMED, NEWCOMERS = 0.6, 3.0
# How widely the damage to come strays from what is expected, for each square root of it.
SPREAD = 1.6


def _logistic(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -50)))


class LeaderValue:
    """Values a leader by its chance of outlasting the blows still to come."""

    def __init__(self, fight: Fight, leader: Piece) -> None:
        lead = fight.points[leader.side] - fight.points[rival(leader.side)]
        # The side that would win on points has more to lose.
        self.stake = KNOCKOUT * (0.5 + _logistic(lead / SAFE_LEAD))
        self._coming = NEWCOMERS * fight.rounds_left
        for enemy in fight.on(fight.enemies(leader.side)):
            harm = aim(fight, enemy, leader).expected_damage
            self._coming += AIMED * harm * (fight.rounds_left + (not enemy.acted))

    def worth(self, hit_points: int) -> float:
        return self.stake * _logistic((hit_points - self._coming) / (SPREAD * sqrt(self._coming + 1)))
