"""`saves/release-1/` was left by real play in the first release. It must open, whole, in every later one."""

import asyncio
import shutil
import tomllib
from collections import Counter
from dataclasses import asdict

import pytest

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.model.tallies import EARLIER, totals
from sabacc_tui.ssh.table_registry import TableRegistry
from sabacc_tui.storage.house_rules import write_rules
from sabacc_tui.storage.leaderboard import STACK, Standing
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Slot, read_save
from sabacc_tui.storage.settings import read_settings
from sabacc_tui.storage.statistics import Statistics
from sabacc_tui.table.opening import history_of, open_previous, open_saved, table_from
from tests.helpers import ROOT, answer

RELEASE = ROOT / "saves" / "release-1"
NIGHTS = sorted([*RELEASE.glob("home/saves/*.toml"), *RELEASE.glob("server/tables/*.toml")])
SAVES = sorted([*NIGHTS, *RELEASE.rglob("*.previous"), *RELEASE.rglob("*.history/*.toml")])


def each(files):
    return pytest.mark.parametrize("file", files, ids=lambda file: f"{file.parent.name}/{file.name}")


def held(file):
    values = tomllib.loads(file.read_text("utf-8"))
    return {key: value for key, value in values.items() if key not in ("checksum", "format")}


def assert_holds(found, values, mixed_tallies=True):
    """Everything in `values` is in `found`, which may have gained keys since."""
    if isinstance(values, dict):
        for key, value in values.items():
            # Tallies are now kept by game, and format 1 mixed the games.
            earlier = mixed_tallies and key == "tally" and value
            assert_holds(found[key][EARLIER] if earlier else found[key], value, mixed_tallies)
    elif isinstance(values, list):
        for pair in zip(found, values, strict=True):
            assert_holds(*pair, mixed_tallies)
    else:
        assert found == values


def play_out(table):
    table.advance()
    while not table.night.settled:
        player = table.waiting_for()[0]
        answer(table, table.bot_task(player)(), player)


@pytest.fixture
def profile(home):
    shutil.copytree(RELEASE / "home", home)
    return Profile.local()


def test_it_has_each_game_in_mid_bout_and_a_night_with_trouble(profile):
    saves = {entry.name: entry.save for entry in profile.saves.entries()}
    assert {name: (save.record.setup.game, save.night.settled) for name, save in saves.items()} == {
        "Night 1": ("sabacc", False),
        "Night 2": ("denon", False),
        "Night 3": ("brawl", False),
        "Night 4": ("sabacc", True),
        "Night 5": ("denon", False),
    }
    assert (saves["Night 4"].night.ended, saves["Night 5"].night.last_trouble) == (True, 1)
    assert profile.saves.latest().name == "Night 5"


@each(SAVES)
def test_every_value_of_a_save_is_read_and_would_be_written_back(file):
    save = read_save(file)
    assert_holds(tomllib.loads(save.text()), held(file))
    assert [str(step) for step in save.record.replay().steps] == held(file)["steps"]


@each(NIGHTS)
def test_a_night_resumes_at_the_same_step_and_plays_on(file):
    table, remark = table_from(save := read_save(file))
    table.advance()
    assert (remark, table.save()) == ("", save)
    play_out(table)
    assert sum(player.net for player in (*table.night.players, *table.night.left)) == -table.night.sabacc_pot
    assert table.night.finished[-1] == save.night.bouts


@each(NIGHTS)
def test_every_finished_bout_can_be_looked_back_at(file, saves):
    replays = history_of(saves.entry(file))
    assert len(replays.numbers) == len(list(Slot(file).history.iterdir())) > 0
    for number in replays.numbers:
        result, night = replays.replay(number)[-1].frame.view.result, Slot(file).past(number).night
        credits = [ending.credits for ending in result.seats.values()]
        assert credits == [night.player(player).credits for player in night.sitting]


def test_a_spare_copy_stands_in_for_a_damaged_save(profile):
    slot = Slot(profile.saves.folder / "night-1.toml")
    slot.file.write_text("")
    table = open_previous(profile.saves, profile.saves.entry(slot.file)).table
    assert list(table.save().record.steps) == held(slot.previous)["steps"]


@each(sorted(RELEASE.rglob("settings.toml")))
def test_settings_open_whole(file):
    assert_holds(asdict(read_settings(file)), held(file))


def test_the_editors_house_rules_open_whole_and_dont_count_as_typed(profile):
    assert_holds(flattened(profile.rules()), held(profile.rules_file))
    assert profile.rules() != HouseRules()
    assert write_rules(profile.rules_file, HouseRules()) is None


@each(sorted([*RELEASE.rglob("statistics.toml"), *RELEASE.rglob("standing.toml")]))
def test_totals_open_whole(file):
    kind = Statistics if file.stem == "statistics" else Standing
    assert_holds(kind.read(file).document(), held(file))


def test_the_statistics_are_the_sum_of_the_nights_and_go_on_from_there(profile):
    def check():
        players = [entry.save.night.people[0] for entry in profile.saves.entries()]
        tally = sum((Counter(totals(player.tally)) for player in players), Counter())
        tally["best_pot"] = max(totals(player.tally).get("best_pot", 0) for player in players)
        found = profile.statistics.read()
        assert (found.nights, found.net, totals(found.tally)) == (5, sum(player.net for player in players), tally)
        return found.bouts

    before = check()
    host = open_saved(profile.saves, profile.saves.folder / "night-2.toml").host(profile)
    play_out(host.table)
    host.close()
    assert check() == before + 1


async def test_a_server_restores_its_tables_and_its_leaderboard(tmp_path):
    server = shutil.copytree(RELEASE / "server", tmp_path / "server")
    registry = TableRegistry(server / "tables", HouseRules(), server / "players")
    assert registry.open() == []
    await asyncio.sleep(0)
    try:
        assert sorted(host.table.night.name for host in registry.tables) == ["Ana's table", "Cal's table"]
        for host in registry.tables:
            assert host.table.save() == read_save(RELEASE / "server/tables" / host.slot.file.name)
            for person in host.table.night.people:
                [standing] = [rank.standing for rank in registry.leaderboard.ranks(person.id) if rank.mine]
                assert (standing.name, totals(standing.tally)) == (person.name, totals(person.tally))
                assert standing.winnings == pytest.approx(person.net * STACK / 300, abs=2)
                assert registry.table_of(person.id) is host
        assert len(registry.leaderboard.ranks("")) == 4
    finally:
        await registry.close()
