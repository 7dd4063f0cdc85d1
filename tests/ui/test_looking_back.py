from pathlib import Path

import pytest

from sabacc_tui.cardkit.moves import Bet
from sabacc_tui.catalog import coach_for
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Play
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.storage.records import Record
from sabacc_tui.table.looking_back import ReplayList, replay_of
from sabacc_tui.table.opening import NightPlan, save_from
from sabacc_tui.ui.play.replay import ReplayScreen
from tests.games.spike.dealing import dealt as spike_dealt
from tests.helpers import advise, dealt, denon, play
from tests.ui.driving import playing


async def step(player, *keys):
    for key in keys:
        player.send(key)
        await player.drain()
        await player.until(lambda: not (player.screen.model.source.frames or getattr(player.screen, "_working", 0)))
        await player.drain()


async def test_the_review_shows_the_costliest_move_where_it_was_made():
    async with playing(play(dealt("ace-coins 8-coins", "1-coins 2-coins"), "1 check, 2 bet 3")) as player:
        await player.press("f")
        await step(player, "h")
        await player.until(lambda: "Costliest move" in player.text)
        assert "You fold." in player.text and "+23" in player.text
        assert "Better: Raise" in player.text and "folding is" in " ".join(player.text.replace("▌", "").split())
        assert player.view.to_see == 3
        await player.press("escape")
        assert "New Hand" in player.text


async def test_stepping_both_ways_through_this_hand_and_an_earlier_one():
    async with playing(NightPlan("sabacc", "Kira", 3, "regular", house_rules({"call_turn": 1}), "reel")) as player:
        for key in ("n", "escape"):
            await player.finish_hand()
            await player.press(key)
        await player.choose("Look back")
        assert isinstance(player.screen, ReplayScreen) and "Hand 2" in player.text
        start = player.text
        await step(player, "right", "right")
        assert player.text != start
        await step(player, "left", "left")
        assert player.text == start
        await step(player, "up", "end")
        assert "Hand 1 · Hand over" in player.text
        assert player.table.night.hands == 2


async def test_the_bet_box_opens_on_the_coachs_amount():
    async with playing(dealt("ace-coins 8-coins", "1-coins 2-coins", credits=[30, 30])) as player:
        player.screen.board.take_advice(Bet(12))
        await player.press("b", "enter")
        assert "bet 12" in player.moves


async def test_patrons_talk_and_have_a_page():
    async with playing(NightPlan("denon", "Kira", 8, "regular", HouseRules(), "talk")) as player:
        for _ in range(5):
            await player.press("enter", "enter", "n")
        assert any("“" in line.text for line in player.screen.model.lines)
        await player.press("escape")
        await player.choose("Who's who")
        assert "A droid that" in player.text and "itself." in player.text


async def review(player, bout):
    """Open the review of seat 1's moves."""
    save = save_from(Record.of(bout), Path("Test"))
    replay = replay_of(save, save.night.sitting[0])
    await player.app.push_screen(ReplayScreen(ReplayList("hand", range(1, 2), lambda _: replay), 1, replay, True))
    await player.until(lambda: "Costliest move" in player.text)
    await step(player, "x")


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
@pytest.mark.parametrize("made", ["gain, deal 1 +1-circles", "stand"])
async def test_a_spike_review_makes_the_better_moves_card_active(made, size):
    bout = play(spike_dealt((6, 9), (5, 2), upcard=-6), f"1 {made}")
    async with playing(bout, size) as player:
        await review(player, bout)
        assert "Better: Swap the +9 for the -6" in player.text
        assert player.screen.board.active_card.value == 9


@pytest.mark.parametrize("made", ["stand", "switch 1-flasks, deal 1 1-staves"])
async def test_a_sabacc_review_makes_the_better_moves_card_active(made):
    bout = play(dealt("1-flasks ace-flasks ace-coins", "1-coins 2-coins 3-coins"), f"1 check, 2 bet 9, 1 see, 1 {made}")
    async with playing(bout) as player:
        await review(player, bout)
        assert "Better: Switch the Ace" in player.text and player.screen.board.active_card.value == 15


async def test_a_denon_review_shows_the_better_post_until_the_player_steps_away():
    bout = denon((20, 1, 2), (10, 3, 4))
    view = bout.view(1)
    made = max(view.moves(), key=lambda move: coach_for(view).cost(view, move))
    bout.apply(Play(1, made))
    while chance := bout.chance():
        bout.apply(chance.outcome(0))
    async with playing(bout) as player:
        await review(player, bout)
        assert "press → to see it" in player.text and player.screen.board.draft.post == advise(view).best
        await step(player, "right", "left")
        assert player.screen.board.draft.post == made


async def test_a_hand_is_shared_as_the_players_own_seat_saw_it():
    async with playing(play(dealt("ace-coins 8-coins", "idiot 2-coins"), "1 check, 2 bet 3")) as player:
        await player.press("f", "escape")
        await player.choose("Look back")
        await player.press("v", "tab", "c")
        post = player.app.clipboard
        assert post.startswith("[b]Sabacc, hand 1, as ") and "Ace of Coins" in post and "Idiot" not in post
