"""Nothing can be taken back: not by quitting, by a crash, by a second window or through Saved games."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from sabacc_tui.career.file import career_text, read_career
from sabacc_tui.career.run import BANKROLL, End
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import BadFile
from sabacc_tui.storage import saves as saves_module
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import InUse
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.opening import open_outside
from tests.career.playing import DIVE, keep, leave, opened, play_out, seated, with_markers
from tests.helpers import ROOT, advance


def test_quitting_after_every_move_changes_nothing(home):
    straight = seated(opened("same"))
    advance(straight.table, 40)
    leave(straight)
    shutil.rmtree(home)
    opened("same")
    for _ in range(40):
        visit = seated(opened())
        advance(visit.table)
        leave(visit)
    assert visit.table.save().record == straight.table.save().record
    assert replace(visit.table.night, id="") == replace(straight.table.night, id="")


def test_the_buy_in_is_on_the_disk_before_a_card_is_dealt():
    keeper = opened()
    visit, _ = keeper.sit_down(keeper.road[0], "Ana")
    career = read_career(keeper.file)
    assert (career.run.bankroll, career.visit.save.record.steps) == (BANKROLL - DIVE.buy_in, ())
    visit.slot.release()


def test_a_visit_is_settled_once_even_if_the_first_try_crashes(monkeypatch):
    visit = seated(opened("once"))
    credits = play_out(visit.table).night.player(PLAYER).credits
    leave(visit)

    def full(*_, **__):
        raise OSError("full")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(saves_module, "write_safely", full)
        opened()
    career = opened().career
    assert (career.visit, [stop.credits for stop in career.run.stops]) == (None, [credits])
    assert opened().career == career


def test_a_second_window_is_shut_out_of_a_visit_and_then_finds_it_as_it_was_left():
    first, second = opened(), opened()
    visit = seated(first)
    for attempt in (second.open, second.retire, lambda: seated(second)):
        with pytest.raises(InUse):
            attempt()
    advance(visit.table, 5)
    leave(visit)
    second.retire()
    again = seated(second)
    assert (again.resumed, again.table.save()) == (True, visit.table.save())
    leave(again)


def test_a_stale_map_cannot_bring_back_a_run():
    stale = opened()
    opened().retire()
    with pytest.raises(Illegal, match="over"):
        seated(stale)
    stale.retire()
    assert (stale.career.run.end, stale.career.shelf.runs) == (End.RETIRED, 1)


def test_a_visit_cannot_be_opened_as_a_saved_game_and_its_history_holds_no_seed(saves):
    keeper = opened()
    visit = seated(keeper)
    play_out(visit.table)
    leave(visit)
    assert not saves.entries()
    with pytest.raises(BadFile):
        open_outside(saves, keeper.file)
    assert visit.slot.past(1).night.seed == "withheld"


def test_a_seed_is_only_for_a_new_run():
    opened()
    assert opened("new").career.run.seed == make_seed("new")
    keep(run := with_markers(1))
    assert opened("other").career.run == run
    opened().retire()
    assert (opened("other").career.run.seed, opened().career.shelf.runs) == (make_seed("other"), 1)


def test_the_fixture_opens_whole_and_plays_on(home):
    fixture = ROOT / "saves" / "formats" / "career.toml"
    career = read_career(fixture)
    assert (career.run.markers, career.run.debt, career.shelf.best[0].end) == (["dive"], 180, End.BEATEN)
    assert (career.visit.cantina, career.visit.beat, career.run.stops[1].beaten_by) == ("docks", ("Vex",), ("Brakka",))
    home.mkdir()
    Profile.local().career_file.write_text(career_text(career))
    assert opened().career == career
    visit = seated(opened())
    play_out(visit.table)
    leave(visit)
    assert opened().career.run.stops[-1].beat == ("Vex",)


def test_an_ordinary_night_loads_none_of_it():
    code = "import sys, sabacc_tui.cli.screens, sabacc_tui.ui.local; print([m for m in sys.modules if '.career' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT).stdout == "[]\n"
