import errno
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.records import FORMAT, Record, TooNew
from sabacc_tui.storage.saves import InUse, Save, Slot, read_save, read_save_or_record
from sabacc_tui.table.opening import open_new, open_outside, open_previous, open_saved, table_from
from tests.helpers import ME, RECORDS, ROOT, advance, plan, saved_night, started


@pytest.fixture
def night(saves):
    opened = saved_night(saves)
    opened.slot.release()
    return opened


def test_every_prefix_of_a_save_is_refused_or_equal(saves):
    opened = saved_night(saves, 1, seats=2)
    file = opened.slot.file
    for length in reversed(range(file.stat().st_size + 1)):
        os.truncate(file, length)
        assert saves.entry(file).save in (None, opened.table.save())


def test_a_save_survives_windows_line_ends(night):
    file = night.slot.file
    file.write_bytes(file.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_save(file) == night.table.save()


def test_a_save_that_an_editor_turned_into_utf_16_opens_when_it_is_named(night):
    file = night.slot.file
    file.write_bytes(file.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert read_save_or_record(file) == night.table.save()


def test_a_damaged_save_is_left_untouched_and_the_move_before_is_offered(saves, night):
    file = night.slot.file
    file.write_bytes(damaged := file.read_bytes().replace(b"credits = 300", b"credits = 900"))
    entry = saves.latest()
    assert file.name in str(entry.fault)
    recovered = open_previous(saves, entry)
    assert recovered.table.save().record == advance(started(), 3).save().record
    recovered.slot.write(recovered.table.save())
    assert file.read_bytes() == damaged


def test_a_save_from_a_newer_version_says_so(saves, night):
    night.slot.file.write_text(night.slot.file.read_text().replace(f"format = {FORMAT}", f"format = {FORMAT + 1}"))
    entry = saves.latest()
    assert isinstance(entry.fault, TooNew)
    assert entry.previous is None


def test_a_full_disk_keeps_the_last_good_save_and_leaves_no_litter(saves, monkeypatch):
    opened = saved_night(saves)
    good, files = opened.table.save(), set(saves.folder.iterdir())

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        opened.slot.write(advance(opened.table).save())
    assert (read_save(opened.slot.file), set(saves.folder.iterdir())) == (good, files)


def test_two_copies_never_write_one_save(saves):
    first = saved_night(saves)
    for meddle in (saves.open, saves.delete, lambda file: saves.rename(file, "Mine")):
        with pytest.raises(InUse):
            meddle(first.slot.file)
    assert read_save(first.slot.file) == first.table.save()


def test_two_new_nights_get_two_files_before_either_is_written(saves):
    first, second = open_new(saves, plan()), open_new(saves, plan())
    assert first.slot.file != second.slot.file


def test_a_copy_that_lost_its_lock_does_not_undo_the_others_play(saves, night):
    other = open_saved(saves, night.slot.file)
    other.slot.write(advance(other.table).save())
    other.slot.release()
    night.slot.write(night.table.save())
    assert read_save(other.slot.file) == other.table.save()
    assert read_save(night.slot.file) == night.table.save().renamed("Night 1 (here)")


PLAY_FOR_EVER = """
from sabacc_tui.storage.profile import Profile
from tests.helpers import advance, saved_night

opened = saved_night(Profile.local().saves, 0, starting_credits=30_000)
while True:
    opened.slot.write(advance(opened.table).save())
    print(flush=True)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
@pytest.mark.parametrize("moves", [2, 45])
def test_a_killed_game_loses_at_most_the_move_in_flight(saves, moves):
    with subprocess.Popen([sys.executable, "-c", PLAY_FOR_EVER], cwd=ROOT, stdout=subprocess.PIPE) as game:
        try:
            told = game.stdout.read(moves)
        finally:
            game.kill()
        told += game.stdout.read()
    assert game.returncode == -signal.SIGKILL
    table = advance(started(starting_credits=30_000), len(told))
    either = [table.save().record, advance(table).save().record]
    assert open_saved(saves, saves.latest().file).table.save().record in either
    assert not list(saves.folder.glob(".*.tmp"))


def test_opening_a_save_clears_away_a_killed_writers_file(saves, night):
    leftover = saves.folder / f".{night.slot.file.name}.123.tmp"
    leftover.touch()
    saves.open(night.slot.file)
    assert not leftover.exists()


def test_resuming_after_every_move_never_redeals_or_rerolls(tmp_path):
    straight, paused, file = started(), started(), tmp_path / "night.toml"
    while straight.night.hands < 3:
        file.write_text(advance(paused).save().text())
        paused, remark = table_from(read_save(file))
        assert (paused.frame(ME).view, paused.night, remark) == (advance(straight).frame(ME).view, straight.night, "")


def test_an_illegal_saved_bout_starts_again_from_the_ledger(saves, night):
    save = night.table.save()
    night.slot.write(Save(Record(save.record.setup, (*save.record.steps, "1 bet 4")), save.night))
    night.slot.release()
    opened = open_saved(saves, night.slot.file)
    assert "starts again" in opened.remark
    assert (opened.table.bout.steps, opened.table.bout.report()["credits"]) == ([], [300] * 3)


def test_a_ledger_that_seats_one_player_twice_is_refused(night):
    save = night.table.save()
    night.slot.write(Save(save.record, replace(save.night, sitting=("p1", "p1", "p3"))))
    with pytest.raises(BadFile, match="sitting"):
        read_save(night.slot.file)


def test_the_whole_of_a_very_long_seed_counts_and_the_save_stays_small(saves):
    first, second = (saved_night(saves, 1, seed="9" * 100_000 + end) for end in ("a", "\udcff"))
    assert read_save(first.slot.file).record.steps != read_save(second.slot.file).record.steps
    assert first.slot.file.stat().st_size < 3000


@pytest.mark.parametrize("name", ["[/", "\x1b", "漢" * 200, "a\udcff", '"""\\', "../../up", "a \0 b"], ids=ascii)
def test_any_name_is_saved_and_read_back(saves, name):
    opened = saved_night(saves, 1, name=name)
    assert read_save(opened.slot.file) == opened.table.save()
    assert saves.create(name)[0].file.parent == saves.folder


@pytest.mark.parametrize("name", ["", " \x1b ", "night 1"], ids=ascii)
def test_a_save_is_not_renamed_to_nothing_or_to_anothers_name(saves, night, name):
    second = saved_night(saves).slot
    second.release()
    with pytest.raises(BadFile, match="name"):
        saves.rename(second.file, name)
    assert read_save(second.file).night.name == "Night 2"


def test_a_new_night_never_takes_a_renamed_ones_name(saves, night):
    saves.rename(night.slot.file, "Night 2")
    assert open_new(saves, plan()).table.night.name == "Night 3"


def test_deleting_takes_the_spare_copy_too(saves, night):
    saves.delete(night.slot.file)
    assert not saves.entries()
    assert not Slot(night.slot.file).previous.exists()


def test_a_bare_record_is_copied_in_with_the_player_in_the_seat_to_move(saves):
    opened = open_outside(saves, RECORDS / "sabacc-shift-at-any-time.toml")
    assert [person.name for person in opened.table.night.people] == ["Vex"]
    assert saves.holds(opened.slot.file)


def test_a_new_game_among_many_parses_only_saves_that_may_have_its_name(saves, monkeypatch):
    for _ in range(12):
        (slot := saved_night(saves, moves=1).slot).release()
    saves.rename(saves.folder / "night-2.toml", "NIGHT 13")
    saves.rename(slot.file, 'Ana\'s "big" \\ night')
    parsed, entry = [], saves.entry
    monkeypatch.setattr(saves, "entry", lambda file: parsed.append(file.name) or entry(file))
    assert (saves.create()[1], parsed) == ("Night 14", ["night-2.toml"])
    assert saves.find('ana\'s "BIG" \\ night').file == slot.file
