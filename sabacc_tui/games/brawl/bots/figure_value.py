"""What `master` takes a figure to be worth."""

from sabacc_tui.games.brawl.bots.valuation import Valuation, strength
from sabacc_tui.games.brawl.rules.arena import Figure
from sabacc_tui.games.brawl.rules.fight import GAWKERS, Fight

# A figure gains points for its strength. It loses some for its wounds, since a wounded figure is nearer to scoring
# for the rival, and a fixed amount for being one more target, which leaves the weakest worth almost nothing.
STRENGTH, WOUND, BODY = 0.52, 0.45, 1.9
# While there is a crowd to fell, a figure is worth this much more for each point of cost above the middling.
EARLY, _MIDDLING, _CROWD = 0.3, 7, 10


class FigureValue(Valuation):
    def __init__(self, fight: Fight, seat: int, endings: bool = True) -> None:
        super().__init__(fight, seat, endings)
        self._early = EARLY * min(fight.sides[GAWKERS].bit_count() / _CROWD, 1)

    def _patron_worth(self, figure: Figure, hit_points: int) -> float:
        health = hit_points / figure.hit_points
        lasting = STRENGTH * strength(figure, hit_points) - WOUND * figure.cost * (1 - health) - BODY
        return lasting + self._early * (figure.cost - _MIDDLING) * health
