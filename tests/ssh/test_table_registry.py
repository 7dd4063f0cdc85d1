import shutil

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import BadFile
from sabacc_tui.server import loaded_tables
from sabacc_tui.storage.saves import Saves, read_save
from sabacc_tui.table.frames import EndNight, NewHand
from sabacc_tui.table.opening import open_new
from tests.helpers import ROOT, saved_night
from tests.ssh.books import in_play, open_table, opened
from tests.table.company import at_rest, play_until, quick, shared_plan, until


def names_in(folder):
    return sorted(file.name for file in (folder / "tables").iterdir())


@pytest.mark.parametrize("game", GAMES)
async def test_a_killed_server_comes_back_with_every_seat_and_card(game, tmp_path):
    async with opened(tmp_path / "live") as (registry, _):
        host, *_ = await in_play(registry, game)
        # A copy taken with no warning is what a kill leaves.
        shutil.copytree(tmp_path / "live", tmp_path / "killed")
    async with opened(tmp_path / "killed") as (registry, troubles):
        again = registry.table_of("ben")
        await at_rest()
        assert (troubles, again.table.save(), set(again.table.absent)) == ([], host.table.save(), {"ana", "ben"})
        ben = quick(again.admit("ben", "Ben"))
        assert ben.frames[-1].view == host.table.frame("ben").view
        await play_until(lambda: len(again.table.bout.steps) > len(host.table.bout.steps), ben)


async def test_a_damaged_save_goes_on_from_its_spare_copy(tmp_path):
    async with opened(tmp_path) as (registry, _):
        slot = (await in_play(registry))[0].slot
    earlier = read_save(slot.previous)
    slot.file.write_text(cut := slot.file.read_text()[:300])
    async with opened(tmp_path) as (registry, [trouble]):
        assert "one move earlier" in trouble
        assert registry.table_of("ana").table.save() == earlier == read_save(slot.file)
    assert slot.file.with_suffix(".damaged").read_text() == cut
    slot.file.replace(slot.previous)
    slot.file.write_text(cut[:100])
    async with opened(tmp_path):
        assert [slot.file.with_suffix(end).read_text() for end in (".damaged", ".damaged-2")] == [cut, cut[:100]]


async def test_a_file_that_is_no_table_is_named_and_left_alone(tmp_path):
    (tables := tmp_path / "tables").mkdir()
    (tables / "junk.toml").write_text("[[[")
    shutil.copy(ROOT / "saves/first-night.toml", tables)
    async with opened(tmp_path) as (registry, troubles):
        assert registry.tables == []
        assert [trouble.endswith("stays closed.") for trouble in troubles] == [True, True]
    assert names_in(tmp_path) == ["first-night.toml", "junk.toml"]


async def test_a_conflict_copy_and_a_file_past_the_limits_stay_closed_and_the_table_opens(tmp_path):
    async with opened(tmp_path) as (registry, _):
        file = (await in_play(registry))[0].slot.file
    shutil.copy(file, file.with_stem(f"{file.stem} (conflicted copy)"))
    (tmp_path / "tables/deep.toml").write_text('"!".' * 20_000 + "a=1")
    async with opened(tmp_path) as (registry, troubles):
        assert [host.slot.file for host in registry.tables] == [file]
        assert "a second copy" in str(troubles) and "nested more than 32" in str(troubles)


async def test_two_servers_never_host_the_same_table(tmp_path):
    async with opened(tmp_path) as (registry, _):
        await in_play(registry)
        async with opened(tmp_path) as (second, [trouble]):
            assert (second.tables, "another copy" in trouble) == ([], True)


async def test_a_private_table_is_found_only_by_its_code_and_no_plan_picks_a_seed(tmp_path):
    async with opened(tmp_path) as (registry, _):
        public, private = open_table(registry), open_table(registry, "ben", private=True)
        code = private.room.code
        assert registry.listed() == [public]
        assert registry.with_code(f" {code[:3].lower()}-{code[3:]} ") is private
        assert [registry.with_code(typed) for typed in ("", "-", code[:5])] == [None] * 3
        assert public.table.night.seed != private.table.night.seed
    async with opened(tmp_path) as (registry, _):
        assert registry.with_code(code).holds("ben")


async def test_a_person_has_one_seat_at_a_time(tmp_path):
    async with opened(tmp_path) as (registry, _):
        mine, other = open_table(registry), open_table(registry, "ben")
        for attempt in (lambda: open_table(registry), lambda: other.admit("ana", "Ana")):
            with pytest.raises(Illegal, match="another table"):
                attempt()
        mine.admit("ana", "Ana").leave()
        other.admit("ana", "Ana")
        assert registry.table_of("ana") is other


async def test_idle_tables_block_nobody_hold_nothing_open_and_come_back_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(loaded_tables, "MOST_IDLE", 2)
    async with opened(tmp_path) as (registry, _):
        host, ana, ben = await in_play(registry)
        ana.detach()
        ben.detach()
        private = open_table(registry, "cal", private=True)
        private.admit("cal", "Cal").detach()
        for number in range(101):
            open_table(registry, f"key-{number}").admit(f"key-{number}", "Dee").detach()
        assert (len(registry.tables), len(registry.summaries())) == (2, 103)
        assert not host.slot._lock.is_locked
        with pytest.raises(Illegal, match="another table"):
            open_table(registry, "ben")
        assert registry.with_code(private.room.code).holds("cal")
    async with opened(tmp_path) as (registry, troubles):
        assert (troubles, len(registry.tables), len(registry.summaries())) == ([], 2, 103)
        again = registry.table_of("ben")
        assert again.table.save() == host.table.save() and registry.table_of("ana") is again
        ben = quick(again.admit("ben", "Ben"))
        await play_until(lambda: len(again.table.bout.steps) > len(host.table.bout.steps), ben)
        registry.give_up_seat("key-0")
        registry.close_table(next(one.id for one in registry.summaries() if "key-1" in one.people), "Closed.")
        assert len(registry.summaries()) == len(Saves(tmp_path / "tables").files()) == 101


@pytest.mark.parametrize("game", GAMES)
async def test_the_last_to_leave_closes_the_table_and_no_file_is_left(game, tmp_path):
    async with opened(tmp_path) as (registry, _):
        host, ana, ben = await in_play(registry, game)
        watcher = host.admit("cal", "Cal", watching=True)
        registry.watchers.add(lambda: 1 / 0)
        ana.leave()
        assert registry.tables == [host]
        ben.leave()
        await at_rest()
        assert (registry.tables, watcher.dismissed, names_in(tmp_path)) == ([], "Everyone has left that table.", [])


async def test_an_ended_night_is_cleared_away_once_its_screens_have_gone(tmp_path):
    async with opened(tmp_path) as (registry, _):
        host, ana, ben = await in_play(registry, "denon")
        await play_until(lambda: host.table.night.settled, ana, ben)
        ana.play(EndNight(), host.table.question("ana"))
        await until(lambda: ben.frames[-1].night.ended and host.slot.history.exists())
        assert (registry.tables, registry.table_of("ben"), ben.dismissed) == ([], None, "")
        ana.detach()
        ben.detach()
        await at_rest()
        assert names_in(tmp_path) == []


async def test_a_fault_stops_one_table_and_keeps_its_last_save(tmp_path, monkeypatch):
    async with opened(tmp_path) as (registry, _):
        (host, ana, ben), other = await in_play(registry), open_table(registry, "cal")
        good = host.table.save()
        monkeypatch.setattr(host.table, "play", lambda *_: 1 / 0)
        ana.play(NewHand(), None)
        ben.play(NewHand(), None)
        await until(lambda: "It is saved" in ben.dismissed)
        assert registry.tables == [other]
    async with opened(tmp_path) as (registry, _):
        assert registry.table_of("ana").table.save() == good


def test_a_remote_player_keeps_only_so_many_solo_saves(tmp_path):
    saves = Saves(tmp_path, most=2)
    slots = [saved_night(saves, moves=1).slot for _ in range(2)]
    with pytest.raises(BadFile, match="keeps 2 for each player"):
        open_new(saves, shared_plan())
    slots[0].release()
    saves.delete(slots[0].file)
    assert open_new(saves, shared_plan()).table.night.name == "Night 1"
