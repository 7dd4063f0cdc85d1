"""Folders that are synced, have no locks or can't be found, and clocks that are wrong."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.folders import data_folder
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import NO_LOCKS, InUse, Saves, Slot, read_save
from sabacc_tui.storage.statistics import ScoreChange
from sabacc_tui.table.opening import open_saved
from sabacc_tui.table.standing import standing
from tests.helpers import advance, finish_hand, saved_night

fcntl, pwd = pytest.importorskip("fcntl"), pytest.importorskip("pwd")


def play_a_hand(opened):
    table = finish_hand(advance(opened.table, 2))
    opened.slot.write(table.save(), table.unarchived)
    played, table.unarchived = table.unarchived, {}
    return played


def history(file):
    return {number: Slot(file).past(number) for number in read_save(file).night.finished}


def names(saves):
    return [entry.name for entry in saves.entries()]


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_folder_with_no_locks_keeps_saves_and_statistics(saves, home, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(fcntl, "flock", refuse)
    opened = saved_night(saves)
    opened.slot.release()
    assert opened.slot.notices == [NO_LOCKS]
    assert open_saved(saves, saves.latest().file).table.save() == opened.table.save()
    account = Profile.local().statistics
    Profile.local().count([ScoreChange("night", 6, "Night", "sabacc", False, 9, {"sabacc": {"hands": 1}})])
    assert account.read().net == 9
    assert len(list(home.rglob("*.lock"))) <= 2


def test_a_new_night_gives_up_if_every_lock_is_refused(saves, monkeypatch):
    def refuse(slot):
        raise InUse(slot.file)

    monkeypatch.setattr(Slot, "claim", refuse)
    with pytest.raises(BadFile, match="SABACC_HOME"):
        saves.create()


@pytest.mark.parametrize("chosen", ["", "~/sabacc", "~nobody-at-all/sabacc"])
def test_with_no_home_the_player_is_asked_for_a_folder(monkeypatch, chosen):
    def nobody(_):
        raise KeyError

    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SABACC_HOME", chosen)
    monkeypatch.setattr(pwd, "getpwuid", nobody)
    with pytest.raises(BadFile, match=r"home folder can't be found\. Set SABACC_HOME"):
        data_folder()


def test_a_deleted_current_folder_matters_only_to_a_relative_home(tmp_path, saves, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert saved_night(Profile.local().saves).table.save() == saves.latest().save
    monkeypatch.setenv("SABACC_HOME", "here")
    with pytest.raises(BadFile, match="current folder has been deleted"):
        data_folder()


@pytest.mark.parametrize("arriving", ["*", "*.toml", "*.history"])
def test_a_save_that_is_replaced_while_open_is_kept_beside_ours(saves, tmp_path, arriving):
    ours, theirs = saved_night(saves), saved_night(Saves(tmp_path / "laptop"), seed="other")
    our_hands, their_hands = play_a_hand(ours), play_a_hand(theirs) | play_a_hand(theirs)
    file = ours.slot.file

    def sync(pattern):
        for item in theirs.slot.file.parent.glob(f"night-1{pattern}"):
            if item.is_dir():
                shutil.copytree(item, saves.folder / item.name, dirs_exist_ok=True)
            else:
                shutil.copy(item, saves.folder)

    sync(arriving)
    our_hands |= play_a_hand(ours)
    sync("*")
    assert names(saves) == ["Night 1 (here)", "Night 1"]
    assert (read_save(file), history(file)) == (theirs.table.save(), their_hands)
    assert read_save(ours.slot.file) == ours.table.save().renamed("Night 1 (here)")
    assert history(ours.slot.file) == our_hands
    assert ours.slot.notices == ["Another copy replaced this save. Both are in Saved games: this is Night 1 (here)."]
    assert open_saved(saves, file).table.save() == theirs.table.save()


def test_a_hand_played_again_after_a_crash_is_no_conflict(saves):
    first = saved_night(saves)
    before = first.slot.file.read_bytes()
    play_a_hand(first)
    first.slot.release()
    first.slot.file.write_bytes(before)
    play_a_hand(open_saved(saves, first.slot.file))
    assert names(saves) == ["Night 1"]


def test_a_save_that_is_deleted_while_open_comes_back_with_its_history(saves):
    opened = saved_night(saves)
    hands = play_a_hand(opened)
    shutil.rmtree(saves.folder)
    hands |= play_a_hand(opened)
    assert (saves.latest().save, history(opened.slot.file)) == (opened.table.save(), hands)
    assert "deleted" in opened.slot.notices[0]


@pytest.mark.parametrize("name", ["night-1 (Ana's conflicted copy 2026-05-04)", "night-1.sync-conflict-20260504-AB"])
def test_a_sync_tools_conflict_copy_opens_and_leaves_the_original_alone(saves, name):
    original = saved_night(saves)
    copy = open_saved(saves, Path(shutil.copy(original.slot.file, saves.folder / f"{name}.toml")))
    play_a_hand(copy)
    assert [entry.save for entry in saves.entries()] == [copy.table.save(), original.table.save()]


@pytest.mark.parametrize("date", [0, -(2**31), 2**33, 2**40, 2**62])
def test_the_latest_save_is_the_last_played_whatever_the_dates_say(saves, monkeypatch, date):
    nights = [saved_night(saves).slot for _ in range(3)]
    for slot in nights:
        slot.release()
    again = open_saved(saves, nights[1].file)
    play_a_hand(again)
    stat = Path.stat

    def dated(file, **options):
        found = stat(file, **options)
        return os.stat_result((*found[:7], date, date, date)) if file.stem == "night-1" else found

    monkeypatch.setattr(Path, "stat", dated)
    assert names(saves) == ["Night 2", "Night 3", "Night 1"]
    assert all("credits" in standing(entry) for entry in saves.entries())


def test_saves_with_no_order_of_play_go_by_their_numbers(saves):
    night = saved_night(saves).slot.file
    for number in (10, 9):
        shutil.copy(night, saves.folder / f"night-{number}.toml")
    (saves.folder / ".order").write_bytes(b"\xff\0rubbish")
    assert [file.stem for file in saves.files()] == ["night-10", "night-9", "night-1"]
