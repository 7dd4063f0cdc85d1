import pytest

from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from tests.games.coruscant.hands import named, rolled, selected, shifted
from tests.helpers import play
from tests.ui.driving import playing

sizes = pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])


def words(player):
    return " ".join(player.text.split())


@sizes
async def test_the_total_distance_and_suit_follow_each_pick(size):
    async with playing(rolled(), size) as player:
        await player.press("a")
        assert "TOTAL +7" in words(player) and "2 off" in player.text
        await player.click(" b ")
        assert "TOTAL +5" in words(player) and "on target" in player.text and "Keep 2" in player.text
        await player.press("a", "enter")
        assert player.moves == ["select -2-circles"]


async def test_space_picks_what_ranks_best_and_waits_to_be_confirmed():
    async with playing(rolled()) as player:
        await player.press("c", "space", "space")
        assert player.moves == []
        await player.press("enter")
        assert player.moves == [f"select {named('-2c +7c')}"]


async def test_keeping_nothing_is_refused_with_the_reason():
    async with playing(rolled()) as player:
        await player.press("enter")
        assert "Keep at least one card." in player.text and player.moves == []


async def test_a_kept_card_cannot_be_put_back_and_adding_none_is_standing():
    async with playing(shifted(selected("+7c -2c", "+5c"), "+3s -9t +6s", "0 +2s -7s +8s")) as player:
        await player.press("a")
        assert "TOTAL +5" in words(player) and "Add none" in player.text
        await player.press("enter")
        assert player.moves[-1] == "stand"


@sizes
async def test_the_target_is_in_sight_on_every_tab_and_at_the_showdown(size):
    hand = shifted(selected("+7c -2c", "+5c"), "+3s -9t +6s", "+10s +2s -7s +8s")
    async with playing(hand, size) as player:
        for tab in "2341":
            await player.press(tab)
            assert "+5 ●" in player.text.splitlines()[0]
    async with playing(play(hand, "1 stand, 2 stand, 1 check, 2 check"), size) as player:
        assert "+5 ●" in player.text.splitlines()[0] and "By suit, 2 circles against 1" in words(player)


@pytest.mark.parametrize("size", [(45, 24), (80, 24)])
async def test_suits_are_told_apart_without_colour_or_unicode(size):
    async with playing(rolled(), size, Terminal("none", Glyphs.ASCII)) as player:
        (row,) = [line for line in player.text.splitlines() if line.count("|") > 4 and "+7" in line and "-8" in line][
            :1
        ]
        assert [mark for mark in row if mark in "o^#"] == list("oo#^#")
