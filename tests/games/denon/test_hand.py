from random import Random

import pytest

from sabacc_tui.catalog import begin
from sabacc_tui.engine.steps import Illegal, Play
from sabacc_tui.model.posts import MARKUPS, story
from sabacc_tui.storage.records import Record, read_record
from sabacc_tui.table.opening import NightPlan, new_table, table_from
from tests.helpers import ME, RECORDS, answer, denon, finish_hand, play, positions, random_setup, setup


def statuses(hand):
    return " ".join(hand.report()["statuses"])


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("1 flash lock=13", "Core Value is 12"),
        ("1 flash lock=queen", "don't hold the Queen"),
        ("1 flash lock=jedi,jedi", "only one Jedi"),
        ("1 flash lock=-1", "whole number"),
        ("1 flash lock=sith", "no Special"),
        ("1 flash card=core card=special", "once each"),
        ("1 flash skifter=+4", r"\+5"),
        ("1 flash card=", "card=core"),
        ("1 thunder", "Flash post comes next"),
        ("1 thunder lock=3", "Only a Flash"),
    ],
)
def test_an_illegal_post_is_refused_with_its_reason(step, reason):
    with pytest.raises(Illegal, match=reason):
        play(denon((12, 1, 5), (9, 2, 2)), step)


def test_everyone_stakes_the_smallest_stack_and_the_ante_stands():
    hand = play(begin(setup([300, 0, 6, 300], "denon", ante=9)), "4 ante 9")
    assert (hand.report()["credits"], hand.pot, hand.ante) == ([294, 0, 0, 294], 18, 9)


@pytest.mark.parametrize(
    ("post", "net"),
    [
        ("lock=12,evil-one, roll 7", 4),
        ("lock=12,jedi,evil-one, roll 7", -3),
        ("lock=12,jedi,evil-one card=special, roll 1, roll 7", 4),
    ],
)
def test_even_a_jedi_counts_as_something_erased(post, net):
    hand = denon((12, 1, 5), (9, 2, 2))
    for step in f"1 flash {post}".split(", "):
        hand.apply(hand.parse(step))
    assert hand.report()["totals"][0] == net


def test_a_seat_that_bombs_in_flash_has_no_shift_and_caught_outranks_bombed():
    hand = play(denon((20, 1, 1), (20, 1, 1)), "1 flash card=core, roll 6, roll 1, 2 flash skifter=+5, roll 67, roll 1")
    assert (statuses(hand), hand.report()["totals"], hand.report()["credits"]) == (
        "bombed caught",
        [26, 25],
        [300, 300],
    )


def test_an_erased_skifter_is_not_exposed_by_a_tie():
    hand = denon((10, 1, 1), (5, 1, 1))
    play(hand, "1 flash skifter=+5, roll 1, roll 5, 1 thunder, 2 flash, roll 2, 2 thunder")
    assert statuses(hand) == "won won"


def test_after_a_tie_exposes_cheats_the_lead_is_settled_again():
    hand = denon((15, 1, 1), (15, 1, 1), (10, 1, 1), (15, 1, 1))
    for seat in (1, 2, 3):
        play(hand, f"{seat} flash, roll 2, {seat} thunder skifter=+5, roll 1")
    assert statuses(play(hand, "4 flash, roll 2, 4 thunder")) == "caught caught caught won"


def test_until_the_outcome_a_seat_learns_only_who_is_done():
    for seed in range(30):
        rng = Random(seed)
        for hand in positions(begin(random_setup(rng, "denon")), rng):
            for seat in () if hand.result else (None, *hand.order):
                view = hand.view(seat)
                assert (view.history, view.shown) == (hand.histories.get(seat), {})
                assert set(view.statuses.values()) <= {"in", "broke"}
                assert all(type(event).__name__ in ("Anted", "Done") or event.seat == seat for event in view.log)


def test_the_order_of_posts_changes_no_die():
    def dice(bots_first):
        table = new_table(NightPlan("denon", "Ana", 4, "regular", setup([3]).rules, "order"))
        table.advance()
        while not bots_first and table.question(ME) is not None and not table.night.settled:
            answer(table, table.frame(ME).view.moves()[0])
        return finish_hand(table).bout.histories

    assert dice(True) == dice(False)


def test_a_save_between_the_rounds_goes_on_to_the_same_end():
    table = new_table(NightPlan("denon", "Ana", 3, "master", setup([3]).rules, "save"))
    table.advance()
    answer(table, table.frame(ME).view.moves()[0])
    resumed, remark = table_from(table.save())
    assert (remark, resumed.frame(ME).view.flashing) == ("", False)
    assert finish_hand(resumed).save() == finish_hand(table).save()
    assert sum(isinstance(step, Play) and step.seat == 1 for step in table.bout.steps) == 2


@pytest.mark.parametrize(
    ("markup", "name", "shown"),
    [("markdown", "*[x](y)_<b>", r"\*\[x\](y)\_\<b\>"), ("bbcode", "[/b][url=x]", "［/b］［url=x］")],
)
def test_a_forum_post_has_every_round_and_keeps_names_as_text(markup, name, shown):
    record = read_record(RECORDS / "denon-skifter-caught-on-the-tie.toml")
    seats = (type(record.setup.seats[0])(name, 300), record.setup.seats[1])
    table = type(record.setup)("denon", seats, 2, 3, record.setup.rules)
    post = MARKUPS[markup].post(story(Record(table, record.steps).replay().view(None)))
    assert name not in post
    for words in (shown, "Core Value 12, Jedi (0) and Evil One (-15). Net score -3", "d100 = 47", "Net score +13"):
        assert words in post
