import json
from random import Random

import pytest

from sabacc_tui.catalog import begin
from sabacc_tui.games.sabacc.rules.view import Phase
from sabacc_tui.storage.records import Record
from tests.helpers import RECORDS, advise, dealt, play, positions, random_setup


def kept(folder, hand):
    file = folder / "hand.toml"
    file.write_text(Record.of(hand).text())
    return file


def test_a_hint_has_exact_odds_for_every_legal_move(run, tmp_path):
    file = kept(tmp_path, play(dealt("ace-coins 7-coins", "1-coins 2-coins"), "1 check, 2 check"))
    status, out, _ = run("hint", file, "--json")
    found = json.loads(out)
    moves = {move.pop("move"): move for move in found["moves"]}
    assert (status, found["seat"], found["best"], len(moves)) == (0, 1, "1 call", 5)
    # Of 74 unseen cards, the four 1s make 23 and the other 54 suited ones bomb out.
    assert moves["1 draw"] == pytest.approx({"bomb": 54 / 74, "sabacc": 4 / 74})
    assert moves["1 call"] == moves["1 stand"] == {"bomb": 0, "sabacc": 0}
    assert f"Call the hand. {found['why']}" in run("hint", file)[1]


def test_a_record_with_no_move_to_make_is_an_error(run, tmp_path):
    drawing = kept(tmp_path, play(dealt("3-coins 7-coins", "1-coins 2-coins"), "1 check, 2 check, 1 draw"))
    status, out, err = run("hint", RECORDS / "sabacc-side-pot.toml", drawing)
    finished, waiting = err.splitlines()
    assert (status, out) == (1, "")
    assert "is finished" in finished
    assert "waits for chance" in waiting
    assert set(json.loads(run("hint", drawing, "--json")[1])) == {"file", "error"}


@pytest.mark.parametrize(("mine", "move"), [("1-flasks 4-flasks", "check"), ("ace-coins 8-coins", "bet")])
def test_the_coach_bets_for_value_and_never_bluffs(mine, move):
    assert str(advise(dealt(mine, "1-coins 2-coins").view(1)).best).startswith(move)


def test_advice_is_legal_short_and_steady():
    rng = Random(0)
    for _ in range(60):
        for hand in positions(begin(random_setup(rng)), rng):
            for view in map(hand.view, hand.waiting_for()):
                advice = advise(view)
                assert advice == advise(view)
                assert view.refusal(advice.best) is None
                assert len(advice.do) <= 30
                assert len(advice.why) <= 110
                assert list(advice.odds) == (view.moves() if view.phase is Phase.DRAW else [])
