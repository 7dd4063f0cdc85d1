"""The card table at 45x24, by taps alone."""

from tests.helpers import dealt, plan
from tests.ui.driving import playing

PHONE = (45, 24)


async def test_a_crowded_hand_is_played_through_with_every_seat_in_sight():
    async with playing(plan(seats=8, call_turn=1, brawls="never"), PHONE) as player:
        assert all(rival.name in player.text for rival in player.night.seated if rival.bot)
        await player.finish_hand(mouse=True)
        await player.click("Pots")
        assert all(rival.name in player.text for rival in player.night.seated if rival.bot)
        await player.click("New Hand")
        assert player.view.setup.hand == 2
        await player.click("≡")
        assert "Look back" in player.text


async def test_a_bet_is_sized_and_a_card_is_picked_and_switched():
    async with playing(dealt("idiot 2-coins", "5-coins 6-flasks"), PHONE) as player:
        await player.click("│+2")
        for words in ("Place Bet", "+3", "+3", "-3", "Bet 6"):
            await player.click(words)
        assert player.moves == ["bet 6"] and player.screen.board.active == 1


async def test_a_dialog_has_none_of_the_tables_buttons_beside_its_own():
    async with playing(plan(seats=2), PHONE) as player:
        await player.until(lambda: "Fold" in player.text)
        await player.press("escape", "escape")
        assert "Fold" in player.text
        player.app.ask("A word")
        await player.rest()
        assert "Back" in player.text and "Fold" not in player.text
