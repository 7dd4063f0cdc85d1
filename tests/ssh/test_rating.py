"""Ratings that neither fresh keys, nor the order of ids, nor leaving at once can move."""

from random import Random

import pytest

from sabacc_tui.model.rating import Meetings, Rating, rated
from tests.ssh.books import hand, open_knockout, opened, ratings
from tests.table.company import play_until, start

TODAY = 1000
REGULAR = Rating(days=9, met={f"rival-{number}": Meetings(1, 0) for number in range(6)})


def after(board, order, day=TODAY):
    """The board after a knockout that ended in this order. Anyone who isn't on it is new."""
    before = {person: board.get(person, Rating()) for person in order}
    places = {person: place for place, person in enumerate(order, 1)}
    return board | {person: rated(person, before, places, day) for person in order}


def gain(board):
    return board["me"].points - Rating().points


HONEST_WIN = gain(after({"them": REGULAR}, ["me", "them"]))


def test_an_honest_win_and_a_first_between_newcomers():
    assert (HONEST_WIN, gain(after({}, ["me", "them"]))) == (69, 17)


def test_no_id_or_order_matters():
    luck, found = Random(1), set()
    rivals = [Rating(20 + place, 8 - place / 2, days=place, met=REGULAR.met) for place in range(8)]
    for _ in range(30):
        ids = [f"key-{luck.random()}" for _ in rivals]
        board, seats = dict(zip(ids, rivals, strict=True)), luck.sample(range(8), 8)
        places = {ids[seat]: seat + 1 for seat in seats}
        found.add(tuple((one.mu, one.sigma) for one in (rated(person, board, places, TODAY) for person in ids)))
    assert len(found) == 1


def test_a_better_place_among_equals_is_always_worth_more():
    order = [f"p{place}" for place in range(8)]
    points = [rating.points for rating in after(dict.fromkeys(order, REGULAR), order).values()]
    assert points == sorted(set(points), reverse=True)


@pytest.mark.parametrize("days_apart", [0, 1, 30])
@pytest.mark.parametrize(("identities", "at_once", "games_each"), [(60, 1, 1), (63, 7, 1), (60, 1, 5), (600, 3, 1)])
def test_fresh_identities_earn_at_most_one_honest_win(identities, at_once, games_each, days_apart):
    board = {}
    for number in range(identities // at_once):
        for _ in range(games_each):
            board = after(board, ["me", *(f"{number}-{seat}" for seat in range(at_once))], TODAY + number * days_apart)
    assert 0 < gain(board) <= HONEST_WIN


def test_keys_that_have_waited_a_day_earn_little_more():
    board = {}
    for number in range(60):
        board = after(board, [f"{number}", "helper"], TODAY - 1)
    for number in range(60):
        board = after(board, ["me", f"{number}"])
    assert gain(board) < 1.2 * HONEST_WIN


def test_a_fresh_key_at_the_table_takes_nothing_from_a_loss():
    veteran = Rating(days=9, met=REGULAR.met, with_newcomers=60)
    board = {"me": veteran, "them": REGULAR}
    assert gain(after(board, ["them", "me", *"abcdef"])) == gain(after(board, ["them", "me"])) < 0


@pytest.mark.parametrize("days_apart", [1, 7])
@pytest.mark.parametrize(("evenings", "wins_apart"), [("WWWWWWWWWW", 3), ("WWLWWLWWLW", 1)])
def test_two_friends_on_a_new_server_draw_apart_over_ten_evenings(evenings, wins_apart, days_apart):
    board = {}
    for evening, result in enumerate(evenings):
        board = after(board, ["me", "friend"] if result == "W" else ["friend", "me"], TODAY + evening * days_apart)
    assert board["me"].points - board["friend"].points > wins_apart * HONEST_WIN


def test_a_shared_place_is_a_win_for_neither():
    both = {"me": Rating(), "them": Rating()}
    assert [rated("me", both, {"me": 2, "them": place}, 1).won for place in (1, 2, 3)] == [0, 0, 1]


def test_old_meetings_fade_so_that_a_club_keeps_moving():
    def after_wins(days_apart):
        board = {"them": REGULAR}
        for number in range(20):
            board = after(board, ["me", "them"], TODAY + number * days_apart)
        return gain(board)

    assert after_wins(30) > 1.5 * after_wins(0)


async def test_only_people_are_rated_once_and_it_outlives_a_restart(tmp_path):
    async with opened(tmp_path) as (registry, _):
        for people in (["ana"], ["ana", "ben"]):
            host, *clients = open_knockout(registry, *people)
            await hand(host, *clients)
            for client in reversed(clients):
                client.leave()
    async with opened(tmp_path) as (registry, troubles):
        rows = [(rank.standing.name, rank.standing.rating) for rank in registry.leaderboard.ranks("ana", "points")]
    assert not troubles
    assert [(name, rating.points, rating.played, list(rating.met)) for name, rating in rows] == [
        ("Ana", 1017, 1, ["ben"]),
        ("Ben", 991, 1, ["ana"]),
    ]


@pytest.mark.parametrize("plays_on", [False, True])
async def test_guests_who_join_and_leave_give_nothing(tmp_path, plays_on):
    guests = [f"guest-{letter}" for letter in "abcdefg"]
    async with opened(tmp_path, ["ana", *guests]) as (registry, _):
        host, ana, *others = open_knockout(registry, "ana", *guests, seats=8)
        await start(host, ana, *others)
        for guest in others:
            guest.leave()
        if plays_on:
            await play_until(lambda: host.table.night.settled, ana)
        ana.leave()
        assert ratings(registry) == {}


async def test_moves_that_the_clock_made_are_not_playing(tmp_path):
    async with opened(tmp_path) as (registry, _):
        host, ana, ben, cal = open_knockout(registry, "ana", "ben", "cal")
        await start(host, ana, ben, cal)
        cal.sit_out()
        await play_until(lambda: host.table.night.settled, ana, ben)
        for client in (cal, ben, ana):
            client.leave()
        assert ratings(registry) == {"ana": 1017, "ben": 991}


async def test_walking_out_of_the_first_hand_dodges_neither_the_loss_nor_the_stake(tmp_path):
    async with opened(tmp_path) as (registry, _):
        host, ana, ben = open_knockout(registry, "ana", "ben", seats=2)
        await start(host, ana, ben)
        await play_until(lambda: "ben" not in host.table.night.yet_to_move, ben)
        ben.leave()
        await play_until(lambda: host.table.night.ended, ana)
        ana.detach()
        standing = registry.leaderboard.standing("ben")
        assert (ratings(registry), standing.stacks, standing.tally) == ({"ana": 1017, "ben": 991}, -3 / 300, {})
