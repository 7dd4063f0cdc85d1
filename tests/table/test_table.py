from dataclasses import replace

import pytest

from sabacc_tui.cardkit.moves import Check, Fold
from sabacc_tui.engine.bout import Ending, Result, Status
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import TREND_POINTS
from sabacc_tui.table import books
from sabacc_tui.table.frames import BuyIn, EndNight, NewHand
from sabacc_tui.table.table import Table
from tests.helpers import ME, advance, answer, finish_hand, started


def after_a_hand(credits, pot=0, **rules):
    """A table whose first hand left these credits."""
    table = started(seats=len(credits), **rules)
    table.bout.result = result(credits, pot)
    table = Table(table.night, table.bout)
    table.advance()
    return table


def result(credits, pot=0):
    return Result({seat: Ending(amount, Status.LOST, "lost") for seat, amount in enumerate(credits, 1)}, 3, pot)


def test_an_answer_to_a_stale_question_does_nothing_even_in_the_next_hand():
    table = started()
    question = table.question(ME)
    table.play(ME, Check(), question)
    while table.night.hands < 2:
        before = table.save()
        table.play(ME, Fold(), question)
        table.play(ME, NewHand(), None)
        assert table.save() == before
        advance(table)


@pytest.mark.parametrize("move", [Fold(), NewHand(), BuyIn(), EndNight()], ids=str)
def test_a_refused_move_leaves_the_question_open(move):
    table = started()
    before = table.save(), table.question(ME)
    with pytest.raises(Illegal):
        answer(table, move)
    assert (table.save(), table.question(ME)) == before


def test_the_deal_goes_round_and_the_books_balance():
    table, dealers = started(starting_credits=3000), []
    for _ in range(5):
        dealers.append(finish_hand(table).bout.setup.dealer)
        assert sum(player.credits for player in table.night.players) + table.night.sabacc_pot == 9000
        advance(table)
    assert dealers == [3, 1, 2, 3, 1]


def test_the_deal_passes_over_a_broke_seat_which_sits_out():
    table = advance(after_a_hand([0, 450, 450]))
    assert (table.bout.setup.dealer, table.bout.report()["statuses"][0]) == (2, "broke")


def test_only_the_dealer_raises_the_ante():
    table = after_a_hand([300, 300, 300])
    answer(table, NewHand(raise_ante=True))
    assert finish_hand(table).night.ante == 6
    with pytest.raises(Illegal, match="dealer"):
        answer(table, NewHand(raise_ante=True))


def test_a_broke_person_buys_back_in_and_the_ledger_shows_it():
    table = after_a_hand([0, 600])
    with pytest.raises(Illegal, match="Buy back in"):
        answer(table, NewHand())
    answer(table, BuyIn())
    me = table.night.player(ME)
    assert (me.credits, me.bought, me.rebuys, table.night.ended) == (300, 600, (1,), False)


@pytest.mark.parametrize(("credits", "rebuys"), [([3, 447, 450], True), ([0, 450, 450], False)])
def test_buying_in_needs_an_empty_purse_and_the_house_rule(credits, rebuys):
    with pytest.raises(Illegal, match=r"broke|no rebuys"):
        answer(after_a_hand(credits, rebuys=rebuys), BuyIn())


@pytest.mark.parametrize(("credits", "rebuys", "end"), [([570, 0], True, [600, 0]), ([0, 570], False, [0, 600])])
def test_the_last_seat_with_credits_ends_the_night_and_takes_the_sabacc_pot(credits, rebuys, end):
    night = after_a_hand(credits, 30, rebuys=rebuys).night
    assert (night.ended, night.sabacc_pot, [player.credits for player in night.players]) == (True, 0, end)


def test_buying_in_at_a_table_where_all_are_broke_ends_the_night():
    table = after_a_hand([0, 0], 600)
    answer(table, BuyIn())
    assert (table.night.ended, table.night.player(ME).credits) == (True, 900)


def test_an_ended_night_asks_nothing_more():
    table = after_a_hand([300, 270], 30)
    answer(table, EndNight())
    assert (table.night.ended, table.waiting_for(), table.night.sabacc_pot) == (True, [], 30)


def test_the_trend_stays_bounded_and_spans_the_whole_night_evenly():
    night = started(seats=2).night
    night = replace(night, players=tuple(replace(player, trend=(0,)) for player in night.players))
    for hand in range(1, 1100):
        night = books.settle(night, "sabacc", result([hand, 3]))
        trend = night.player(ME).trend
        assert trend == tuple(range(0, hand + 1, trend[1]))
        assert max(len(trend), len(night.pot_trend)) <= TREND_POINTS


def test_the_seed_is_in_no_frame_and_no_history():
    table = finish_hand(started())
    assert table.night.seed not in repr(table.frame(ME)) + table.unarchived[1].text()
