from dataclasses import replace

from benchmarks import monkey
from sabacc_tui.table import books
from sabacc_tui.ui.play.screen import TableScreen


def test_random_input_crashes_nothing_and_loses_no_credit():
    outcomes = [monkey.run(seed, 200) for seed in (0, 4)]
    assert [str(outcome) for outcome in outcomes if outcome.fault] == []
    assert any(name.startswith("bouts") for outcome in outcomes for name in outcome.counts)


def test_random_input_crashes_nothing_on_a_phone(monkeypatch):
    monkeypatch.setattr("benchmarks.random_input.SIZES", [(45, 24), (45, 50)])
    outcomes = [monkey.run(seed, 150) for seed in (2, 10)]
    assert [str(outcome) for outcome in outcomes if outcome.fault] == []
    assert sum(outcome.counts["events in a narrow window"] for outcome in outcomes) > 150


def test_a_seed_repeats_its_run():
    first, second = (monkey.run(1, 60) for _ in range(2))
    assert (first.last, first.screens, first.counts) == (second.last, second.screens, second.counts)


def test_the_monkey_notices_a_lost_credit(monkeypatch):
    settle = books.settle
    monkeypatch.setattr(books, "settle", lambda *bout: replace(n := settle(*bout), sabacc_pot=n.sabacc_pot + 3))
    outcome = monkey.run(4, 300)
    assert outcome.lost
    assert "out by 3" in outcome.fault


def test_the_monkey_notices_a_crash_and_names_its_seed(monkeypatch):
    monkeypatch.setattr(TableScreen, "prompt", lambda _: 1 / 0)
    report = str(monkey.run(4, 300))
    assert "Seed 4," in report
    assert "ZeroDivisionError" in report


def test_a_key_on_the_log_tab_while_the_game_is_changing_crashes_nothing():
    assert not monkey.run(53, 1000).fault
