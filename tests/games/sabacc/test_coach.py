import re
from random import Random
from statistics import mean

import pytest

from benchmarks.pacing import play_hand
from sabacc_tui.cardkit.moves import Bet, Fold, See, Stand, Wager
from sabacc_tui.catalog import begin
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.games.sabacc.bots.coach import advise, cost
from sabacc_tui.games.sabacc.bots.master import master
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.master.judgement import estimate
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Switch
from sabacc_tui.games.sabacc.rules.view import Phase
from tests.helpers import dealt, play, positions, random_setup, setup

USUAL_SHIFTS = {"shift_on": (1, 2)}


def test_the_advised_move_costs_nothing_and_no_move_costs_less():
    rng = Random(0)
    for _ in range(25):
        for hand in positions(begin(random_setup(rng)), rng):
            for view in map(hand.view, hand.waiting_for()):
                moves = list(view.moves())
                if view.phase is Phase.BETTING and view.most_bet:
                    moves.append(view.wager(rng.randrange(CHIP, view.most_bet + 1, CHIP)))
                assert cost(view, advise(view).best) == 0
                assert all(0 <= cost(view, move) < float("inf") for move in moves)


def test_folding_a_sabacc_to_a_shove_costs_a_large_part_of_the_stack():
    view = play(dealt("1-coins 2-coins", "ace-coins 8-coins", **USUAL_SHIFTS), "1 bet 297").view(2)
    assert advise(view).best == See()
    assert 50 < cost(view, Fold()) < 303


def test_seeing_a_shove_with_junk_is_dear_and_the_coach_names_the_price():
    view = play(dealt("1-coins 2-coins", "1-flasks 4-flasks", **USUAL_SHIFTS), "1 bet 297").view(2)
    assert "short of the 50% that seeing needs" in advise(view).why
    assert 50 < cost(view, See()) < 297


def test_spoiling_a_sabacc_costs_more_in_a_bigger_pot():
    small, big = (
        play(dealt("ace-coins 8-coins", "1-coins 2-coins", **USUAL_SHIFTS), bets).view(1)
        for bets in ("1 check, 2 check", "1 bet 90, 2 see")
    )
    assert 0 < cost(small, Draw()) < cost(big, Draw())
    assert max(cost(big, Stand()), cost(big, Call())) < cost(big, Draw())


def test_a_shove_with_junk_costs_more_than_a_small_bluff():
    view = dealt("1-flasks 4-flasks", *["1-coins 2-coins", "3-coins 4-coins"], **USUAL_SHIFTS).view(1)
    assert cost(view, Bet(297)) > cost(view, Bet(6))


def test_a_junk_shove_is_dear_on_the_first_turn_too():
    view = dealt("1-flasks 4-flasks", "1-coins 2-coins", "3-coins 4-coins", call_turn=5, **USUAL_SHIFTS).view(1)
    assert cost(view, Bet(297)) > 5 * view.ante


def test_a_bet_that_nobody_can_match_costs_what_the_matched_part_does():
    view = dealt("1-flasks 4-flasks", "1-coins 2-coins", credits=[300, 33]).view(1)
    assert cost(view, Bet(297)) == cost(view, Bet(30))


def advised_hands(seats, hands):
    rng, given = Random(0), []

    def coached(view, rng):
        if view.seat != 1 or view.phase is Phase.ANTE:
            return master(view, rng)
        given.append((view, advise(view)))
        return given[-1][1].best

    for _ in range(hands):
        play_hand(setup([300] * seats), coached, rng)
    return given


@pytest.mark.parametrize("seats", [2, 5])
def test_advice_is_one_plan_with_a_runner_up_and_a_number(seats):
    given = advised_hands(seats, 30)
    wagers = [advice for _, advice in given if isinstance(advice.best, Wager)]
    assert wagers and all(advice.do.endswith(("then stand", "then call")) for advice in wagers)
    for view, advice in given:
        assert not re.search(r"is 0% for", advice.why)
        if len(view.moves()) > 2 and not view.betting:
            assert re.search(r"(stand|draw|switch|call)ing", advice.why)
            assert re.search(r"\d|close", advice.why)


@pytest.mark.parametrize("twins", ["9-coins 9-flasks", "ace-coins ace-flasks"])
def test_the_runner_up_is_never_the_same_move_in_another_suit(twins):
    advice = advise(play(dealt(twins, "1-coins 2-coins", **USUAL_SHIFTS), "1 check, 2 check").view(1))
    assert not (advice.do.startswith("Switch") and "switching" in advice.why)


def test_breaking_up_a_22_is_never_called_close():
    advice = advise(
        play(dealt("9-flasks mistress-coins", "1-coins 2-coins", call_turn=5, **USUAL_SHIFTS), "1 check, 2 check").view(
            1
        )
    )
    assert advice.best == Stand() and "close" not in advice.why


def test_a_bomb_out_is_not_told_to_see_a_bettor_who_can_call_first():
    hand = dealt("1-coins 2-coins", "ace-coins commander-coins", **USUAL_SHIFTS)
    assert advise(play(hand, "1 bet 6").view(2)).best == Fold()


def test_the_chance_of_winning_is_borne_out_at_showdowns():
    rng, calls = Random(0), []

    def watched(view, rng):
        move = master(view, rng)
        if move == Call():
            calls.append([view.seat, estimate(Facts(view)).wins])
        return move

    for _ in range(1500):
        hand = play_hand(setup([300, 300]), watched, rng)
        if calls and len(calls[-1]) == 2:
            winners = [seat for seat, ending in hand.result.seats.items() if ending.won]
            calls[-1].append(1 / len(winners) if calls[-1][0] in winners else 0)
    calls.sort(key=lambda call: call[1])
    for half in (calls[: len(calls) // 2], calls[len(calls) // 2 :]):
        assert mean(won for *_, won in half) == pytest.approx(mean(said for _, said, _ in half), abs=0.1)


def test_a_hand_too_poor_to_lock_still_has_a_runner_up():
    hand = dealt("1-coins 2-coins", "3-coins 4-coins", call_turn=5, field=True, **USUAL_SHIFTS)
    advice = advise(play(hand, "1 check, 2 check, 1 stand").view(1))
    assert advice.do == "Lock nothing"
    assert re.search(r"\d%.*locking the [12]", advice.why)


@pytest.mark.parametrize("bets", ["1 bet 30", "1 bet 30, 2 raise 30"])
def test_an_advised_raise_is_at_least_the_bet(bets):
    hand = play(dealt("1-coins 2-coins", *["ace-coins 8-coins", "ace-flasks 8-flasks"], call_turn=5), bets)
    view = hand.view(hand.waiting_for()[0])
    advice = advise(view)
    assert not isinstance(advice.best, Wager) or advice.best.amount >= view.to_see
    assert "rais" in (advice.do + advice.why).lower()


@pytest.mark.parametrize("mine", ["ace-coins commander-coins", "1-coins 4-coins"])
def test_a_player_who_has_bluffed_is_not_told_to_keep_a_hopeless_hand(mine):
    hand = dealt(mine, "1-flasks 2-flasks", "3-flasks 4-flasks", call_turn=5, **USUAL_SHIFTS)
    assert isinstance(advise(play(hand, "1 bet 30, 2 see, 3 see").view(1)).best, Draw | Switch)


def test_standing_is_set_against_the_exact_odds_of_a_new_card():
    hand = dealt("9-flasks mistress-coins", "1-coins 2-coins", call_turn=5, **USUAL_SHIFTS)
    advice = advise(play(hand, "1 check, 2 check").view(1))
    # Of 74 unseen cards, four mend 22 whichever card goes: the 1s on a draw, and the next value up on a switch.
    assert "is 5% to help" in advice.why


@pytest.mark.parametrize("move", [Stand(), Call()])
def test_keeping_a_poor_hand_costs_something(move):
    view = play(dealt("5-coins 4-coins", "ace-flasks 8-flasks"), "1 check, 2 check").view(1)
    assert cost(view, move) > 0
