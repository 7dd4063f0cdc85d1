import pytest

from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.settings import Settings, write_settings

terminal = pytest.importorskip("benchmarks.terminal", reason="It needs a POSIX pseudo-terminal.")


def test_a_game_quit_in_a_real_terminal_resumes_at_the_same_card(home):
    write_settings(Profile.local().settings_file, Settings(speed="none"))
    with terminal.sabacc(home, "play", "--seed", "test", "--name", "Ana") as game:
        game.wait_for("checking is free")
        game.send("k")
        game.wait_for("to stay in", "Your draw")
        game.settle(0.3)
        before = game.text
        assert game.quit() == 0
        assert b"\x1b[?1049l" in game.output
    with terminal.sabacc(home, "resume") as game:
        game.until(lambda: game.text == before)
        assert game.quit() == 0


def test_a_pane_that_only_moves_is_sent_to_the_terminal_again(home):
    with terminal.sabacc(home, "play", "denon", "--seed", "a") as game:
        game.wait_for("Post and roll")
        game.settle(0.5)
        game.press("2")
        game.wait_for("Every option")
        game.settle(0.2)
        assert "InterField" in game.text.splitlines()[1]


def test_a_phones_taps_arrive_as_mouse_codes_and_get_about(home):
    with terminal.sabacc(home, size=(45, 24)) as game:
        for words, next_seen in (("House rules", "pgdn"), ("pgdn", "Shift effect"), ("Back", "Quit"), ("Quit", "")):
            game.wait_for(words)
            game.settle(0.2)
            y, line = [(y, line) for y, line in enumerate(game.text.splitlines(), 1) if words in line][-1]
            place = f"\x1b[<0;{line.index(words) + 1};{y}"
            game.send(f"{place}M{place}m".encode())
            game.wait_for(next_seen)
        assert game.status() == 0
