"""The `master`: it plays what `Judgement` values most, and bluffs."""

from random import Random

from sabacc_tui.cardkit.wagering import name_ante, stay
from sabacc_tui.engine.bots import ROUNDING, Style, best_move
from sabacc_tui.engine.credits import in_chips
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.baselines import wagers_this_round
from sabacc_tui.games.spike.bots.judgement import Judgement
from sabacc_tui.games.spike.bots.levels import LEANS
from sabacc_tui.games.spike.rules.view import Phase, SpikeView

# How often it bets a poor hand that could be checked, against one rival.
BLUFFS = 0.25
# How often a good hand bets when that pays, and when it would rather keep rivals in for the Sabacc pot.
# Neither is always or never, so that a check is no invitation and a bet may be a zero.
BETS, BETS_ANYWAY = 0.92, 0.3
# With this many bets and raises made in a round, it adds no more.
MOST_WAGERS = 3


def wager_size(view: SpikeView) -> int:
    """Only what everybody can see goes into it, so it tells nothing of the hand. 0 if no rival could match it."""
    deepest = max(view.places[seat].paid + view.credits(seat) for seat in view.seats_in if seat != view.seat)
    wanted = max(in_chips((view.hand_pot + view.to_see) * (0.5 + 0.15 * view.round)), view.ante)
    return max(min(wanted, view.most_bet, deepest - view.level), 0)


def wagers_for_value(view: SpikeView, chance: float) -> bool:
    """Whether a hand that wins this often is good enough. Each wager so far asks for a better one."""
    even, wagers = 1 / len(view.seats_in), len(wagers_this_round(view))
    return wagers < MOST_WAGERS and (chance - even) / (1 - even) > 0.12 + 0.13 * wagers


def master(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    judgement = Judgement(view)
    if not view.betting:
        return best_move(judgement.card_moves())
    lean, size, chance, seats = LEANS[style], wager_size(view), judgement.chance_to_win(), len(view.seats_in)
    if size and wagers_for_value(view, chance):
        pays = judgement.staying(size) > judgement.staying() + ROUNDING
        if pays and view.to_see:
            return view.wager(size)
        if not view.to_see and rng.random() < (BETS if pays else BETS_ANYWAY) * lean.betting:
            return view.wager(size)
    if not view.to_see:
        poor = chance < 0.6 / seats
        bluffing = size and poor and rng.random() < BLUFFS * lean.bluffing / (seats - 1) ** 2
        return view.wager(size) if bluffing else stay(view)
    return stay(view, (judgement.staying() + view.to_see) * lean.hope > view.to_see * (1 + 0.1 * judgement.moves))
