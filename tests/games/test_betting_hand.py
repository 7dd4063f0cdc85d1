"""The shared betting hand: the moves that its games list, and how little a further game must write."""

from dataclasses import dataclass
from random import Random

import pytest

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.corellian_deck import DECK, card, total
from sabacc_tui.cardkit.hand import BettingHand
from sabacc_tui.cardkit.moves import Bet, Check, Fold, Raise, See, Stand, Wager, parse_shared_move
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.catalog import begin
from sabacc_tui.engine.bout import Ending, Status
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Pass, Switch
from sabacc_tui.games.spike.rules.steps import Gain, Replace, Swap
from tests.helpers import dealt, play, positions, random_setup, setup


@pytest.mark.parametrize("game", ["sabacc", "spike"])
def test_the_moves_listed_are_those_that_are_not_refused(game):
    plain = [kind() for kind in (Check, See, Fold, Stand, Draw, Call, Pass, Gain)]
    for rng in map(Random, range(40)):
        for hand in positions(begin(random_setup(rng, game)), rng):
            for view in map(hand.view, hand.waiting_for()):
                amounts = [kind(amount) for kind in (Ante, Bet, Raise) for amount in range(0, view.stack + 12, 3)]
                with_cards = [kind(card) for kind in (Switch, Lock, Replace, Swap) for card in set(view.cards)]
                legal = [move for move in plain + amounts + with_cards if not view.refusal(move)]
                wagers = [move for move in legal if isinstance(move, Wager)]
                assert sorted(view.moves(), key=str) == sorted(set(legal) - set(wagers[1:-1]), key=str)


def test_a_seat_contests_only_what_it_can_match():
    hand = play(dealt("9-sabers 8-coins", "2-coins 3-coins", "4-coins 5-coins", credits=[300, 30, 300]), "1 bet 60")
    assert (hand.view(2).level, hand.view(2).contested_pot()) == (30, 30 + 30 + 3)
    assert hand.view(3).contested_pot(wager=9) == 63 + 3 + 72


@dataclass
class HighCardView(BettingView):
    @property
    def betting(self):
        return bool(self.log)

    def card_moves(self):
        return []

    def card_objection(self, move):
        return "There are no card moves."


class HighCard(BettingHand):
    """One card each and one round of betting."""

    def _turns(self):
        yield from self._ante_and_deal(1)
        yield from self._betting()

    def _showdown(self):
        for seat in self.seats_in:
            self.pots.show(seat, tuple(self.cards[seat]))
        for pot in self.pots.contested():
            self._announce(self.pots.award(pot, [max(pot.seats, key=self.cards.get)], "the highest card"))
        yield from ()

    def _shown_ending(self, seat):
        return Ending(self.places[seat].credits, self.places[seat].status, "showed")

    def _view(self, seat):
        return self._view_with(HighCardView, seat, True)

    _total, _parse_move, _card_named = map(staticmethod, (total, parse_shared_move, card))


def test_a_further_game_gets_the_ante_the_deal_the_betting_and_side_pots():
    hand = HighCard(setup([30, 300, 300]), DECK)
    play(hand, "3 ante 3, deal 1 +9-circles, deal 2 +5-circles, deal 3 sylop, 1 check, 2 bet 60, 3 see, 1 see")
    endings = [(ending.credits, ending.status) for ending in hand.result.seats.values()]
    assert endings == [(90, Status.WON), (303, Status.WON), (237, Status.LOST)]
