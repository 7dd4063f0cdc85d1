import pytest

from sabacc_tui.games.spike.ui import UI
from sabacc_tui.ui.lessons.script import read_lesson
from sabacc_tui.ui.lessons.source import LessonSource
from tests.games.spike.dealing import dealt, to_showdown
from tests.helpers import play
from tests.ui.driving import playing

sizes = pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])


def words(player):
    return " ".join(player.text.replace("▌", " ").split())


@sizes
async def test_the_chart_is_one_key_away_and_marks_the_hand(size):
    async with playing(dealt((6, -6), (5, 2)), size) as player:
        await player.press("c")
        assert "▸11 Pair Your hand, at 0" in words(player) and "13 Nulrhek" in player.text
        await player.press("c")
        assert "Discard" in player.text


@sizes
async def test_the_coach_is_read_whole_and_picks_the_card_for_its_swap(size):
    async with playing(dealt((6, -9), (5, 2), upcard=-6), size) as player:
        await player.press("h")
        await player.until(lambda: "Coach: Swap the -9 for the -6." in player.text)
        assert player.screen.speech[1] in words(player)
        await player.press("w")
        assert player.moves == ["swap -9-circles"]


async def test_space_stands_and_never_pays_a_fee():
    async with playing(dealt((6, -6), (5, 2), credits=[300, 6], spike_fee=3)) as player:
        assert "costs 3" in player.text
        await player.press("space")
        assert (player.moves, player.view.stack) == (["stand"], 294)


@sizes
async def test_the_showdown_names_the_hands_and_the_blind_draw_that_decided_it(size):
    hand = play(to_showdown(dealt((5, -5), (5, -5))), "blind 1 -1-circles, blind 2 +2-circles")
    async with playing(hand, size) as player:
        assert "★ Pair" in player.text and "won by a blind" in words(player)


def test_the_lesson_ends_as_the_teacher_says():
    source = LessonSource(read_lesson(UI.lesson))
    while not source.finished:
        source.go_on(source.frames[-1].question)
    first, second = {frame.night.bouts: frame.view.result for frame in source.frames}.values()
    assert [ending.summary for ending in first.seats.values()] == ["lost with -1", "won 12 with +1"]
    assert [ending.summary for ending in second.seats.values()] == ["lost with a Sabacc", "won 54 with a Pair"]
    assert (first.sabacc_pot, second.sabacc_pot) == (6, 0)


@pytest.mark.parametrize(
    ("cards", "gains", "name"),
    [((6, -2), ["-3-circles"], "Nulrhek,"), ((8, -8), ["+8-squares", "-8-squares"], "Squadron")],
)
async def test_a_phones_showdown_breaks_no_name_in_two(cards, gains, name):
    hand = dealt(cards, (9, 7))
    for card in gains:
        play(hand, f"1 gain, deal 1 {card}, 2 stand, 1 check, 2 check, roll 1, roll 2")
    async with playing(to_showdown(hand), (45, 24)) as player:
        assert any(line.rstrip().endswith(name) and "★" not in line for line in player.text.splitlines())


async def test_a_double_is_news_only_until_somebody_moves():
    deals = "deal 1 +1-circles, deal 1 +2-squares, deal 2 +3-circles, deal 2 +4-circles, upcard +9-circles"
    hand = play(dealt((6, -6), (5, 2)), f"1 stand, 2 stand, 1 check, 2 check, roll 4, roll 4, {deals}")
    async with playing(hand) as player:
        assert "Double: SHIFT!" in player.text
    async with playing(play(hand, "1 stand, 2 stand")) as player:
        assert "Last roll" in player.text and "Double: SHIFT!" not in player.text
