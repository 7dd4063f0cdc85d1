"""A table that forbids the coach gives plain odds, and no advice by another way."""

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.denon.bots import coach as denon_coach
from sabacc_tui.games.denon.rules.posts import Flash, Thunder
from sabacc_tui.table.frames import NightView
from sabacc_tui.table.opening import NightPlan
from sabacc_tui.ui.play import coach
from tests.helpers import denon, plan, play
from tests.ui.driving import playing

REFUSAL = "The coach isn't allowed at this table."


@pytest.fixture
def banned(monkeypatch):
    monkeypatch.setattr(NightView, "coach_refusal", REFUSAL)


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (160, 50)], ids=str)
async def test_denon_gives_the_odds_of_the_dice_and_ranks_nothing(banned, monkeypatch, size):
    monkeypatch.delattr(denon_coach, "for_the_pot")
    async with playing(denon((12, 1, 5), (9, 2, 2)), size) as player:
        for _ in ("Flash", "Thunder"):
            assert "bomb" in player.text and "win " not in player.text and "best" not in player.text
            await player.press("2")
            assert "Bomb" in player.text and "Wins" not in player.text and "Tie" not in player.text
            await player.press("1", "l", "enter")


def test_plain_odds_leave_out_the_coachs_next_post():
    bout = denon((20, 1, 1), (9, 2, 2))
    view = bout.view(1)
    stand, low = view.safe_move(), denon((17, 1, 1), (9, 2, 2)).view(1)
    assert denon_coach.plain_odds(low, low.safe_move()).sabacc == 0 < denon_coach.prospects(low, low.safe_move()).sabacc
    drawn = denon_coach.plain_odds(view, Flash("core", 0, stand.core, stand.specials))
    # From 20: a 3 and no shift, or else no bomb, a shift that erases the new card, and a 3 among its ten rolls.
    assert (drawn.bomb, drawn.sabacc) == pytest.approx((3 / 6, 1 / 6 / 2 + 3 / 6 / 2 / 10))
    view = play(bout, f"1 {stand}, roll 2").view(1)
    assert denon_coach.plain_odds(view, Thunder("core", 5))[:3] == denon_coach.prospects(view, Thunder("core", 5))[:3]


@pytest.mark.parametrize("game", GAMES)
async def test_no_key_asks_the_coach(banned, monkeypatch, game):
    monkeypatch.delattr(coach, "ask_coach")
    async with playing(NightPlan(game, "Ana", 2, "novice", HouseRules(), "test")) as player:
        steps = len(player.table.bout.steps)
        await player.press("h")
        assert REFUSAL in player.text
        if any(key.label == "Play for me" for key in player.screen.offered()):
            await player.press("a")
            assert REFUSAL in player.text
        assert len(player.table.bout.steps) == steps


async def test_look_back_goes_by_the_rule_of_now_and_not_of_then(monkeypatch):
    async with playing(plan()) as player:
        await player.finish_hand()
        # A replay's frames are never between hands.
        monkeypatch.setattr(NightView, "coach_refusal", property(lambda night: REFUSAL if night.between else None))
        player.screen.table_menu.look_back()
        await player.rest()
        await player.press("tab", "h")
        assert REFUSAL in player.text and "Coach:" not in player.text
