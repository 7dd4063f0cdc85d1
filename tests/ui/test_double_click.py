from tests.helpers import dealt, play
from tests.ui.driving import playing


async def test_a_double_click_never_answers_two_questions(monkeypatch):
    hand = play(dealt("11-coins 10-flasks", "5-coins 6-flasks", "7-coins 9-flasks", call_turn=5), "1 check, 2 check")
    async with playing(hand) as player:
        for now in (0, 0.15):
            monkeypatch.setattr("sabacc_tui.ui.play.guard.monotonic", lambda now=now: now)
            await player.pilot.click(offset=(3, 22))
            await player.rest()
        assert player.moves == ["ante 3", "check"]


async def test_a_click_that_beats_the_next_painting_does_only_what_is_offered_now(monkeypatch):
    hand = play(dealt("11-coins 10-flasks", "5-coins 6-flasks", "7-coins 9-flasks", call_turn=5), "1 check, 2 check")
    async with playing(hand) as player:
        asked = []
        monkeypatch.setattr("sabacc_tui.ui.play.screen.give_hint", lambda board, speak: asked.append(board))
        await player.click("hint")
        assert len(asked) == 1
        monkeypatch.setattr(player.app.painter, "_ask", lambda paint: None)
        await player.press("b")
        await player.click("hint")
        assert len(asked) == 1
