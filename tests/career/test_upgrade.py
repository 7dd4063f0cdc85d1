"""What earlier releases stored carries on. The files of format 3 are as that release wrote them."""

import tomllib
from dataclasses import replace

import pytest

from sabacc_tui.career import progress
from sabacc_tui.career.cantina import read_cantina
from sabacc_tui.career.cheating import TakeOption
from sabacc_tui.career.file import Career, career_text, read_career
from sabacc_tui.career.run import End
from sabacc_tui.career.tricks import SECOND_DEAL
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.storage.profile import Profile
from tests.career.playing import accounted_for, finish_visit, leave, opened, play, seated
from tests.helpers import ROOT
from tests.storage.releases import SECOND, assert_holds, each, held

FORMATS = ROOT / "saves" / "formats"
CAREERS = [*sorted(FORMATS.glob("career*.toml")), SECOND / "home" / "career.toml"]


def install(text):
    file = Profile.local().career_file
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, "utf-8")


@each(CAREERS)
def test_every_value_of_the_run_and_the_visit_is_read_and_written_back(file):
    values = {key: value for key, value in held(file).items() if key != "road"}
    mixed = tomllib.loads(file.read_text("utf-8"))["format"] == 1
    assert_holds(tomllib.loads(career_text(read_career(file))), values, mixed_tallies=mixed)


@each([file for file in CAREERS if "visit" in held(file)])
def test_a_visit_resumes_at_the_same_step_and_the_run_goes_on_from_it(file):
    install(file.read_text("utf-8"))
    before = opened().career
    assert before == read_career(file)
    leave(visit := seated(opened()))
    assert (visit.remark, visit.table.save(), visit.table.in_duel) == (
        "",
        before.visit.save,
        bool(before.visit.takings),
    )
    run = finish_visit(opened()).career.run
    assert (run.stops[:-1], run.stops[-1].cantina) == (before.run.stops, before.visit.cantina)
    assert run.debt + run.stops[-1].repaid == before.run.debt
    assert run.bankroll == accounted_for(run)


def test_a_debt_and_the_story_are_kept():
    career = read_career(FORMATS / "career.toml")
    assert (career.run.markers, career.run.debt, career.shelf.best[0].end) == (["dive"], 180, End.BEATEN)
    assert (career.visit.cantina, career.visit.beat, career.run.stops[1].beaten_by) == ("docks", ("Vex",), ("Brakka",))
    run = read_career(FORMATS / "career-3-in-debt.toml").run
    assert [(one.after, one.credits) for one in run.dealings] == [(len(run.stops), run.borrowed)]


def test_the_championship_was_no_visit_so_the_run_has_one_more():
    career = read_career(FORMATS / "career-3-championship.toml")
    assert (career.run.visits, career.run.leg, career.visit.save.night.knockout) == (10, 5, True)


def test_its_own_cantinas_are_kept_and_the_fence_comes():
    install((FORMATS / "career-3.toml").read_text("utf-8"))
    keeper = opened()
    assert [cantina.key for cantina in keeper.content.road] == ["cantina", "annex"]
    assert keeper.content.road[0] == read_cantina(FORMATS / "cantina.toml")
    assert keeper.career.run.stock


@pytest.mark.parametrize(("bankroll", "end"), [(60, End.SHORT), (90, None), (900, None)])
def test_a_run_that_counted_on_going_back_to_a_cheap_table_is_not_left_without_a_move(bankroll, end):
    old = read_career(FORMATS / "career-3-championship.toml")
    install(career_text(Career(replace(old.run, bankroll=bankroll), road=old.road)))
    assert (opened().career.run.end, opened().career.shelf.runs) == (end, bool(end))
    if not end:
        keeper = opened()
        assert progress.buy_in(keeper.career.run, keeper.content, keeper.content.final)[1] == bankroll


def test_a_career_that_was_only_looked_at_begins_as_a_first_run():
    install('format = 3\n[shelf]\n[run]\nseed = "a"\n')
    assert opened().career.run.first
    assert not any(read_career(file).run.first for file in CAREERS if "visit" in held(file))


def test_a_duel_resumes_with_its_fan_open_and_no_second_roll():
    install((FORMATS / "career-4.toml").read_text("utf-8"))
    leave(visit := seated(keeper := opened()))
    frame, rolls = visit.table.frame(PLAYER), keeper.career.visit.cheating.rolls
    assert (frame.in_duel, frame.offer.trick, [charm.key for charm in visit.table.terms.charms]) == (
        True,
        SECOND_DEAL,
        ["charm"],
    )
    play(visit.table, TakeOption(0))
    assert visit.table.cheating.rolls == rolls > 0
