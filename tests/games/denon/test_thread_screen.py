import pytest

from tests.ui.driving import playing


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
async def test_the_authors_example_over_two_days(size):
    async with playing(size=size, name="Jerec") as player:
        await player.choose("Forum game")
        await player.press("enter", "2", "1", "enter")
        assert "A d20 can't show 21" in player.text
        await player.press("1", "3", "enter", "u", "1", "2", "enter", "enter", *"1 5", "enter")
        await player.press(*["left"] * 8, "down", "left", "d")
        assert "hit 23 10%" in player.text
        await player.press("enter", "c")
        assert player.app.clipboard.startswith("[b]Jerec: Flash Round[/b]")
        assert "InterField: Core Value 8 and Jedi (0)." in player.app.clipboard
    async with playing(size=size) as player:
        await player.choose("Forum game")
        assert "Roll a d6 for the card." in player.text
        await player.press("enter", "5", "enter", "5", "enter", "d", "s", "enter", "c")
        assert "Net score +13." in player.app.clipboard and "a d100 for the Skifter" in player.app.clipboard
        await player.press("5", "enter", "4", "7", "enter", "a", *"Vex 23", "enter")
        assert "Jerec's Skifter: caught!" in player.text and "Vex wins with +23." in player.text
        await player.press("escape", "d", "down", "enter")
        assert "Jerec" not in player.text and "A new thread" in player.text


async def test_every_die_can_be_rolled_here_and_the_coach_helps():
    async with playing(name="Jerec") as player:
        await player.choose("Forum game")
        await player.press("enter")
        while not (thread := player.screen.thread).done:
            await player.press(*(["r"] if thread.dice else ["h", "enter"]))
        assert "Add a score" in player.text and "Ready to paste" in player.text
