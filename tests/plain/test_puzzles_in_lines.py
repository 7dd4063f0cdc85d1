"""Puzzles in lines, on the same file as the screens."""

import errno
import re
from datetime import UTC, date, datetime, timedelta
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from sabacc_tui.description.speech import spoken
from sabacc_tui.games.brawl.puzzle import Room, spelled
from sabacc_tui.games.brawl.rules.fight import Piece
from sabacc_tui.games.brawl.rules.squares import name
from sabacc_tui.plain import puzzles
from sabacc_tui.plain.puzzles import show_puzzles
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.puzzles import Progress
from sabacc_tui.ui.puzzles import attempts, making
from tests.games.brawl.sketch import figure
from tests.helpers import dealt, play
from tests.plain.talking import MARKS, choices_in, talk
from tests.ui.driving import playing

MONDAY = date(2027, 1, 4)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(day=MONDAY)
    monkeypatch.setattr(puzzles, "now_in", lambda zone: datetime(*clock.day.timetuple()[:3], 12, tzinfo=UTC))
    return clock


def progress():
    return Profile.local().puzzles.read()


def right(puzzle):
    return [str(decision.best + 1) for decision in puzzle.decisions]


def wrong(puzzle):
    return "1" if puzzle.best else "2"


async def test_a_fortnight_of_dailies_is_solved_in_plain_words(clock):
    games = set()
    for streak in range(1, 15):
        clock.day = MONDAY + timedelta(streak - 1)
        puzzle = making.daily(clock.day)
        said = await talk(show_puzzles, "daily", "table", *right(puzzle), "every", "position", "2")
        assert f"To share: Sabacc puzzle {clock.day} " in said and f"solved, streak {streak}\n" in said
        assert len(choices_in(said.split("> table")[0])) == len(puzzle.position.options)
        assert not MARKS.findall(re.sub("^> |^To share.*", "", said, flags=re.MULTILINE))
        assert not re.search(r"\b([A-Z]{2}|Imp|Syl)\b|1 and 6 and|over -|A 20 does|3 counts too|Other luck", said)
        games.add(puzzle.game)
    assert progress().streak == 14 and len(games) >= 5


@pytest.mark.parametrize("days", range(0, 36, 7))
async def test_every_card_on_the_screen_is_told(days):
    for day in (MONDAY + timedelta(days + more) for more in range(3)):
        position, said = making.daily(day).position, await talk(partial(show_puzzles, day=day))
        for face in position.faces:
            value = spoken(f"{face.value:-}")
            assert face.name.lower() in said.lower() or re.search(rf"\b{value}\b", said)


async def test_a_brawl_tells_where_everyone_stands():
    said = await talk(partial(show_puzzles, day=MONDAY + timedelta(6)))
    room = making.daily(MONDAY + timedelta(6)).position.aloud.args[0]
    assert "table on c3, d3, e3, c4, d4 and e4" in said and "makes no streak" in said
    assert all(re.search(f"{one.figure.name} (is )?on {name(one.square)}", said) for one in room.pieces)


async def test_the_array_and_the_die_are_named():
    days = {making.daily(MONDAY + timedelta(n)).game: MONDAY + timedelta(n) for n in range(14) if n % 7 < 3}
    assert "Idiot's Array, which is 0, plus 2, plus 3," in await talk(partial(show_puzzles, day=days["sabacc"]))
    assert "Rolling a 20 on the die" in await talk(partial(show_puzzles, day=MONDAY + timedelta(6)))


def test_a_tag_that_is_also_a_word_is_left_alone():
    room = Room((Piece(figure(name="Ithorian"), 1, 0, 10), Piece(figure(name="Wookiee"), 2, 1, 10)))
    assert spelled(room, "It tempts. It attacks WO.") == "It tempts. Ithorian attacks Wookiee."


@pytest.mark.parametrize("kind", ["daily", "rated"])
async def test_nonsense_and_going_back_are_no_attempt(kind):
    await talk(show_puzzles, kind, "", "0", "9", "xyzzy", "1 2", "-1", "1?", "help", "table", "back", kind, "quit")
    assert progress() == Progress()


async def test_only_the_first_answer_of_the_day_counts_and_the_screens_agree():
    puzzle = making.daily(MONDAY)
    assert "Not quite." in await talk(show_puzzles, "daily", wrong(puzzle))
    assert "You have answered it.\nNot quite." in await talk(show_puzzles, "daily")
    assert attempts.daily(progress(), MONDAY, MONDAY).answer == int(wrong(puzzle)) - 1


async def test_another_day_or_an_answer_after_midnight_makes_no_streak(clock):
    await talk(partial(show_puzzles, day=MONDAY + timedelta(1)), *right(making.daily(MONDAY + timedelta(1))))
    answers = right(making.daily(MONDAY))

    def late(said):
        clock.day = MONDAY + timedelta(1)
        return answers.pop() if answers else None

    assert "Midnight has passed" in await talk(show_puzzles, "daily", then=late)
    assert progress() == Progress()


async def test_an_answer_from_another_window_stands():
    puzzle = making.daily(MONDAY)

    def beaten(said):
        if not progress().day:
            other = int(wrong(puzzle)) - 1
            Profile.local().puzzles.change(lambda old: old.after_daily(MONDAY.toordinal(), other, False, puzzle.id))
            return right(puzzle)[0]

    assert "that answer stands.\nNot quite." in await talk(show_puzzles, "daily", then=beaten)


async def test_the_rated_series_moves_the_rating_both_ways():
    await talk(show_puzzles, "rated", *right(making.rated(progress())))
    won = progress()
    said = await talk(show_puzzles, "rated", wrong(making.rated(won)))
    assert Progress().rating < won.rating > progress().rating and (progress().tried, progress().solved) == (2, 1)
    assert f"Your rating is now {progress().rating:,}." in said


async def test_a_mistake_comes_back_until_it_is_put_right(clock):
    hand = play(dealt("5-coins 4-coins", "ace-flasks 8-flasks", brawls="never"), "1 check, 2 check")
    async with playing(hand) as player:
        await player.press("c")
    clock.day = date.today() - timedelta(1)
    assert "Tomorrow brings back 1 move." in await talk(show_puzzles, "your own")
    clock.day += timedelta(3)
    puzzle, _ = making.retried(progress().mistakes[0])
    said = await talk(show_puzzles, "your own", *right(puzzle), "next")
    assert "At the table you chose to" in said and "Nothing to try again." in said


async def test_a_damaged_file_is_kept_until_the_player_starts_afresh(home):
    home.mkdir()
    (home / "puzzles.toml").write_text(damaged := "format = 2\nrating = 'high'")
    assert "no good spare" in await talk(show_puzzles, "1") and (home / "puzzles.toml").read_text() == damaged
    assert "Rating 1,200" in await talk(show_puzzles, "start afresh")
    assert (home / "puzzles.damaged-1.toml").read_text() == damaged


async def test_an_answer_that_failed_to_save_is_saved_on_the_way_out(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sabacc_tui.storage.accounts.write_safely", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
        said = await talk(show_puzzles, "daily", *right(making.daily(MONDAY)), then=lambda said: patch.undo())
    assert "Not saved yet" in said and progress().streak == 1
