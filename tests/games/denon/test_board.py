import pytest

from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import read_record
from sabacc_tui.storage.settings import Settings, write_settings
from tests.helpers import RECORDS, denon
from tests.ui.driving import playing


async def test_a_hand_is_played_by_keys_with_both_futures_shown_first():
    async with playing(denon((12, 1, 5), (9, 2, 2))) as player:
        await player.press(*["left"] * 8, "down", "space", "d")
        assert "No shift -2 to +3" in player.text
        assert "+9 to +27" in player.text
        await player.press("enter", "down", "right")
        assert "caught 34%" in player.text
        await player.press("left", "enter")
        assert player.moves == ["flash lock=8,jedi card=core", "thunder"]
        assert "Outcome" in player.text
        assert player.night.hands == 1


async def test_the_mouse_locks_and_posts():
    async with playing(denon((12, 1, 5), (9, 2, 2))) as player:
        for words in ("Evil One", " + ─", " + ━", "one more Special", "Post and roll"):
            await player.click(words)
        assert player.moves == ["flash lock=2,evil-one card=special"]


async def test_the_hint_sets_up_the_post_and_does_not_make_it():
    async with playing(denon((20, 1, 2), (9, 2, 2))) as player:
        await player.press("h")
        await player.until(lambda: "Coach: Lock" in player.text)
        assert (player.moves, bool(player.screen.board.draft.core)) == ([], True)


async def test_a_finished_hand_is_shown_copied_and_exported(home):
    async with playing(read_record(RECORDS / "denon-skifter-caught-on-the-tie.toml")) as player:
        await player.press("v", "tab")
        assert "[b]Orrin: caught at +23" in player.text
        await player.press("c", "e")
        assert (home / "exports" / "test-hand-1.txt").read_text() == player.app.clipboard


def test_a_game_killed_between_the_rounds_resumes_with_the_same_dice(home):
    terminal = pytest.importorskip("benchmarks.terminal", reason="It needs a POSIX pseudo-terminal.")
    write_settings(Profile.local().settings_file, Settings(speed="none"))
    with terminal.sabacc(home, "play", "denon", "--seed", "test", "--players", "2") as game:
        game.wait_for("done")
        game.send("enter")
        game.wait_for("Post: stand")
        game.settle(0.5)
        before = game.text
    with terminal.sabacc(home, "resume") as game:
        game.until(lambda: game.text == before)
        assert game.quit() == 0
