"""What each move is worth in credits, against rivals as they are read, if the hand is then checked down."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from math import prod
from operator import mul
from typing import NamedTuple

from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots import reading
from sabacc_tui.games.spike.bots.lookahead import Lookahead, Payoffs
from sabacc_tui.games.spike.bots.odds import count_cards, move_odds
from sabacc_tui.games.spike.bots.reading import TOTALS, WORST_FIRST, Spread, place
from sabacc_tui.games.spike.rules.cards import LARGEST, Values, values
from sabacc_tui.games.spike.rules.ranking import Kind, kind_of_zero
from sabacc_tui.games.spike.rules.view import DIE, ROUNDS, SpikeView, takes_sabacc_pot

# Of rivals' zeros, by their number of cards: the share that are plain, and that are no better than a Pair.
_ZEROS = {2: (0, 0.99), 3: (0.8, 0.87), 4: (0.6, 0.73), 5: (0.37, 0.86)}
# A hand to come is of no kind yet: about half of all zeros are named.
_NAMED = 0.5


class Rival(NamedTuple):
    # The chance that it stays in with each total, which leaves the chance that it folds.
    stays: Spread
    cards: int
    moves: int
    # What it adds to the pot by staying.
    adds: int


class _Final:
    """A rival at the showdown."""

    def __init__(self, rival: Rival, spread: Spread) -> None:
        self.cards, self.adds, self.spread = rival.cards, rival.adds, spread
        self.folds = max(1 - sum(spread), 0)
        self.below, worse = [0.0] * len(TOTALS), 0.0
        for points in WORST_FIRST:
            self.below[place(points)] = worse
            worse += spread[place(points)]

    def loses_to(self, points: int, cards: int, zero: Values = ()) -> float:
        level = 0.5 if cards == self.cards else float(cards > self.cards)
        if zero:
            (kind, first), (plain, pairs) = kind_of_zero(zero), _ZEROS[self.cards]
            if kind is Kind.SABACC:
                level *= plain
            elif kind is Kind.PAIR:
                level = plain + (pairs - plain) * (LARGEST + 0.5 + first) / LARGEST
            else:
                level = pairs + (1 - pairs) * (kind - Kind.PAIR) / (Kind.PURE_SABACC - Kind.PAIR)
        at = place(points)
        return self.below[at] + self.spread[at] * level


@cache
def _redealt(cards: int, moves: int) -> Spread:
    return reading.played_on(reading.dealt(cards), moves)


def _winnings(finals: Sequence[_Final], pot: float, prize: float, points: int, cards: int, zero: Values = ()) -> float:
    wins, won = 1.0, pot + prize
    for final in finals:
        beaten = final.loses_to(points, cards, zero)
        wins *= beaten + final.folds
        if beaten:
            won += final.adds * beaten / (beaten + final.folds)
    # The Sabacc pot stays where it is if they all fold.
    return wins * won - (prize * prod(final.folds for final in finals) if prize else 0)


class Judgement:
    """For a seat that is to move."""

    def __init__(self, view: SpikeView) -> None:
        self.view = view
        self.moves = ROUNDS - view.round
        self.spreads = {seat: reading.read(view, seat) for seat in view.seats_in if seat != view.seat}
        self.deck = count_cards(view).unseen
        if min(view.deck_size, self.deck.total()) <= self.moves:
            # The discards will be the deck before long.
            self.deck += Counter(values(view.discards))

    def card_moves(self) -> dict[Move, float]:
        view = self.view
        # Betting to come makes the pot larger than it is.
        pot = view.hand_pot * (1.3 + 0.2 * self.moves)
        ahead = Lookahead(self.deck, self._payoffs(self._rivals(), pot, view.sabacc_pot, view.fee))
        fees: dict[Move, int] = {Stand(): 0}
        return {odds.move: ahead.after(odds, self.moves) - fees.get(odds.move, view.fee) for odds in move_odds(view)}

    def zero_by_showdown(self) -> dict[Move, float]:
        """The chance after each move, if the dice hold and every later move chases it."""
        ahead = Lookahead(self.deck, Payoffs(zero=lambda hand: 1, nulrhek=lambda points, cards: 0))
        return {odds.move: ahead.after(odds, self.moves) for odds in move_odds(self.view)}

    def chance_to_win(self) -> float:
        """In a betting phase, if nobody folds."""
        return self._worth(self._payoffs(self._rivals(), pot=1, prize=0, fee=0))

    def staying(self, wager: int = 0) -> float:
        """Checking or seeing, and putting this much on top, beside folding."""
        view = self.view
        cost, level, pot = view.to_see + wager, view.level + wager, view.contested_pot(wager)
        return self._worth(self._payoffs(self._rivals(level, pot), pot, view.sabacc_pot, view.fee)) - cost

    def _worth(self, payoffs: Payoffs) -> float:
        ahead, hand = Lookahead(self.deck, payoffs), values(self.view.cards)
        return (ahead.after_roll if self.view.rules.dice_first else ahead.before_roll)(hand, self.moves)

    def _rivals(self, level: int = 0, pot: int = 0) -> list[Rival]:
        """When each must have paid `level` to stay in."""
        view, rivals = self.view, []
        later = () if view.betting else view.order[view.order.index(view.seat or 0) :]
        for seat, spread in self.spreads.items():
            held = view.places[seat]
            if adds := min(max(level - held.paid, 0), held.credits):
                spread = list(map(mul, spread, reading.sees(adds / (pot + adds), self.moves)))
            rivals.append(Rival(spread, held.holds, self.moves + (1 if seat in later else 0), adds))
        return rivals

    def _payoffs(self, rivals: Sequence[Rival], pot: float, prize: int, fee: int) -> Payoffs:
        rules = self.view.rules
        finals = [_Final(rival, reading.played_on(rival.stays, rival.moves)) for rival in rivals]

        @cache
        def zero(hand: Values) -> float:
            claimed = prize if takes_sabacc_pot(kind_of_zero(hand)[0], rules) else 0
            return _winnings(finals, pot, claimed, 0, len(hand), hand)

        @cache
        def after_double(moves: int) -> list[_Final]:
            staying = [(rival, sum(rival.stays)) for rival in rivals]
            return [_Final(rival, [stays * p for p in _redealt(rival.cards, moves)]) for rival, stays in staying]

        @cache
        def redealt(cards: int, moves: int) -> float:
            claimed = prize * _NAMED if rules.pot_needs_name else prize
            worths = (_winnings(after_double(moves), pot, 0 if points else claimed, points, cards) for points in TOTALS)
            return float(sum(map(mul, _redealt(cards, moves), worths)))

        return Payoffs(zero, cache(partial(_winnings, finals, pot, 0)), 1 / DIE, redealt, fee)
