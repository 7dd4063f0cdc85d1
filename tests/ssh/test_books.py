"""The books follow the saves through kills, full disks and backups, and damage to them is never silent."""

import asyncio
import errno
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest

from sabacc_tui.schema import BadFile
from sabacc_tui.server import loaded_tables
from sabacc_tui.server.database import FILE, Database
from sabacc_tui.server.session import CLOSING_UNSAVED
from sabacc_tui.storage import saves
from sabacc_tui.storage.saves import Slot
from tests.programs import needs
from tests.ssh.books import full_disk, hand, in_play, open_knockout, open_table, opened, ratings, saved
from tests.ssh.client import HOST, enrolled, new_key
from tests.table.company import at_rest, play_until, quick, until

RATED = {"ana": 1017, "ben": 991}


@pytest.fixture(autouse=True)
def retry_at_once(monkeypatch):
    monkeypatch.setattr(loaded_tables, "RETRY_SECONDS", 0.01)


def nets(registry):
    return {one.id: round(one.winnings * 300 / 1_000_000) for one in registry.leaderboard.entries()}


def files_of_tables(folder):
    return list((folder / "tables").iterdir())


async def test_a_kill_between_a_save_and_the_books_is_caught_up_with_once(tmp_path):
    async with opened(tmp_path / "live") as (registry, _):
        host, ana, ben = open_knockout(registry, "ana", "ben")
        with full_disk(saves=False):
            await hand(host, ana, ben)
            ben.leave()
            await saved(host)
            assert not registry.leaderboard.entries()
            shutil.copytree(tmp_path / "live", tmp_path / "killed")
    for _ in range(2):
        async with opened(tmp_path / "killed") as (registry, troubles):
            await at_rest()
            assert (troubles, ratings(registry)) == ([], RATED)
            assert nets(registry) == {one.id: one.own_net for one in host.table.night.people_ever}
            assert not registry.has_a_seat("ben")


@pytest.mark.parametrize("saves_too", [False, True])
@pytest.mark.parametrize("everyone_leaves", [False, True])
async def test_the_books_catch_up_by_themselves_once_the_disk_has_room(tmp_path, saves_too, everyone_leaves):
    async with opened(tmp_path) as (registry, _):
        host, ana, ben = open_knockout(registry, "ana", "ben")
        await saved(host)
        with full_disk(saves=saves_too):
            await hand(host, ana, ben)
            ben.leave()
            if everyone_leaves:
                ana.leave()
            await until(lambda: host.unwritten)
            assert host.slot.file.exists() and not ratings(registry)
        await until(lambda: ratings(registry) == RATED)
        await until(lambda: bool(files_of_tables(tmp_path)) != everyone_leaves)
        await until(lambda: registry.people.profile_of("ben").statistics.read().nights)
    assert registry.unsaved == []


async def test_a_stop_on_a_full_disk_names_the_table_and_the_next_start_rates_it(tmp_path):
    with ExitStack() as stack:
        async with opened(tmp_path) as (registry, _):
            host, ana, ben = open_knockout(registry, "ana", "ben")
            stack.enter_context(full_disk(saves=False))
            await hand(host, ana, ben)
            ben.leave()
            ana.leave()
    assert registry.unsaved == ["Ana's table: Its result can't be written."]
    async with opened(tmp_path) as (registry, troubles):
        assert (troubles, ratings(registry), files_of_tables(tmp_path)) == ([], RATED, [])


async def test_a_kill_between_a_result_and_deleting_its_save_brings_no_table_back(tmp_path, monkeypatch):
    async with opened(tmp_path / "live") as (registry, _):
        _, ana, ben = await in_play(registry, "denon")
        with monkeypatch.context() as patch:
            patch.setattr(Slot, "erase", lambda _: shutil.copytree(tmp_path / "live", tmp_path / "killed"))
            ben.leave()
            ana.leave()
        result = nets(registry)
    async with opened(tmp_path / "killed") as (registry, troubles):
        assert (troubles, registry.summaries(), files_of_tables(tmp_path / "killed")) == ([], [], [])
        assert nets(registry) == result == {"ana": -3, "ben": -3}


async def test_a_table_that_cannot_be_saved_is_not_shelved_and_cannot_be_half_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(loaded_tables, "MOST_IDLE", 1)
    async with opened(tmp_path) as (registry, _):
        (host, ana, ben), other = await in_play(registry), open_table(registry, "cal")
        with full_disk():
            await play_until(lambda: host.table.waiting_for() != ["ben"], ben)
            for client in (ana, ben, other.admit("cal", "Cal")):
                client.detach()
            with pytest.raises(OSError, match="No space"):
                registry.close_table(host.slot.file.stem, "Closed.")
            assert host in registry.tables


async def test_a_real_full_database_changes_nothing_and_is_an_error_like_any_files(tmp_path):
    async with opened(tmp_path) as (registry, _):
        database = registry.people._database
        database.run("PRAGMA max_page_count = 1")
        with pytest.raises(OSError, match="disk is full"), database.transaction():
            for number in range(1000):
                registry.people.add_player(f"key-{number}", "Han")
        assert registry.people.count() == 3


async def test_players_and_the_host_are_told_the_truth_when_a_stop_cannot_save(serve, connect):
    server = await serve()
    shared, alone = await connect(server, "Han", new_key()), await connect(server, "Leia", new_key())
    await alone.click("Play alone")
    await alone.click("New game")
    await shared.sees("Quick seat")
    with full_disk(books=False):
        await alone.click("Sit down")
        await shared.press("g")
        for client in (shared, alone):
            await client.sees("NOT SAVED")
        _, *words = await asyncio.gather(server.close(), shared.last_words(), alone.last_words())
    assert words == [CLOSING_UNSAVED] * 2
    assert [trouble.partition(":")[0] for trouble in server.unsaved] == ["Leia's own game", "Han's table"]


async def test_serve_ends_with_a_failing_status_when_a_table_is_not_saved(connect, home):
    words = [sys.executable, "-m", "sabacc_tui", "serve", "--port", "0"]
    process = await asyncio.create_subprocess_exec(*words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    try:
        async with asyncio.timeout(60):
            port = int((await process.stdout.readline()).split(b":")[1].split(b".")[0])
            # A file where the folder should be stops root from writing too.
            (home / "server/tables").write_text("")
            han = await connect(port, "Han", new_key())
            await han.click("Quick seat")
            await han.sees("NOT SAVED")
            process.terminate()
            await han.last_words()
            printed = (await process.communicate())[0].decode()
    finally:
        if process.returncode is None:
            process.kill()
    assert (process.returncode, "Han's table: The game can't be saved" in printed) == (1, True)
    assert "Every table is saved" not in printed


async def test_a_start_reads_only_the_tables_that_it_loads(tmp_path, monkeypatch):
    monkeypatch.setattr(loaded_tables, "MOST_IDLE", 2)
    async with opened(tmp_path) as (registry, _):
        for number in range(8):
            open_table(registry, f"key-{number}").admit(f"key-{number}", "Dee").detach()
    read, read_save = [], saves.read_save
    monkeypatch.setattr(saves, "read_save", lambda file: read.append(file) or read_save(file))
    async with opened(tmp_path) as (registry, _):
        assert (len(read), registry.count_tables()) == (2, 8)
        assert [host.room.opener for host in registry.tables] == ["key-6", "key-7"]


async def test_one_damaged_table_or_file_of_statistics_costs_nobody_else(tmp_path, caplog):
    async with opened(tmp_path) as (registry, _):
        other = open_table(registry, "cal")
    for file in (other.slot.file, other.slot.previous):
        file.write_text("")
    (damaged := tmp_path / "players/ben/statistics.toml").parent.mkdir(parents=True)
    damaged.write_text("[[[")
    caplog.set_level("INFO", "sabacc")
    async with opened(tmp_path) as (registry, [trouble]):
        assert str(other.slot.file) in trouble and not registry.has_a_seat("cal")
        host, ana, ben = open_knockout(registry, "ana", "ben")
        await hand(host, ana, ben)
        ben.leave()
        ana.leave()
        assert ratings(registry) == RATED and registry.people.profile_of("ana").statistics.read().nights == 1
    assert str(damaged) in caplog.text and registry.unsaved == []


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda file: file.write_bytes(b""), "damaged"),
        (lambda file: file.write_bytes(b"rubbish" * 1000), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:10_000]), "damaged"),
        (lambda file: file.unlink(), "missing"),
        (lambda file: sqlite3.connect(file).execute("PRAGMA user_version = 99").connection.close(), "newer version"),
    ],
)
async def test_harm_to_the_books_never_lifts_the_bans_in_silence(serve, harm, words):
    await (server := await serve()).close()
    harm(server.folder / FILE)
    with pytest.raises(BadFile, match=f"{FILE}.*{words}"):
        await serve()


@pytest.mark.parametrize("content", [None, "rubbish"])
async def test_a_lost_secret_makes_nobody_a_stranger(serve, content):
    _, code = enrolled((first := await serve()).people)
    await first.close()
    secret = (file := first.folder / "secret").read_text()
    file.write_text(content) if content else file.unlink()
    assert (await serve()).people.identify(code, None, HOST).name == "Han" and file.read_text() == secret


async def test_chat_removals_and_mutes_outlast_a_kill(tmp_path):
    async with opened(tmp_path / "live") as (registry, _):
        host, ana, ben = await in_play(registry)
        host.admit("cal", "Cal", watching=True).say("Boo")
        ana.say("Hush")
        ben.mute("cal")
        ana.remove("cal")
        await at_rest()
        shutil.copytree(tmp_path / "live", tmp_path / "killed")
    async with opened(tmp_path / "killed") as (registry, _):
        again = registry.table_of("ana")
        assert again.company == host.company and not again.has_room_for("cal")
        heard = [[line.words for line in quick(again.admit(one, one)).earlier_chat] for one in ("ana", "ben")]
        assert heard == [["Boo", "Hush"], ["Hush"]]


@needs("tar")
@pytest.mark.parametrize("running", [True, False])
async def test_a_backup_is_private_and_restores_everything(serve, connect, admin, home, tmp_path, running):
    server, file = await serve(), tmp_path / "backup.tar.gz"
    (ana, code), (ben, _) = enrolled(server.people, "Ana"), enrolled(server.people, "Ben", b"ben")
    host, *clients = open_knockout(server.registry, ana.id, ben.id)
    await hand(host, *clients)
    clients[0].say("Good game")
    clients[1].leave()
    await saved(host)
    if not running:
        await server.close()
    await admin("backup", str(file))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    await server.close()
    shutil.rmtree(server.folder)
    subprocess.run(["tar", "-xzf", file, "-C", home], check=True)
    assert stat.S_IMODE(server.folder.stat().st_mode) == 0o700
    again = await serve()
    assert (again.ssh.fingerprint, ratings(again.registry)) == (server.ssh.fingerprint, {ana.id: 1017, ben.id: 991})
    assert again.registry.table_of(ana.id).table.save() == host.table.save()
    assert again.registry.table_of(ana.id).past(1).night.hands == ben.profile.statistics.read().bouts == 1
    await (await connect(again, code)).sees("Good game")


async def test_a_backup_holds_the_books_still_while_it_reads_the_tables(server, admin, tmp_path, monkeypatch):
    await saved(open_table(server.registry))
    monkeypatch.setattr("sabacc_tui.server.database.BUSY_SECONDS", 0)
    refusals = []

    def try_to_write(archive, name, *_):
        if "/tables/" in name:
            with closing(Database(server.folder / FILE)) as books, pytest.raises(OSError, match="locked") as refusal:
                books.run("DELETE FROM tables")
            refusals.append(refusal)

    monkeypatch.setattr("sabacc_tui.server.backup._add", try_to_write)
    await admin("backup", str(tmp_path / "backup.tar.gz"))
    assert refusals


async def test_a_backup_replaces_nothing_and_leaves_no_half(serve, admin, tmp_path, monkeypatch):
    assert "No server has run" in await admin("backup", str(tmp_path / "a"), status=1)
    server = await serve()
    (tmp_path / "old").write_text("precious")
    for file, words in (("old", "there already"), ("no/a", "doesn't exist"), (server.folder / "a", "inside")):
        assert words in await admin("backup", str(tmp_path / file), status=1)
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    assert "No backup was made" in await admin("backup", str(tmp_path / "a"), status=1)
    await server.close()
    (server.folder / FILE).unlink()
    assert "would not be whole" in await admin("backup", str(tmp_path / "a"), status=1)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["home", "old"]
