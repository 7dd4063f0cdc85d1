"""A server's folder, as an earlier release left it, must open whole in every later one."""

import shutil
import sqlite3
import tomllib
from contextlib import closing
from dataclasses import asdict
from itertools import count
from pathlib import Path

import pytest

from sabacc_tui.model.tallies import totals
from sabacc_tui.schema import BadFile
from sabacc_tui.server.database import FILE, Database
from sabacc_tui.server.leaderboard import STACK
from sabacc_tui.storage.saves import read_save
from tests.ssh.books import opened, ratings
from tests.ssh.release_2_players import ANA, BEN, CAL, DEE, ELI, EVERYONE, FAY, GUS, HAL, IVY, PRIVATE_TABLE_CODE
from tests.storage.releases import FIRST, RELEASES, SECOND, assert_holds, held
from tests.storage.test_examples import FORMATS
from tests.table.company import at_rest, play_until, quick


@pytest.fixture
def folder(home):
    return shutil.copytree(SECOND / "server", home / "server")


def contents(registry):
    people = {person.id: registry.people.last_visit(person.id).name for person in EVERYONE}
    standings = {one.id: registry.leaderboard.standing(one.id) for one in registry.leaderboard.entries()}
    return people, standings, registry.people.sanctions.everyone(), {one.id: one for one in registry.summaries()}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_every_table_and_standing_is_brought_in_and_nothing_counts_twice(tmp_path, release):
    server = shutil.copytree(release / "server", tmp_path / "server")
    for first_start in (True, False):
        async with opened(server, ()) as (registry, troubles):
            await at_rest()
            # The first release's fixture has no secret, so none of its keys is known.
            assert ["secret" in trouble for trouble in troubles] == [True] * (release is FIRST and first_start)
            assert len(registry.tables) == len(list(release.glob("server/tables/*.toml")))
            for host in registry.tables:
                assert host.table.save() == read_save(release / "server/tables" / host.slot.file.name)
                assert all(registry.table_of(person.id) is host for person in host.table.night.people)
            files = list(release.glob("server/players/*/standing.toml"))
            assert len(registry.leaderboard.entries()) == len(files)
            for file in files:
                found, values = asdict(registry.leaderboard.standing(file.parent.name)), held(file)
                met = found["rating"]["met"].items()
                found["rating"]["met"] = [{"id": rival, **meetings._asdict()} for rival, meetings in met]
                # These two only kept a game from counting twice.
                values = {key: value for key, value in values.items() if key not in ("counted", "rated")}
                assert_holds(found, values, mixed_tallies=release is FIRST)


async def test_everyone_logs_in_as_who_they_were(folder, serve, connect):
    server = await serve()
    for person in EVERYONE:
        client = await connect(server, person.login, person.key)
        if person is HAL:
            assert "banned" in await client.last_words()
        else:
            await client.sees(f"Welcome, {person.name}" if person in (ELI, IVY) else "/ chat")
            assert server.present[person.id].name == person.name
    assert server.people.sanctions.muted(GUS.id) and server.registry.with_code(PRIVATE_TABLE_CODE).holds(FAY.id)
    assert server.people.profile_of(FAY.id).saves.latest().save.night.game == "spike"
    assert server.people.unseen_since(server.people.last_visit(ANA.id).when - 3600) == {}


async def test_a_table_plays_on_and_a_leaver_has_their_credits(folder):
    async with opened(folder, ()) as (registry, _):
        host = registry.table_of(DEE.id)
        clients = [quick(host.admit(person.id, person.name)) for person in (DEE, GUS)]
        await play_until(lambda: host.table.night.settled, *clients)
        await at_rest()
        for person in host.table.night.people:
            standing = registry.leaderboard.standing(person.id)
            assert standing.winnings == pytest.approx(person.net * STACK / 300, abs=2)
            assert totals(standing.tally) == totals(person.tally)
        host.admit(ELI.id, "Eli")
        assert host.table.night.player(ELI.id).credits == 294


@pytest.mark.parametrize("clock", [0, 45])
async def test_a_knockout_under_way_has_no_coach_and_is_rated_only_if_it_has_a_clock(folder, clock):
    file = folder / "tables/56c04adf25151ac0.toml"
    file.write_text(file.read_text().partition("\n")[2].replace("clock = 0", f"clock = {clock}"))
    async with opened(folder, ()) as (registry, _):
        before, host = ratings(registry), registry.table_of(ANA.id)
        assert host.room.clock == clock and host.table.frame(ANA.id).night.coach_refusal
        for person in (CAL, BEN, ANA):
            host.release(person.id)
        assert (ratings(registry)[ANA.id] > before[ANA.id]) == bool(clock)


async def test_a_first_start_that_is_killed_anywhere_loses_nothing(tmp_path, monkeypatch):
    async with opened(shutil.copytree(SECOND / "server", tmp_path / "whole"), ()) as (registry, _):
        whole = contents(registry)

    def dying(real, steps, kill_at):
        def step(*arguments, **options):
            if next(steps) == kill_at:
                # What is on the disk at this instant is what a kill leaves.
                shutil.copytree(tmp_path / f"live-{kill_at}", tmp_path / f"killed-{kill_at}")
            return real(*arguments, **options)

        return step

    for kill_at in count(0, 7):
        steps, live = count(), shutil.copytree(SECOND / "server", tmp_path / f"live-{kill_at}")
        with monkeypatch.context() as patch:
            for owner, name in ((Database, "rows"), (Path, "unlink"), (Path, "replace")):
                patch.setattr(owner, name, dying(getattr(owner, name), steps, kill_at))
            async with opened(live, ()):
                pass
        if not (killed := tmp_path / f"killed-{kill_at}").exists():
            break
        async with opened(killed, ()) as (registry, troubles):
            await at_rest()
            assert (troubles, contents(registry)) == ([], whole)
    assert kill_at > 100


@pytest.mark.parametrize("text", ["", "[[[", "# nothing\n", '[[people]]\nid = "key-1"\nname = "Hal"\n'])
async def test_an_emptied_or_damaged_list_of_bans_never_means_an_open_door(folder, serve, text):
    bans = (file := folder / "bans.toml").read_text()
    file.write_text(text)
    with pytest.raises(BadFile, match=r"bans\.toml.*emptied or damaged"):
        await serve()
    file.write_text(bans)
    assert (await serve()).people.sanctions.banned(HAL.id)


async def test_a_damaged_standing_is_named_costs_nobody_else_and_comes_in_once_mended(folder):
    good = (file := folder / "players" / BEN.id / "standing.toml").read_text()
    file.write_text(good[:100])
    for _ in range(2):
        async with opened(folder, ()) as (registry, [trouble]):
            assert str(file) in trouble and ratings(registry) == {CAL.id: 1014, ANA.id: 998}
            registry.leaderboard.add(BEN.id, "Ben", STACK, {})
    file.write_text(good)
    async with opened(folder, ()) as (registry, troubles):
        ben = registry.leaderboard.standing(BEN.id)
        assert (troubles, ben.points, ben.stacks) == ([], 998, pytest.approx(2 - 1.05))


async def test_the_sample_of_the_books_opens_whole_with_its_table(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as books:
        books.executescript((FORMATS / "books.sql").read_text("utf-8"))
    (tmp_path / "tables").mkdir()
    shutil.copy(FORMATS / "save-3.toml", tmp_path / "tables")
    async with opened(tmp_path, ()) as (registry, troubles):
        host, people = registry.table_of("ana"), registry.people
        await at_rest()
        assert_holds(tomllib.loads(host.table.save().text()), held(FORMATS / "save-3.toml"), mixed_tallies=False)
        assert (troubles, host.table.night.yet_to_move, host.table.night.player("cal").left_with) == ([], ("cal",), 297)
        assert ([line.words for line in host.company.chat], host.company.mutes) == (["Good luck"], {("ben", "ana")})
        assert (host.company.removed, people.sanctions.banned("dee")) == ({"dee"}, True)
        assert people.identify("Anybody", b"ana's key", "127.0.0.1").id == "ana"
        assert (registry.leaderboard.season, ratings(registry, 1)) == (2, {"ana": 1017, "ben": 991})
        assert registry.leaderboard.standing("cal").stacks == -0.01


async def test_a_secret_that_is_restored_after_the_first_start_lets_everyone_in_again(folder):
    secret = (folder / "secret").read_bytes()
    (folder / "secret").unlink()
    async with opened(folder, ()) as (registry, [trouble]):
        assert "secret: It is missing" in trouble
    (folder / "secret").write_bytes(secret)
    async with opened(folder, ()) as (registry, troubles):
        assert (troubles, registry.people.identify(CAL.code, None, "127.0.0.1").id) == ([], CAL.id)


async def test_the_sample_of_a_slow_table_opens_with_its_deadline_orders_and_chat(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as books:
        books.executescript((FORMATS / "books-2.sql").read_text("utf-8"))
    (tmp_path / "tables").mkdir()
    shutil.copy(FORMATS / "slow-table.toml", tmp_path / "tables")
    async with opened(tmp_path, ()) as (registry, troubles):
        host = registry.with_id("slow-table")
        await at_rest()
        assert (troubles, [registry.slow.of(one)[0].tag for one in ("ana", "ben")]) == (
            [],
            ["Your move, 23h", "Waiting"],
        )
        assert [order.words for order in host.slow_seat("ben").orders] == ["see up to 9"]
        assert [(line.words, line.said > 0) for line in host.company.chat] == [("Take your time", True)]
        assert registry.slow.take_letters("ana") == ["Your seat at Cal's table was given up."]
