from dataclasses import replace

import pytest

from sabacc_tui.storage.profile import Profile
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from tests.helpers import plan
from tests.storage.test_statistics import gain
from tests.ui.driving import playing


async def visit(player):
    player.app.show_statistics()
    await player.rest()
    return player.text


async def test_the_page_is_empty_and_then_has_the_night_in_progress():
    async with playing(plan()) as player:
        assert "No hands played yet." in await visit(player)
        await player.press("escape")
        await player.finish_hand()
        await player.until(player.app.profile.statistics.file.exists)
        text = await visit(player)
        assert f"{abs(player.table.night.people[0].net)} credits" in text
        assert "after 1 night." in text and "Night 1" in text


@pytest.mark.parametrize("nets", [[0], [3], [-3], [3, -3 * 10**11], [3 * 10**11, -3 * 10**11 - 3]])
async def test_any_run_of_luck_is_drawn_at_any_size(nets):
    Profile.local().count(gain(mark, net) for mark, net in enumerate(nets))
    async with playing(terminal=Terminal("none", Glyphs.ASCII)) as player:
        await visit(player)
        for size in ((120, 40), (20, 5), (200, 70), (80, 24)):
            await player.resize(*size)
        assert player.text.isascii()
        assert "Brawls won" in player.text and (not sum(nets) or f"{sum(nets):+,}" in player.text)


async def test_a_damaged_file_is_named():
    async with playing() as player:
        player.app.profile.statistics.file.write_text("nights = [")
        await visit(player)
        words = "".join(player.text.replace("│", "").split())
        assert "statistics.toml" in words and "Startafresh" in words


async def test_left_and_right_go_through_the_games_that_have_counts():
    earlier = replace(gain(2), tally={"earlier": {"hands": 700}, "brawl": {"brawls": 1}})
    Profile.local().count([gain(hands=77), earlier])
    async with playing() as player:
        assert "777" in await visit(player) and "Denon" not in player.text
        await player.press("right")
        assert " 77 " in player.text and "777" not in player.text and "Brawls won" not in player.text
        await player.press("right")
        assert "Brawls won" in player.text and "Hands played" not in player.text
