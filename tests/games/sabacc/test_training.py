import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from autograd.misc import flatten
from threadpoolctl import threadpool_limits

from sabacc_tui.games.sabacc.bots import BOTS
from sabacc_tui.games.sabacc.bots.master.judgement import WINS
from sabacc_tui.games.sabacc.bots.master.network import PLAY, WORTH, evaluate
from sabacc_tui.games.sabacc.training.__main__ import main
from sabacc_tui.games.sabacc.training.learning import Adam, as_batch, learn, play_loss, worth_loss
from sabacc_tui.games.sabacc.training.model import Model, forward, log_chances, network_file, new_model
from sabacc_tui.games.sabacc.training.run import Run, train
from sabacc_tui.games.sabacc.training.showdown import expected_share
from sabacc_tui.games.sabacc.training.sparring import Sparring, note_outcomes, spar
from sabacc_tui.games.sabacc.training.tables import HELD_OUT, random_rival, random_setup
from tests.helpers import dealt, play


def model_of(start=None):
    return new_model(np.random.default_rng(0), start)


def decisions_of(model, hands=20, straying=0):
    return spar(Sparring(model, model.network, straying), hands, "test")[0]


def learnt(model, batch, loss):
    weights, unflatten = flatten(list(model))
    adam = Adam(weights, np.zeros_like(weights), np.zeros_like(weights))
    with threadpool_limits(1):
        for _ in range(30):
            learn(adam, lambda weights: Model(*unflatten(weights)), batch, loss, 0.003, np.random.default_rng(0))
    return forward(unflatten(adam.weights)[0], batch["inputs"])


@pytest.mark.parametrize("shipped", [PLAY, WORTH])
def test_the_trainer_reads_writes_and_evaluates_a_network_as_the_game_does(shipped):
    model = model_of(shipped)
    assert network_file(model.network) == shipped.read_bytes()
    for decision in decisions_of(model, 5):
        assert forward(model.network, decision.inputs) == pytest.approx(evaluate(shipped, decision.inputs), abs=0.05)


def test_only_a_seat_that_strays_goes_beyond_the_masters_limits():
    assert all(one.allowed[one.chosen] and one.likelihood == 1 for one in decisions_of(model_of()))
    strays = [one for one in decisions_of(model_of(), straying=0.3) if not one.allowed[one.chosen]]
    assert {one.likelihood for one in strays} == {0}


def test_an_outcome_blends_the_next_expectation_with_the_end_of_the_hand():
    model = model_of()
    some = decisions_of(model, 1)[0]
    first, last = replace(some, stack=100, unit=10), replace(some, stack=90, unit=10)
    note_outcomes(model, [first, last], 130)
    assert last.outcome == 4
    assert first.outcome == pytest.approx(0.6 * 3 + 0.4 * (last.expected - 1))


def test_play_comes_to_favour_the_moves_that_paid_and_to_guess_the_showdown():
    model = model_of()
    batch = as_batch([one for one in decisions_of(model) if one.betting and one.allowed.sum() > 1])
    batch["outcome"] = batch["expected"] + np.where(batch["chosen"] == 1, 1, -1)
    before, after = forward(model.network, batch["inputs"]), learnt(model, batch, play_loss)
    old, new = (np.exp(log_chances(one, batch["traits"], batch["allowed"]))[:, 1].mean() for one in (before, after))
    assert new > 1.1 * old
    assert np.corrcoef(after[:, WINS], batch["share"])[0, 1] > 0.7


def test_worth_comes_to_price_each_move():
    model = model_of()
    batch = as_batch([one for one in decisions_of(model, straying=0.3) if one.betting])
    sees = batch["traits"][np.arange(len(batch["chosen"])), batch["chosen"].astype(int), 1]
    batch["outcome"] = batch["expected"] + sees
    before, after = forward(model.network, batch["inputs"]), learnt(model, batch, worth_loss)
    assert worth_loss(after, batch).mean() < worth_loss(before, batch).mean() / 10


def test_tables_are_lawful_and_every_bot_is_met_but_the_novice_and_the_stranger():
    rng = Random(0)
    assert {random_rival(rng) for _ in range(1000)} == set(BOTS) - {"novice", HELD_OUT}
    for setup in (random_setup(rng) for _ in range(300)):
        assert not [clash for rules in (setup.rules, *setup.rules.games) for clash in rules.clashes()]


def test_a_showdown_allows_for_one_shift():
    def share(**rules):
        return expected_share(dealt("ace-coins 8-coins", "ace-flasks 7-flasks", **rules), 1, Random(0), 2000)

    assert share(shift_on=()) == 1
    # It wins if the aces are swapped, and if it trades its ace for the 7, which bombs the rival out.
    assert share(shift_on=(1, 2, 3)) == pytest.approx(0.5 + 0.5 * 0.5, abs=0.02)


def test_a_locked_card_escapes_an_imagined_shift():
    hand = dealt("ace-coins", "2-coins", field=True, call_turn=5, shift_on=(1, 2, 3, 4, 5, 6))
    assert expected_share(hand, 1, Random(0), 5) == 0
    assert expected_share(play(hand, "1 check, 2 check, 1 stand, 1 lock ace-coins"), 1, Random(0), 5) == 1


def test_a_resumed_run_ends_as_an_unbroken_one_does_on_any_cores(tmp_path):
    whole = Run("play", tmp_path / "whole", False, 2, "test", cores=2, hands_a_job=1)
    broken = whole._replace(folder=tmp_path / "broken", cores=1)
    assert [number for number, _ in train(whole)] == [1, 2]
    next(train(broken))
    halfway = broken.network.read_bytes()
    assert [number for number, _ in train(broken)] == [2]
    assert halfway != broken.network.read_bytes() == whole.network.read_bytes()


def test_the_command_trains_from_the_shipped_weights_and_shows_progress(tmp_path, capsys):
    words = ["worth", str(tmp_path), "--rounds", "1", "--cores", "1"]
    assert main([*words, "--from-shipped"]) is None
    assert "Round 1 of 1: " in capsys.readouterr().out
    moved = np.fromfile(tmp_path / "worth.bin", "<i2") - np.fromfile(WORTH, "<i2")
    assert abs(moved).max() < 10
    with np.load(tmp_path / "worth.npz") as saved:
        assert saved["rounds"] == 1
        assert saved["momentum"].any()
    assert "was begun with --from-shipped" in main(words)


@pytest.mark.parametrize("junk", [b"", b"junk", b"PK\3\4junk"])
def test_a_spoilt_checkpoint_is_named_and_left_alone(tmp_path, junk):
    (tmp_path / "play.npz").write_bytes(junk)
    assert "play.npz: It is not a checkpoint" in main(["play", str(tmp_path)])
    assert (tmp_path / "play.npz").read_bytes() == junk
    assert "Choose another folder" in main(["play", str(tmp_path / "play.npz")])


def test_a_spoilt_network_is_named_and_left_alone(tmp_path):
    (tmp_path / "play.bin").write_bytes(b"junk")
    assert "play.bin: It is not a network" in main(["worth", str(tmp_path)])
    assert (tmp_path / "play.bin").read_bytes() == b"junk"


def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, train.__module__)
    monkeypatch.setitem(sys.modules, "threadpoolctl", None)
    assert "[train]" in main(["play", str(tmp_path)])
