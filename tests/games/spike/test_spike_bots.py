from collections import Counter
from random import Random

import numpy as np
import pytest

from sabacc_tui.cardkit.moves import Fold, Stand, Wager
from sabacc_tui.catalog import begin
from sabacc_tui.games.spike.bots import BOTS
from sabacc_tui.games.spike.bots.coach import COACH
from sabacc_tui.games.spike.bots.lookahead import Lookahead, Payoffs
from sabacc_tui.games.spike.bots.odds import count_cards, move_odds
from sabacc_tui.games.spike.bots.reading import FARTHEST, TOTALS, index_of, read
from sabacc_tui.games.spike.bots.showdown import SIZES, ZEROS
from sabacc_tui.games.spike.rules.ranking import Kind, kind_of_zero
from sabacc_tui.games.spike.rules.steps import Gain
from tests.games.spike.dealing import QUIET_ROLL, dealt, to_round
from tests.helpers import play, positions, setup


def zeros(view):
    return {str(odds.move): odds.zero for odds in move_odds(view)}


def test_the_odds_count_discards_and_what_a_rival_swapped_for():
    hand = play(dealt((9, 8), (5, 2), upcard=-7), "1 swap +9-circles")
    view = hand.view(2)
    assert [card.value for card in count_cards(view).known[1]] == [-7]
    assert zeros(view)["gain"] == 2 / 58
    assert zeros(view)["replace +5-circles"] == 3 / 58
    # Seeing the same card discarded again takes nothing more from the count.
    play(hand, f"2 stand, 1 check, 2 check, {QUIET_ROLL}, 1 replace -7-circles, deal 1 +1-circles")
    assert (zeros(hand.view(2))["gain"], count_cards(hand.view(2)).known[1]) == (2 / 58, [])


def test_the_lookahead_agrees_with_trying_every_card_in_turn():
    def nulrhek(points, cards):
        return 10 / (min(abs(points), FARTHEST) + 0.5 * (points <= 0)) + cards / 10

    def zero(kind, first):
        return 30 + kind + (first / 10 if kind is Kind.PAIR else 0)

    rows = [[nulrhek(points, cards) for points in TOTALS] + [zero(*each) for each in ZEROS] for cards in SIZES]
    payoffs = Payoffs(
        showdown=np.array(rows),
        double=1 / 6,
        redealt=lambda cards, moves: 3 + moves - cards / 5,
        fee=1,
    )

    def rolled(hand, deck, moves):
        return 5 / 6 * best(hand, deck, moves) + payoffs.redealt(len(hand), moves) / 6

    def best(hand, deck, moves):
        if not moves:
            return nulrhek(sum(hand), len(hand)) if sum(hand) else zero(*kind_of_zero(tuple(sorted(hand))))
        worths = [rolled(hand, deck, moves - 1)]
        for kept in (hand, *(hand[:at] + hand[at + 1 :] for at in range(len(hand)))):
            draws = [rolled([*kept, new], deck[:at] + deck[at + 1 :], moves - 1) for at, new in enumerate(deck)]
            worths.append(sum(draws) / len(deck) - 1)
        return max(worths)

    deck = [-10, -7, -7, -2, 0, 1, 4, 9]
    for hand in ([2, 5], [-4, 10], [-3, 3]):
        assert Lookahead(Counter(deck), payoffs).before_roll(tuple(hand), 3) == pytest.approx(rolled(hand, deck, 3))


def test_a_rival_who_stands_or_bets_is_read_as_nearer_to_zero():
    def at_zero(steps):
        return read(play(dealt((9, 8), (5, 2)), steps).view(2), [1])[1][index_of(0)]

    assert at_zero("1 gain, deal 1 sylop") < at_zero("1 stand") < at_zero("1 stand, 2 stand, 1 bet 6")


@pytest.mark.parametrize("bot", ["regular", "master", "sampler", "steady"])
def test_a_bot_swaps_for_a_zero_and_then_keeps_it(bot):
    hand = dealt((6, -9), (5, 2), upcard=-6)
    assert str(move := BOTS[bot](hand.view(1), Random(0))) == "swap -9-circles"
    assert BOTS[bot](to_round(play(hand, f"1 {move}"), 2).view(1), Random(0)) == Stand()


@pytest.mark.parametrize(
    ("held", "upcard", "move"),
    [((9, 8), -8, "gain"), ((5, -2), 3, "swap +5-circles"), ((5, -4), 9, "replace +5-circles")],
)
def test_steady_takes_the_first_move_that_fits(held, upcard, move):
    assert str(BOTS["steady"](dealt(held, (1, 1), upcard=upcard).view(1), Random(0))) == move


def test_master_bluffs_and_its_bluffs_are_the_size_of_its_value_bets():
    def bets(held):
        view = play(to_round(dealt(held, (3, 4), spike_ante=0), 3), "1 stand, 2 gain, deal 2 +1-circles").view(1)
        return [move.amount for seed in range(40) if isinstance(move := BOTS["master"](view, Random(seed)), Wager)]

    value, bluffs = bets((2, -2)), bets((9, 8))
    assert len(value) > 30 > 12 > len(bluffs) > 0
    assert set(value) == set(bluffs)


def test_the_coach_gives_a_plan_its_exact_chances_and_the_runner_up():
    advice = COACH.advise(dealt((6, -9), (5, 2), upcard=-6).view(1))
    assert advice.do == "Swap the -9 for the -6"
    assert advice.why.startswith("That makes a zero: Pair. Next best: ")
    assert advice.odds[advice.best] == {"sabacc": 1, "showdown": 1}
    assert advice.odds[Gain()]["sabacc"] == 3 / 59 < advice.odds[Gain()]["showdown"]


def test_the_coach_says_when_it_is_close():
    assert "A close second: replace the +" in COACH.advise(to_round(dealt((7, 8), (5, 2)), 3).view(1)).why


def test_the_coach_folds_a_hopeless_hand_and_counts_what_seeing_would_cost():
    view = play(to_round(dealt((1, -1), (9, 8)), 3), "1 stand, 2 stand, 1 bet 60").view(2)
    assert COACH.advise(view).best == Fold()
    assert COACH.cost(view, view.moves()[0]) > 30


def test_advice_is_legal_free_of_cost_and_fits_the_coachs_two_rows():
    for seed in range(6):
        for hand in positions(begin(setup([300, 30, 300], "spike", spike_fee=3 * (seed % 2))), Random(seed)):
            for view in map(hand.view, hand.waiting_for()):
                advice = COACH.advise(view)
                assert not view.refusal(advice.best) and not COACH.cost(view, advice.best)
                assert len(advice.why) <= 145
                assert list(advice.odds) == (view.moves() if view.phase == "Cards" else [])
