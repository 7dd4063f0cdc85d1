"""`saves/release-*/` were left by real play in each release. They must open, whole, in every later one."""

import shutil
import tomllib
from collections import Counter
from dataclasses import asdict
from datetime import date

import pytest

from sabacc_tui.career.file import career_text, read_career
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.model.tallies import totals
from sabacc_tui.storage.accounts import Account
from sabacc_tui.storage.house_rules import write_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.puzzles import Progress
from sabacc_tui.storage.records import sealed_text
from sabacc_tui.storage.saves import Slot, read_save
from sabacc_tui.storage.settings import read_settings
from sabacc_tui.storage.statistics import Statistics
from sabacc_tui.table.opening import history_of, open_previous, open_saved, table_from
from sabacc_tui.ui.puzzles import making
from tests.career import playing
from tests.storage.releases import FIRST, RELEASES, SECOND, assert_holds, assert_whole, each, held, play_out, released

NIGHTS = released("home/saves/*.toml", "server/tables/*.toml", "server/players/*/saves/*.toml")
SAVES = sorted([*NIGHTS, *released("**/saves/*.previous", "server/tables/*.previous", "**/*.history/*.toml")])
# Every other night has finished a bout.
IN_ITS_FIRST_HAND = SECOND / "server/tables/b38172e1e03bcba1.toml"


def home_of(*releases):
    return pytest.mark.parametrize("profile", releases, indirect=True, ids=lambda release: release.name)


@pytest.fixture
def profile(request, home):
    shutil.copytree(request.param / "home", home)
    return Profile.local()


@home_of(FIRST)
def test_the_first_has_each_game_in_mid_bout_and_a_night_with_trouble(profile):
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


@home_of(SECOND)
def test_the_second_has_all_five_games_in_mid_bout(profile):
    saves = {entry.name: entry.save for entry in profile.saves.entries()}
    assert {name: (save.record.setup.game, save.night.settled) for name, save in saves.items()} == {
        "Night 1": ("sabacc", False),
        "Night 2": ("denon", False),
        "Night 3": ("spike", False),
        "Night 4": ("kessel", False),
        "Night 5": ("brawl", False),
    }
    assert profile.saves.latest().name == "Night 5"


@each(SAVES)
def test_every_value_of_a_save_is_read_and_would_be_written_back(file):
    save = read_save(file)
    assert_whole(tomllib.loads(save.text()), file)
    assert [str(step) for step in save.record.replay().steps] == held(file)["steps"]


@each(NIGHTS)
def test_a_night_resumes_at_the_same_step_and_plays_on(file):
    table, remark = table_from(save := read_save(file))
    table.advance()
    assert (remark, table.save()) == ("", save)
    play_out(table)
    assert sum(player.net for player in (*table.night.players, *table.night.left)) == -table.night.sabacc_pot
    assert table.night.finished[-1] == save.night.bouts


@each([file for file in NIGHTS if file != IN_ITS_FIRST_HAND])
def test_every_finished_bout_can_be_looked_back_at(file, saves):
    replays = history_of(saves.entry(file))
    assert len(replays.numbers) == len(list(Slot(file).history.iterdir())) > 0
    for number in replays.numbers:
        result, night = replays.replay(number)[-1].frame.view.result, Slot(file).past(number).night
        credits = [ending.credits for ending in result.seats.values()]
        assert credits == [night.player(player).credits for player in night.sitting]


@home_of(*RELEASES)
def test_a_spare_copy_stands_in_for_a_damaged_save(profile):
    slot = Slot(profile.saves.folder / "night-1.toml")
    slot.file.write_text("")
    table = open_previous(profile.saves, profile.saves.entry(slot.file)).table
    assert list(table.save().record.steps) == held(slot.previous)["steps"]


@each(released("**/settings.toml"))
def test_settings_open_whole(file):
    assert_holds(asdict(read_settings(file)), held(file))


@home_of(*RELEASES)
def test_the_editors_house_rules_open_whole_and_dont_count_as_typed(profile):
    assert_holds(flattened(profile.rules()), held(profile.rules_file))
    assert profile.rules() != HouseRules()
    assert write_rules(profile.rules_file, HouseRules()) is None


@each(released("**/statistics.toml"))
def test_statistics_open_whole(file):
    assert_whole(Statistics.read(file).document(), file)


@home_of(FIRST)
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


@home_of(SECOND)
def test_the_statistics_count_the_careers_visits_too_and_go_on_from_there(profile):
    career, file = read_career(profile.career_file), profile.saves.folder / "night-2.toml"
    [stop] = career.run.stops

    def check():
        saves = [career.visit.save, *(entry.save for entry in profile.saves.entries())]
        players = [save.night.people[0] for save in saves]
        found = profile.statistics.read()
        assert (found.nights, found.net) == (7, sum(player.net for player in players) + stop.credits - stop.bought)
        # The finished visit was at Sabacc, and its tally has gone with its save.
        others = {game: tally for player in players for game, tally in player.tally.items() if game != "sabacc"}
        assert found.tally == others | {"sabacc": held(SECOND / "home/statistics.toml")["tally"]["sabacc"]}
        return found.bouts

    before = check()
    host = open_saved(profile.saves, file).host(profile)
    play_out(host.table)
    host.close()
    assert check() == before + 1


@each(released("**/career.toml", "**/career.previous"))
def test_every_value_of_a_career_is_read_and_would_be_written_back(file):
    assert_whole(tomllib.loads(career_text(read_career(file))), file)


@home_of(SECOND)
def test_a_visit_resumes_at_the_same_step_and_its_end_is_added_to_the_run(profile):
    keeper, before = Keeper(profile), read_career(profile.career_file)
    assert (keeper.open(), keeper.career) == (None, before)
    opened, _ = keeper.sit_down(None, "Ana")
    opened.table.advance()
    assert (opened.resumed, opened.remark, opened.table.save()) == (True, "", before.visit.save)
    credits = playing.play_out(opened.table).night.player(PLAYER).credits
    playing.leave(opened)
    playing.finish_visit(keeper)
    *earlier, stop = keeper.career.run.stops
    assert (tuple(earlier), keeper.career.visit) == (before.run.stops, None)
    assert (stop.cantina, stop.bought, stop.credits) == ("dive", 90, credits)


@each(released("**/puzzles.toml"))
def test_puzzles_open_whole(file):
    assert_whole(tomllib.loads(sealed_text(Progress.read(file).document())), file)


@home_of(SECOND)
def test_the_streak_the_rating_and_the_mistakes_go_on(profile):
    account = Account(profile.data / "puzzles.toml", Progress)
    before = account.read()
    tomorrow = before.day + 1
    assert (before.streak, before.tried, before.solved, len(before.due(tomorrow))) == (1, 4, 3, 6)
    making.search_for_mistakes(profile, account, date.fromordinal(tomorrow))
    assert account.read() == before
    for mistake in before.mistakes:
        assert mistake.record.steps[-1].endswith(f" {making.retried(mistake)[1]}")
    account.change(lambda progress: progress.after_daily(tomorrow, 0, True))
    account.change(lambda progress: progress.after_rated(4, making.rated(progress).difficulty, True))
    account.change(lambda progress: progress.after_retry(before.mistakes[0], tomorrow, True))
    after = account.read()
    assert (after.streak, after.tried, after.solved, after.mistakes) == (2, 5, 4, before.mistakes[1:])
    assert after.rating > before.rating
