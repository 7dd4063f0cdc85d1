import json
from collections import Counter
from dataclasses import replace

import pytest

from sabacc_tui.games.brawl.rules.events import RoundBegan
from sabacc_tui.storage.records import read_record


@pytest.fixture
def simulated(run, tmp_path):
    folder = tmp_path / "brawls"
    words = ("--bots", "greedy,novice", "--hands", 4, "--seed", "a", "--records", folder, "--json")
    status, out, _ = run("simulate", "brawl", *words)
    assert status == 0
    return json.loads(out), sorted(folder.iterdir())


def test_the_records_bear_out_the_shares_and_the_events(simulated):
    result, files = simulated
    bouts = [read_record(file).replay() for file in files]
    assert [bout.setup.names[1] for bout in bouts] == ["greedy 1", "novice 1"] * 2
    share = sum(bout.score(1 + number % 2) for number, bout in enumerate(bouts)) / 4
    assert [bot["mean"] for bot in result["bots"]] == [share, 1 - share]
    rolled = Counter(event.confusion.title for bout in bouts for event in bout.events if isinstance(event, RoundBegan))
    assert len(result["events"]) == 13
    assert +Counter(result["events"]) == rolled


def test_a_clean_sweep_is_no_certainty(run):
    _, out, _ = run("simulate", "brawl", "--bots", "greedy,random", "--hands", 4, "--seed", "a")
    # Wilson's bound for 3.5 of 4, which is close to the exact one: the fourth root of 2.5% is 39.8%.
    assert "100.0%   39.6% to 100.0%" in out
    assert "4 brawls" in out and "Strange Alliances" in out and "Antes" not in out


def test_a_brawl_takes_two_bots(run):
    status, _, error = run("simulate", "brawl", "--bots", "greedy,random,novice")
    assert status == 2 and "must name 2," in error


def test_the_story_has_a_place_and_no_pot(run, simulated):
    status, out, _ = run("replay", simulated[1][0])
    assert status == 0 and "Brawl, at The Cantina" in out and "Round 1:" in out and "pot:" not in out


def test_a_hint_is_a_step_that_the_record_takes(run, simulated):
    file = simulated[1][0]
    record = read_record(file)
    cut = next(number for number, step in enumerate(record.steps) if " attack " in step)
    file.write_text(replace(record, steps=record.steps[:cut]).text())
    hint = json.loads(run("hint", file, "--json")[1])
    assert len(replace(record, steps=(*record.steps[:cut], hint["best"])).replay().steps) == cut + 1
    assert hint["moves"] and all(0 <= move["fell"] <= move["hit"] + 1e-9 < 1 for move in hint["moves"])
    assert f"As a step: {hint['best']}" in run("hint", file)[1]
