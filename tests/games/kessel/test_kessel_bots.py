from random import Random

import pytest

from sabacc_tui.games.kessel.bots import BOTS
from sabacc_tui.games.kessel.bots.coach import COACH
from sabacc_tui.games.kessel.bots.odds import sabacc_odds, unseen
from sabacc_tui.games.kessel.bots.plans import Planner
from sabacc_tui.games.kessel.bots.reading import forecast, fresh, read_rivals
from sabacc_tui.games.kessel.bots.search import Course, DrawSearch
from sabacc_tui.games.kessel.bots.usual_play import HANDS, forecast_unread
from sabacc_tui.games.kessel.rules.cards import Deck, Ranking, sabacc_chance, swapped
from sabacc_tui.games.kessel.rules.steps import Draw, Stand, Take, Token, Use
from tests.games.kessel.tables import dealt
from tests.helpers import advise, play


def move_of(name, bout):
    return str(BOTS[name](bout.view(bout.waiting_for()[0]), Random(0)))


@pytest.mark.parametrize("name", ["regular", "master", "gap", "sampler"])
def test_a_pair_stands_and_a_discard_that_makes_one_is_taken(name):
    assert move_of(name, dealt("11", "34", "26")) == "stand"
    assert move_of(name, dealt("16", "34", "26", up="51")) == "take blood"


def test_the_odds_of_a_draw_count_the_unseen_cards():
    # Of 20 Blood cards, three 2s and the Sylop pair it, and three Impostors do 11 times in 36.
    assert sabacc_odds(dealt("26", "34").view(1), Draw(Deck.BLOOD)) == pytest.approx((4 + 3 * 11 / 36) / 20)


def test_a_rival_is_read_by_what_it_takes_and_stands_on():
    view = play(dealt("16", "33", "25", up="52"), "1 stand, 2 stand, 3 take blood").view(1)
    beliefs = read_rivals(view, unseen(view))
    assert set(beliefs[3].nonzero()[1]) == {2}
    assert sum(beliefs[2][hand] * sabacc_chance(Ranking(), hand) for hand in HANDS) > 0.45


def test_the_search_agrees_with_trying_every_card_in_turn():
    view = dealt("16", "33", "25", up="52").view(1)
    outlook, counts = Planner(view).search.outlook, ((1, 0, 2, 0, 0, 0, 1, 1), (0, 1, 0, 2, 0, 1, 0, 1))

    def best(hand, cards, paid):
        worths = [outlook.worth(hand, paid)]
        for side in (0, 1) if paid < 3 else ():
            draws = []
            for at, (deck, rank) in enumerate(cards):
                if deck == side:
                    left = cards[:at] + cards[at + 1 :]
                    draws.append(max(best(held, left, paid + 1) for held in (hand, swapped(hand, side, rank))))
            worths.append(sum(draws) / len(draws))
        return max(worths)

    cards = [(side, rank) for side in (0, 1) for rank, count in enumerate(counts[side]) for _ in range(count)]
    for hand in ((1, 6), (4, 2), (7, 3)):
        assert DrawSearch(outlook, counts).worth(Course(hand, 0, 3)) == pytest.approx(best(hand, cards, 0))


def test_both_forecasts_agree_on_a_rival_of_whom_nothing_is_known():
    counts, ranking = unseen(dealt("16", "33").view(1)), Ranking(cooked=True)
    plain, by_array = forecast_unread(counts, ranking, 2), forecast(fresh(counts), ranking, 2)
    assert (*plain.rungs, plain.paid) == pytest.approx((*by_array.rungs, by_array.paid))
    assert sum(plain.rungs) == pytest.approx(1)


def test_master_swaps_a_hopeless_hand_with_the_rival_who_stood():
    bout = dealt("16", "33", "25", up="43", tokens=["direct-transaction"])
    for _ in range(2):
        play(bout, "1 stand, 2 stand, 3 draw sand, deal 3 sand-6, 3 drop")
    assert move_of("master", bout) == "play direct-transaction 2"


def test_master_keeps_a_token_that_would_do_nothing_or_hurt():
    assert move_of("master", dealt("11", "34", tokens=["cook-the-books"])) == "stand"
    assert move_of("master", dealt("11", "34", tokens=["general-audit"])) == "stand"


def test_the_coach_gives_a_plan_and_its_runner_up_in_chances_and_chips():
    view = dealt("16", "34", "26", up="51").view(1)
    advice = advise(view)
    assert advice.do == "Take the Blood 1"
    assert all(words in advice.why for words in ("%", "chips", "Next best: draw Blood"))
    assert advice.odds[Take(Deck.BLOOD)]["sabacc"] == 1
    assert COACH.cost(view, advice.best) == 0
    assert COACH.cost(view, Stand()) > COACH.margin(view)


def test_the_coach_says_when_it_is_close():
    verdicts = set()
    for hand in ("11", "12", "23", "34", "?3", "35"):
        advice = advise(dealt(hand, "45", "26", up="66").view(1))
        *_, second, best = sorted(odds["game"] for odds in advice.odds.values())
        verdicts.add((best - second < 0.005, "Close behind" in advice.why))
    assert verdicts == {(True, True), (False, False)}


def test_every_move_has_the_same_columns_and_a_token_counts_its_own_effect():
    odds = advise(dealt("?6", "34", tokens=["major-fraud"]).view(1)).odds
    assert {tuple(chances) for chances in odds.values()} == {("round", "game", "sabacc")}
    assert (odds[Stand()]["sabacc"], odds[Use(Token.MAJOR_FRAUD)]["sabacc"]) == pytest.approx((11 / 36, 1))
