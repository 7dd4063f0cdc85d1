"""The most that `master` lets itself wager. It makes a night last, and never looks at the cards, so it is no tell."""

from typing import NamedTuple

from sabacc_tui.engine.credits import in_chips
from sabacc_tui.games.sabacc.rules.view import HandView

# In one turn: its own wagers heads-up, and everybody's at a fuller table.
MOST_OWN_WAGERS, MOST_TABLE_WAGERS = 3, 2
# Everybody's again, when it is answering. With no end to it, a rival could win its stack a chip at a time.
MOST_WITH_ANSWERS = 4
# Heads-up: the largest wager, before a call is possible and after.
EARLY_POTS, LATE_POTS = 2, 5
# At a fuller table: the stake that it builds before a call is possible, and the wagers to a stack after that.
EARLY_ANTES, STACK_PARTS = 2, 8
# The stake on the turn before the call. With less, a rival could wait for a good hand almost free, and win.
LAST_EARLY_ANTES = 6
# Its answer to a seat that goes over the table's cap, in that seat's wagers. With less, bluffing at it would pay.
ANSWER_TIMES = 2


class Spot(NamedTuple):
    """Where a seat stands as it bets: the turn, that turn's wagers so far, and credits."""

    turn: int
    wagers: int
    paid: int
    to_see: int
    stack: int


def is_heads_up(view: HandView) -> bool:
    """With the field, two seats count as a fuller table: with big bets, a card on show costs more than it saves."""
    return len(view.order) == 2 and not view.rules.field


def table_cap(view: HandView, spot: Spot) -> int:
    if spot.wagers >= MOST_TABLE_WAGERS:
        return 0
    if spot.turn >= view.rules.call_turn:
        return max(2 * view.ante, spot.to_see, in_chips(spot.stack // STACK_PARTS))
    last_early_turn = spot.turn == view.rules.call_turn - 1
    antes = LAST_EARLY_ANTES if last_early_turn and not view.rules.field else EARLY_ANTES
    return max(antes * view.ante - spot.paid - spot.to_see, spot.to_see if spot.to_see > view.ante else 0)


def heads_up_cap(view: HandView, pot: int, own_wagers: int) -> int:
    pots = EARLY_POTS if view.turn < view.rules.call_turn else LATE_POTS
    return in_chips(pots * pot) if own_wagers < MOST_OWN_WAGERS else 0
