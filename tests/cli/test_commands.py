import json
import subprocess
import sys
import tomllib

import pytest

from sabacc_tui import __version__
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bots import LEVELS
from tests.helpers import RECORDS, ROOT, saved_night

SIDE_POT = RECORDS / "sabacc-side-pot.toml"


def lines(out):
    return [json.loads(line) for line in out.splitlines()]


def test_the_module_prints_its_version_without_loading_the_screens():
    command = [sys.executable, "-X", "importtime", "-m", "sabacc_tui", "--version"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout == f"sabacc {__version__}\n"
    assert "textual" not in done.stderr


def test_help_names_every_command(run):
    status, out, _ = run("--help")
    assert status == 0
    assert all(command in out for command in ("play", "resume", "saves", "rules", "replay", "hint", "simulate"))


@pytest.mark.parametrize(
    "words", ["dance", "replay", "play poker", "play --players 9", "play --bots x", "saves \x1b[2J"], ids=ascii
)
def test_bad_arguments_exit_2_with_a_sentence(run, words):
    status, out, err = run(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "--help" in err
    assert "\x1b" not in err


@pytest.mark.parametrize("words", ["rules --file no.toml", "rules --file .", "replay no.toml", "resume", "resume [/"])
def test_bad_files_exit_1_with_a_sentence(run, words):
    status, out, err = run(*words.split())
    assert (status, out, err.count("\n")) == (1, "", 1)


@pytest.mark.parametrize("words", ["", "play"])
def test_a_screen_command_without_a_terminal_says_so_and_saves_nothing(run, saves, words):
    status, _, err = run(*words.split())
    assert (status, saves.files()) == (1, [])
    assert "needs a terminal" in err


def test_rules_prints_every_default(run):
    status, out, _ = run("rules", "--json")
    defaults = {
        "hand_size": 2, "bomb_out_penalty": "ante", "shift_die": 6, "shift_on": [1, 2], "shift_timing": "after-draw",
        "call_turn": 5, "max_turns": 12, "bet_limit": 0, "starting_ante": 3, "sabacc_ante": 0, "starting_credits": 300,
        "field": False, "shift_effect": "pass", "ties": "split", "call_penalty": False,
        "coruscant_ties": "high-card", "brawl_rounds": 30, "trouble_brawl": "short",
        "spike_ante": 3, "spike_fee": 0, "spike_dice": "after-bets", "spike_pot": "any-zero",
        "kessel_chips": 6, "kessel_buy_in": 60, "kessel_tokens": 3, "kessel_early_reveal": True,
        "kessel_choose_tokens": False,
        "rebuys": True, "crowd": 20, "tension": 1, "brawls": "ask", "brawl_stake": 30,
    }  # fmt: skip
    assert (status, json.loads(out)) == (0, defaults)


def test_rules_prints_the_players_own_as_a_file_that_could_be_used(run, home):
    home.mkdir()
    (home / "house-rules.toml").write_text("Hand-Size = 3")
    assert tomllib.loads(run("rules")[1])["hand_size"] == 3


def test_saves_lists_a_line_each_and_names_the_damaged(run, saves):
    assert run("saves", "--json") == (0, "", "")
    file = saved_night(saves).slot.file
    assert lines(run("saves", "--json")[1]) == [{"name": "Night 1", "file": str(file), "game": "sabacc"}]
    (saves.folder / "[x\x1b[2J.toml").write_text("[")
    status, out, _ = run("saves")
    assert (status, out.count("\n"), out.count("damaged"), out.count("\x1b")) == (0, 2, 1, 0)


def test_replay_goes_on_past_a_bad_file_and_exits_1(run):
    status, out, _ = run("replay", RECORDS / "sabacc-call-too-early.toml", "no.toml", SIDE_POT, "--json")
    illegal, missing, good = lines(out)
    assert (status, illegal["step"], set(missing)) == (1, 23, {"file", "error"})
    assert good == {"file": str(SIDE_POT), **tomllib.loads(SIDE_POT.read_text())["expect"]}


def test_replay_tells_the_story_with_hostile_names_made_harmless(run, tmp_path):
    file = tmp_path / "hand.toml"
    file.write_text(SIDE_POT.read_text().replace("Orrin", "[/").replace("Vex", r"\u001b]0;Vex\u0007"))
    status, out, _ = run("replay", file)
    assert status == 0
    assert "[/ wins the main pot of 36" in out
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format = 1", "format = 1\ndealer = 4"),
        ("format = 1", "format = 1\nsabac_pot = 9"),
        ("format = 1", ""),
        ('"sabacc"', '"poker"'),
        ("credits = 300", "credits = 0"),
        ("credits = 300", "credits = 301"),
        ('"1 call"', "1"),
    ],
)
def test_a_faulty_record_is_an_error_with_no_step(run, tmp_path, old, new):
    file = tmp_path / "hand.toml"
    file.write_text(SIDE_POT.read_text().replace(old, new))
    status, out, _ = run("replay", file, "--json")
    assert (status, set(json.loads(out))) == (1, {"file", "error"})


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_each_level_that_play_offers(game):
    assert LEVELS.keys() <= GAMES[game].bots().keys()


def test_watch_names_a_bad_file_before_it_asks_for_a_terminal(run):
    status, _, err = run("watch", RECORDS / "sabacc-call-too-early.toml")
    assert status == 1 and "is not allowed" in err
