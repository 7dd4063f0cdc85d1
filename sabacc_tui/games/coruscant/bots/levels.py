"""The `novice` and the `regular`."""

from collections.abc import Sequence
from functools import cache
from math import comb, prod
from random import Random

from sabacc_tui.cardkit.corellian_deck import DECK, Card, total
from sabacc_tui.cardkit.wagering import LEANS, bet_size, is_dear, name_ante, regular_bets, sized_wager, stay
from sabacc_tui.engine.bots import Style, best_move
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.coruscant.bots.baselines import wagers_this_round
from sabacc_tui.games.coruscant.rules.steps import cards_of
from sabacc_tui.games.coruscant.rules.target import Target
from sabacc_tui.games.coruscant.rules.view import DEALT, CoruscantView, Phase

# The share of sound players' final hands that a hand beats: on target, by its cards of the suit, and when 1 off.
_BEATS, _NEAR_MISS = (0.27, 0.4, 0.65, 0.89, 0.99, 1.0), 0.17
# The `regular` expects this share of its rivals to stay in, and the last bets to make the pot this many times as large.
_STAYING, _POT_GROWS = 0.45, 2.5


@cache
def _makes(need: int, cards: int, suited: int) -> float:
    """The chance that this many cards, each from a full deck, total `need` with at least this many of the suit."""
    if not cards:
        return float(not need and suited <= 0)
    suits = Target(0, DECK[0].suit).suits
    return sum(_makes(need - card.value, cards - 1, max(suited - suits(card), 0)) for card in DECK) / len(DECK)


@cache
def promise(need: int, suited: int, new: int, rivals: float = 1) -> float:
    """A rough chance to win for cards that are `need` short of the target, with `new` cards to come."""
    chance = beaten = float((_NEAR_MISS / (1 + max(abs(need) - 1, 0) / (1 + 3 * new))) ** rivals)
    for more in range(new + 1):
        # As if each part of the new cards were drawn apart from the others.
        misses = prod((1 - _makes(need, cards, more)) ** comb(new, cards) for cards in range(new + 1))
        beats = _BEATS[suited + more] ** rivals
        chance, beaten = chance + (1 - misses) * (beats - beaten), beats
    return chance


def promise_of(view: CoruscantView, kept: Sequence[Card], rivals: float) -> float:
    target, new = view.target, DEALT - len(kept) if view.before_shift else 0
    return promise(target.total - total(kept), sum(map(target.suits, kept)), new, rivals)


def novice(view: CoruscantView, rng: Random, style: Style = Style.PLAIN) -> Move:
    """It plays for the target now, sometimes overlooks a choice, and thinks that any hand on target is good."""
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    if not view.betting:
        noticed = [move for move in view.card_moves() if len(cards_of(move)) < 3 or rng.random() < 0.7]
        return max(noticed, key=lambda move: view.merit(view.kept + cards_of(move)))
    lean, merit = LEANS[style], view.merit(view.kept)
    likes = not merit.nearness and merit.suited >= (3 if view.to_see else 1)
    urge = 0.6 * lean.betting if likes else 0.04 * lean.bluffing * (not view.to_see)
    if view.most_bet and len(wagers_this_round(view)) < 2 and rng.random() < urge:
        return sized_wager(view, 0.66, 0.02)
    if is_dear(view):
        return stay(view, not merit.nearness and merit.suited >= 2)
    return stay(view, not merit.nearness or rng.random() > 0.25 / lean.hope**4)


def regular(view: CoruscantView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    if view.phase is Phase.ADD:
        return view.best_now()
    rivals = len(view.seats_in) - 1
    if view.phase is Phase.SELECT:
        return best_move({move: promise_of(view, cards_of(move), rivals) for move in view.card_moves()})
    wagers = len(wagers_this_round(view))
    # Some rivals will fold, but one who bets, and bets big, holds more than the average hand.
    chance = promise_of(view, view.kept, _STAYING * rivals + 0.5 * min(wagers, 2) + round(bet_size(view), 1))
    pot = view.contested_pot() * (_POT_GROWS if view.phase is Phase.FIRST_BETS else 1)
    return regular_bets(view, rng, LEANS[style], chance, pot, wagers)
