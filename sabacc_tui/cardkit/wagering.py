"""How the levels name the ante, size a wager and lean with their style."""

from random import Random
from typing import NamedTuple

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.moves import CHECK, FOLD, SEE, Moved, Raise, Wager
from sabacc_tui.cardkit.stakes import antes
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.bout import Event, View
from sabacc_tui.engine.credits import CHIP, in_chips
from sabacc_tui.engine.steps import Move

# Deep stacks keep a low ante for the first hands; after that it climbs, so that the night comes to an end.
SETTLING_HANDS = 20
EARLY_RAISES, LATE_RAISES = 0.02, 0.28


class Lean(NamedTuple):
    """What a style does, each as a multiple of what a plain player does."""

    betting: float = 1
    bluffing: float = 1
    raising: float = 1
    hope: float = 1


LEANS = {
    Style.PLAIN: Lean(),
    Style.TIGHT: Lean(bluffing=0.2, hope=0.85),
    Style.WILD: Lean(betting=1.25, bluffing=3, hope=1.15),
    Style.SLY: Lean(betting=0.5, bluffing=1.3),
}


def name_ante(view: View, rng: Random) -> Move:
    keep, *higher = antes(view.setup)
    eagerness = EARLY_RAISES if view.setup.hand <= SETTLING_HANDS else LATE_RAISES
    can_afford = view.credits(view.setup.dealer) >= 5 * keep.amount
    return higher[0] if higher and can_afford and rng.random() < eagerness else keep


def sized_wager(view: BettingView, share_of_pot: float, share_of_stack: float) -> Move:
    """A bet sized by the pot, and kept small beside the stack so that a night lasts, but never below the ante."""
    amount = min(view.hand_pot * share_of_pot, max(view.stack * share_of_stack, 2 * view.ante))
    return nearest_wager(view, max(amount, view.ante))


def regular_bets(
    view: BettingView, rng: Random, lean: Lean, chance: float, pot: float, wagers: int, may_bluff: bool = True
) -> Move:
    """A `regular`'s move on a hand with this chance of this pot, after so many bets and raises in the round."""
    rivals = len(view.seats_in) - 1
    even = 1 / (rivals + 1)
    if view.most_bet and wagers < 2:
        edge = (chance - even) / (1 - even)
        for_value = edge > (0.4 if view.to_see else 0.15) and rng.random() < 0.8 * lean.betting
        bluffing = may_bluff and not view.to_see and rng.random() < 0.1 * lean.bluffing / rivals
        if for_value or bluffing:
            return sized_wager(view, rng.choice((0.5, 0.66, 1)), 0.04)
    return stay(view, chance * lean.hope * pot >= view.to_see)


def nearest_wager(view: BettingView, amount: float) -> Move:
    """The legal bet or raise that is nearest to this amount, or a check or a see if there is none."""
    most = view.most_bet
    return view.wager(min(max(in_chips(amount), CHIP), most)) if most else stay(view)


def wagers_since(view: BettingView, kinds: type[Event] | tuple[type[Event], ...]) -> list[Moved]:
    """The bets and raises since the last event of these kinds."""
    wagers = []
    for event in reversed(view.log):
        if isinstance(event, kinds):
            break
        if isinstance(event, Moved) and isinstance(event.move, Wager):
            wagers.append(event)
    return wagers


def wager_raising_once(view: BettingView, amount: float, phase_began: type[Event]) -> Move:
    """A baseline's wager: it raises at most once a phase."""
    wagers = wagers_since(view, phase_began)
    raised = any(wager.seat == view.seat and isinstance(wager.move, Raise) for wager in wagers)
    return stay(view) if raised else nearest_wager(view, amount)


def any_bet(view: BettingView, rng: Random, phase_began: type[Event]) -> Move:
    """Any kind of betting move, each as likely, with wagers kept small."""
    move = rng.choice(list({type(move): move for move in view.moves()}.values()))
    return wager_raising_once(view, CHIP * rng.randint(1, 4), phase_began) if isinstance(move, Wager) else move


def stay(view: BettingView, willing: bool = True) -> Move:
    """Check if that is free, and otherwise see if willing, or fold."""
    if not view.to_see:
        return CHECK
    return SEE if willing else FOLD


def is_dear(view: BettingView) -> bool:
    """Whether seeing costs enough to worry a novice."""
    return view.to_see > max(view.stack / 5, 2 * view.ante)


def bet_size(view: BettingView) -> float:
    """The bet to see as a share of the pot before it, up to 1."""
    return min(view.to_see / max(view.hand_pot - view.to_see, 1), 1)
