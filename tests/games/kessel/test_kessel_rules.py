import tomllib
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from sabacc_tui.catalog import begin
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, PURE, SYLOP, WHOLE, Deck, Ranking, ranks_of
from sabacc_tui.games.kessel.rules.steps import Choose, Drop, Keep, Pick, Stand
from sabacc_tui.storage.records import BadStep, Record, read_record
from sabacc_tui.table.opening import new_table
from tests.games.kessel.tables import dealt, stocks
from tests.helpers import RECORDS, advance, plan, play, positions, random_setup, setup


@pytest.mark.parametrize("file", sorted(RECORDS.glob("kessel-*.toml")), ids=lambda file: file.stem)
def test_a_worked_game_comes_out_as_written(file):
    expected, record = tomllib.loads(file.read_text())["expect"], read_record(file)
    if "step" in expected:
        with pytest.raises(BadStep) as fault:
            record.replay()
        assert fault.value.number == expected["step"]
        return
    bout = record.replay()
    found = {"finished": bool(bout.result), "waiting_for": list(bout.waiting_for()), **bout.report()}
    assert {key: found[key] for key in expected} == expected


def test_the_484_deals():
    def kind(hand):
        if SYLOP in hand:
            return "pure" if Ranking().score(hand) == PURE else "sylop"
        return "impostor" if IMPOSTOR in hand else "pair" if Ranking().score(hand).sabacc else "unequal"

    kinds = Counter(kind(ranks_of(cards)) for cards in product(*WHOLE.values()))
    assert kinds == {"pure": 1, "pair": 54, "sylop": 42, "impostor": 117, "unequal": 270}


@pytest.mark.parametrize(
    ("ranking", "best_first"),
    [
        (Ranking(), "00 11 02 66 12 23 56 13 46 16"),
        (Ranking(cooked=True), "00 66 05 11 12 56"),
        (Ranking(cooked=True, prime=2), "00 22 66 11"),
        (Ranking(markdown=True), "00 66 01 12 02 16 06"),
    ],
)
def test_the_order_of_hands(ranking, best_first):
    scores = [ranking.score((int(sand), int(blood))) for sand, blood in best_first.split()]
    assert scores == sorted(set(scores))


def test_equal_hands_both_win_and_a_losing_pair_pays_one():
    assert stocks(play(dealt("2*", "22", "33", "14"), "1 stand, 2 stand, 3 stand, 4 stand")) == [6, 6, 5, 3]


@pytest.mark.parametrize(
    ("token", "steps", "after"),
    [
        ("free-draw", "free-draw, 1 take blood", [(5, 1), (5, 1), (6, 0)]),
        ("refund", "refund", [(6, 0), (5, 1), (6, 0)]),
        ("extra-refund", "extra-refund", [(6, 0), (5, 1), (6, 0)]),
        ("embezzlement", "embezzlement", [(5, 2), (5, 0), (6, 0)]),
        ("general-tariff", "general-tariff", [(5, 1), (4, 1), (5, 0)]),
        ("target-tariff", "target-tariff 2", [(5, 1), (3, 1), (6, 0)]),
        ("general-audit", "general-audit", [(5, 1), (5, 1), (4, 0)]),
        ("target-audit", "target-audit 3", [(5, 1), (5, 1), (3, 0)]),
    ],
)
def test_tokens_that_move_chips(token, steps, after):
    bout = play(dealt("12", "34", "66", tokens=[token]), f"1 take sand, 2 take sand, 3 stand, 1 play {steps}")
    assert [(place.stock, place.pot) for place in bout.places.values()] == after


@pytest.mark.parametrize(
    ("tokens", "steps", "reason"),
    [
        (["refund"], "1 play refund", "pot is empty"),
        (["target-audit"], "1 play target-audit 2", "is standing"),
        (["target-tariff"], "1 play target-tariff 1", "must name seat 2"),
        (["immunity", "exhaustion"], "1 play immunity, 1 stand, 2 play exhaustion 1", "Every rival has Immunity"),
        (["immunity", "embargo"], "1 play immunity, 1 stand, 2 play embargo", "has Immunity"),
        (["embargo", "free-draw"], "1 play embargo, 1 stand, 2 play free-draw", "under an Embargo"),
        (["embargo", "immunity"], "1 play embargo, 1 stand, 2 play immunity, 2 draw sand", "must stand"),
        (["markdown", "markdown"], "1 play markdown, 1 stand, 2 play markdown", "already in force"),
        (["refund", "embargo"], "1 take sand, 2 stand, 1 take sand, 2 stand, 1 stand, 2 play embargo", "Nobody moves"),
    ],
)
def test_a_token_that_cant_be_played_says_why(tokens, steps, reason):
    with pytest.raises(Illegal, match=reason):
        play(dealt("12", "34", tokens=tokens), steps)


def test_hands_are_swapped_and_replaced():
    bout = play(dealt("12", "34", tokens=["direct-transaction", "exhaustion"]), "1 play direct-transaction 2")
    assert (bout.view(1).hand, bout.view(2).hand) == ((3, 4), (1, 2))
    play(bout, "1 stand, 2 play exhaustion 1, deal 1 sand-6, deal 1 blood-6")
    assert bout.view(1).hand == (6, 6)
    assert [pile[-1].rank for pile in bout.view(2).discards.values()] == [3, 4]


def test_fraud_needs_no_dice_and_a_prime_pair_beats_the_ones():
    bout = dealt("?6", "11", tokens=["major-fraud", "prime-sabacc"])
    play(bout, "1 play major-fraud, 1 stand, 2 play prime-sabacc, roll 6, roll 6, 2 pick 6, 2 stand, 1 stand, 2 stand")
    assert stocks(bout) == [6, 5]


def test_a_turn_under_an_embargo_is_not_the_last():
    bout = play(dealt("12", "34", tokens=["refund", "embargo"]), "1 stand, 2 play embargo, 2 stand, 1 stand, 2 stand")
    assert (bout.turn, bout.waiting_for()) == (3, (1,))
    assert play(dealt("12", "34", kessel_early_reveal=False), "1 stand, 2 stand").waiting_for() == (1,)


def test_a_winner_left_with_nothing_is_given_a_chip():
    bout = dealt("11", "34", "35", tokens=["refund", "target-audit", "target-tariff"], kessel_chips=4)
    play(bout, "1 stand, 2 play target-audit 1, 2 stand, 3 play target-tariff 1, 3 stand, 1 stand, 2 stand, 3 stand")
    assert stocks(bout) == [1, 3, 2]


def test_an_empty_deck_is_made_again_from_all_but_the_top_discard():
    bout, rng = begin(setup([300] * 8, "kessel", kessel_tokens=0)), Random(0)
    while not any(isinstance(event, events.Reshuffled) for event in bout.events):
        if chance := bout.chance():
            bout.apply(chance.outcome(rng.randrange(chance.ways)))
        else:
            play(bout, f"{bout.mover} {'drop' if bout.drawn else 'draw sand'}")
    assert (bout.round, len(bout.decks[Deck.SAND]), len(bout.discards[Deck.SAND])) == (1, 13, 1)


def test_no_card_is_made_or_lost_and_the_safe_move_spends_nothing():
    for seed in range(10):
        rng = Random(seed)
        for bout in positions(begin(random_setup(rng, "kessel")), rng):
            piles = *bout.decks.values(), *bout.discards.values(), *bout.hands.values(), filter(None, [bout.drawn])
            assert sorted(card for pile in piles for card in pile) == sorted(sum(WHOLE.values(), ()))
            for seat in bout.waiting_for():
                assert isinstance(bout.view(seat).safe_move(), Choose | Stand | Keep | Drop | Pick)


def test_a_knockout_buys_in_for_ten_antes_and_its_record_says_so():
    table = new_table(replace(plan(starting_ante=9), game="kessel", bots="novice", knockout=True))
    table.advance()
    advance(table, 5)
    assert table.bout.report()["hand_pot"] == 3 * 90
    assert tomllib.loads(Record.of(table.bout).text())["rules"]["kessel_buy_in"] == 90
