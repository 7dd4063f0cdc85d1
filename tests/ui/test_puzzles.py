from datetime import date, timedelta

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.cli import main
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.puzzles import Progress
from sabacc_tui.ui.play.layout import ui_of
from sabacc_tui.ui.puzzles import making
from sabacc_tui.ui.puzzles.screen import Puzzles
from tests.helpers import ROOT, dealt, play
from tests.ui.driving import playing

TODAY = date.today()
WITH_PUZZLES = [name for name in GAMES if ui_of(name).puzzle]


async def open_puzzles(player, tab=""):
    await player.choose("Puzzles")
    if tab:
        await player.click(tab)
    return await dealt_puzzle(player)


async def dealt_puzzle(player):
    await player.until(lambda: player.screen.tab in player.screen.attempts)
    await player.rest()
    return player.screen.attempt and player.screen.attempt.puzzle


def test_every_card_and_dice_game_gives_daily_puzzles_with_one_clear_answer():
    days = [date(2031, 5, 4) + timedelta(days) for days in range(len(WITH_PUZZLES))]
    puzzles = [making.daily(day) for day in days]
    assert {puzzle.game for puzzle in puzzles} == {name for name, game in GAMES.items() if game.mixes}
    for puzzle in puzzles:
        second, best = sorted(option.chance for option in puzzle.position.options)[-2:]
        assert puzzle.position.options[puzzle.best].chance == best >= second + 0.03
    making._nearest.cache_clear()
    assert [making.daily(day).position[1:] for day in days] == [puzzle.position[1:] for puzzle in puzzles]


def test_a_position_is_a_puzzle_only_if_exact_odds_make_one_move_clearly_best():
    def puzzle(mine):
        return making.puzzle_from(play(dealt(mine, "queen star"), "1 check, 2 check").view(1))

    options = puzzle("5-coins 4-coins").position.options
    assert [option.chance * 74 for option in options] == pytest.approx([20, 4, 8])
    assert puzzle("ace-coins master-coins") is None


def test_a_streak_needs_a_right_first_answer_every_day():
    progress = Progress().after_daily(10, 0, True).after_daily(10, 1, False).after_daily(11, 0, True)
    assert (progress.streak_on(12), progress.streak_on(13)) == (2, 0)
    assert progress.after_daily(9, 0, True) == progress
    assert [progress.after_daily(day, 0, right).streak for day, right in ((12, True), (12, False), (13, True))] == [
        3,
        0,
        1,
    ]


async def test_the_days_answer_stands_and_gives_a_line_to_paste():
    async with playing() as player:
        puzzle = await open_puzzles(player)
        assert "%" not in player.text.partition(puzzle.position.options[0].label)[2]
        await player.press(str(puzzle.best + 1), "c")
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


async def test_the_series_is_rated_and_shows_whole_on_a_phone():
    async with playing(size=(45, 24)) as player:
        puzzle, ratings = await open_puzzles(player, "Rated"), [1200]
        for number in range(len(WITH_PUZZLES)):
            words = " ".join(player.text.split())
            assert all(fact in words for fact in (*puzzle.position.facts, puzzle.position.goal))
            await player.click(f"{(puzzle.best + number % 2) % len(puzzle.position.options) + 1}  ")
            assert puzzle.position.options[puzzle.best].because in " ".join(player.text.split())
            ratings.append(making.account_of(Profile.local()).read().rating)
            await player.click("Next")
            puzzle = await dealt_puzzle(player)
        assert ratings[0] < ratings[1] > ratings[2]


async def test_a_costly_move_comes_back_the_next_day_until_it_is_put_right():
    hand = play(dealt("5-coins 4-coins", "ace-flasks 8-flasks", brawls="never"), "1 check, 2 check")
    async with playing(hand) as player:
        await player.press("c")
    async with playing() as player:
        assert not await open_puzzles(player, "Your own") and "Tomorrow brings back 1 move." in player.text
        player.screen.today += timedelta(1)
        del player.screen.attempts["Your own"]
        await player.click("Your own")
        puzzle = await dealt_puzzle(player)
        await player.press(str(puzzle.best + 1))
        assert "At the table you chose to" in player.text
    assert not making.search_for_mistakes(Profile.local(), TODAY + timedelta(2)).mistakes


async def test_a_damaged_file_is_named_and_left_alone():
    (file := making.account_of(Profile.local()).file).parent.mkdir(parents=True)
    file.write_text("format = 2\nrating = 'high'")
    async with playing() as player:
        await player.choose("Puzzles")
        assert "rating" in player.text and "Mend this file first" in player.text
    assert "high" in file.read_text()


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
