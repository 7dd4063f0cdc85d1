"""How a `master` plays, once its game has said what each move is worth."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.cardkit.wagering import LEANS, Lean, name_ante, stay
from sabacc_tui.engine.bots import ROUNDING, Bot, Style, best_move
from sabacc_tui.engine.credits import in_chips
from sabacc_tui.engine.steps import Move

# How often it bets a poor hand that could be checked, against one rival.
BLUFFS = 0.25
# How often a good hand bets when that pays, and when it would rather keep rivals in.
# Neither is always or never, so that a check is no invitation and a bet may be the best hand.
BETS, BETS_ANYWAY = 0.92, 0.3
# With this many bets and raises made in a round, it adds no more.
MOST_WAGERS = 3


class BettingJudgement(ABC):
    """Weighs the moves of the seat that is to move."""

    # The Sabacc pot, in a game that can win it.
    prize = 0

    def __init__(self, view: BettingView, wagers: int, share_of_pot: float, moves: int) -> None:
        """Given this round's bets and raises, the size of a wager, and the seat's card moves after this round."""
        self.view, self.wagers, self.share_of_pot, self.moves = view, wagers, share_of_pot, moves

    @abstractmethod
    def card_moves(self) -> dict[Move, float]:
        """The worth of each move outside the betting, in credits."""

    @abstractmethod
    def chance_to_win(self) -> float:
        """The chance of the pot from a betting phase, if nobody folds."""

    @abstractmethod
    def staying(self, wager: int = 0) -> float:
        """The worth of checking or seeing, and putting this much on top, beside folding."""

    def wager_size(self) -> int:
        """Only what everybody can see goes into it, so it tells nothing of the hand. 0 if no rival could match it."""
        view = self.view
        deepest = max(view.places[seat].paid + view.credits(seat) for seat in view.seats_in if seat != view.seat)
        wanted = max(in_chips((view.hand_pot + view.to_see) * self.share_of_pot), view.ante)
        return max(min(wanted, view.most_bet, deepest - view.level), 0)

    def wagers_for_value(self, chance: float) -> bool:
        """Whether a hand that wins this often is good enough. Each wager so far asks for a better one."""
        even = 1 / len(self.view.seats_in)
        return self.wagers < MOST_WAGERS and (chance - even) / (1 - even) > 0.12 + 0.13 * self.wagers


def names_ante(view: BettingView) -> bool:
    return isinstance(view.moves()[0], Ante)


def master_of(judge: Callable[[Any], BettingJudgement]) -> Bot:
    """The bot that plays what this judgement of its game's view values most, and bluffs."""

    def master(view: BettingView, rng: Random, style: Style = Style.PLAIN) -> Move:
        if view.betting:
            return _bets(judge(view), rng, LEANS[style])
        return name_ante(view, rng) if names_ante(view) else best_move(judge(view).card_moves())

    return master


def _bets(judgement: BettingJudgement, rng: Random, lean: Lean) -> Move:
    view, size, chance = judgement.view, judgement.wager_size(), judgement.chance_to_win()
    if size and judgement.wagers_for_value(chance):
        pays = judgement.staying(size) > judgement.staying() + ROUNDING
        if pays and view.to_see:
            return view.wager(size)
        if not view.to_see and rng.random() < (BETS if pays else BETS_ANYWAY) * lean.betting:
            return view.wager(size)
    if not view.to_see:
        seats = len(view.seats_in)
        poor = chance < 0.6 / seats
        bluffing = size and poor and rng.random() < BLUFFS * lean.bluffing / (seats - 1) ** 2
        return view.wager(size) if bluffing else stay(view)
    return stay(view, (judgement.staying() + view.to_see) * lean.hope > view.to_see * (1 + 0.1 * judgement.moves))
