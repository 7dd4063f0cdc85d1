import json
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.cli import main
from sabacc_tui.storage.records import read_document
from sabacc_tui.table.programs import question
from tests.helpers import ROOT, dealt, play

EXAMPLE = ROOT / "docs" / "examples" / "bot.py"


@pytest.fixture
def program(tmp_path):
    def write(code):
        (file := tmp_path / "my bot.py").write_text(f"#!{sys.executable}\nimport json, os, sys, time\n{code}\n")
        file.chmod(0o755)
        return file

    return write


def simulate(bot, game="sabacc", hands=1, *more):
    return main(["simulate", game, "--bots", f"{bot},random", "--hands", str(hands), "--seed", "a", *map(str, more)])


@pytest.mark.parametrize("game", GAMES)
def test_the_example_plays_every_game(game, capsys, tmp_path):
    assert simulate(EXAMPLE, game, 2, "--json", "--records", tmp_path) == 0
    assert json.loads(capsys.readouterr().out)["bots"][0]["name"] == str(EXAMPLE)
    assert read_document(tmp_path / f"{game}-0000001.toml")["seats"][0]["name"] == "bot.py 1"


def test_the_example_makes_every_kind_of_move_that_it_wishes_for(tmp_path):
    assert simulate(EXAMPLE, "sabacc", 120, "--records", tmp_path) == 0
    # It has the first seat in every other hand.
    steps = [step.split() for file in sorted(tmp_path.glob("sabacc-*"))[::2] for step in read_document(file)["steps"]]
    assert {words[1] for words in steps if words[0] == "1"} >= {"draw", "switch", "bet", "see", "fold", "call"}


def test_the_question_in_the_manual():
    asked = question(play(dealt("5-coins 6-coins", "9-sabers queen"), "1 bet 6"), 2)
    manual = json.loads((EXAMPLE.parent.parent / "your-bot.md").read_text().split("```json")[1].split("```")[0])
    assert all(asked[key] == manual[key] for key in ("game", "seat", "steps", "moves", "wager"))
    assert asked["view"].items() >= manual["view"].items()


def test_a_shift_shows_only_the_cards_lost_and_got():
    hand = dealt("1-coins 2-coins", "3-coins 4-coins", "5-coins 6-coins", shift_on=(1,), call_turn=2)
    play(hand, "1 check, 2 check, 3 check, 1 stand, 2 stand, 3 stand, roll 1")
    play(hand, "shift 1 1-coins, shift 2 3-coins, shift 3 5-coins")
    assert question(hand, 1)["steps"][-3:] == ["shift 1 1-coins", "shift 2 3-coins", "shift 3 ?"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("input(); sys.exit(3)", "exited with status 3"),
        ("input(); os.kill(os.getpid(), 9)", "ended by signal 9"),
        ("time.sleep(60)", "no answer in 1 seconds"),
        ("input(); print('hello \\x1b[2J')", "It answered: hello ?[2J"),
        ("input(); print('2 check')", "only move for seat 1"),
        ("input(); print('roll 3')", "only move for seat 1"),
        ("input(); print('1 bet 4')", "multiple of 3"),
        ("input(); os.write(1, b'\\xff' * 10**6); time.sleep(60)", "over 4,096 bytes"),
        ("input(); os.fork() or time.sleep(60); sys.exit(2)", "exited with status 2"),
    ],
)
def test_a_faulty_program_stops_the_run_with_the_exchange(program, code, words, capsys, monkeypatch):
    if "no answer" in words or "fork" in code:
        monkeypatch.setattr("sabacc_tui.table.programs.PATIENCE", 1)
    before = psutil.Process().children()
    assert simulate(program(code)) == 1
    said = capsys.readouterr().err
    assert words in said and 'It was sent: {"game": "sabacc"' in said and len(said) < 1500
    assert said.endswith("--seed a\n")
    assert psutil.Process().children() == before


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.chmod(0o644), "chmod +x"),
        (lambda file: file.unlink(), "no such file"),
        (lambda file: file.unlink() or file.mkdir(), "folder"),
        (lambda file: file.write_bytes(b"#!/bin/sh\r\n"), "Unix line end"),
        (lambda file: file.write_text("print(1)"), "needs a first line"),
    ],
)
def test_a_program_that_cannot_start_is_told_why(program, spoil, words, capsys):
    spoil(file := program(""))
    assert simulate(file) == 1
    assert words in capsys.readouterr().err


def test_a_program_is_ended_where_there_are_no_process_groups(program, capsys, monkeypatch):
    monkeypatch.setattr("sabacc_tui.table.programs.sys", SimpleNamespace(platform="win32"))
    monkeypatch.delattr("os.killpg")
    before = psutil.Process().children()
    assert simulate(program("input(); print('no', flush=True); time.sleep(60)")) == 1
    assert "not allowed" in capsys.readouterr().err
    assert psutil.Process().children() == before


def test_a_program_may_be_named_from_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", str(EXAMPLE.parent))
    assert simulate("~/bot.py") == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_run_that_is_ended_takes_its_program_with_it(program, number):
    bot = program("input(); print(os.getpid(), file=sys.stderr); time.sleep(60)")
    words = [sys.executable, "-m", "sabacc_tui", "simulate", "sabacc", "--bots", f"{bot},random"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, cwd=ROOT) as run:
        its_id = int(run.stderr.readline())
        run.send_signal(number)
        assert run.wait(20) == 128 + number
    assert not psutil.pid_exists(its_id)
