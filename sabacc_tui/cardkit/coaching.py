"""A coach for a game with antes and betting: what `master` would do if it never bluffed, and what other moves cost."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.judging import BettingJudgement, names_ante
from sabacc_tui.cardkit.moves import Check, Fold, See, Wager
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.cardkit.wagering import stay
from sabacc_tui.engine.bots import best_move
from sabacc_tui.engine.coach import Advice, Coach, worse_by
from sabacc_tui.engine.steps import Move
from sabacc_tui.text import capital, percent

# Two moves are close if this share of the hand pot would cover the gap.
CLOSE = 0.03

J = TypeVar("J", bound=BettingJudgement)


@dataclass(frozen=True)
class BettingCoach(Generic[J]):
    """Advises on the ante and the bets, and asks the game about the cards."""

    # Any, because each game judges its own view.
    judge: Callable[[Any], J]
    advise_cards: Callable[[J], Advice]
    # Why the best card move beats the one that was made, which is this many credits worse.
    review_cards: Callable[[J, Move, Move, float], str]

    def coach(self, ranks_by: str) -> Coach:
        return Coach(advise=self._advise, review=self._review, cost=self._cost, margin=_margin, ranks_by=ranks_by)

    def _advise(self, view: BettingView) -> Advice:
        if names_ante(view):
            why = "Nobody has cards yet, so you have no edge to bet on."
            return Advice(Ante(view.ante), f"Keep the ante at {view.ante}", why)
        judgement = self.judge(view)
        if not view.betting:
            return self.advise_cards(judgement)
        worths = _worths(judgement)
        best, *others = best_first(worths)
        runner_up = f" {lead(view, worths[best] - worths[others[0]])} {_order(view, others[0])}." if others else ""
        return Advice(best, capital(_order(view, best)), _why_bet(judgement, best) + runner_up)

    def _review(self, view: BettingView, made: Move) -> Advice:
        judgement, advice, gap = self.judge(view), self._advise(view), self._cost(view, made)
        if not view.betting:
            return replace(advice, why=self.review_cards(judgement, advice.best, made, gap))
        if {advice.best, made} == {See(), Fold()}:
            return replace(advice, why=_why_bet(judgement, advice.best))
        wins = showdowns(judgement.chance_to_win())
        return replace(advice, why=f"{wins}, and to {_order(view, made)} is {worse_by(gap)}.")

    def _cost(self, view: BettingView, move: Move) -> float:
        """The credits that a legal move is expected to lose beside the advised one, for all that this view shows."""
        if names_ante(view):
            return 0.0
        judgement = self.judge(view)
        worths = _worths(judgement)
        worth = judgement.staying(move.amount) if isinstance(move, Wager) else worths[move]
        return max(worths[best_move(worths)] - worth, 0.0)


def _margin(view: BettingView) -> float:
    return max(view.ante / 2, view.hand_pot / 10)


def _worths(judgement: BettingJudgement) -> dict[Move, float]:
    """The moves that the coach would consider, in credits."""
    view = judgement.view
    if not view.betting:
        return judgement.card_moves()
    worths = {stay(view): judgement.staying()}
    if view.to_see:
        worths[Fold()] = 0
    if (size := judgement.wager_size()) and judgement.wagers_for_value(judgement.chance_to_win()):
        worths[view.wager(size)] = judgement.staying(size)
    return worths


def best_first(worths: Mapping[Move, float]) -> list[Move]:
    left, moves = dict(worths), []
    while left:
        moves.append(best_move(left))
        del left[moves[-1]]
    return moves


def lead(view: BettingView, gap: float) -> str:
    """The words before a runner-up that is this many credits worse."""
    return "A close second:" if gap < CLOSE * view.hand_pot else "Next best:"


def _order(view: BettingView, move: Move) -> str:
    match move:
        case Wager(amount):
            return f"raise by {amount}" if view.to_see else f"bet {amount}"
        case See():
            return f"see {view.to_see}"
    return str(move)


def _twentieths(chance: float) -> int:
    return round(chance * 20)


def showdowns(chance: float) -> str:
    """An estimate, which claims no more precision than it has."""
    twentieths = _twentieths(chance)
    if twentieths < 1:
        return "You'd win under 5% of showdowns"
    if twentieths > 19:
        return "You'd win over 95% of showdowns"
    return f"You'd win about {5 * twentieths}% of showdowns"


def _why_bet(judgement: BettingJudgement, best: Move) -> str:
    view, chance = judgement.view, judgement.chance_to_win()
    wins, price = showdowns(chance), view.to_see / (view.hand_pot + view.to_see)
    pays, needs = _twentieths(chance) / 20 >= max(round(price, 2), 0.01), f"the {percent(price)} that seeing needs"
    match best:
        case Wager():
            return f"{wins}, more than your share, so make worse hands pay."
        case See() if pays:
            return f"{wins}, enough for {needs}."
        case See():
            prize = "the Sabacc pot counts too" if judgement.prize else "others may add to the pot, or fold"
            return f"{wins}, short of {needs}, but {prize}."
        case Check() if judgement.wagers_for_value(chance):
            return f"{wins}, but a bet would drive out the hands that you beat."
        case Check():
            return f"{wins}, too few to bet on, and checking is free."
    return f"{wins}, but the bets and cards to come are against you." if pays else f"{wins}, short of {needs}."
