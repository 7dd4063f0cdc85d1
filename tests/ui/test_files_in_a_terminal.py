import re
import shutil

import pytest

from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Saves, read_save
from sabacc_tui.storage.settings import Settings, write_settings
from tests.helpers import advance, finish_hand, saved_night

terminal = pytest.importorskip("benchmarks.terminal", reason="It needs a POSIX pseudo-terminal.")

HOMELESS = """
import os, pwd, sys
from sabacc_tui.cli import main

for name in ("HOME", "SABACC_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
    os.environ.pop(name, None)
pwd.getpwuid = {}.__getitem__
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def no_animation(home):
    write_settings(Profile.local().settings_file, Settings(speed="none"))


def press(game, *keys):
    for key in keys:
        game.press(key, quiet=0.2)


@pytest.fixture
def changed_ruling(saves):
    """Two finished hands, of which today's rules forbid the second."""
    opened = saved_night(saves, 0)
    table = finish_hand(opened.table)
    while table.night.hands < 2 or table.night.grudge:
        advance(table)
    opened.slot.write(table.save(), table.unarchived)
    opened.slot.release()
    for file in (opened.slot.file, opened.slot.history / "000002.toml"):
        text = file.read_text().partition("\n")[2]
        file.write_text(re.sub(r'(check|bet \d+)"', 'call"', text, count=1))
    return opened.slot.file


def goes_on_to_the_other_hand(game):
    game.wait_for("This hand can't be replayed.")
    for key in ("h", "right", "up"):
        game.send(key)
        game.settle(0.2)
    game.until(lambda: "Hand 1" in game.text and "can't be replayed" not in game.text)
    game.send("down")
    game.wait_for("This hand can't be replayed.")
    assert game.quit() == 0


def test_looking_back_from_the_table_at_a_changed_ruling(home, changed_ruling):
    with terminal.sabacc(home, "resume") as game:
        game.wait_for("The rules have changed")
        press(game, "enter", "escape")
        game.wait_for("Look back")
        press(game, "down", "down", "enter")
        goes_on_to_the_other_hand(game)


def test_looking_back_from_saved_games_at_a_changed_ruling(home, changed_ruling):
    with terminal.sabacc(home) as game:
        game.wait_for("Continue")
        press(game, *["down"] * 5, "enter")
        game.wait_for("look back")
        game.send("l")
        goes_on_to_the_other_hand(game)


def test_watching_a_changed_ruling(home, changed_ruling):
    with terminal.sabacc(home, "watch", str(changed_ruling)) as game:
        assert game.status() == 1
        assert b"This hand can't be replayed." in game.output


@pytest.mark.parametrize(
    ("words", "sentence"),
    [([], "Set SABACC_HOME"), (["play"], "Set SABACC_HOME"), (["rules", "~/mine.toml"], "no such file")],
)
def test_no_home_gets_a_sentence(words, sentence):
    with terminal.Terminal("-c", HOMELESS, *words) as game:
        assert game.status() == 1
        assert sentence.encode() in game.output and b"Traceback" not in game.output


@pytest.mark.parametrize("moving", [True, False])
def test_a_save_that_is_replaced_while_open_is_kept_and_the_player_is_told(home, saves, tmp_path, moving):
    theirs = saved_night(Saves(tmp_path / "laptop"), seed="other")
    with terminal.sabacc(home, "play", "--players", "3", "--bots", "novice", "--seed", "a") as game:
        game.wait_for("checking is free")
        game.settle(0.3)
        file = saves.latest().file
        shutil.copy(theirs.slot.file, file)
        if moving:
            game.send("k")
            game.wait_for("Another copy of Night 1")
            assert b"Saved under a new name" in game.output and b"NOT SAVED" not in game.output
        assert game.quit() == 0
        assert b"Another copy of Night 1" in game.output
    assert read_save(file) == theirs.table.save()
    assert [entry.name for entry in saves.entries()] == ["Night 1 (here)", "Night 1"]
    assert ("1 check" in saves.latest().save.record.steps) == moving
