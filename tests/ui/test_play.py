import errno
from pathlib import Path

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.sabacc.rules.steps import Call
from sabacc_tui.storage.saves import read_save
from sabacc_tui.table.opening import NightPlan, open_saved
from sabacc_tui.ui.play.guard import KeyGuard, Press
from tests.helpers import dealt, plan, play, saved_night
from tests.ui.driving import Player, make_app, playing

HANDS = ("11-coins 10-flasks", "5-coins 6-flasks", "7-coins 9-flasks")


def facing_a_bet():
    return play(dealt(*HANDS), "1 bet 30")


@pytest.mark.parametrize("mouse", [False, True])
async def test_whole_hands_can_be_played_by_keyboard_and_by_mouse(mouse):
    async with playing(plan(call_turn=2)) as player:
        await player.finish_hand(mouse)
        assert "on that hand" in player.text
        await (player.click("New Hand") if mouse else player.press("n"))
        await player.finish_hand(mouse)
        assert player.night.hands == 2
        assert sum(seat.credits for seat in player.night.players) + player.night.sabacc_pot == 900


async def test_place_bet_takes_a_typed_amount_and_only_in_threes():
    async with playing(dealt(*HANDS)) as player:
        await player.press("b", "escape")
        assert "Your bet" in player.text
        await player.press("b", "1", "0", "enter")
        assert not player.moves
        assert player.screen.warning in player.text and player.screen.warning
        await player.press("backspace", "backspace", "1", "2", "right", "enter")
        assert player.moves == ["bet 15"]


async def test_switch_gives_up_the_active_card():
    async with playing(play(dealt(*HANDS), "1 check, 2 check, 3 check")) as player:
        card = player.view.cards[1]
        await player.press("right", "w")
        assert card not in player.view.cards and len(player.view.cards) == 2


async def test_a_refused_move_says_why():
    async with playing(dealt(*HANDS, call_turn=5)) as player:
        await player.press("c")
        assert player.view.refusal(Call()) in player.text
        assert not player.moves


async def test_standing_pat_plays_on_until_there_is_something_to_decide():
    async with playing(play(dealt(*HANDS, call_turn=3), "1 check, 2 check, 3 check")) as player:
        await player.press("p")
        assert player.moves[:2] == ["check", "stand"]
        assert set(player.moves) == {"check", "stand"}
        assert player.night.between or player.view.to_see or not player.view.refusal(Call())
        assert not player.screen.board.pat


async def test_a_player_who_has_folded_can_skip_to_the_result(monkeypatch):
    async with playing(facing_a_bet()) as player:
        monkeypatch.setattr("sabacc_tui.ui.play.model.SPEEDS", {"none": 10_000})
        player.send("f")
        await player.until(lambda: "Skip to the result" in player.text)
        await player.press("space")
        assert player.moves == ["fold"]
        assert "New Hand" in player.text


@pytest.mark.parametrize("times", [(0, 0.1), (0, 0.5, 0.53, 0.56, 0.59)], ids=["doubled", "held"])
async def test_a_doubled_or_held_key_never_answers_two_questions(monkeypatch, times):
    async with playing(play(dealt(*HANDS, call_turn=5), "1 check, 2 check")) as player:
        timers = []
        set_timer = player.screen.set_timer
        # The wait for a further repeat must not run out merely because the test is slow.
        monkeypatch.setattr(player.screen, "set_timer", lambda _, act: timers.append(set_timer(99, act)) or timers[-1])
        for now in times:
            monkeypatch.setattr("sabacc_tui.ui.play.guard.monotonic", lambda now=now: now)
            player.send("space")
            await player.rest()
        assert player.moves == ["ante 3", "check"]
        assert not any(timer._task for timer in timers if timer is not player.screen._warning_timer)


def test_the_guard_lets_another_key_or_a_later_press_through():
    guard = KeyGuard()
    assert {guard.judge(*press) for press in (("k", 0), ("s", 0.01), ("s", 1))} == {Press.FRESH}


async def test_a_doubled_fold_does_not_fold_the_next_hand():
    async with playing(facing_a_bet()) as player:
        player.send("f")
        player.send("f")
        await player.rest()
        await player.press("f", "n")
        assert player.view.setup.hand == 2
        assert "fold" not in player.moves


async def test_space_never_spends_credits():
    async with playing(facing_a_bet()) as player:
        await player.press("space", "b", "space", "escape")
        assert not player.moves
        await player.press("f")
        before = player.table.save()
        await player.press("space")
        assert player.table.save() == before


async def test_a_resumed_game_waits_for_a_key_and_shows_the_same_cards(saves):
    opened = saved_night(saves, moves=1)
    assert opened.table.bot_to_move()
    before, cards = opened.table.save(), opened.table.frame("p1").view.cards
    opened.slot.release()
    async with playing(open_saved(saves, opened.slot.file)) as player:
        assert "Press any key" in player.text
        assert (player.table.save(), player.view.cards) == (before, cards)
        await player.press("f")
        assert "fold" not in player.moves
        assert player.table.save() != before


async def test_the_window_can_be_resized_while_cards_are_moving():
    async with make_app(plan(seats=8), speed="slow").run_test() as pilot:
        player = Player(pilot)
        for size in ((120, 40), (1, 1), (200, 60), (79, 24), (80, 24)):
            await player.resize(*size)
            assert [strip.cell_length for strip in player.strips] == [size[0]] * size[1]
        await player.press("space")
        assert "Your bet" in player.text


@pytest.mark.parametrize("keys", [(), ("b",), ("escape",), ("question_mark",)])
async def test_too_small_a_window_asks_for_room_and_takes_no_moves(keys):
    async with playing(dealt(*HANDS)) as player:
        await player.press(*keys)
        before = player.text
        await player.resize(40, 15)
        assert "needs 45×24" in player.text
        await player.press("f", "enter")
        await player.resize(80, 24)
        assert player.text == before


async def test_a_failing_disk_is_reported_and_play_goes_on(saves, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with playing(play(dealt(*HANDS), "1 check, 2 check, 3 check")) as player:
        await player.until(saves.files)
        good = read_save(saves.files()[0])
        with monkeypatch.context() as disk:
            disk.setattr(Path, "mkdir", refuse)
            await player.press("s")
            await player.until(lambda: "no space left" in player.text)
            await player.press("enter")
            assert "NOT SAVED" in player.text
            assert read_save(saves.files()[0]) == good
        await player.finish_hand()
        await player.until(lambda: "NOT SAVED" not in player.text)


def about_to_go_broke():
    hand = dealt("2-coins 3-flasks", "11-coins 11-flasks", "10-coins 10-flasks", credits=[6, 300, 300])
    return play(hand, "1 check, 2 bet 3, 3 see")


async def test_a_broke_player_can_buy_back_in():
    async with playing(about_to_go_broke()) as player:
        await player.press("e")
        await player.finish_hand()
        assert "Trouble" in player.text
        await player.press("l")
        assert "out of credits" in player.text
        await player.press("b")
        assert player.night.me.credits == 300
        assert "New Hand" in player.text


async def test_end_night_asks_first_and_shows_how_it_went(saves):
    async with playing(facing_a_bet()) as player:
        await player.press("f", "q", "enter")
        assert not player.night.ended
        await player.press("q")
        await player.choose("End Night")
        await player.until(lambda: "Final standings" in player.text)
        await player.press("enter")
        assert "New game" in player.text
    assert saves.entries()[0].save.night.ended


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
@pytest.mark.parametrize("game", GAMES)
async def test_a_tab_shows_the_table_as_it_is_now_whatever_happened_on_another(game, size):
    async with playing(NightPlan(game, "Han", 2, "novice", HouseRules(), "tabs"), size) as player:
        tabs = [str(number) for number, _ in enumerate(player.screen.tabs(), 1)]
        for key in (*tabs, "1", tabs[-1], "space", *tabs, "enter", *tabs):
            await player.press(key)
            shown = player.strips
            player.screen.repaint()
            player.screen.refresh(layout=True)
            await player.drain()
            assert shown == player.strips
