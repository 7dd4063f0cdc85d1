"""Nothing can be taken back: not by quitting, by a crash, by a second window or through Saved games."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from sabacc_tui.career import fence
from sabacc_tui.career.cheating import Risked
from sabacc_tui.career.file import read_career
from sabacc_tui.career.route import offers
from sabacc_tui.career.run import BANKROLL, CHARACTERS, End
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.tricks import MAGNET, TRICKS
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.engine.steps import Illegal, Roll
from sabacc_tui.schema import BadFile
from sabacc_tui.storage import saves as saves_module
from sabacc_tui.storage.saves import InUse
from sabacc_tui.table.chance import make_seed
from sabacc_tui.table.opening import open_outside
from tests.career.playing import (
    CONTENT,
    DIVE,
    FINAL,
    cantina_of,
    each_game,
    finish_visit,
    keep,
    keep_visit,
    leave,
    opened,
    play_out,
    reckless,
    seated,
    step,
    table_at,
    with_markers,
    write_cantina,
    write_charm,
)
from tests.helpers import ROOT


def shop(keeper, luck):
    run, content = keeper.career.run, keeper.content
    changes = [partial(fence.buy, ware=ware) for ware in fence.on_offer(run, content)]
    changes += [partial(fence.sell, ware=ware) for ware in run.owned(content)[:1]]
    with suppress(Illegal):
        keeper.change_run(luck.choice([*changes, fence.reroll]))


def one_visit(game, quits):
    """Every frame that the player is shown at rest, every d100, and the run that comes of it."""
    cantina = cantina_of(game, trick="magnet" if game == "spike" else "second-deal", cheats=50)
    run = with_markers(0, seed=game, slots=(*TRICKS, "alibi", "house-favour"))
    keep_visit(table_at(cantina, *run.slots, run=run, content=replace(CONTENT, road=(cantina, FINAL))))
    keeper, luck, frames, rolls = opened(), Random(game), [], []
    choose = reckless(luck)
    while keeper.career.visit:
        visit, _ = keeper.sit_down(None, "Ana")
        table = visit.table
        table.on_event = lambda event: rolls.append(event) if isinstance(event, Risked) else None
        table.advance()
        while not table.night.ended:
            frame = table.frame(PLAYER)
            frames.append(replace(frame, question=None, night=replace(frame.night, id="", format=None)))
            step(table, choose)
            if quits:
                break
        leave(visit)
        if table.night.ended:
            (keeper := opened() if quits else keeper).open()
    for _ in range(5):
        shop(keeper := opened() if quits else keeper, luck)
    return frames, rolls, keeper.career


@each_game
def test_quitting_after_every_move_changes_nothing(game, home, monkeypatch):
    monkeypatch.setattr(os, "fsync", int)
    frames, rolls, career = straight = one_visit(game, quits=False)
    shutil.rmtree(home)
    assert one_visit(game, quits=True) == straight
    assert len(rolls) == career.run.stops[0].tricks > 0
    assert any(frame.offer for frame in frames) and career.run.dealings


def test_the_buy_in_is_on_the_disk_before_a_card_is_dealt():
    keeper = opened()
    visit, _ = keeper.sit_down(cantina := offers(keeper.career.run, CONTENT)[0], "Ana")
    career = read_career(keeper.file)
    assert (career.run.bankroll, career.visit.save.record.steps) == (BANKROLL - cantina.buy_in, ())
    visit.slot.release()


def test_a_visit_is_settled_once_even_if_the_first_try_crashes(monkeypatch):
    keep_visit(table := play_out(table_at(DIVE, duel=True)))
    credits = table.visit().takings.credits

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
    leave(visit)
    for attempt in (second.retire, second.start_again):
        with pytest.raises(Illegal, match="under way"):
            attempt()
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


def test_a_hand_that_must_start_again_forgets_the_luck_that_was_due():
    table = table_at(DIVE)
    table.cheating = replace(table.cheating, hand=replace(table.hand, ways=(999,)))
    table.bout.steps.append(Roll(7))
    keep_visit(table)
    leave(visit := seated(opened()))
    assert "starts again" in visit.remark and visit.table.waiting_for()


def test_a_purchase_that_would_end_the_run_is_refused():
    run = with_markers(1, borrowed=30, stock=(MAGNET.key,), gift="")
    keep(run := replace(run, bankroll=fence.price(run, CONTENT, MAGNET)))
    with pytest.raises(Illegal, match="too little for any table"):
        opened().change_run(partial(fence.buy, ware=MAGNET))
    assert opened().career.run == run


def test_a_first_run_is_followed_by_ones_with_a_heat_and_a_character_that_have_been_earned():
    keeper = opened()
    assert keeper.career.run.first
    keeper.retire()
    for locked in ({"heat": 1}, {"character": "dealer"}):
        with pytest.raises(Illegal, match=r"Win the ship|trophies"):
            keeper.start_again(**locked)
    keep(keeper.career.run, Shelf(runs=1, ships=1, trophies=tuple(map(str, range(50)))))
    keeper.start_again(1, "dealer")
    run = opened().career.run
    assert (run.first, run.heat, run.slots, run.trophies) == (False, 1, (CHARACTERS["dealer"].trick,), 50)


def test_the_daily_run_is_the_same_for_everyone_and_comes_once(home):
    def daily(day):
        (keeper := opened()).start_again(daily=day)
        leave(visit := seated(opened()))
        career = finish_visit(opened()).career
        return replace(career, shelf=None), visit.table.save().record, keeper.career.run

    newcomers = daily("2027-01-02")
    opened().retire()
    with pytest.raises(Illegal, match="today's run"):
        daily("2027-01-02")
    assert daily("2027-01-03") != newcomers
    shutil.rmtree(home)
    write_cantina(name="dive")
    write_charm(name="alibi")
    keep(with_markers(0, heat=2), Shelf(runs=9, ships=3, heat_won=3, trophies=tuple("abcdefghij"), backs=("dive",)))
    assert daily("2027-01-02") == newcomers


def test_an_ordinary_night_loads_none_of_it():
    code = "import sys, sabacc_tui.cli.screens, sabacc_tui.ui.local; print([m for m in sys.modules if '.career' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT).stdout == "[]\n"
