"""The `novice` and the `regular`."""

from random import Random

from sabacc_tui.cardkit.corellian_deck import Values, total, values
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.cardkit.wagering import LEANS, Lean, bet_size, is_dear, name_ante, regular_bets, sized_wager, stay
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.baselines import wagers_this_round
from sabacc_tui.games.spike.bots.odds import move_odds
from sabacc_tui.games.spike.bots.shares import chance_to_hold, share
from sabacc_tui.games.spike.rules.ranking import kind_of_zero
from sabacc_tui.games.spike.rules.steps import Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import ROUNDS, Phase, SpikeView, takes_sabacc_pot

# How often one more move turns a poor hand into the winner, beside an even share.
_CATCHES_UP = 0.3


def novice(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    if not view.betting:
        return _novice_plays(view, rng)
    lean, off = LEANS[style], abs(total(view.cards))
    if view.to_see:
        urge = 0 if off else 0.45 * lean.betting
    else:
        urge = 0.45 * lean.betting if off <= 2 else 0.04 * lean.bluffing
    if view.most_bet and len(wagers_this_round(view)) < 2 and rng.random() < urge:
        return sized_wager(view, 0.25, 0.015)
    if is_dear(view):
        return stay(view, off <= 1)
    return stay(view, off <= 4 or rng.random() > 0.12 * view.round / lean.hope**4)


def _novice_plays(view: SpikeView, rng: Random) -> Move:
    """It settles too soon, sometimes misses the discard, and throws away its biggest card."""
    points = total(view.cards)
    if not points:
        return Stand()
    after = {card: abs(points - card.value + view.discards[-1].value) for card in view.cards}
    best = min(after, key=after.__getitem__)
    if after[best] < min(abs(points), 5) and rng.random() < (0.6 if after[best] else 0.9):
        return Swap(best)
    if abs(points) <= rng.choice((2, 3, 4)):
        return Stand()
    return Gain() if abs(points) <= 8 else Replace(max(view.cards, key=lambda card: card.value * points))


def regular(view: SpikeView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    return _regular_weighs(view, rng, LEANS[style]) if view.betting else _regular_plays(view)


def _prize(view: SpikeView, hand: Values) -> int:
    """What a win with this hand adds to the hand pot."""
    return view.sabacc_pot if not sum(hand) and takes_sabacc_pot(kind_of_zero(hand)[0], view.rules) else 0


def _regular_plays(view: SpikeView) -> Move:
    rivals = len(view.seats_in) - 1

    def worth(hand: Values) -> float:
        return share(hand) ** rivals * (view.hand_pot + _prize(view, hand))

    return max(move_odds(view), key=lambda odds: odds.mean(worth) - (0 if odds.move == Stand() else view.fee)).move


def _regular_weighs(view: SpikeView, rng: Random, lean: Lean) -> Move:
    hand, rivals, wagers = values(view.cards), len(view.seats_in) - 1, len(wagers_this_round(view))
    even, holds = 1 / (rivals + 1), chance_to_hold(view)
    # A rival who bets, and bets big, holds more than the average hand.
    ahead = share(hand) ** (rivals + 0.5 * min(wagers, 2) + 1.5 * bet_size(view))
    chance = holds * max(ahead, _CATCHES_UP * even * (ROUNDS - view.round)) + (1 - holds) * even
    pot = view.contested_pot() + _prize(view, hand)
    return regular_bets(view, rng, lean, chance, pot, wagers, view.round > 1)
