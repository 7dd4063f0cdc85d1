import errno
import shutil
from dataclasses import replace

import pytest

from sabacc_tui.model.night import Grudge
from sabacc_tui.storage import accounts as module
from sabacc_tui.storage.profile import Profile
from sabacc_tui.table import trouble
from sabacc_tui.table.frames import BuyRound, Fight
from sabacc_tui.table.opening import open_new, open_outside, open_previous, open_saved
from tests.helpers import ME, ROOT, advance, answer, plan


@pytest.fixture
def profile():
    return Profile.local()


async def play(host, hands=1):
    """As the host does it: every move is published."""
    table, goal = host.table, host.table.night.hands + hands
    table.advance()
    while table.night.hands < goal:
        advance(table)
        await host._publish()
    return table.night.player(ME)


def totals(profile):
    statistics = profile.statistics.read()
    return statistics.nights, statistics.net, statistics.tally


def all_of(player):
    return 1, player.net, player.tally


async def test_a_night_counts_as_it_goes_and_outlives_resuming_renaming_and_deleting(profile, saves):
    host = open_new(saves, plan(seed="hush-hush")).host(profile)
    me = await play(host, 2)
    assert totals(profile) == all_of(me)
    host.close()
    saves.rename(host.slot.file, "Renamed")
    host = open_saved(saves, host.slot.file).host(profile)
    me = await play(host, 2)
    host.close()
    saves.delete(host.slot.file)
    assert totals(profile) == all_of(me)
    assert "hush-hush" not in profile.statistics.file.read_text()


async def test_two_nights_with_one_seed_and_one_file_both_count(profile, saves):
    for _ in range(2):
        await play(host := open_new(saves, plan()).host(profile))
        host.close()
        saves.delete(host.slot.file)
    assert (totals(profile)[0], totals(profile)[2]["sabacc"]["hands"]) == (2, 2)


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("mishap", ["killed before the save", "damaged"])
async def test_a_hand_played_again_counts_once(profile, saves, mishap, old):
    opened = open_new(saves, plan())
    if old:
        opened.table.night = replace(opened.table.night, id="")
    await play(host := opened.host(profile))
    host.slot.release()
    if mishap == "damaged":
        host.slot.file.write_text("cut sho")
        opened = open_previous(saves, saves.entry(host.slot.file))
    else:
        shutil.copyfile(host.slot.previous, host.slot.file)
        opened = open_saved(saves, host.slot.file)
    assert opened.table.night.hands == 0
    me = await play(opened.host(profile), 2)
    assert totals(profile) == all_of(me)


async def test_an_example_brings_no_past(profile, saves):
    opened = open_outside(saves, ROOT / "saves" / "big-pot.toml")
    before = opened.table.night.player(ME)
    me = await play(opened.host(profile))
    nights, net, tally = totals(profile)
    assert before.tally["earlier"]["hands"] > 1
    assert (nights, net, tally["sabacc"]["hands"]) == (1, me.net - before.net, 1)
    assert tally["sabacc"].get("best_pot", 0) == opened.table.bout.result.seats[1].won


@pytest.mark.parametrize("retort", [BuyRound(), Fight()])
async def test_trouble_between_hands_counts(profile, saves, retort, monkeypatch):
    monkeypatch.setattr(
        trouble, "find_grudge", lambda night, *_: replace(night, grudge=Grudge("p2", ME, "beaten", True))
    )
    host = open_new(saves, plan(crowd=8)).host(profile)
    await play(host)
    table = host.table
    answer(table, retort)
    while not table.night.settled:
        player = table.waiting_for()[0]
        answer(table, table.frame(player).view.moves()[0], player)
    await host._publish()
    assert totals(profile) == all_of(table.night.player(ME))
    assert totals(profile)[2].get("brawl", {}).get("brawls", 0) == isinstance(retort, Fight)


async def test_at_a_shared_keyboard_the_first_person_counts(profile, saves):
    host = open_new(saves, replace(plan(seats=2), friends=("Ben",))).host(profile)
    (table := host.table).advance()
    while not table.night.settled:
        player = table.waiting_for()[0]
        answer(table, table.bot_task(player)(), player)
    host.close()
    assert totals(profile) == all_of(table.night.player(ME))


async def test_play_goes_on_through_a_full_disk_and_is_counted_afterwards(profile, saves, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    host = open_new(saves, plan()).host(profile)
    with monkeypatch.context() as patch:
        patch.setattr(module, "write_safely", full)
        me = await play(host, 2)
    assert totals(profile) == (0, 0, {})
    host.close()
    assert totals(profile) == all_of(me)


async def test_play_goes_on_beside_a_damaged_file(profile, saves):
    host = open_new(saves, plan()).host(profile)
    profile.statistics.file.write_text("nights = [")
    await play(host, 2)
    host.close()
    assert (host.save_error, profile.statistics.file.read_text()) == ("", "nights = [")


async def test_a_move_within_a_hand_touches_no_statistics(profile, saves, monkeypatch):
    host = open_new(saves, plan()).host(profile)
    added = []
    monkeypatch.setattr(Profile, "count", lambda _, gains: added.append(gains))
    await play(host, 2)
    assert [len(gains) for gains in added] == [1, 1]
