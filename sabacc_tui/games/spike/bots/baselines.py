"""Fixed yardsticks, after the policies of public programs. They are never tuned."""

from random import Random

from sabacc_tui.cardkit.corellian_deck import total, values
from sabacc_tui.cardkit.moves import Moved
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.cardkit.wagering import any_bet, stay, wager_raising_once, wagers_since
from sabacc_tui.engine.bots import Bot, Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.odds import move_odds
from sabacc_tui.games.spike.bots.shares import chance_to_hold, share, steady_move
from sabacc_tui.games.spike.rules.events import RoundBegan
from sabacc_tui.games.spike.rules.view import Phase, SpikeView


def wagers_this_round(view: SpikeView) -> list[Moved]:
    return wagers_since(view, RoundBegan)


def steady(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return Ante(view.ante)
    if not view.betting:
        return steady_move(view.cards, view.discards[-1])
    off = abs(total(view.cards))
    if not off:
        return wager_raising_once(view, 2 * view.ante, RoundBegan) if rng.random() < 0.5 else stay(view)
    return stay(view, view.to_see <= (5 if off <= 5 else 3) * view.ante)


def sampler(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return Ante(view.ante)
    if not view.betting:
        return max(move_odds(view), key=lambda odds: odds.mean(share)).move
    seats, holds = len(view.seats_in), chance_to_hold(view)
    chance = holds * share(values(view.cards)) ** (seats - 1) + (1 - holds) / seats
    if chance >= 0.68:
        return wager_raising_once(view, view.hand_pot * (1 if chance >= 0.82 else 0.6), RoundBegan)
    return stay(view, chance * (view.hand_pot + view.to_see) >= view.to_see)


def random(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return Ante(view.ante)
    return any_bet(view, rng, RoundBegan) if view.betting else rng.choice(view.moves())


BASELINES: dict[str, Bot] = {"steady": steady, "sampler": sampler, "random": random}
