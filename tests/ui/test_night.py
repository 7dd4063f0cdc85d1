"""One evening through the screens: trouble, a change of game, and friends at one keyboard."""

import asyncio
from dataclasses import replace

import pytest
from textual import events

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.opening import NightPlan
from sabacc_tui.ui.play.curtain import Curtain
from sabacc_tui.ui.play.splash import Splash
from tests.helpers import dealt, play
from tests.ui.driving import playing


def all_in(mine, theirs, rival="Vex"):
    hand = play(dealt(mine, theirs, crowd=8), "1 bet 150, 2 see")
    hand.setup = replace(hand.setup, seats=(hand.setup.seats[0], replace(hand.setup.seats[1], name=rival)))
    return hand


async def test_a_drink_flies_the_grid_takes_over_and_the_cards_come_back():
    async with playing(all_in("10-coins 11-coins", "1-coins 2-coins")) as player:
        await player.press("c")
        assert "Vex throws a drink at you" in player.text and "Buy a round for 9" in player.text
        await player.press("y", "enter")
        assert "Round 1" in player.text
        while not player.night.between:
            before = len(player.table.bout.steps)
            player.send("a")
            await player.until(lambda before=before: len(player.table.bout.steps) > before)
            await player.press("1")
        assert player.night.me.credits in (423, 453, 483)
        assert player.screen.model.talk and player.text.count(player.screen.model.talk) == 1
        await player.press("n")
        assert "Hand 2" in player.text and "HAND POT" in player.text


async def test_the_splash_ends_by_itself():
    async with playing(all_in("10-coins 11-coins", "1-coins 2-coins"), speed="fast") as player:
        player.send("c")
        await player.until(lambda: isinstance(player.screen, Splash))
        await player.until(lambda: "Buy a round" in player.text)
        assert player.night.grudge.thrown


async def test_o_changes_the_game_and_the_board_follows():
    async with playing(NightPlan("denon", "Kira", 3, "regular", house_rules({"brawls": "never"}), "change")) as player:
        await player.press("enter", "enter", "o")
        assert "Deal Spike" in player.text and "Change to Kessel" in player.text
        await player.press("o")
        assert "Deal Kessel" in player.text and "Change to Coruscant" in player.text
        await player.press("o")
        assert "Deal Coruscant" in player.text and "Change to Sabacc" in player.text
        await player.press("o")
        assert "Deal Sabacc" in player.text and "Change to Denon" in player.text
        await player.press("n")
        assert "SHIFT DIE" in player.text and "Hand 2" in player.text


async def test_quitting_while_the_board_changes_is_clean():
    for turns in range(0, 24, 3):
        async with playing(
            NightPlan("denon", "Kira", 2, "regular", house_rules({"brawls": "never"}), "change")
        ) as player:
            await player.press("enter", "enter", "o")
            player.send("n")
            while player.screen.board.game.name == "denon":
                await asyncio.sleep(0)
            for _ in range(turns):
                await asyncio.sleep(0)
            player.app.workers.cancel_all()
        assert not player.app.crash


@pytest.mark.parametrize("game", ["sabacc", "denon", "spike"])
async def test_a_curtain_comes_between_each_friends_hand_and_the_next(game):
    rules = house_rules({"brawls": "never", "call_turn": 1})
    async with playing(NightPlan(game, "Ana", 3, "novice", rules, "friends", ("Bo",))) as player:
        seen, curtains = [], []
        while isinstance(player.screen, Curtain) or not player.view.result:
            if isinstance(player.screen, Curtain):
                assert "TOTAL" not in player.text and "NET SCORE" not in player.text
                curtains.append(player.screen.player)
                await player.press("enter")
                continue
            if player.view.seat and player.night.me.name not in seen[-1:]:
                seen.append(player.night.me.name)
            allowed = {key.key for key in player.screen.offered() if key.button and not key.refusal}
            await player.press(next(key for key in ("space", "enter", "k", "e", "c", "s") if key in allowed))
        assert seen == curtains and {"Ana", "Bo"} <= set(seen)


async def test_a_key_that_outlives_the_screens_is_dropped():
    async with playing() as player:
        app = player.app
    key = events.Key("m", "m")
    await app.on_event(key)
    assert not app.screen_stack and not key.is_forwarded


async def test_a_click_on_a_board_that_has_gone_finds_nothing():
    async with playing(NightPlan("denon", "Kira", 2, "regular", house_rules({"brawls": "never"}), "change")) as player:
        pane = next(iter(player.screen.board_layout.panes.values()))
        await player.press("enter", "enter", "o", "n")
        assert not pane.is_attached and not pane._has_room()


async def test_a_friends_winning_bluff_stays_face_down():
    async with playing(NightPlan("sabacc", "Ana", 2, "novice", HouseRules(), "bluff", ("Bo",))) as player:
        await player.press("enter", "b", "enter", "space", "enter", "f")
        assert player.view.result and "New Hand" in player.text
        assert not player.view.cards and "TOTAL" not in player.text
        await player.press("4")
        assert "Bo folds" in player.text and " gets " not in player.text
        await player.press("3")
        assert "You" not in player.text
