"""Fixed yardsticks, after the policies of public programs. They are never tuned."""

from random import Random

from sabacc_tui.cardkit.moves import Moved, Raise, Wager
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.cardkit.wagering import nearest_wager, stay, wagers_since
from sabacc_tui.engine.bots import Bot, Style
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.odds import move_odds
from sabacc_tui.games.spike.bots.shares import chance_to_hold, share, steady_move
from sabacc_tui.games.spike.rules.cards import total, values
from sabacc_tui.games.spike.rules.events import RoundBegan
from sabacc_tui.games.spike.rules.view import Phase, SpikeView


def wagers_this_round(view: SpikeView) -> list[Moved]:
    return wagers_since(view, RoundBegan)


def _wager(view: SpikeView, amount: float) -> Move:
    """A baseline raises at most once a phase."""
    raised = any(wager.seat == view.seat and isinstance(wager.move, Raise) for wager in wagers_this_round(view))
    return stay(view) if raised else nearest_wager(view, amount)


def steady(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return Ante(view.ante)
    if not view.betting:
        return steady_move(view.cards, view.discards[-1])
    off = abs(total(view.cards))
    if not off:
        return _wager(view, 2 * view.ante) if rng.random() < 0.5 else stay(view)
    return stay(view, view.to_see <= (5 if off <= 5 else 3) * view.ante)


def sampler(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return Ante(view.ante)
    if not view.betting:
        return max(move_odds(view), key=lambda odds: odds.mean(share)).move
    seats, holds = len(view.seats_in), chance_to_hold(view)
    chance = holds * share(values(view.cards)) ** (seats - 1) + (1 - holds) / seats
    if chance >= 0.68:
        return _wager(view, view.hand_pot * (1 if chance >= 0.82 else 0.6))
    return stay(view, chance * (view.hand_pot + view.to_see) >= view.to_see)


def random(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return Ante(view.ante)
    if not view.betting:
        return rng.choice(view.moves())
    move = rng.choice(list({type(move): move for move in view.moves()}.values()))
    return _wager(view, CHIP * rng.randint(1, 4)) if isinstance(move, Wager) else move


BASELINES: dict[str, Bot] = {"steady": steady, "sampler": sampler, "random": random}
