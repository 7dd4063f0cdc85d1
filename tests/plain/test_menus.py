"""The menus in lines, and the command line that leads to them."""

import os
import subprocess
import sys

import pytest

from sabacc_tui.cli import main
from sabacc_tui.games.denon.forum.files import read_thread, thread_files
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.plain.menu import show_menu
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Slot
from tests.helpers import ROOT
from tests.plain.talking import talk


def sabacc(*words, typed=b"", **env):
    command = [sys.executable, "-X", "importtime", "-m", "sabacc_tui", *words]
    done = subprocess.run(
        command,
        input=typed,
        capture_output=True,
        env=os.environ | {"TERM": "xterm"} | env,
        cwd=ROOT,
        timeout=60,
        check=False,
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_through_a_pipe_it_saves_and_ends_well_with_no_codes_and_no_textual(saves):
    status, said, imports = sabacc("play", "--plain", "--seed", "a", typed=b"\xff\xfe\r\n" + b"x" * 9000 + b"\ncheck")
    assert (status, said.count("isn't one of the choices"), "\x1b" in said, "textual" in imports) == (
        0,
        2,
        False,
        False,
    )
    assert "1 check" in saves.latest().save.record.steps


def test_the_choice_is_remembered_but_a_dumb_terminals_is_not():
    assert "1 Learn to play" in sabacc(TERM="dumb")[1] and sabacc()[0] == 1
    assert "--no-plain" in sabacc("--plain")[1]
    assert sabacc()[0] == 0 and "needs a terminal" in sabacc("--no-plain")[2]


def test_the_first_line_of_the_help_tells_of_it(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert "--plain" in capsys.readouterr().out.splitlines()[0]
    assert "--plain" in "".join((ROOT / "README.md").read_text("utf-8").splitlines()[:24])


async def test_a_new_game_is_set_up_renamed_looked_back_at_and_deleted(saves):
    setting_up = (
        "new",
        "your name [b]Kira",
        "game",
        "denon",
        "seats 9",
        "seats 2",
        "seats 2",
        "length",
        "5 hands",
        "sit down",
    )
    said = await talk(
        show_menu, *setting_up, "1", "1", "1", "menu", "saved", "1", "rename Friday", "saved", "fri", "look"
    )
    night = saves.latest().save.night
    assert (night.name, night.game, night.length, night.players[0].name) == ("Friday", "denon", 5, "[b]Kira")
    assert "from 2 to 8" in said and "[b]Kira posts Thunder" in said
    await talk(show_menu, "saved", "1", "delete", "1")
    assert saves.latest()
    await talk(show_menu, "saved", "1", "delete", "delete")
    assert not saves.entries()


async def test_a_damaged_save_goes_on_from_its_spare_copy(saves):
    await talk(show_menu, "new", "sit", "1", "1")
    file = saves.latest().file
    file.write_text("[[[")
    assert Slot(file).previous.exists()
    await talk(show_menu, "continue", "go on")
    assert saves.latest().name == "Night 1 (recovered)"


async def test_house_rules_are_checked_and_saved_or_thrown_away():
    said = await talk(
        show_menu, "house", "hand size", "99", "3", "shift on", "1, 9", "save", "shift on", "none", "save"
    )
    rules = flattened(Profile.local().rules())
    assert (rules["hand_size"], rules["shift_on"]) == (3, ()) and "Hand size is" in said and "Shift on is" in said
    await talk(show_menu, "house", "hand size", "4", "back", "throw")
    assert flattened(Profile.local().rules()) == rules


async def test_a_forum_thread_is_played_to_its_verdict():
    flash = ("12 1 5", "lock some", "8", "jedi", "core value", "5 5")
    thunder = ("skifter", "3", "6", "undo", "5 47")
    said = await talk(show_menu, "forum", "character Jerec", "start", *flash, *thunder, "Vex 23")
    assert "[*]InterField: Core Value 8 and Jedi (0)." in said and "Jerec's Skifter: caught!" in said
    assert read_thread(thread_files(Profile.local())[0]).verdict[-1] == "Vex wins with +23."
