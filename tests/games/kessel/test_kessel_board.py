import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.night_form import NightForm
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.table.opening import NightPlan
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from sabacc_tui.ui.screens.new_game import NewGame
from tests.games.kessel.tables import dealt
from tests.helpers import play
from tests.ui.driving import playing


async def test_the_decks_are_told_apart_in_ascii_without_colour():
    async with playing(dealt("26", "34", up="15"), terminal=Terminal("none", Glyphs.ASCII)) as player:
        assert all(words in player.text for words in ("SAND", "BLOOD", "Take ^1", "Take v5", "2-6, 4 apart"))


async def test_a_token_says_what_it_would_do_and_is_aimed_by_a_tap():
    async with playing(dealt("26", "34", "11", tokens=["target-tariff"]), size=(45, 24)) as player:
        await player.click("Target Tariff")
        assert "Seat2 loses 2 chips." in player.text
        await player.click("Seat3")
        assert "Seat3 loses 2 chips." in player.text
        await player.press("space")
        assert player.moves == []
        await player.click("Play it")
        assert player.moves == ["play target-tariff 3"]


async def test_a_token_that_cant_be_played_says_why():
    async with playing(dealt("26", "34", tokens=["refund"])) as player:
        await player.press("t", "enter")
        assert "Your pot is empty" in player.text and player.moves == []


async def test_space_keeps_the_better_card_and_picks_the_better_die():
    async with playing(play(dealt("26", "34"), "1 draw blood, deal 1 blood-2")) as player:
        await player.press("space")
        assert player.moves[-1] == "keep"
    async with playing(play(dealt("?3", "34"), "1 stand, 2 stand, roll 6, roll 3")) as player:
        assert "Sabacc 3-3" in player.text and "3-6, 3 apart" in player.text
        await player.press("space", "5")
        assert player.moves[-1] == "pick 3"
        assert "round 1 with Sabacc 3-3" in player.text and "loses 1 chip" in player.text


@pytest.mark.parametrize(("seats", "size"), [(4, (80, 24)), (8, (45, 24)), (6, (120, 40))])
async def test_space_alone_plays_a_whole_game(seats, size):
    async with playing(
        NightPlan("kessel", "Kira", seats, "novice", HouseRules(brawls="never"), "a"), size=size
    ) as player:
        while not player.night.between:
            await player.press("space")
        assert {move.split()[0] for move in player.moves} <= {"stand", "pick"}
        assert "the game and" in player.text and "New Game" in player.text


async def test_a_knockout_names_the_buy_in_and_no_ante():
    async with playing(
        NightPlan("kessel", "Kira", 2, "novice", HouseRules(brawls="never"), "a", knockout=True)
    ) as player:
        while not player.night.between:
            await player.press("space")
        assert "New Game, buy-in 30" in player.text and "ante" not in player.text


async def test_new_game_seats_four_for_kessel_and_leaves_the_other_games_their_number():
    async with playing() as player:
        player.app.push_screen(page := NewGame(player.app, NightForm(player.app, game="kessel")))
        await player.rest()
        assert page.form.seats == 4
        page.values["game"] = "denon"
        page.edited("game")
        assert page.form.seats == 5


async def test_a_skip_stops_to_show_the_players_own_knockout():
    bout = play(dealt("16", "22", "33", kessel_chips=4), "1 draw sand, deal 1 sand-1, 1 drop, 2 stand, 3 stand")
    play(bout, "1 stand, 2 draw sand, deal 2 sand-6, 2 drop, 3 stand")
    async with playing(bout) as player:
        player.app.change_settings(speed="fast")
        model = player.screen.model
        player.send("s")
        await player.until(lambda: model.busy)
        model.skip()
        await player.until(lambda: model.moment or player.night.between)
        assert model.moment and (model.moment.title, model.moment.name) == ("Out!", "You")


async def test_a_phone_tells_what_a_rivals_token_does():
    async with playing(dealt("26", "34", tokens=["embargo", "extra-refund"]), size=(45, 24)) as player:
        await player.click("Tokens")
        await player.click("Extra Refund")
        assert "3 chips go back from your pot to your" in player.text and "stock." in player.text


async def test_a_phone_pages_through_more_tokens_than_fit():
    plan = NightPlan("kessel", "Han", max(GAMES["kessel"].seats), "novice", HouseRules(), "tokens")
    async with playing(plan, size=(45, 24)) as player:
        await player.click("Tokens")
        held = {token.label for place in player.view.places.values() for token in place.tokens}
        first = player.text
        await player.click("Page 1 of 2")
        assert all(label in first + player.text for label in held)
        await player.click("Page 2 of 2")
        assert player.text == first
