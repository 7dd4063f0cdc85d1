import errno
from collections import Counter
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import Mock
from zoneinfo import ZoneInfo

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.cli import main
from sabacc_tui.model.days import USUAL_ZONES, until_midnight, zone_called
from sabacc_tui.storage.accounts import Account
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.puzzles import Daily, Progress, Retry
from sabacc_tui.ui.play.layout import ui_of
from sabacc_tui.ui.puzzles import making, screen
from sabacc_tui.ui.puzzles.screen import Puzzles
from tests.helpers import ROOT, dealt, play
from tests.ui.driving import playing

TODAY = date.today()
MONDAY = date(2031, 5, 5)
WITH_PUZZLES = [name for name in GAMES if ui_of(name).puzzle]


@pytest.fixture
def clock(monkeypatch):
    """The puzzles' clock, at noon today until a test moves it."""
    clock = SimpleNamespace(now=datetime.combine(TODAY, time(12)).astimezone())
    monkeypatch.setattr(screen, "now_in", lambda zone: clock.now)
    monkeypatch.setattr(screen, "NEW_DAY_SECONDS", 0)
    return clock


async def pass_time(player, clock, **span):
    clock.now += timedelta(**span)
    player.screen.call_later(player.screen._catch_up)
    await player.rest()


async def open_puzzles(player, tab=""):
    await player.choose("Puzzles")
    if tab:
        await player.click(tab)
    return await dealt_puzzle(player)


async def solve(player, puzzle):
    await player.press(*(str(decision.best + 1) for decision in puzzle.decisions))


def wrong(decision):
    return (decision.best + 1) % len(decision.position.options)


async def dealt_puzzle(player):
    await player.until(lambda: player.screen.tab in player.screen.attempts)
    await player.rest()
    return player.screen.attempt and player.screen.attempt.puzzle


def test_the_dailies_come_from_every_game_get_harder_through_the_week_and_never_change():
    days = [MONDAY + timedelta(days) for days in range(28)]
    puzzles = [making.daily(day) for day in days]
    assert {puzzle.game for puzzle in puzzles} == set(GAMES)
    assert [(puzzle.difficulty - 900) // 400 + 1 for puzzle in puzzles] == [1, 1, 2, 2, 2, 2, 3] * 4
    for decision in (decision for puzzle in puzzles for decision in puzzle.decisions):
        second, best = sorted(option.chance for option in decision.position.options)[-2:]
        assert decision.position.options[decision.best].chance == best >= second + 0.03
    making._nearest.cache_clear()
    assert [making.daily(day).id for day in days[:7]] == [puzzle.id for puzzle in puzzles[:7]]


def test_past_1300_most_of_the_series_takes_several_decisions():
    puzzles = [making.rated(Progress(rating=1301, tried=tried)) for tried in range(len(making.SPREAD))]
    assert sum(len(puzzle.decisions) > 1 for puzzle in puzzles) == 5


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
@pytest.mark.parametrize("day", [2, 3, 4, 5, 6])
async def test_each_decision_shows_whole_and_is_tapped_and_then_the_line_plays_out(size, day):
    def shown(facts):
        return not Counter(" ".join(facts).split()) - Counter(player.text.split())

    async with playing(size=size) as player:
        await player.app.push_screen(Puzzles(player.app, MONDAY + timedelta(day)))
        puzzle = await dealt_puzzle(player)
        for position, best, since in puzzle.decisions:
            assert shown([since, *position.facts, position.goal, *(option.label for option in position.options)])
            assert "Solved!" not in player.text
            if position.picture:
                assert "'" not in player.text.replace("today's", "")
                assert not any(f"{fact[-6:]} {then[:4]}" in player.text for fact, then in pairwise(position.facts))
            await player.click(f"{best + 1} {' ' * (size[0] > 60)}{position.options[best].label}")
        for position in puzzle.line:
            assert shown(["Solved!", position.goal, position.facts[0]])
            player.screen.call_later(player.screen._play_on)
            await player.rest()
        assert "It tempts," in player.text
        for place, option in enumerate(puzzle.position.options):
            await player.press(str(place + 1))
            assert shown([option.because, puzzle.position.facts[0]])


@pytest.mark.parametrize("tab", ["Daily", "Rated"])
async def test_a_miss_at_a_later_decision_stands_after_quitting(clock, tab):
    clock.now += MONDAY + timedelta(2) - TODAY
    async with playing() as player:
        player.app.puzzles.change(lambda old: replace(old, rating=1500))
        first, second, *_ = (await open_puzzles(player, tab)).decisions
        await player.press(str(first.best + 1), str(wrong(second) + 1))
    async with playing() as player:
        again, progress = await open_puzzles(player, tab), player.app.puzzles.read()
        if tab == "Daily":
            assert f"Not quite. Why not {wrong(second) + 1}?" in player.text and "Choice 2 of" in player.text
            await solve(player, again)
            assert player.app.puzzles.read() == progress and progress.streak == 0
        else:
            assert progress.rating < 1500 and again.position.facts != first.position.facts


async def test_an_answer_from_an_older_release_stands_but_is_not_shown_against_todays_puzzle():
    async with playing() as player:
        player.app.puzzles.change(lambda old: old.after_daily(TODAY.toordinal(), 7, True))
        puzzle = await open_puzzles(player)
        assert "You solved today's before it changed." in player.text and "Why" not in player.text
        await player.press(str(wrong(puzzle.decisions[0]) + 1), "c")
        assert "Not quite" in player.text and player.app.clipboard.endswith("solved, streak 1")


def test_a_position_is_a_puzzle_only_if_exact_odds_make_one_move_clearly_best():
    def puzzle(mine):
        return making.puzzle_from(play(dealt(mine, "queen star"), "1 check, 2 check").view(1))

    options = puzzle("5-coins 4-coins").position.options
    assert [option.chance * 74 for option in options] == pytest.approx([20, 4, 8])
    assert puzzle("ace-coins master-coins") is None


def test_a_streak_needs_a_right_first_answer_every_day():
    progress = Progress().after_daily(10, 0, True).after_daily(10, 1, False).after_daily(11, 0, True)
    assert (progress.streak_on(12), progress.streak_on(13)) == (2, 0)
    assert progress.after_daily(10, 0, True) == progress
    assert [progress.after_daily(day, 0, right).streak for day, right in ((12, True), (12, False), (13, True))] == [
        3,
        0,
        1,
    ]


async def test_the_days_answer_stands_and_gives_a_line_to_paste():
    async with playing() as player:
        puzzle = await open_puzzles(player)
        assert "%" not in player.text.partition(puzzle.position.options[0].label)[2]
        await solve(player, puzzle)
        await player.press("c")
        assert player.app.clipboard == f"Sabacc puzzle {TODAY} ({GAMES[puzzle.game].short}): solved, streak 1"
    async with playing() as player:
        await open_puzzles(player)
        await player.press(str((puzzle.best + 1) % 2 + 1))
        assert "Solved!" in player.text and "Streak 1" in player.text


async def test_another_days_puzzle_shows_its_date_and_says_whose_reason_is_shown():
    async with playing(size=(45, 24)) as player:
        await player.app.push_screen(Puzzles(player.app, date(2020, 5, 4)))
        puzzle = await dealt_puzzle(player)
        assert "2020-05-04" in player.text and "Streak" not in player.text
        other = (puzzle.best + 1) % len(puzzle.position.options) + 1
        await player.press(str(other))
        assert f"Not quite. Why {puzzle.best + 1}?" in player.text
        await player.press("down")
        assert f"Why not {other}?" in player.text


async def test_a_tall_phone_gives_each_fact_a_line_of_its_own():
    async with playing(size=(55, 44)) as player:
        await player.app.push_screen(Puzzles(player.app, MONDAY))
        puzzle = await dealt_puzzle(player)
        lines = [line.strip() for line in player.text.splitlines()]
        assert all(any(line.startswith(fact[:20].strip()) for line in lines) for fact in puzzle.position.facts)


async def test_the_series_is_rated_and_shows_whole_on_a_phone():
    async with playing(size=(45, 24)) as player:
        puzzle, ratings = await open_puzzles(player, "Rated"), [1200]
        for number in range(len(WITH_PUZZLES)):
            words = " ".join(player.text.split())
            assert all(fact in words for fact in (*puzzle.position.facts, puzzle.position.goal))
            await (player.press(str(wrong(puzzle.decisions[0]) + 1)) if number % 2 else solve(player, puzzle))
            await player.press(str(puzzle.best + 1))
            assert puzzle.position.options[puzzle.best].because in " ".join(player.text.split())
            ratings.append(player.app.puzzles.read().rating)
            await player.click("Next")
            puzzle = await dealt_puzzle(player)
        assert ratings[0] < ratings[1] > ratings[2]


async def test_a_costly_move_comes_back_the_next_day_until_it_is_put_right(clock):
    hand = play(dealt("5-coins 4-coins", "ace-flasks 8-flasks", brawls="never"), "1 check, 2 check")
    async with playing(hand) as player:
        await player.press("c")
    async with playing() as player:
        assert not await open_puzzles(player, "Your own") and "Tomorrow brings back 1 move." in player.text
        await pass_time(player, clock, days=1)
        puzzle = await dealt_puzzle(player)
        await player.press(str(puzzle.best + 1))
        assert "At the table you chose to" in player.text
    making.search_for_mistakes(Profile.local(), player.app.puzzles, TODAY + timedelta(2))
    assert not player.app.puzzles.read().mistakes


async def test_a_damaged_file_with_no_spare_copy_is_named_and_kept(home):
    home.mkdir()
    (home / "puzzles.toml").write_text(damaged := "format = 2\nrating = 'high'")
    async with playing() as player:
        await player.choose("Puzzles")
        assert "rating" in player.text and (home / "puzzles.toml").read_text() == damaged
        await player.choose("Start afresh")
        assert await dealt_puzzle(player)
    assert (home / "puzzles.damaged-1.toml").read_text() == damaged


@pytest.mark.parametrize("has_spare", [False, True])
async def test_an_emptied_file_opens_and_says_so(home, has_spare):
    if has_spare:
        Account(home / "puzzles.toml", Progress).change(lambda old: old.after_daily(TODAY.toordinal(), 0, True))
    home.mkdir(exist_ok=True)
    (home / "puzzles.toml").write_text("")
    async with playing() as player:
        assert await open_puzzles(player)
        assert f"Streak {int(has_spare)}" in player.text and "puzzles.toml was" in player.text


@pytest.mark.parametrize("then", ["a rated puzzle", "quitting"])
async def test_a_daily_answer_that_failed_to_save_is_saved_with_whatever_comes_next(monkeypatch, then):
    async with playing() as player:
        puzzle = await open_puzzles(player)
        with monkeypatch.context() as patch:
            patch.setattr("sabacc_tui.storage.accounts.write_safely", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
            await solve(player, puzzle)
            assert "Not saved yet" in player.text and "Streak 1" in player.text
            await player.press("escape")
        if then == "a rated puzzle":
            await open_puzzles(player, "Rated")
            await player.press("1")
    progress = Progress.read(player.app.puzzles.file)
    assert (progress.streak, progress.tried) == (1, int(then == "a rated puzzle"))


async def test_a_second_window_shows_the_first_answer_and_undoes_nothing():
    async with playing() as player:
        puzzle, other = await open_puzzles(player), Account(player.app.puzzles.file, Progress)
        other.change(
            lambda old: old.after_daily(TODAY.toordinal(), puzzle.best, True, puzzle.id).after_rated(0, 1200, True)
        )
        await player.press(str((puzzle.best + 1) % 2 + 1))
        assert "Solved!" in player.text and (other.read().streak, other.read().tried) == (1, 1)


def test_a_clock_that_was_a_year_ahead_costs_neither_the_next_day_nor_the_streak():
    progress = Progress().after_daily(10, 0, True).after_daily(11, 0, True).after_daily(376, 0, False)
    assert (progress.streak_on(12), progress.after_daily(12, 0, True).streak_on(12)) == (2, 3)
    waiting = Progress(mistakes=tuple(Retry(None, 1, due) for due in (12, 13, 377)))
    assert [mistake.due for mistake in waiting.due(12)] == [12, 377]


@pytest.mark.parametrize("size", [(45, 24), (80, 24)])
async def test_the_screen_says_when_the_next_comes_and_turns_at_midnight(clock, size):
    async with playing(size=size) as player:
        await solve(player, await open_puzzles(player))
        await player.press("down")
        await pass_time(player, clock, hours=11, minutes=55)
        assert "The next comes in 5 min." in player.text
        await pass_time(player, clock, minutes=6)
        puzzle = await dealt_puzzle(player)
        assert puzzle.id == making.daily(TODAY + timedelta(1)).id and "Solved!" not in player.text
        await solve(player, puzzle)
        assert "Streak 2" in player.text


async def test_a_key_meant_for_yesterdays_puzzle_does_not_answer_todays(clock, monkeypatch):
    monkeypatch.setattr(screen, "NEW_DAY_SECONDS", 60)
    async with playing() as player:
        await open_puzzles(player)
        clock.now += timedelta(days=1)
        await player.press("1")
        await dealt_puzzle(player)
        await player.press("1")
        assert not player.app.puzzles.read().dailies


def test_midnight_is_counted_in_real_hours_and_only_true_zones_are_taken():
    before_the_clocks_go_on = datetime(2031, 3, 30, 0, 0, tzinfo=ZoneInfo("Europe/Paris"))
    assert until_midnight(before_the_clocks_go_on, "Europe/Paris") == timedelta(hours=23)
    assert all(map(zone_called, USUAL_ZONES))
    assert not any(map(zone_called, ("", "Europe", "../../etc/passwd", "/etc/passwd", "JST-9", "a\0b", "x" * 999)))


def test_a_bad_date_is_explained(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["puzzle", "--date", "tomorrow"])
    assert "is no date" in capsys.readouterr().err


def test_the_sample_file_opens_whole():
    progress = Progress.read(ROOT / "saves" / "formats" / "puzzles.toml")
    assert (progress.day, progress.answer, progress.streak, progress.best_streak) == (741_562, 2, 3, 5)
    assert (progress.rating, progress.tried, progress.solved, progress.searched) == (1264, 9, 7, {"5f1c0a9e": 12})
    [mistake] = progress.due(741_563)
    assert str(making.retried(mistake)[1]) == "call"


def test_the_format_3_sample_has_its_earlier_days():
    progress = Progress.read(ROOT / "saves" / "formats" / "puzzles-3.toml")
    assert progress.dailies == (Daily(741_563, 1, 2), Daily(741_562, 0, 1))


def test_the_format_4_sample_says_which_puzzle_and_decision_were_answered():
    progress = Progress.read(ROOT / "saves" / "formats" / "puzzles-4.toml")
    assert progress.dailies == (Daily(741_563, 2, 0, "5a0c91e7", 1), Daily(741_562, 0, 1))
