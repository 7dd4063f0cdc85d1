import asyncio
import errno
from contextlib import suppress
from functools import partial
from random import Random
from time import monotonic

import pytest

from sabacc_tui.cardkit.moves import Bet, Check, Fold
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.steps import Illegal, Play
from sabacc_tui.games.denon.rules.posts import Flash, Thunder
from sabacc_tui.storage.saves import Slot
from sabacc_tui.table import chat, sharing, turn_clock
from sabacc_tui.table.frames import BuyIn, NewHand
from tests.table.company import at_rest, hosting, play_until, quick, shared_table, start, until
from tests.table.test_seating import PEOPLE, go_broke, ids

each_game = pytest.mark.parametrize("game", GAMES)


def moves_of(table, player):
    moves = [step.move for step in table.bout.steps if isinstance(step, Play) and step.seat == table.seat_of(player)]
    return [move for move in moves if not isinstance(move, Ante)]


def clock_of(host, player):
    return next((ticket for ticket in host.running() if ticket[0] == player), None)


async def run_out(host, player, *others):
    """The others play until this player's clock is running, and then it runs out."""
    await play_until(lambda: clock_of(host, player), *others)
    ticket = clock_of(host, player)
    host.clock.deadlines[ticket] = monotonic()
    host.wake()
    await until(lambda: ticket not in host.running())


@each_game
async def test_the_clock_runs_only_in_company_and_only_if_it_is_on(game):
    async with hosting(shared_table(game)) as (host, ana):
        await start(host, ana)
        await until(lambda: ana.frames[-1].question)
        assert ana.seconds_left() == {}
        ben = quick(host.admit("ben", "Ben"))
        await until(lambda: "ana" in ben.seconds_left())
        assert 0 < ben.seconds_left()["ana"] <= 45
    async with hosting(shared_table(game, "ben")) as (host, ana, ben):
        with pytest.raises(Illegal, match="up to Ana"):
            ben.change_room(clock=0, coach=False)
        assert (host.room.clock, host.room.coach) == (45, True)
        ana.change_room(clock=0)
        await start(host, ana, ben)
        await at_rest()
        assert ana.seconds_left() == {}


async def test_a_real_clock_runs_out(monkeypatch):
    monkeypatch.setattr(turn_clock, "GRACE", -0.98)
    async with hosting(shared_table("denon", "ben", clock=1)) as (host, ana, ben):
        await start(host, ana, ben)
        await until(lambda: any(person.away for person in host.table.night.people))


async def test_time_takes_the_free_move_and_folds_to_a_bet():
    async with hosting(table := shared_table("sabacc", "ben", seats=2)) as (host, ana, ben):
        await start(host, ana, ben)
        await run_out(host, "ana")
        await until(lambda: table.question("ben"))
        ben.play(Bet(3), table.question("ben"))
        await run_out(host, "ana")
        assert moves_of(table, "ana") == [Check(), Fold()]


async def test_time_stands_in_kessel_and_waits_for_a_reveal_to_be_watched():
    async with hosting(table := shared_table("kessel", "ben", seats=2, kessel_chips=8)) as (host, ana, ben):
        await start(host, ana, ben)
        await run_out(host, "ana")
        await until(lambda: table.question("ben"))
        assert list(map(str, moves_of(table, "ana"))) == ["stand"]
        assert max(host.clock.deadlines.values()) <= monotonic() + 45 + turn_clock.GRACE
        await play_until(lambda: table.bout.round == 2, ana, ben)
        await at_rest()
        assert min(host.running().values()) > monotonic() + 45 + turn_clock.GRACE


async def test_time_chooses_kessels_tokens_after_longer_to_read_them():
    async with hosting(table := shared_table("kessel", "ben", seats=2, kessel_choose_tokens=True)) as (host, ana, ben):
        await start(host, ana, ben)
        await until(lambda: len(host.running()) == 2)
        assert min(host.running().values()) > monotonic() + 45 + turn_clock.GRACE
        await run_out(host, "ana")
        await until(lambda: table.waiting_for() == ["ben"])
        assert list(map(str, moves_of(table, "ana"))) == ["choose general-audit immunity target-audit"]


async def test_time_locks_everything_in_denon_and_posts_nothing():
    async with hosting(table := shared_table("denon", "ben")) as (host, ana, ben):
        await start(host, ana, ben)
        held = table.frame("ana").view.history.holding
        await run_out(host, "ana", ben)
        await run_out(host, "ana", ben)
        assert moves_of(table, "ana") == [Flash("", 0, held.core, held.specials), Thunder("", 0)]


@each_game
async def test_two_misses_sit_a_player_out_until_they_return(game):
    async with hosting(table := shared_table(game, "ben")) as (host, ana, ben):
        await start(host, ana, ben)
        await run_out(host, "ben", ana)
        assert moves_of(table, "ben")
        assert not table.night.player("ben").away
        await run_out(host, "ben", ana)
        assert table.night.player("ben").away
        steps = len(moves_of(table, "ben"))
        await play_until(lambda: table.night.settled or len(moves_of(table, "ben")) > steps, ana)
        assert (ana.seconds_left(), ben.frames[-1].question) == ({}, None)
        ben.come_back()
        await play_until(lambda: ben.frames[-1].question, ana)


async def test_a_move_of_their_own_forgives_a_miss():
    async with hosting(table := shared_table("sabacc", "ben", seats=2)) as (host, ana, ben):
        await start(host, ana, ben)
        await run_out(host, "ana", ben)
        await play_until(lambda: len(moves_of(table, "ana")) > 1, ana, ben)
        await run_out(host, "ana", ben)
        assert not table.night.player("ana").away


async def test_between_hands_the_clock_starts_with_the_first_to_be_ready_and_a_second_miss_pays_no_ante():
    async with hosting(table := shared_table("denon", "ben")) as (host, ana, ben):
        await start(host, ana, ben)
        await play_until(lambda: len(moves_of(table, "ben")) == 1, ben)
        await run_out(host, "ben", ana)
        await play_until(lambda: table.night.settled, ana)
        await at_rest()
        assert ana.seconds_left() == {}
        ana.play(NewHand(), table.question("ana"))
        await run_out(host, "ben")
        assert (table.night.bouts, table.seat_of("ben")) == (2, None)


async def test_a_broke_player_who_has_gone_cannot_hold_up_the_deal():
    go_broke(table := shared_table("sabacc", "ben", seats=2), "ben")
    async with hosting(table) as (host, ana, ben):
        ana.free_seat("ben")
        ben.detach()
        await run_out(host, "ben")
        ana.free_seat("ben")
        await start(host, ana)
        assert ids(table.night.people) == ["ana"]


async def test_only_the_opener_frees_a_seat_and_its_holder_is_told():
    async with hosting(shared_table("sabacc", "ben", "cal")) as (host, ana, ben, cal):
        cal.sit_out()
        ben.free_seat("cal")
        assert host.holds("cal")
        ana.free_seat("cal")
        assert not host.holds("cal")
        assert "same credits" in cal.dismissed


async def test_sitting_out_and_coming_straight_back_buys_no_time():
    async with hosting(shared_table("sabacc", "ben", seats=2)) as (host, ana, ben):
        await start(host, ana, ben)
        await until(host.running)
        clocks, ben.on_news = host.running(), lambda: None
        ana.sit_out()
        ben.caught_up = False
        await at_rest()
        ana.come_back()
        await at_rest()
        assert host.running() == clocks


async def test_an_answer_that_came_to_nothing_is_asked_for_again():
    async with hosting(table := shared_table("sabacc", "ben")) as (_, _, ben):
        question = table.question("ben")
        ben.play(NewHand(), question)
        ben.sit_out()
        await at_rest()
        ben.come_back()
        await until(lambda: ben.frames[-1].question not in (None, question))


@each_game
async def test_a_dropped_player_comes_back_to_the_same_seat_and_cards(game):
    async with hosting(table := shared_table(game, "ben")) as (host, ana, ben):
        await start(host, ana, ben)
        await play_until(lambda: table.waiting_for() == ["ben"] and ben.frames[-1].question, ana)
        await at_rest()
        before = table.frame("ben")
        ben.detach()
        await at_rest()
        assert list(table.absent) == ["ben"]
        assert host.admit("ben", "Other").frames[-1] == before


@each_game
async def test_a_table_with_only_a_spectator_neither_plays_nor_wakes(game, monkeypatch):
    monkeypatch.setattr(sharing, "SCREEN_WAIT", 0.001)
    async with hosting(table := shared_table(game, "ben")) as (host, ana, ben):
        await start(host, ana, ben)
        quick(host.admit("cal", "Cal", watching=True))
        for client in (ana, ben):
            client.sit_out()
            client.detach()
        await at_rest()
        steps, wakings = len(table.bout.steps), []
        monkeypatch.setattr(table, "bot_to_move", lambda: wakings.append(1))
        await at_rest()
        assert all(timer.cancelled() for timer in asyncio.get_running_loop()._scheduled)
        assert (len(table.bout.steps), wakings, host.clock.deadlines, table.night.settled) == (steps, [], {}, False)


@each_game
async def test_a_dead_screen_is_waited_for_once_and_a_broken_one_harms_nobody(game, monkeypatch):
    monkeypatch.setattr(sharing, "SCREEN_WAIT", 0.02)
    monkeypatch.setattr(sharing.SharedClient, "MOST_FRAMES", 5)
    async with hosting(table := shared_table(game, "ben")) as (host, ana, ben):
        host.admit("cal", "Cal", watching=True).on_news = lambda: 1 / 0
        ben.on_news = lambda: None
        await start(host, ana, ben)
        ben.sit_out()
        await play_until(lambda: ben.lagging, ana)
        monkeypatch.setattr(sharing, "SCREEN_WAIT", 1000)
        await play_until(lambda: table.night.settled or len(moves_of(table, "ben")) > 5, ana)
        await at_rest()
        assert len(ben.frames) <= 5


async def test_a_stream_of_comings_and_goings_holds_no_move_up():
    async with hosting(table := shared_table("sabacc", "ben", "cal", seats=4)) as (host, ana, ben, cal):
        cal.sit_out()
        await start(host, ana, ben)

        async def fidget():
            while True:
                cal.come_back()
                cal.sit_out()
                await asyncio.sleep(0)

        task = asyncio.create_task(fidget())
        await play_until(lambda: len(moves_of(table, "ana")) > 2 or table.night.settled, ana, ben)
        task.cancel()


@each_game
async def test_no_chair_is_given_the_seed_or_a_path(game, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied", str(tmp_path))

    monkeypatch.setattr(Slot, "write", refuse)
    async with hosting(table := shared_table(game, "ben"), Slot(tmp_path / "t.toml")) as (host, ana, ben):
        cal = host.admit("cal", "Cal", watching=True)
        await start(host, ana, ben)
        await play_until(lambda: table.night.settled or len(moves_of(table, "ana")) > 2, ana, ben)
        await until(lambda: cal.save_error)
    for client in (ana, ben, cal):
        given = repr((client.frames, client.remarks, client.save_error))
        assert table.night.seed not in given
        assert str(tmp_path) not in given
        assert {frame.view.seat for frame in client.frames} == {table.seat_of(client.player)}


async def test_talk_and_names_are_cleaned_and_cut():
    async with hosting(shared_table()) as (host, ana):
        host.admit("ben", "B\x1b\u202een", watching=True).say("\x1b[2J\x9bhi\r\nthere\u202e")
        ana.say(" \x07 ")
        ana.say("x" * 999)
        assert list(ana.remarks)[-2:] == [("Ben (watching)", "[2Jhi there"), ("Ana", "x" * chat.REMARK_LENGTH)]


async def test_talk_is_limited_for_each_person_even_across_a_reconnection(monkeypatch):
    most, seconds = chat.REMARK_RATE
    async with hosting(shared_table("sabacc", "ben")) as (host, ana, ben):
        for _ in range(most):
            ben.say("hi")
        ben.detach()
        ben = host.admit("ben", "Ben")
        with pytest.raises(Illegal, match="Wait a moment"):
            ben.say("hi")
        ana.say("hush")
        monkeypatch.setattr(chat, "monotonic", lambda: monotonic() + seconds)
        ben.say("sorry")
        assert list(ana.remarks)[-2:] == [("Ana", "hush"), ("Ben", "sorry")]


@each_game
@pytest.mark.parametrize("seed", range(2))
async def test_after_any_crowd_one_person_can_play_on(game, seed):
    rng = Random(seed)
    async with hosting(table := shared_table(game, seed=str(seed), starting_credits=30)) as (host, ana):
        clients = {"ana": ana}
        for _ in range(250):
            person = rng.choice(PEOPLE)
            if not (client := clients.get(person)) or client not in host.clients:
                with suppress(Illegal):
                    clients[person] = quick(host.admit(person, person))
            elif rng.random() < 0.3:
                leaving = [client.leave] * (person != "ana")
                free = partial(client.free_seat, rng.choice(PEOPLE[1:]))
                rng.choice([client.detach, client.sit_out, client.come_back, client.come_back, free, *leaving])()
            elif rng.random() < 0.2:
                host.clock.deadlines = dict.fromkeys(host.clock.deadlines, 0)
                host.wake()
            else:
                frame = client.frames[-1]
                client.play(rng.choice([NewHand(), BuyIn(), *frame.view.moves()[:3]]), frame.question)
            await asyncio.sleep(0.001)
        for person in table.night.people:
            if person.id != "ana":
                host.release(person.id)
        ana, steps = quick(host.admit("ana", "Ana")), len(table.bout.steps)
        await play_until(lambda: table.night.settled or len(table.bout.steps) > steps + 60, ana)
        night = table.night
        assert night.bouts
        assert sum(player.net for player in (*night.players, *night.left)) == -night.sabacc_pot
