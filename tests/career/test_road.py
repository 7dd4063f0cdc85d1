"""A run keeps the cantinas that it began with, and no change to their files ends it."""

import shutil
from dataclasses import replace

import pytest

from sabacc_tui.career import run as rules
from sabacc_tui.career.cantina import read_cantina
from sabacc_tui.career.file import Career, career_text, read_career
from sabacc_tui.career.run import End, Run, Stop
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.ui.career.notice import notice_of_files
from tests.career.playing import ROAD, SMALLEST, keep, leave, opened, play_out, seated, write_cantina
from tests.helpers import ROOT

CHANGES = {
    "broken": lambda: write_cantina(SMALLEST.replace("30", "160")),
    "dearer": lambda: write_cantina(SMALLEST.replace("30", "3000")),
    "deleted": lambda: write_cantina().unlink(),
    "folder deleted": lambda: shutil.rmtree(write_cantina().parent),
    "another before it": lambda: write_cantina(SMALLEST.replace("5", "1").replace("30", "3000"), "first"),
}
each_change = pytest.mark.parametrize("change", CHANGES.values(), ids=list(CHANGES))


def late_run(visits=9):
    """With no marker and no loan to come, and as a release that kept no road wrote it."""
    write_cantina()
    keep(run := Run("late", 90, (Stop("annex", "The Annex", 30, 30),) * visits, borrowed=30))
    return run


def finish_visit():
    play_out((visit := seated(opened())).table)
    leave(visit)
    return opened()


def forget_road():
    file = opened().file
    file.write_text(career_text(replace(read_career(file), road=())))


@each_change
def test_the_first_seat_fixes_the_road_until_the_next_run(change):
    write_cantina()
    leave(seated(first := opened("fixed")))
    change()
    keeper = finish_visit()
    assert keeper.road == first.road
    assert keeper.career.run.stops[0].bought == 30
    keeper.retire()
    keeper.start_again()
    assert list(keeper.road) == opened().in_files != list(first.road)


@each_change
def test_the_last_visit_is_still_there(change):
    run, before = late_run(), opened().road
    change()
    keeper = opened()
    assert (keeper.career.run, keeper.road, rules.visits_left(run, keeper.road)) == (run, before, 1)
    assert finish_visit().career.run.end is End.LATE


def test_a_loan_fixes_the_road_and_a_seed_frees_it():
    write_cantina(SMALLEST.replace("30", "300"))
    opened().borrow()
    write_cantina()
    assert opened().road[0].buy_in == 300
    assert "keeps the cantinas" in notice_of_files(opened())[1]
    assert opened("anew").road[0].buy_in == 30


def test_a_run_that_has_not_begun_follows_the_files():
    assert (opened().road, notice_of_files(opened())) == (ROAD, None)
    write_cantina(SMALLEST + 'tie_break = "kessel_won"')
    assert opened().road[0].name == "The Annex"
    assert "The Annex: tie_break" in notice_of_files(opened())[1]


def test_a_stale_map_buys_no_seat_at_a_price_that_it_did_not_show():
    write_cantina()
    stale = opened("stale")
    write_cantina(SMALLEST.replace("30", "60"))
    finish_visit()
    with pytest.raises(Illegal, match="other cantinas"):
        seated(stale)
    assert stale.road[0].buy_in == 60


@each_change
def test_a_released_run_waits_for_its_files_to_be_put_back(change):
    run = late_run()
    change()
    keeper = opened()
    assert (keeper.career.run, keeper.career.road, keeper.career.shelf.runs) == (run, (), 0)
    assert "put it back" in notice_of_files(keeper)[1]
    shutil.rmtree(write_cantina().parent)
    write_cantina()
    assert len(finish_visit().career.run.stops) == 10


@each_change
def test_a_released_visit_does_not_end_its_run_for_a_changed_file(change):
    late_run(8)
    play_out((visit := seated(opened())).table)
    leave(visit)
    file = visit.slot.file
    file.write_text(career_text(replace(read_career(file), road=())))
    change()
    career = opened().career
    assert (len(career.run.stops), career.run.end) == (9, None)


def test_a_released_run_with_only_our_cantinas_ends_as_it_did():
    keep(Run("late", 90, (Stop("dive", "The Leaky Bulkhead", 90, 90),) * 8))
    leave(seated(opened()))
    forget_road()
    assert finish_visit().career.run.end is End.LATE


def test_a_released_visit_whose_cantina_has_gone_still_pays_its_credits():
    file = write_cantina()
    leave(seated(opened()))
    forget_road()
    file.unlink()
    keeper = finish_visit()
    assert keeper.career.run.bankroll == rules.BANKROLL - 30 + keeper.career.run.stops[0].credits
    assert notice_of_files(keeper)[0] == "A cantina is missing"


def test_every_key_of_a_cantina_is_kept(tmp_path):
    road = (*ROAD, read_cantina(ROOT / "saves" / "formats" / "cantina.toml"), read_cantina(write_cantina()))
    (file := tmp_path / "career.toml").write_text(career_text(career := Career(Run("a"), road=road)))
    assert read_career(file) == career


def test_the_fixture_opens_whole():
    career = read_career(ROOT / "saves" / "formats" / "career-3.toml")
    assert [cantina.key for cantina in career.road] == ["cantina", "annex"]
    assert career.road[0] == read_cantina(ROOT / "saves" / "formats" / "cantina.toml")
