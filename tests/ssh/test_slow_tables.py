"""Tables that take days."""

import asyncio
import signal
import sys
import time
from dataclasses import replace
from itertools import count, cycle

import pytest

from sabacc_tui.cardkit.moves import CHECK, FOLD, SEE, STAND, Bet, Moved, Raise
from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import DAY
from sabacc_tui.server import loaded_tables
from sabacc_tui.table import books
from sabacc_tui.table.frames import BuyIn, EndNight, NewHand
from sabacc_tui.table.orders import OrderKind, kinds_for
from tests.helpers import ROOT
from tests.ssh.books import in_play, open_table, opened, ratings
from tests.ssh.slow_days import FOUR, HOUR, Clock, open_slow, rested, visit, watch


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
async def registry(tmp_path, clock):
    async with opened(tmp_path, FOUR) as (registry, _):
        yield registry


def hours_left(registry, person):
    [own] = registry.slow.of(person)
    return own.seconds_left and own.seconds_left / HOUR


async def pair(registry, **options):
    """A table of two in its first betting, with the client of the one to move and the other's."""
    host = open_slow(registry, "ana", "ben", **options)
    await rested(registry)
    clients = [host.admit(person, person.title()) for person in ("ana", "ben")]
    await rested(registry)
    return host, *sorted(clients, key=lambda client: not host.table.question(client.player))


async def play(registry, host, client, move):
    assert not host.table.frame(client.player).refusal(move)
    client.play(move, host.table.question(client.player))
    await rested(registry)


async def order(registry, host, client, kind, limit=0):
    client.give_order(host.table.frame(client.player), kind, limit)
    await rested(registry)


def moves_of(host, client):
    seat = host.table.seat_of(client.player)
    return [event.move for event in host.table.bout.events if isinstance(event, Moved) and event.seat == seat]


@pytest.mark.parametrize("game", GAMES)
async def test_it_begins_once_its_seats_are_taken_with_nobody_there(game, registry):
    host = open_slow(registry, "ana", game=game, seats=2)
    await rested(registry)
    assert (host.table.night.bouts, registry.slow.of("ana")[0].words) == (
        0,
        "It begins when it is full, or you start it.",
    )
    host.admit("ben", "Ben").detach()
    await rested(registry)
    assert host.table.night.bouts == 1 and not host.clients
    assert {person: hours_left(registry, person) for person in host.table.waiting_for()}.popitem()[1] == 24


async def test_only_its_opener_can_begin_it_early_or_has_the_say_and_bots_then_move_by_themselves(registry):
    host = open_slow(registry, "ana", "ben", seats=5)
    ben = host.admit("ben", "Ben")
    await rested(registry)
    assert (host.table.waiting_for(), host.table.moderator, ben.frames[-1].night.absent) == (["ana"], "ana", set())
    ana = host.admit("ana", "Ana")
    ana.play(NewHand(), host.table.question("ana"))
    ana.detach()
    ben.detach()
    await rested(registry)
    assert host.table.waiting_for() in (["ana"], ["ben"]) and host.table.moderator == "ana"


async def test_a_deadline_falls_on_a_shelved_table_and_three_in_a_row_give_up_the_seat(registry, clock, monkeypatch):
    monkeypatch.setattr(loaded_tables, "MOST_IDLE", 1)
    host = open_slow(registry, "ana", "ben", game="denon")
    await rested(registry)
    open_table(registry, "cal").admit("cal", "Cal").detach()
    for day in range(3):
        await visit(registry, "ben", lambda view: view.safe_move())
        registry.table_of("cal").admit("cal", "Cal").detach()
        assert [one.room.slow for one in registry.tables] == [False]
        await clock.run(registry, 23)
        assert hours_left(registry, "ana") == 1, day
        await clock.run(registry, 1)
    assert registry.slow.of("ana") == []
    assert registry.slow.take_letters("ana") == [
        f"You missed 3 moves in a row at {host.table.night.name}, so your seat there was given up."
    ]
    assert registry.slow.take_letters("ana") == []


async def test_a_missed_move_is_the_safe_one_and_a_move_of_your_own_forgives_it(registry, clock):
    host, first, second = await pair(registry)
    await clock.run(registry, 24)
    assert (moves_of(host, first), first.seat.misses, "ran out of time" in first.seat.news[0]) == ([CHECK], 1, True)
    await play(registry, host, second, Bet(3))
    await play(registry, host, first, SEE)
    assert (first.seat.misses, len(first.take_news()), first.take_news()) == (0, 1, ())


@pytest.mark.parametrize("game", ["brawl", "denon"])
async def test_one_miss_plays_a_whole_turn(game, registry, clock):
    host = open_slow(registry, "ana", "ben", game=game)
    await rested(registry)
    while len(asked := host.table.waiting_for()) > 1:
        await visit(registry, "ben", lambda view: view.moves()[0])
    await clock.run(registry, 24)
    assert host.slow_seat(asked[0]).misses == 1 and host.table.waiting_for() != asked


async def test_time_for_which_the_server_was_down_or_frozen_costs_nobody(tmp_path, clock, monkeypatch):
    async with opened(tmp_path) as (registry, _):
        open_slow(registry, "ana", "ben", game="denon", days=3)
        await rested(registry)
        await clock.run(registry, 10)
    clock.seconds += 30 * DAY
    async with opened(tmp_path) as (registry, _):
        assert hours_left(registry, "ana") == 62
        for date in (0, 4e9):
            monkeypatch.setattr(time, "time", lambda date=date: date)
            registry.tick()
            assert hours_left(registry, "ana") == 62
        clock.seconds += 30 * DAY
        registry.tick()
        await rested(registry)
        assert hours_left(registry, "ana") == 60


async def test_bots_that_a_stop_cut_short_go_on_at_the_next_start(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(loaded_tables, "MOST_IDLE", 1)
    async with opened(tmp_path) as (registry, _):
        for person in ("ana", "ben", "cal"):
            host = open_slow(registry, person, seats=5)
            host.submit(person, NewHand(), host.table.question(person))
    async with opened(tmp_path) as (registry, _):
        await rested(registry)
        assert [registry.slow.of(person)[0].tag for person in ("ana", "ben", "cal")] == ["Waiting"] * 3
        for person in ("ana", "ben", "cal"):
            host = registry.with_id(registry.slow.of(person)[0].id)
            host.submit(person, NewHand(), host.table.question(person))
            while not host.table.night.bouts:
                await asyncio.sleep(0)
    async with opened(tmp_path) as (registry, _):
        await rested(registry)
        assert [hours_left(registry, person) for person in ("ana", "ben", "cal")] == [24] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGKILL.")
async def test_four_people_who_are_never_on_together_finish_a_knockout_across_restarts_and_kills(tmp_path, clock):
    async with opened(tmp_path, FOUR) as (registry, _):
        open_slow(registry, *FOUR, game="denon", knockout=True, starting_credits=12, days=3)
    endings, kills = {}, 0
    for number, person in zip(count(), cycle(FOUR)):
        if number % 3 == 1 and kills < 6:
            child = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "tests.ssh.slow_days", tmp_path, person, str(4 * kills), cwd=ROOT
            )
            assert await child.wait() == -signal.SIGKILL
            kills += 1
        clock.seconds += 9 * DAY
        async with opened(tmp_path, FOUR) as (registry, troubles):
            await clock.run(registry, 5)
            assert troubles == [] and not any(
                seat.misses for one in registry.tables for seat in one.company.seats.values()
            )
            if (shown := await visit(registry, person, lambda view: view.moves()[0])) and shown[-1].night.ended:
                endings[person] = [(one.id, one.place) for one in shown[-1].night.players]
            if not registry.count_tables():
                assert sorted(ratings(registry)) == sorted(FOUR)
                break
    assert kills > 2 and sorted(endings) == sorted(FOUR) and all(one == endings["ana"] for one in endings.values())
    assert min(place for _, place in endings["ana"]) == 1
    assert list((tmp_path / "tables").iterdir()) == []


async def test_a_person_has_one_live_seat_and_ten_slow_ones(registry, monkeypatch):
    monkeypatch.setattr(loaded_tables, "MOST_IDLE", 2)
    live = open_table(registry)
    for _ in range(10):
        open_slow(registry, "ana", seats=3)
        await rested(registry)
    other = open_slow(registry, "ben", seats=3)
    for attempt in (lambda: open_slow(registry, "ana", seats=3), lambda: other.admit("ana", "Ana")):
        with pytest.raises(Illegal, match="10 slow tables"):
            attempt()
    assert registry.table_of("ana").table.night.id == live.table.night.id and len(registry.slow.of("ana")) == 11
    registry.forget("ana")
    await rested(registry)
    assert not registry.has_a_seat("ana") and registry.count_tables() == 1


async def test_your_moves_come_first_with_the_most_pressing_on_top(registry, clock):
    open_slow(registry, "ana", seats=3)
    for days in (7, 1, 3):
        open_slow(registry, "ana", "ben", game="denon", days=days)
    await rested(registry)
    await clock.run(registry, 2)
    assert [one.tag for one in registry.slow.of("ana")] == [
        "Your move, 22h",
        "Your move, 3d",
        "Your move, 7d",
        "Waiting",
    ]
    first = registry.slow.next_for("ana")
    assert registry.slow.next_for("ana", but=first.id).clock == 3 * DAY


@pytest.mark.parametrize("game", GAMES)
async def test_coming_back_plays_each_event_once_as_the_seat_saw_it(game, registry):
    host = open_slow(registry, "ana", "ben", game=game, seats=2)
    await rested(registry)
    events, logs = {}, {}
    for _ in range(12):
        for frame in await visit(registry, "ana", lambda view: view.safe_move() or view.moves()[0]):
            assert frame.view.seat == frame.night.seat_of("ana") and frame.night.seed == ""
            events.setdefault(frame.night.bouts, []).extend([frame.event] if frame.event else [])
            # What a bout announces as it is set up has no frame at any table.
            logs[frame.night.bouts] = list(frame.view.log[len(begin(frame.view.setup).log(frame.view.seat)) :])
        await visit(registry, "ben", lambda view: view.safe_move() or view.moves()[0])
    assert events == logs and sum(map(len, logs.values())) > 10
    assert all(event.seen_by(host.table.seat_of("ana")) == event for event in logs[1])


async def test_chat_that_was_missed_comes_once_with_its_time_and_outlasts_a_restart(tmp_path, clock):
    async with opened(tmp_path) as (registry, _):
        _, first, second = await pair(registry)
        watch(first)
        first.detach()
        second.say("Your go")
    async with opened(tmp_path) as (registry, _):
        host = registry.with_id(registry.slow.of(first.person)[0].id)
        [line] = (back := host.admit(first.person, first.name)).missed_chat
        assert line.words == "Your go" and abs(line.said - time.time()) < 600
        watch(back)
        back.detach()
        assert host.admit(first.person, first.name).missed_chat == []


async def test_a_result_stays_until_everyone_has_seen_it_and_the_opener_can_have_the_deal_wait(tmp_path, clock):
    async with opened(tmp_path) as (registry, _):
        host, first, second = await pair(registry)
        ana = first if first.player == "ana" else second
        ana.pause(True)
        await play(registry, host, first, Bet(3))
        await play(registry, host, second, FOLD)
        assert (host.table.night.bouts, host.table.waiting_for()) == (1, ["ana"])
        await play(registry, host, ana, EndNight())
        watch(ana)
        first.detach()
        second.detach()
    async with opened(tmp_path) as (registry, _):
        assert ([one.tag for one in registry.slow.of("ben")], registry.slow.of("ana")) == (["Result"], [])
        assert not registry.has_a_seat("ben") and registry.listed() == []
        assert (await visit(registry, "ben"))[-1].night.ended
        assert registry.count_tables() == 0


async def test_whoever_goes_broke_is_asked_once_whether_to_buy_back_in(registry):
    host = open_slow(registry, "ana", "ben", "cal", game="denon")
    await rested(registry)
    table, result = host.table, None
    while not (result := table.bout.result):
        table.play(person := table.waiting_for()[0], table.frame(person).view.safe_move(), table.question(person))
    assert result and table.waiting_for() == []
    table.night = books.with_player(table.night, replace(table.night.player("ben"), credits=0))
    assert table.waiting_for() == ["ben"] and not table.frame("ben").refusal(BuyIn())
    await play(registry, host, host.admit("ben", "Ben"), NewHand())
    for person in ("ana", "cal") * 3:
        await visit(registry, person, lambda view: view.safe_move())
    assert table.night.bouts > 2 and "ben" not in table.waiting_for()


async def test_bots_never_play_on_by_themselves_at_an_open_table(registry):
    host = open_slow(registry, "ana", seats=3)
    ana = host.admit("ana", "Ana")
    await play(registry, host, ana, NewHand())
    ana.sit_out()
    await rested(registry)
    assert (host.table.night.settled, host.table.night.hands) == (True, 1)
    assert registry.slow.of("ana")[0].words == "You are sitting out."


async def test_a_live_table_can_turn_slow_and_frees_the_live_seat_but_never_back(registry):
    host = open_table(registry)
    ana = host.admit("ana", "Ana")
    host.admit("ben", "Ben").detach()
    ana.change_room(clock=3 * DAY)
    await rested(registry)
    assert "now a slow one" in ana.dismissed and registry.table_of("ben") is None
    slow = registry.with_id(registry.slow.of("ana")[0].id)
    with pytest.raises(Illegal, match="can't turn live"):
        slow.admit("ana", "Ana").change_room(clock=45)
    assert (await in_play(registry))[0].holds("ben")


async def test_check_or_fold_acts_at_once_as_an_ordinary_move_and_ends_with_the_hand(registry):
    host, first, second = await pair(registry)
    await order(registry, host, first, OrderKind.CHECK_OR_FOLD)
    assert moves_of(host, first) == [CHECK] and second.seat.orders == ()
    await play(registry, host, second, Bet(3))
    assert host.past(1).record.steps[-1].endswith(" fold")
    assert (host.table.night.bouts, first.seat.orders, first.seat.news) == (2, (), ())


async def test_seeing_stops_at_its_limit_in_all_and_says_why(registry):
    host, first, second = await pair(registry)
    await order(registry, host, second, OrderKind.SEE, 9)
    await order(registry, host, second, OrderKind.STAND)
    await play(registry, host, first, Bet(6))
    await play(registry, host, first, STAND)
    assert moves_of(host, second) == [SEE, STAND] and not second.seat.asked
    await play(registry, host, first, Bet(6))
    assert moves_of(host, second) == [SEE, STAND] and second.seat.asked
    assert second.seat.news == ("Your order to see up to 9 is cancelled. Staying in would take 12.",)


async def test_a_raise_cancels_standing(registry):
    host, first, second = await pair(registry)
    await order(registry, host, first, OrderKind.STAND)
    await play(registry, host, first, Bet(3))
    await play(registry, host, second, Raise(3))
    assert first.seat.news == (f"Your order to stand until something changes is cancelled. {second.name} raises by 3.",)


async def test_a_shift_cancels_every_order(registry):
    host, first, second = await pair(registry, shift_on=[1, 2, 3, 4, 5, 6])
    for client in (first, second):
        await order(registry, host, client, OrderKind.STAND)
        await order(registry, host, client, OrderKind.CHECK_OR_FOLD)
    for client in (first, second):
        assert client.seat.orders == () and len(client.seat.news) == 2
        assert all(news.endswith("A shift has changed the cards.") for news in client.seat.news)


async def test_an_order_given_on_a_stale_screen_is_judged_by_what_has_happened_since(registry):
    host, first, second = await pair(registry)
    stale = host.table.frame(first.player)
    await play(registry, host, first, Bet(3))
    await play(registry, host, second, FOLD)
    first.give_order(stale, OrderKind.CHECK_OR_FOLD)
    await rested(registry)
    assert (first.seat.orders, moves_of(host, first)) == ((), [])


@pytest.mark.parametrize(("game", "kinds"), [("sabacc", 3), ("spike", 3), ("kessel", 1), ("denon", 0), ("brawl", 0)])
async def test_each_game_offers_the_orders_that_fit_it(game, kinds, registry):
    host, first, _ = await pair(registry, game=game)
    assert len(kinds_for(host.table.frame(first.player).view)) == kinds
    assert kinds_for(host.table.frame(None).view) == []


async def test_nobody_is_on_the_clock_while_the_others_sit_out(registry):
    host, first, second = await pair(registry)
    await play(registry, host, first, Bet(3))
    second.sit_out()
    await rested(registry)
    assert (host.table.night.bouts, host.table.night.settled, first.seat.asked) == (1, True, "")
    second.come_back()
    await rested(registry)
    assert host.table.night.bouts == 2
