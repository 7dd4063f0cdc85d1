import json
import os
import signal
import subprocess
import sys
import time

import pytest

from sabacc_tui.model.house_rules import flattened
from sabacc_tui.storage.locks import lock_for
from sabacc_tui.storage.records import read_record
from tests.helpers import ROOT


def test_json_has_one_entry_a_name_and_a_seed_that_repeats_it(run):
    words = ("simulate", "sabacc", "--bots", "station, Stack,station", "--hands", 30, "--json")
    status, out, err = run(*words)
    found = json.loads(out)
    assert (status, err, found["game"], found["hands"]) == (0, "", "sabacc", 30)
    assert [bot["name"] for bot in found["bots"]] == ["station", "stack"]
    assert all(bot["low"] <= bot["mean"] <= bot["high"] for bot in found["bots"])
    assert json.loads(run(*words, "--seed", found["seed"])[1])["bots"] == found["bots"]


def test_a_terminal_gets_a_bar_beside_the_table(run, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, out, err = run("simulate", "--hands", 1)
    assert (status, out.count("needs more hands")) == (0, 2)
    assert "Playing" in err
    assert "Playing" not in out


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--bots regular,treshold", "Did you mean threshold?"),
        ("--bots regular", "2 to 8"),
        ("--bots " + ",".join(["stack"] * 9), "9 bots"),
        ("--hands 0", "1 to 1,000,000"),
        ("--replace", "Add --records"),
    ],
)
def test_bad_arguments_exit_2(run, words, told):
    status, out, err = run("simulate", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert told in err


def test_records_follow_the_rules_and_need_a_folder(run, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("hand_size = 3")
    assert run("simulate", "--hands", 2, "--rules", rules, "--records", tmp_path / "new")[0] == 0
    assert [flattened(read_record(file).setup.rules)["hand_size"] for file in (tmp_path / "new").iterdir()] == [3, 3]
    assert run("simulate", "--records", rules)[:2] == (1, "")


@pytest.mark.parametrize("game", ["sabacc", "denon"])
def test_records_are_replaced_only_when_asked_and_then_all_of_them(run, tmp_path, game):
    def files():
        return {file.name: file.read_text() for file in folder.iterdir()}

    (folder := tmp_path / "kept [1]").mkdir()
    (folder / "sabacc-best.toml").write_text("mine")
    assert run("simulate", "--hands", 3, "--records", folder, "--seed", "a")[0] == 0
    before, again = files(), ("simulate", game, "--hands", 1, "--records", folder, "--seed", "b")
    status, out, err = run(*again)
    assert (status, out, files()) == (1, "", before)
    assert "3 records" in err
    assert "--replace" in err
    assert (run(*again, "--replace", "--bots", "nobody")[0], files()) == (2, before)
    assert run(*again, "--replace")[0] == 0
    assert files().keys() == {"sabacc-best.toml", f"{game}-0000001.toml"}
    assert files()[f"{game}-0000001.toml"] not in before.values()


def test_two_runs_cannot_share_a_folder_at_once(run, tmp_path):
    with lock_for(tmp_path / "simulate"):
        status, _, err = run("simulate", "--hands", 1, "--records", tmp_path, "--replace")
    assert (status, list(tmp_path.glob("*.toml"))) == (1, [])
    assert "Another run" in err


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
def test_ctrl_c_stops_every_process_and_leaves_whole_records(tmp_path):
    folder = tmp_path / "kept"
    command = [sys.executable, "-m", "sabacc_tui", "simulate", "--hands", "20000", "--records", folder]
    process = subprocess.Popen(
        command,
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and len(list(folder.glob("*.toml"))) < 20:
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    _, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, "sabacc: Stopped before the end, so there is no result.\n")
    assert all(read_record(file).replay().result for file in folder.glob("*.toml"))
