from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from sabacc_tui.schema import BadFile
from sabacc_tui.storage import accounts as module
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.statistics import NIGHTS_KEPT, TREND_POINTS, ScoreChange


def gain(mark=1, net=3, night="one", **tally):
    return ScoreChange(night, mark, "Night 1", "sabacc", False, net, {"sabacc": {"hands": 1} | tally})


@pytest.fixture
def account():
    return Profile.local().statistics


def test_gains_add_up_and_each_counts_once(account):
    gains = [gain(1, 30, won=1, best_pot=39), gain(2, -6), gain(1, 9, "two", won=1, best_pot=12)]
    Profile.local().count(gains)
    Profile.local().count(gains)
    total = account.read()
    assert (total.nights, total.net, total.trend) == (2, 33, (0, 30, 24, 33))
    assert total.tally == {"sabacc": {"hands": 3, "won": 2, "best_pot": 39}}
    assert [(line.id, line.bouts, line.net) for line in total.latest] == [("two", 1, 9), ("one", 2, 24)]


def test_the_file_stays_small_and_its_trend_even(account):
    Profile.local().count(replace(gain(bout, 3 * 10**9, f"{bout // 9:064}"), title="🎲" * 40) for bout in range(3000))
    total = account.read()
    assert (total.bouts, len(total.latest)) == (3000, NIGHTS_KEPT)
    assert TREND_POINTS / 2 <= len(total.trend) <= TREND_POINTS
    assert total.trend == tuple(range(0, total.net + 1, total.trend[1]))
    assert account.file.stat().st_size < 25_000


def test_writers_at_the_same_time_lose_nothing(account, monkeypatch):
    monkeypatch.setattr(module, "LOCK_WAIT", 60)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda night: [Profile.local().count([gain(mark, night=night)]) for mark in range(5)], "abcd"))
    assert (account.read().nights, account.read().bouts) == (4, 20)


@pytest.mark.parametrize("keep", [0, 0.3, 0.6])
def test_a_file_cut_short_is_kept_and_its_spare_copy_loses_nothing(account, keep):
    Profile.local().count([gain()])
    whole = account.file.read_bytes()
    account.file.write_bytes(cut := whole[: int(len(whole) * keep)])
    assert (account.read().bouts, "spare copy" in account.damage()) == (1, True)
    Profile.local().count([gain(2)])
    assert (account.read().bouts, account.damage()) == (2, "")
    assert [file.read_bytes() for file in account.file.parent.glob("*.damaged-*")] == [cut] * bool(cut)


def test_deleting_the_file_starts_afresh_and_one_from_a_newer_version_is_left_alone(account):
    Profile.local().count([gain()])
    account.file.unlink()
    assert account.read().bouts == 0
    account.file.write_text("format = 99")
    with pytest.raises(BadFile, match="newer version"):
        Profile.local().count([gain(2)])
    assert account.file.read_text() == "format = 99"


@pytest.mark.parametrize("keep", [0.3, 0.6])
def test_a_file_cut_short_with_no_spare_copy_is_named_and_left(account, keep):
    Profile.local().count([gain()])
    account.spare.unlink()
    whole = account.file.read_bytes()
    account.file.write_bytes(cut := whole[: int(len(whole) * keep)])
    with pytest.raises(BadFile, match=r"statistics\.toml"):
        Profile.local().count([gain(2)])
    assert account.file.read_bytes() == cut
