from math import comb, exp
from random import Random
from statistics import mean

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.storage.records import read_record
from sabacc_tui.table.simulation import Trial, estimate, estimate_in, simulate, study

BLOCK = GAMES["sabacc"].trial_block


def trial(bots="threshold,station", hands=410, seed="test", game="sabacc", records=None):
    return Trial(game, tuple(bots.split(",")), hands, seed, HouseRules(), records)


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_alone_decides_the_result(game, tmp_path):
    # Two whole blocks and a part of one.
    hands = 2 * trial(game=game).block + 5
    done, same = [], trial("novice,random", hands, game=game)
    assert study(same, cores=1) == study(same, done.append, cores=2)
    assert (done[-1], sorted(done)) == (hands, done)
    # By the records, since a better bot may win every game on any seed.
    for seed in "ab":
        (tmp_path / seed).mkdir()
        study(trial("novice,random", 10, seed, game, tmp_path / seed))
    first, second = ([read_record(file).steps for file in sorted((tmp_path / seed).iterdir())] for seed in "ab")
    assert first != second


def test_the_records_bear_out_the_result(tmp_path):
    station, _ = simulate(trial("station,threshold,station", BLOCK + 5, records=tmp_path), cores=2)
    bouts = [read_record(file).replay() for file in sorted(tmp_path.iterdir())]
    pots = [0, *(bout.result.sabacc_pot for bout in bouts[:-1])]
    pots[BLOCK] = 0
    assert any(pots)
    assert [bout.setup.sabacc_pot for bout in bouts] == pots
    assert {seat.credits for bout in bouts for seat in bout.setup.seats} == {300}
    seats = [(bout, seat, name) for bout in bouts for seat, name in bout.setup.names.items()]
    assert [seat for _, seat, name in seats if "threshold" in name][:4] == [2, 1, 3, 2]
    assert station.mean == pytest.approx(mean(bout.score(seat) for bout, seat, name in seats if "station" in name))


def test_hands_that_spread_evenly_get_students_interval():
    found = estimate("a", [1, 3] * 3, range(6))
    assert (found.low, found.mean, found.high) == pytest.approx((0.850, 2, 3.150), abs=0.003)
    assert estimate("a", [4], [0]).low is None


def test_hands_that_come_out_alike_are_no_certainty():
    found = estimate("a", [1 / 3] * 3, range(3))
    assert found.low < 0 < found.mean < found.high


def test_intervals_hold_the_truth_when_big_pots_are_rare():
    rng = Random(0)
    samples = ([rng.lognormvariate(0, 1) for _ in range(30)] for _ in range(2000))
    found = [estimate("a", scores, range(30)) for scores in samples]
    assert mean(one.low < exp(0.5) < one.high for one in found) > 0.92


def share_of(wins, games, seats):
    bots = ",".join(["random"] + ["novice"] * seats)
    scores = [1 / seats] * wins + [0] * (games - wins)
    return estimate_in(trial(bots, games, game="kessel"), "novice", scores, range(games))


def test_a_share_of_wins_is_newcombes_worked_example():
    found = share_of(81, 263, 1)
    assert (found.low, found.high) == pytest.approx((0.2535, 0.3682), abs=0.0001)


@pytest.mark.parametrize("seats", [1, 2, 3, 7])
@pytest.mark.parametrize("games", [2, 20, 57])
def test_a_share_of_wins_is_possible_and_holds_the_truth_whatever_it_is(games, seats):
    found = [share_of(wins, games, seats) for wins in range(games + 1)]
    assert all(0 <= one.low <= one.mean <= one.high <= 1 / seats + 1e-12 for one in found)
    for chance in (step / 200 for step in range(1, 200)):
        holding = (wins for wins, one in enumerate(found) if one.low <= chance / seats <= one.high)
        assert sum(comb(games, wins) * chance**wins * (1 - chance) ** (games - wins) for wins in holding) > 0.945


def test_a_repeated_name_has_what_its_one_rival_leaves():
    regular, novice = simulate(trial("regular,novice,novice,novice", 20, "a", "kessel"))
    assert (3 * novice.low, 3 * novice.high) == pytest.approx((1 - regular.high, 1 - regular.low))
    [alone] = simulate(trial("novice,novice", 4, game="kessel"))
    assert (alone.low, alone.mean, alone.high) == (0.5, 0.5, 0.5)


def test_intervals_hold_the_truth_when_hands_hang_together():
    rng, held = Random(0), 0
    for _ in range(600):
        scores, fresh = [], []
        for _ in range(40):
            fresh.append(len(scores))
            scores += [rng.gauss(0, 1)] * rng.randint(1, 9)
        found = estimate("a", scores, fresh)
        held += found.low < 0 < found.high
    assert 0.92 < held / 600 < 0.98
