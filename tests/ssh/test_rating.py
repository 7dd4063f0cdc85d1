from dataclasses import replace

from sabacc_tui.model.night import TableOptions
from sabacc_tui.model.rating import Meetings, Rating, rated
from tests.ssh.test_table_registry import opened
from tests.table.company import quick, shared_plan, start

REGULAR = Rating(days=9, met={f"rival-{number}": Meetings(1, 0) for number in range(6)})


def after_wins(times, loser, days_apart=0):
    ratings = {"me": Rating(), "them": loser}
    for number in range(times):
        ratings = {one: rated(one, ratings, {"me": 1, "them": 2}, 1 + number * days_apart) for one in ratings}
    return ratings["me"].points - Rating().points


def test_what_the_two_key_trick_earns():
    assert after_wins(1, REGULAR) == 69
    assert [after_wins(times, Rating()) for times in (1, 10, 1000)] == [7, 22, 24]


def test_a_fresh_key_for_every_win_counts_for_a_tenth():
    mine, gains = Rating(), []
    for number in range(60):
        mine = rated("me", {"me": mine, f"{number}": Rating()}, {"me": 1, f"{number}": 2}, 1)
        gains.append(mine.points - Rating().points)
    assert gains[9] <= after_wins(1, REGULAR)
    assert gains[-1] == 288


def test_a_shared_place_is_a_win_for_neither():
    ratings = {"me": Rating(), "them": Rating()}
    assert [rated("me", ratings, {"me": 2, "them": place}, 1).won for place in (1, 2, 3)] == [0, 0, 1]


def test_old_meetings_fade_so_that_a_club_keeps_moving():
    assert after_wins(20, REGULAR, days_apart=30) > 1.5 * after_wins(20, REGULAR)


async def test_only_people_are_rated_once_and_it_outlives_a_restart(tmp_path):
    for person in ("ana", "ben"):
        (tmp_path / "players" / person).mkdir(parents=True)
    async with opened(tmp_path / "tables") as (registry, _):
        for people in (["ana"], ["ana", "ben"]):
            host = registry.open_table(replace(shared_plan(seats=4), knockout=True), TableOptions("ana"))
            clients = [quick(host.admit(person, person.title())) for person in people]
            await start(host, *clients)
            for client in reversed(clients):
                client.leave()
    async with opened(tmp_path / "tables") as (registry, troubles):
        rows = [(rank.standing.name, rank.standing.rating) for rank in registry.leaderboard.ranks_by_rating("ana")]
    assert not troubles
    assert [(name, rating.points, rating.played, list(rating.met)) for name, rating in rows] == [
        ("Ana", 1007, 1, ["ben"]),
        ("Ben", 996, 1, ["ana"]),
    ]
