"""The short brawl: its leaders, its small crowd and its three rounds."""

from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.games.brawl.arenas import FEWEST_PATRONS, short_arena
from sabacc_tui.games.brawl.bots import BOTS
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.bout import Brawl
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS
from sabacc_tui.games.brawl.rules.squares import name
from sabacc_tui.storage.records import Record, read_record
from sabacc_tui.table.simulation import play_bout
from tests.games.brawl.sketch import (
    figure,
    first_figure,
    health,
    led,
    offered,
    points,
    position,
    refusal,
    rolled,
    squad,
    table,
)
from tests.games.test_contract import played
from tests.games.test_secrets import all_redeals
from tests.helpers import advise, play

LEVELS = ("novice", "regular", "master")


def fought(seed, arena=None, bot="random", **rules):
    setup = replace(table(None, **rules), venue=arena or short_arena())
    return play_bout(setup, [(BOTS[bot], Random(seed))] * 2, Random(seed))


def told(brawl, seat=1):
    return brawl.events[-1].tell(brawl.view(seat).voice)


def seated(brawl):
    return [event.piece for event in brawl.events if isinstance(event, events.Placed) and not event.late]


def test_it_seats_two_leaders_two_allies_of_one_cost_and_four_cheap_gawkers():
    for seed in range(30):
        one, two, ally, other, *gawkers = seated(fought(seed, brawl_rounds=1))
        assert [(piece.figure.name, piece.side, name(piece.square)) for piece in (one, two)] == [
            ("Ana", 1, "a3"),
            ("Vex", 2, "g4"),
        ]
        assert (ally.side, other.side, ally.figure.cost) == (1, 2, other.figure.cost) and 5 <= ally.figure.cost <= 9
        assert [(piece.side, piece.figure.cost <= 9) for piece in gawkers] == [(GAWKERS, True)] * 4


def test_all_13_events_are_carried_out_and_no_leader_ever_changes_sides():
    carried_out = set()
    for seed in range(250):
        brawl = fought(seed, bot="greedy" if seed % 4 else "random")
        rounds = [event for event in brawl.events if isinstance(event, events.RoundBegan)]
        carried_out |= {event.confusion for event in rounds if event.happens}
        assert len(rounds) <= 3
        assert not any(event.piece.figure.leader for event in brawl.events if isinstance(event, events.Joined))
    assert carried_out == set(Confusion)


@pytest.mark.parametrize("costs", [[10] * FEWEST_PATRONS, [1, 2, 3, 14, 20, 20, 20, 20], [1] * 80])
@pytest.mark.parametrize("bot", ["random", "regular"])
def test_any_roster_will_do(costs, bot):
    patrons = tuple(figure(id=f"p{n}", name=f"P{n}", cost=cost, hit_points=10) for n, cost in enumerate(costs))
    for seed in range(15):
        assert len({piece.figure for piece in seated(fought(seed, replace(short_arena(), patrons=patrons), bot))}) == 8


def test_a_record_says_that_it_is_short_and_replays(tmp_path):
    brawl = fought(1)
    (file := tmp_path / "record.toml").write_text(Record.of(brawl).text())
    again = read_record(file).replay()
    assert "\nshort = true\n" in file.read_text()
    assert (again.arena, again.events, again.result) == (short_arena(), brawl.events, brawl.result)


@pytest.mark.parametrize(("total", "picks"), [(9, {1: "e1"}), (11, {1: "b1"}), (22, {1: "b1", 2: "e1"})])
def test_an_event_takes_only_an_ally_and_is_skipped_if_there_is_none(total, picks):
    brawl = rolled(total, "AB..XW", **led())
    assert {seat: offered(brawl, seat) for seat in brawl.waiting_for()} == {s: {f"pick {p}"} for s, p in picks.items()}
    assert offered(rolled(total, "A....W", **led()), 2) == {"first", "second"}


def test_a_leader_takes_no_bribe():
    brawl = first_figure(17, "XAW", **led())
    assert refusal(brawl, "1 act b1 bribe c1") == "A leader takes no bribes."
    assert {move for move in offered(brawl) if "bribe" in move} == {"act b1 bribe a1"}


def test_knocking_sense_into_a_leader_only_hurts():
    brawl = play(first_figure(16, "AW", **led()), "1 act a1 attack b1, roll 19")
    assert (squad(brawl, 2), health(brawl, "W")) == ("W", 30)


def test_a_leader_may_sucker_punch_but_not_be_sucker_punched():
    brawl = first_figure(18, "AB..W", **led())
    assert (refusal(brawl, "1 act b1 attack a1"), refusal(brawl, "1 act a1 attack b1")) == ("A is an ally.", "")


def test_a_leader_has_the_duty_of_round_1():
    assert "must attack one" in refusal(position("GAW", round=1, **led()), "1 act b1 attack c1")


@pytest.mark.parametrize(("total", "side"), [(3, 1), (6, 2)])
def test_a_gawker_walks_in_when_an_event_wants_one(total, side):
    brawl = play(rolled(total, "A...W", **led()), "draw sleeper, land c1")
    assert (squad(brawl, GAWKERS), offered(brawl)) == ("Sleeper", {"pick c1"})
    assert "Sleeper" in squad(play(brawl, "1 pick c1"), side)


@pytest.mark.parametrize(("total", "sketch"), [(3, "A.G.W"), (19, "A...W"), (3, "AW")])
def test_nobody_walks_in_unwanted_or_with_no_room(total, sketch):
    assert not rolled(total, sketch, **led()).chance()


@pytest.mark.parametrize(
    ("total", "sketch", "steps", "winner"),
    [
        (19, "BWA", "1 act a1 attack b1, roll 19", 1),
        (21, "BWA", "1 act a1 attack b1, roll 20", 1),
        (21, ".AW", "1 act b1 a1, roll 19", 2),
        (17, "AG.W", "1 act a1 bribe b1, roll 1, roll 19", 2),
        (15, "B..W.A", "1 act a1 grenade d1, roll 1", 1),
        (15, "B.AX.W", "1 act a1 grenade d1, roll 20, roll 1", 2),
        (15, "B.AW", "1 act a1 grenade d1, roll 1", 1),
        (19, "T.W.A", "1 act a1 attack c1, roll 19", 1),
        (19, "T.A.W", "1 act a1 attack c1, roll 19", 2),
    ],
    ids=["blow", "20", "free", "bribe", "grenade", "own grenade", "target first", "trooper", "own trooper"],
)
def test_a_leaders_fall_loses_at_once_whatever_the_points(total, sketch, steps, winner):
    score = (0, 50) if winner == 1 else (50, 0)
    brawl = play(first_figure(total, sketch, points=score, B=figure(Ability.GRENADES), **led(10, 10)), steps)
    assert (brawl.winner, points(brawl), brawl.view(None).credits(winner)) == (winner, list(score), 330)
    assert told(brawl, winner) == "You win by a knockout, and take 30 credits!"


@pytest.mark.parametrize(
    ("score", "hit_points", "winner"),
    [((4, 3), (10, 40), 1), ((3, 4), (40, 10), 2), ((3, 3), (20, 10), 1), ((0, 0), (30, 40), 2), ((3, 3), (20, 20), 0)],
)
def test_after_round_3_it_goes_by_points_and_then_by_health_and_no_gawker_joins(score, hit_points, winner):
    brawl = play(position("A.G.W", round=3, points=score, tension=1, **led(*hit_points)), "1 act a1, 2 act e1")
    assert (brawl.winner, squad(brawl, GAWKERS)) == (winner, "G")
    assert told(brawl).startswith("After round 3 the bar closes.")


@pytest.mark.parametrize(("short", "rounds", "last"), [(True, 2, 2), (True, 30, 3), (False, 2, 2), (False, 40, 40)])
def test_brawl_rounds_sets_the_last_round(short, rounds, last):
    for round in (last - 1, last):
        brawl = position("A...W", round=round, brawl_rounds=rounds, **(led() if short else {}))
        assert brawl.view(1).facts()["last_round"] == last
        assert bool(play(brawl, "1 act a1, 2 act e1").result) == (round == last)


def test_the_contract_and_secrets_tests_meet_both_kinds_of_brawl():
    assert {played("brawl", seed).arena.short for seed in range(5)} == {True, False}
    assert {setup.venue.short for setup, *_ in all_redeals("brawl")} == {True, False}


def test_a_program_is_told_who_leads():
    figures = position("AB..W", **led()).view(1).facts()["figures"]
    assert {one["square"]: one["leader"] for one in figures} == {"a1": True, "b1": False, "e1": True}


def choice(bot, brawl):
    return str(BOTS[bot](brawl.view(1), Random(0)))


@pytest.mark.parametrize("bot", LEVELS)
def test_a_bot_takes_a_knockout_over_points(bot):
    assert choice(bot, position("XAW", X=figure(hit_points=5), **led(40, 10))) == "act b1 attack c1"


@pytest.mark.parametrize("bot", LEVELS)
def test_a_bot_takes_points_over_a_leader_who_cant_fall_in_time(bot):
    assert choice(bot, position("XAW", round=3, X=figure(cost=3, hit_points=10), **led())) == "act b1 attack a1"


def test_the_headhunter_never_takes_the_points():
    assert choice("headhunter", position("XAW", round=3, X=figure(hit_points=10), **led())) == "act b1 attack c1"


@pytest.mark.parametrize("bot", ["regular", "master"])
def test_a_bot_turns_a_trooper_on_the_other_leader(bot):
    assert choice(bot, position("ATW", acted="A", **led(10, 10))) == "act b1 attack c1"


@pytest.mark.parametrize(("bot", "sketch"), [("regular", "....A......W"), ("master", "......A....W")])
def test_a_hurt_leader_who_is_ahead_runs_out_the_last_round(bot, sketch):
    brawl = position(sketch, round=3, points=(9, 0), **led(10, 40))
    play(brawl, f"1 {choice(bot, brawl)}")
    assert offered(brawl, 2) and not any("attack" in move for move in offered(brawl, 2))


@pytest.mark.parametrize("bot", ["regular", "master"])
@pytest.mark.parametrize(("rounds", "target"), [(30, "a1"), (2, "c1")])
def test_a_bot_takes_points_over_safety_in_the_full_brawls_last_round(bot, rounds, target):
    dangerous, dear = figure(cost=4, hit_points=10, attack=15, damage=40), figure(hit_points=10, attack=0)
    brawl = position("XAY#G", acted="XY", brawl_rounds=rounds, X=dangerous, Y=dear)
    assert choice(bot, brawl) == f"act b1 attack {target}"


@pytest.mark.parametrize(
    ("brawl", "do", "why"),
    [
        (position("AW", **led(40, 10)), "Attack W", "It is 60% to hit and fell W, which wins the brawl."),
        (position("AW", **led()), "Attack W", "It is 60% to hit for 10 of W's 40 hit points."),
        (position("ABW", acted="A", **led()), "Have B attack W", "It is 55% to hit for 10 of W's 40 hit points."),
        (position("AT#W", acted="A", **led()), "Have T attack you", "It is 55% to hit for 10 of your 40 hit points."),
        (
            position("AT#W", acted="A", **led(10)),
            "Have T attack you",
            "It is 55% to hit and fell you, which loses the brawl.",
        ),
        (
            play(position(".AW", **led()), "1 act b1 attack c1, roll 1"),
            "Stay where you are",
            "Stepping away would draw a free attack. You have nothing better to do.",
        ),
    ],
)
def test_the_coach_speaks_of_leaders_as_people(brawl, do, why):
    advice = advise(brawl.view(1))
    assert (advice.do, advice.why) == (do, why)


def test_the_coach_never_names_you_or_gives_points_for_a_leader():
    for seed in range(4):
        whole = fought(seed, bot="regular")
        brawl = Brawl(whole.setup)
        for step in whole.steps:
            if brawl.view(1).my_move:
                advice = advise(brawl.view(1))
                assert "Ana" not in advice.do + advice.why and "for 20 points" not in advice.why
            brawl.apply(step)
