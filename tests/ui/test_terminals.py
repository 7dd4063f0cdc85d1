"""The game in a real pseudo-terminal: odd input, odd terminals, and being stopped from outside."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.settings import Settings, write_settings
from sabacc_tui.ui.base import PASTED
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from tests.programs import needs

terminal = pytest.importorskip("benchmarks.terminal", reason="It needs a POSIX pseudo-terminal.")

PLAY = ("play", "--players", "3", "--bots", "novice", "--seed", "a")
MY_BET = "Your bet"


@pytest.fixture(autouse=True)
def no_animation(home):
    write_settings(Profile.local().settings_file, Settings(speed="none"))


@pytest.fixture
def game(home):
    with terminal.sabacc(home, *PLAY) as game:
        game.wait_for(MY_BET)
        yield game


def my_moves():
    steps = Profile.local().saves.latest().save.record.steps
    return [step for step in steps if step.startswith("1 ")]


def switches_left_on(output):
    """The modes that a shell would inherit: all off but the cursor and wrapping."""
    last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(output)))
    return {int(mode) for mode, state in last.items() if state == b"h"}


def assert_restored(game):
    assert switches_left_on(game.output) == {7, 25}
    assert game.modes == game.modes_at_first


@pytest.mark.parametrize(
    "garble",
    [
        b"\xe9",
        b"\xff\xfe\x00",
        b"\xf0\x9f",
        b"\xed\xa0\x80",
        b"\x1b[99999999999u",
        b"\x1b[48;0;0;0;0t",
        b"\x1b[M\xa0\xe9k",
    ],
)
def test_garbled_input_is_ignored(game, garble):
    game.send(garble)
    game.settle(0.3)
    game.send("4")
    game.wait_for("─ Log ─")
    assert game.quit() == 0 and my_moves() == []
    assert_restored(game)


@pytest.mark.parametrize(
    "fault",
    [
        "raise KeyError('the Queen')",
        "self.app.call_later(self.app.panic)",
        "asyncio.get_running_loop().call_soon({}.__getitem__, 'the Queen')",
        "self.run_worker(asyncio.to_thread({}.__getitem__, 'the Queen'))",
    ],
    ids=["key", "panic", "callback", "worker"],
)
def test_any_crash_gives_a_sentence_a_log_and_a_failing_status(home, fault):
    script = f"""
import asyncio, sys
from sabacc_tui.cli import main
from sabacc_tui.ui.play.screen import TableScreen
def show_tab(self, tab):
    {fault}
TableScreen.show_tab = show_tab
sys.exit(main({PLAY}))
"""
    with terminal.Terminal("-c", script, SABACC_HOME=str(home)) as game:
        game.wait_for(MY_BET)
        game.send("2")
        assert game.status() == 1
        assert_restored(game)
        assert "a fault of its own" in game.text and b"Traceback" not in game.output and b"the Queen" not in game.output
    assert "Error" in (home / "crash.log").read_text()


def test_a_crash_with_no_screen_is_a_sentence_too(home, monkeypatch, capsys):
    from sabacc_tui.cli import main, reports

    monkeypatch.setattr(reports, "saves", lambda arguments: {}["the Queen"])
    assert main(["saves"]) == 1
    assert "a fault of its own" in capsys.readouterr().err and "the Queen" in (home / "crash.log").read_text()


@pytest.mark.parametrize("name", ["TERM", "INT", "HUP", "QUIT", "USR1", "ALRM", "XCPU", "ABRT"])
def test_a_signal_leaves_the_terminal_and_the_save_as_they_should_be(game, name):
    number = getattr(signal, f"SIG{name}")
    game.process.send_signal(number)
    assert game.status() == 128 + number
    assert_restored(game)
    saves = Profile.local().saves
    saves.open(saves.latest().file)[0].release()


def test_a_signal_ends_a_game_whose_terminal_has_stopped_reading(game):
    for _ in range(30):
        game.send("\x0c")
        time.sleep(0.03)
    game.process.terminate()
    assert game.process.wait(terminal.PATIENCE) == 128 + signal.SIGTERM
    assert game.modes == game.modes_at_first


@pytest.mark.parametrize("controlling", [False, True], ids=["setsid", "usual"])
def test_a_terminal_that_vanishes_ends_the_game_and_frees_its_save(home, controlling):
    with terminal.sabacc(home, *PLAY, controlling=controlling) as game:
        game.wait_for(MY_BET)
        game.close()
        assert game.process.wait(terminal.PATIENCE) == 128 + signal.SIGHUP
    assert not (home / "crash.log").exists()
    with terminal.sabacc(home, "resume") as game:
        game.wait_for(MY_BET)


def test_the_size_is_the_windows_whatever_the_environment_says(home):
    with terminal.sabacc(home, *PLAY, size=(130, 40), controlling=True, COLUMNS="20", LINES="10") as game:
        game.wait_for(MY_BET)
        game.until(lambda: "esc menu" in game.text.splitlines()[39])
        game.resize(40, 20)
        game.wait_for("40×20")


def test_ctrl_l_draws_everything_again(game):
    game.settle(0.3)
    before = game.text
    game.wipe()
    assert not game.text.strip()
    game.send("\x0c")
    game.until(lambda: game.text == before)


@pytest.fixture
def shell(home):
    options = {"program": "bash", "controlling": True, "SABACC_HOME": str(home), "PS1": "ready$ ", "HISTFILE": ""}
    with terminal.Terminal("--norc", "--noprofile", "--noediting", "-i", "-b", **options) as shell:
        shell.wait_for("ready$")
        yield shell
        for child in psutil.Process(shell.process.pid).children(recursive=True):
            child.kill()


@pytest.mark.parametrize("wrapped", [False, True], ids=["alone", "under a script"])
def test_ctrl_z_suspends_and_fg_comes_back(shell, wrapped):
    command = shlex.join([sys.executable, "-m", "sabacc_tui", *PLAY])
    shell.send((f"sh -c {shlex.quote(command + '; true')}" if wrapped else command) + "\r")
    shell.wait_for(MY_BET)
    shell.send("\x1a")
    shell.wait_for("Stopped")
    assert_restored(shell)
    if not wrapped:
        shell.send("bg\r")
        shell.until(lambda: shell.text.count("Stopped") == 2)
        assert_restored(shell)
    shell.send("fg\r")
    shell.wait_for(MY_BET)
    shell.send("4")
    shell.wait_for("─ Log ─")
    shell.send("ctrl+q")
    shell.wait_for("ready$")
    assert_restored(shell)


def test_a_suspended_game_can_be_killed(shell):
    shell.send(shlex.join([sys.executable, "-m", "sabacc_tui", *PLAY]) + "\r")
    shell.wait_for(MY_BET)
    shell.send("\x1a")
    shell.wait_for("Stopped")
    shell.send("kill %1\r")
    shell.wait_for("Exit 143")
    assert_restored(shell)


def test_a_game_stopped_by_force_draws_itself_when_it_goes_on(game):
    game.process.send_signal(signal.SIGSTOP)
    game.settle()
    game.wipe()
    game.process.send_signal(signal.SIGCONT)
    game.wait_for(MY_BET)


@pytest.mark.parametrize("letter", "лκé")
def test_a_letter_from_another_keyboard_gets_a_hint(game, letter):
    game.send(letter)
    game.wait_for(f"{letter} is not a key here")
    assert game.quit() == 0 and my_moves() == []


@pytest.mark.parametrize(
    "paste", ["brb coffee\r", "kind\nk\nb\n", "k\r", "\x1b[200~k\x1b[201~", "  ", "k" * 9000], ids=range(6)
)
def test_a_paste_makes_no_move_and_the_next_key_does(game, paste):
    game.send(paste)
    game.wait_for(PASTED)
    game.settle(0.5)
    assert my_moves() == []
    game.send("k")
    game.wait_for("to stay in", "Your draw")
    assert game.quit() == 0 and my_moves() == ["1 check"]


@pytest.mark.parametrize("paste", ["12\r", "\x1b[200~12\r\x1b[201~"])
def test_a_pasted_amount_is_typed_but_not_bet(game, paste):
    game.send("b")
    game.wait_for("Half pot")
    game.send(paste)
    game.wait_for("Bet 12", "Raise 12")
    assert game.quit() == 0 and my_moves() == []


def test_a_paste_that_never_ends_gives_the_keyboard_back(game):
    game.send("\x1b[200~k")
    game.settle(2)
    assert game.quit() == 0 and my_moves() == []


@pytest.mark.parametrize(("start", "rest"), [("\x1b[", "D"), ("\x1bO", "D"), ("\x1b[?1;2", "c"), ("\x1b[M !", "d")])
def test_a_key_that_comes_in_pieces_draws_no_card(game, start, rest):
    game.send("k")
    game.wait_for("to stay in", "Your draw")
    if "to stay in" in game.text:
        game.send("e")
        game.wait_for("Your draw")
    before = my_moves()
    for piece in (start, rest):
        game.send(piece)
        game.settle(0.3)
    assert game.quit() == 0 and my_moves() == before


def test_the_late_rest_of_an_arrow_does_nothing_in_the_menu_that_its_start_opened(game):
    game.send("\x1b")
    game.wait_for("Back to the table")
    game.send("[A")
    game.settle(0.3)
    game.send("enter")
    game.until(lambda: "Back to the table" not in game.text)
    game.send("k")
    game.wait_for("to stay in", "Your draw")
    assert game.quit() == 0 and my_moves() == ["1 check"]


def test_apples_terminal_is_not_asked_what_it_would_print(home):
    with terminal.sabacc(home, *PLAY, TERM_PROGRAM="Apple_Terminal") as game:
        game.wait_for(MY_BET)
        assert game.quit() == 0 and b"$p" not in game.output


def every_tab(game):
    for key in "2341?":
        game.send(key)
        game.settle(0.15)
    return game.output.decode()


@pytest.mark.parametrize("name", ["sabacc", "denon", "brawl"])
def test_the_linux_console_gets_only_what_its_fonts_have(home, name):
    with terminal.sabacc(home, "play", name, "--seed", "a", TERM="linux") as game:
        game.wait_for("esc")
        sent = every_tab(game)
    assert "┌" in sent and not re.search(r"[34]8;[25];", sent)
    assert {letter for letter in sent if not letter.encode("cp437", "ignore")} <= set("←↑→↓▲▼•")
    assert not set(sent) & set("▀▄▌▐▓")


@pytest.mark.parametrize(
    "environment", [{"LC_ALL": "C"}, {"LANG": "C"}, {"LANG": "de_DE.ISO-8859-1"}, {"TERM": "vt100"}]
)
def test_a_terminal_or_locale_without_unicode_gets_ascii(home, environment):
    with terminal.sabacc(home, *PLAY, **environment) as game:
        game.wait_for(MY_BET)
        assert every_tab(game).isascii()


@needs("screen")
def test_gnu_screen_gets_colours_that_it_can_show(home, tmp_path):
    (sockets := tmp_path / "screen").mkdir(mode=0o700)
    words = ["-c", os.devnull, "-T", "screen-256color", "-S", "game", sys.executable, "-m", "sabacc_tui", *PLAY]
    with terminal.Terminal(
        *words, program="screen", controlling=True, SABACC_HOME=str(home), SCREENDIR=str(sockets)
    ) as game:
        try:
            game.wait_for(MY_BET)
            assert len(set(re.findall(rb"48;5;(\d+)", game.output))) > 3
        finally:
            subprocess.run(["screen", "-S", "game", "-X", "quit"], env=os.environ | {"SCREENDIR": str(sockets)})


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ("TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8", Terminal()),
        ("TERM=screen.xterm-256color COLORTERM=truecolor", Terminal("256")),
        ("TERM=xterm-kitty COLORTERM=truecolor STY=1.pts TMUX=/tmp/t", Terminal("256")),
        ("TERM=screen WT_SESSION=1", Terminal("16")),
        ("TERM=screen-256color COLORTERM=truecolor TMUX=/tmp/t", Terminal()),
        ("TERM=screen.linux COLORTERM=truecolor", Terminal("16", Glyphs.CONSOLE)),
        ("TERM=linux LANG=ru_RU.KOI8-R", Terminal("16", Glyphs.ASCII)),
        ("TERM=vt220", Terminal("none", Glyphs.ASCII)),
        ("TERM=vte-256color LANG=C LC_ALL=sv_SE.utf8", Terminal("256")),
    ],
)
def test_what_a_terminal_can_show(environment, expected):
    assert Terminal.described_by(dict(pair.split("=") for pair in environment.split())) == expected


def test_a_dumb_terminal_gets_lines_or_if_they_are_refused_a_sentence(home):
    with terminal.sabacc(home, *PLAY, TERM="dumb") as game:
        game.wait_for("Your bet.")
        assert b"\x1b" not in game.output
    with terminal.sabacc(home, *PLAY, "--no-plain", TERM="dumb") as game:
        assert game.status() == 1 and "can't draw a screen" in game.text
