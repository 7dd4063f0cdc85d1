"""What each move is worth in credits, against rivals as they are read, if the hand is then checked down."""

from collections import Counter
from functools import cache

import numpy as np

from sabacc_tui.cardkit.corellian_deck import values
from sabacc_tui.cardkit.judging import BettingJudgement
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots import reading
from sabacc_tui.games.spike.bots.baselines import wagers_this_round
from sabacc_tui.games.spike.bots.lookahead import Lookahead, Payoffs
from sabacc_tui.games.spike.bots.odds import count_cards, move_odds
from sabacc_tui.games.spike.bots.reading import TOTALS, Spread
from sabacc_tui.games.spike.bots.showdown import SIZES, ZEROS, Contender, claims, winnings
from sabacc_tui.games.spike.rules.view import DIE, ROUNDS, SpikeView


@cache
def _redealt(cards: int, moves: int) -> Spread:
    return reading.played_on(reading.dealt(cards), moves)


class Judgement(BettingJudgement):
    view: SpikeView

    def __init__(self, view: SpikeView) -> None:
        super().__init__(view, len(wagers_this_round(view)), 0.5 + 0.15 * view.round, ROUNDS - view.round)
        self.prize = view.sabacc_pot
        self.spreads = reading.read(view, [seat for seat in view.seats_in if seat != view.seat])
        self.deck = count_cards(view).unseen
        if min(view.deck_size, self.deck.total()) <= self.moves:
            # The discards will be the deck before long.
            self.deck += Counter(values(view.discards))

    def card_moves(self) -> dict[Move, float]:
        view = self.view
        # Betting to come makes the pot larger than it is.
        pot = view.hand_pot * (1.3 + 0.2 * self.moves)
        ahead = Lookahead(self.deck, self._payoffs(pot, view.sabacc_pot, view.fee))
        fees: dict[Move, int] = {Stand(): 0}
        return {odds.move: ahead.after(odds, self.moves) - fees.get(odds.move, view.fee) for odds in move_odds(view)}

    def zero_by_showdown(self) -> dict[Move, float]:
        """The chance after each move, if the dice hold and every later move chases it."""
        is_zero = [0.0] * len(TOTALS) + [1.0] * len(ZEROS)
        ahead = Lookahead(self.deck, Payoffs(np.array([is_zero] * len(SIZES))))
        return {odds.move: ahead.after(odds, self.moves) for odds in move_odds(self.view)}

    def chance_to_win(self) -> float:
        return self._worth(self._payoffs(pot=1, prize=0, fee=0))

    def staying(self, wager: int = 0) -> float:
        view = self.view
        cost, level, pot = view.to_see + wager, view.level + wager, view.contested_pot(wager)
        return self._worth(self._payoffs(pot, view.sabacc_pot, view.fee, level)) - cost

    def _worth(self, payoffs: Payoffs) -> float:
        ahead, hand = Lookahead(self.deck, payoffs), values(self.view.cards)
        return (ahead.after_roll if self.view.rules.dice_first else ahead.before_roll)(hand, self.moves)

    def _payoffs(self, pot: float, prize: int, fee: int, level: int = 0) -> Payoffs:
        """What the showdown pays, when each rival must have paid `level` to stay in."""
        view, rivals, prizes = self.view, [], prize * claims(self.view.rules)
        later = () if view.betting else view.order[view.order.index(view.seat or 0) :]
        for seat, stays in self.spreads.items():
            held = view.places[seat]
            if adds := min(max(level - held.paid, 0), held.credits):
                stays = stays * reading.sees(adds / (pot + adds), self.moves)
            rivals.append(Contender(reading.played_on(stays, self.moves + (seat in later)), held.holds, adds))
        staying = [rival.stays.sum() for rival in rivals]

        def after_double(moves: int) -> list[float]:
            """The worth of a new hand of each size."""
            anew = [
                Contender(stays * _redealt(rival.cards, moves), rival.cards, rival.adds)
                for rival, stays in zip(rivals, staying, strict=True)
            ]
            by_total = winnings(anew, pot, prizes)[:, : len(TOTALS)]
            return list((by_total * [_redealt(cards, moves) for cards in SIZES]).sum(axis=1).tolist())

        redealt = [after_double(moves) for moves in range(self.moves + 1)]
        showdown = winnings(rivals, pot, prizes)
        return Payoffs(showdown, 1 / DIE, lambda cards, moves: redealt[moves][cards - SIZES.start], fee)
