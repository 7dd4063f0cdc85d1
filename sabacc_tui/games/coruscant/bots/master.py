"""The `master`: it values each move in credits, against rivals as they are read, if the hand is then checked down."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sabacc_tui.cardkit.corellian_deck import Card, total
from sabacc_tui.cardkit.judging import BettingJudgement, master_of
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.coruscant.bots.baselines import wagers_this_round
from sabacc_tui.games.coruscant.bots.odds import GRADES, grade, outlook
from sabacc_tui.games.coruscant.bots.reading import RANKS, Floats, beaten, rank, read, sees
from sabacc_tui.games.coruscant.rules.steps import cards_of
from sabacc_tui.games.coruscant.rules.view import DEALT, CoruscantView

# The size of every wager.
SHARE_OF_POT = 0.75
# With betting still to come, a hand that is likelier to lose may be bet out of this share of its wins.
BET_OUT = 0.4


class Judgement(BettingJudgement):
    view: CoruscantView

    def __init__(self, view: CoruscantView) -> None:
        super().__init__(view, len(wagers_this_round(view)), SHARE_OF_POT, int(view.before_shift))
        self.rivals = {seat: read(view, seat) for seat in view.seats_in if seat != view.seat}

    def card_moves(self) -> dict[Move, float]:
        view = self.view
        # Betting to come makes the pot larger than it is.
        pot = view.hand_pot * (1.5 + self.moves)
        # Of moves that are worth the same, the one that ranks best now comes first.
        moves = sorted(view.card_moves(), key=lambda move: view.merit(view.kept + cards_of(move)), reverse=True)
        return {move: pot * self.chance_to_win(cards_of(move)) for move in moves}

    def chance_to_win(self, adding: tuple[Card, ...] = ()) -> float:
        return self._mean(self._wins, self.view.kept + adding)

    def staying(self, wager: int = 0) -> float:
        view = self.view
        pot, wins, extra = view.contested_pot(wager), np.ones(RANKS), np.zeros(RANKS)
        for seat, rival in self.rivals.items():
            adds = min(max(view.level + wager - view.places[seat].paid, 0), view.credits(seat))
            stays = rival.weight * sees(rival.strength, adds / (pot + adds)) if adds else rival.weight
            loses = beaten(rival.rank, stays)
            out = loses + 1 - stays.sum()
            wins, extra = wins * out, extra * out + wins * loses * adds
        holds_on = 1 - BET_OUT * self.moves * (1 - self._wins)
        return self._mean(holds_on * (pot * wins + extra), view.kept) - view.to_see - wager

    @cached_property
    def _wins(self) -> Floats:
        return np.asarray(np.prod([beaten(rival.rank, rival.weight) for rival in self.rivals.values()], axis=0))

    def _mean(self, by_rank: Floats, kept: Sequence[Card]) -> float:
        """What these cards get on average, of what each final rank gets."""
        view, target = self.view, self.view.target
        high, splits = view.merit(kept).high_card, view.rules.splits_ties
        if not view.before_shift or len(kept) == DEALT:
            return float(by_rank[rank(grade(target, kept), total(kept) > target.total, high, splits)])
        # The odds don't tell the tie-breaks, so suppose a miss to be under the target, and the new cards middling.
        ranks = rank(np.arange(GRADES), False, max(high, DEALT + 2 - len(kept)), splits)
        return float((by_rank[ranks] * outlook(target, view.out_of_the_deck, kept).grades).sum())


master = master_of(Judgement)
