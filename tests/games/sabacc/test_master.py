import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pytest

from benchmarks.pacing import play_hand
from sabacc_tui.cardkit.moves import Bet, Fold, Raise, Wager
from sabacc_tui.catalog import begin
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.sabacc.bots.master import master
from sabacc_tui.games.sabacc.bots.master.choices import choices as open_choices
from sabacc_tui.games.sabacc.bots.master.features import Facts, features, named_features
from sabacc_tui.games.sabacc.bots.master.network import WEIGHT_TYPE, WIDTHS, evaluate
from sabacc_tui.games.sabacc.bots.master.outlook import VALUES, next_card, outlook
from sabacc_tui.games.sabacc.bots.master.reading import read
from sabacc_tui.games.sabacc.rules.cards import DECK, rank, rank_of_values
from sabacc_tui.table.simulation import Trial, simulate
from tests.helpers import cards, dealt, play, positions, random_setup, setup


def choices(hand):
    view = hand.view(hand.waiting_for()[0])
    return Counter(str(master(view, Random(seed))).split()[0] for seed in range(100))


def decisions(seats, hands, style=Style.PLAIN, credits=300, **rules):
    made, rng = [], Random(0)

    def watched(view, rng):
        made.append((view, master(view, rng, style)))
        return made[-1][1]

    for _ in range(hands):
        play_hand(setup([credits] * seats, **rules), watched, rng)
    return made


def test_every_style_moves_legally_and_repeatably_in_any_position():
    rng = Random(0)
    for _ in range(60):
        for hand in positions(begin(random_setup(rng)), rng):
            for view in map(hand.view, hand.waiting_for()):
                bot = partial(master, view, style=rng.choice(list(Style)))
                assert view.refusal(bot(Random(1))) is None
                assert bot(Random(1)) == bot(Random(1))


@pytest.mark.parametrize("seats", [2, 8])
@pytest.mark.parametrize("rules", [{"credits": 3_000_000}, {"call_turn": 50, "max_turns": 50, "shift_on": (1, 2, 3)}])
def test_it_finishes_hands_at_the_limits_of_the_house_rules(seats, rules):
    assert all(view.refusal(move) is None for view, move in decisions(seats, 3, **rules))


def test_the_inputs_have_names():
    facts = Facts(play(dealt("1-coins 2-coins", "ace-coins 8-coins"), "1 bet 6").view(2))
    named = named_features(facts)
    assert (named["cards"]["sabacc"], named["stakes"]["price"], named["bias"]["one"]) == (1, 2 * 6 / 18, 1)
    assert (named["rival's tell"]["wagered this turn"], named["own tell"]["wagered this turn"]) == (1, 0)
    assert len(features(facts)) == WIDTHS[0]


def test_the_network_rounds_each_signal_to_a_whole_number(tmp_path):
    first, second, third = np.zeros((133, 128)), np.zeros((129, 64)), np.zeros((65, 64))
    first[0, :2], second[:2, 0], second[-1, 0], third[0, 0], third[-1, 1] = (2048, -4096), 4096, 8, 4096, -1024
    np.concatenate([first, second, third], axis=None).astype(WEIGHT_TYPE).tofile(tmp_path / "net.bin")
    # 4.6 rounds to 5, half of that to 3, and the bias adds 1.
    assert evaluate(tmp_path / "net.bin", [4.6 / 512] + [0] * 132)[:3] == [4 / 512, -0.25, 0]


def test_numpy_waits_until_a_master_thinks():
    script = "import sys, sabacc_tui.games.sabacc.bots.coach, sabacc_tui.games.sabacc.ui; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_the_outlook_knows_the_odds_through_a_shift():
    bombs = [rank_of_values((kept, card.value)).bombed for kept in (8, 15) for card in DECK]
    assert outlook((8, 15)).shifted_bomb == pytest.approx(sum(bombs) / len(bombs))


def test_it_counts_its_own_cards_and_the_discards():
    hand = dealt("8-coins 2-coins", "8-flasks 1-coins", call_turn=5)
    play(hand, "1 check, 2 check, 1 stand, 2 switch 8-flasks, deal 2 3-coins")
    assert next_card(hand.view(1))[VALUES.index(8)] == 2 / 73


def test_it_notes_what_a_shift_did_to_a_rival_who_stood():
    hand = dealt("2-coins 3-coins", "ace-coins 8-coins", call_turn=5, shift_on=(1,))
    play(hand, "1 check, 2 bet 6, 1 see, 1 stand, 2 stand, roll 1, shift 1 2-coins, shift 2 ace-coins")
    tell = read(hand.view(1)).tells[2]
    assert (tell.unsettled, tell.got, tell.lost, tell.before, tell.size) == (True, 2, 15, 1, 1)


def test_it_goes_for_the_array():
    hand = play(dealt("idiot 2-coins queen", "1-coins 4-coins 5-coins", call_turn=5), "1 check, 2 check")
    assert str(master(hand.view(1), Random(0))) == "switch queen"


def test_it_mends_a_bomb_out():
    assert choices(play(dealt("ace-coins ace-flasks", "1-coins 2-coins"), "1 check, 2 check")) == {"switch": 100}


@pytest.mark.parametrize(("mine", "move"), [("1-flasks 4-flasks", "fold"), ("ace-coins 8-coins", "see")])
def test_it_sees_a_shove_only_with_a_good_hand(mine, move):
    assert choices(play(dealt("1-coins 2-coins", mine), "1 bet 297")) == {move: 100}


@pytest.mark.parametrize("style", Style)
def test_it_bluffs_and_never_stalls(style):
    made = decisions(2, 100, style)
    junk = [(view, move) for view, move in made if isinstance(move, (Bet, Raise)) and rank(view.cards).distance < 15]
    assert junk
    assert not any(str(move) == "stand" for view, move in made if view.turn >= view.rules.call_turn + 2)


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_the_wagers_open_to_it_never_depend_on_its_cards(seats):
    def wagers(view, held):
        return [choice[:3] for choice in open_choices(Facts(replace(view, cards=tuple(cards(held)))))]

    for view, _ in decisions(seats, 5):
        if view.betting:
            assert wagers(view, "ace-coins 8-coins") == wagers(view, "ace-coins ace-flasks")


THREE_STAND = "2 stand, 3 stand, 4 stand, roll 6"
ALL_CHECK, ALL_STAND = "1 check, 2 check, 3 check, 4 check", f"1 stand, {THREE_STAND}"


@pytest.mark.parametrize(
    ("moves", "most"),
    [
        ("1 check, 2 check", 3),
        ("1 bet 3, 2 see", 0),
        ("1 bet 3, 2 raise 9", 18),
        ("1 bet 9, 2 raise 18", 0),
        ("1 bet 9, 2 raise 18, 3 see, 4 see, 1 raise 30", 60),
        ("1 bet 9, 2 raise 18, 3 see, 4 see, 1 raise 3, 2 raise 18, 3 see, 4 see, 1 raise 3", 0),
        (f"1 bet 9, 2 see, 3 see, 4 see, {ALL_STAND}, 1 check", 0),
        (f"1 bet 9, 2 see, 3 see, 4 see, {ALL_STAND}, {ALL_CHECK}, {ALL_STAND}, {ALL_CHECK}, {ALL_STAND}, 1 check", 18),
        (f"{ALL_CHECK}, {ALL_STAND}, " * 3 + "1 bet 30, 2 see, 3 see, 4 see, " + ALL_STAND + ", 1 check", 60),
        (f"{ALL_CHECK}, {ALL_STAND}, " * 3 + f"1 bet 30, 2 raise 3, 3 see, 4 see, 1 fold, {THREE_STAND}", 33),
    ],
)
def test_it_may_answer_whoever_goes_over_its_cap_while_they_stay_in(moves, most):
    hand = dealt(*[f"{rank}-coins {rank}-flasks" for rank in range(1, 5)], call_turn=5, shift_on=(1,))
    offered = open_choices(Facts(play(hand, moves).view(hand.waiting_for()[0])))
    assert max((one.move.amount for one in offered if one.allowed and isinstance(one.move, Wager)), default=0) == most


def test_styles_lean_visibly():
    views = [view for view, _ in decisions(2, 150) if view.cards]

    def count(style, kinds, good):
        return sum(
            isinstance(master(view, Random(seed), style), kinds)
            for seed, view in enumerate(views)
            if (rank(view.cards).distance >= 18) == good
        )

    tight, plain, wild = (count(style, (Bet, Raise), False) for style in (Style.TIGHT, Style.PLAIN, Style.WILD))
    assert 1.3 * tight < plain < wild / 1.3
    assert count(Style.WILD, Fold, False) < count(Style.PLAIN, Fold, False) < count(Style.TIGHT, Fold, False)
    assert count(Style.SLY, Bet, True) < count(Style.PLAIN, Bet, True)
    assert count(Style.SLY, Raise, True) > count(Style.PLAIN, Raise, True)


@pytest.mark.parametrize(("rival", "hands"), [("threshold", 200), ("regular", 5000)])
def test_it_clearly_beats_a_lesser_player(rival, hands):
    assert simulate(Trial("sabacc", ("master", rival), hands, "test", HouseRules()), cores=1)[0].low > 0
