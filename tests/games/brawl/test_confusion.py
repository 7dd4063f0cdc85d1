"""The 13 events of Mass Confusion. Each answer is worked out from the rules."""

import pytest

from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS
from tests.games.brawl.sketch import (
    figure,
    first_figure,
    health,
    offered,
    piece,
    points,
    position,
    refusal,
    rolled,
    squad,
    square,
)
from tests.helpers import play

FRAIL = figure(hit_points=10)
LOW = {
    "DRINKS": (3, 4, 5),
    "NERF_HERDER": (6, 7, 8),
    "OFFER": (9, 10),
    "THEIR_KIND": (11, 12),
    "BACK": (13, 14),
    "BERSERK": (15,),
    "SENSE": (16,),
    "BRIBE": (17,),
    "SUCKER_PUNCH": (18,),
    "QUIET": (19,),
}
HIGH = [(37, 38, 39), (34, 35, 36), (32, 33), (30, 31), (28, 29), (27,), (26,), (25,), (24,), (23,)]


def test_each_sum_brings_its_event_for_the_right_roller():
    middle = {"AUTHORITIES": (20,), "ATTENTION": (21,), "ALLIANCES": (22,)}
    for event, sums in (*LOW.items(), *zip(LOW, HIGH, strict=True), *middle.items()):
        for total in sums:
            fight = rolled(total, "A.G.X").fight
            assert (fight.confusion.name, fight.favoured) == (event, 1)


@pytest.mark.parametrize(
    ("total", "picks", "squads"),
    [
        (3, ("d1", "f1"), ["ABG", "XY"]),
        (6, ("d1", "f1"), ["AB", "GXY"]),
        (9, ("h1", "i1"), ["ABX", "Y"]),
        (11, ("a1", "b1"), ["B", "AXY"]),
    ],
)
def test_the_four_events_that_move_a_figure_and_never_a_trooper(total, picks, squads):
    brawl = rolled(total, "AB.G.H.XY.T")
    assert offered(brawl) == {f"pick {one}" for one in picks}
    play(brawl, f"1 pick {picks[0]}")
    assert [squad(brawl, 1), squad(brawl, 2)] == squads


@pytest.mark.parametrize(
    ("total", "sketch"),
    [(3, "A.X"), (6, "A.X"), (9, "A.G"), (11, "G.X"), (13, "A.X"), (20, "#### #AX# ####"), (22, "A.G")],
)
def test_an_event_that_cannot_be_carried_out_does_not_happen(total, sketch):
    assert offered(rolled(total, sketch), 2) == {"first", "second"}


def test_back_for_more_returns_a_figure_and_its_points():
    brawl = position("#.### #ABX. #####", "AB", phase=2, B=figure(cost=7, hit_points=10))
    play(brawl, "2 act d2 attack c2, roll 10, 2 act d2, roll 1, roll 12")
    assert (points(brawl), offered(brawl)) == ([0, 7], {"recall b"})
    assert offered(play(brawl, "1 recall b")) == {"place b1", "place e2"}
    play(brawl, "1 place b1, 2 second")
    assert (points(brawl), squad(brawl, 1), health(brawl, "B")) == ([0, 0], "AB", 10)
    assert "act b1" in offered(brawl)


def test_back_for_more_takes_back_double_points_and_a_gawker_but_no_trooper():
    brawl = rolled(21, "A#GXT", G=FRAIL, T=FRAIL, X=figure(Ability.DOUBLE_ATTACK))
    play(brawl, "2 first, 2 act d1 attack c1, roll 20, 2 act d1 attack e1, roll 10, 1 act a1, roll 1, roll 12")
    assert (points(brawl), offered(brawl)) == ([0, 30], {"recall g"})
    assert points(play(brawl, "1 recall g, 1 place c1")) == [0, 10]


def test_only_the_first_figure_of_the_favoured_squad_goes_berserk():
    brawl = first_figure(15, "A..X B... #### T###")
    play(brawl, "1 act a4, 1 act a1 attack d1, roll 10, 1 act a1")
    assert health(brawl, "X") == 20
    assert "No blasters" in refusal(brawl, "2 act d1 attack a1")
    assert "No blasters" in refusal(play(brawl, "2 act d1"), "1 act a2 attack d1")


def test_melee_attack_never_shoots():
    assert "No blasters" in refusal(first_figure(15, "A..X", A=figure(Ability.MELEE)), "1 act a1 attack d1")


def test_a_shot_takes_neither_mighty_swing_nor_momentum_nor_a_charge():
    for ability, step in ((Ability.MIGHTY_SWING, "a1"), (Ability.MOMENTUM, "a1 b1")):
        brawl = first_figure(15, "A...X", A=figure(ability))
        assert health(play(brawl, f"1 act {step} attack e1, roll 10"), "X") == 20
    brawl = first_figure(15, "A.........X", A=figure(Ability.CHARGING))
    assert "costs 7" in refusal(brawl, "1 act a1 b1 c1 d1 e1 f1 g1 h1 attack k1")


def test_a_gawker_in_cover_can_be_shot_unless_an_enemy_in_sight_is_nearer():
    assert not refusal(first_figure(15, "A.oG .... ...X"), "1 act a1 attack d1")
    assert "nearest" in refusal(first_figure(15, "A.oG .... X..."), "1 act a1 attack d1")


def test_a_grenade_needs_sight_within_six():
    for sketch, target, allowed in (("A.....X", "g1", True), ("A......X", "h1", False), ("A#X ...", "c1", False)):
        brawl = first_figure(15, sketch, A=figure(Ability.GRENADES))
        assert (not refusal(brawl, f"1 act a1 grenade {target}")) == allowed


def test_a_grenade_hurts_all_around_draws_in_no_gawker_and_own_losses_score_for_the_opponent():
    brawl = first_figure(
        15, "A..XG ...BY", A=figure(Ability.GRENADES, Ability.DOUBLE_ATTACK), X=FRAIL, B=figure(cost=4, hit_points=10)
    )
    play(brawl, "1 act a1 grenade d1, roll 10, roll 10, roll 10, roll 11")
    assert [health(brawl, letter) for letter in "XGBY"] == [0, 20, 0, 30]
    assert (points(brawl), squad(brawl, GAWKERS)) == ([10, 4], "G")
    assert "had its attack" in refusal(brawl, "1 act a1 attack e2")


def test_a_thrower_can_fall_to_its_own_grenade():
    brawl = first_figure(15, "AX#B", A=figure(Ability.GRENADES, hit_points=10))
    play(brawl, "1 act a1 grenade b1, roll 11, roll 10")
    assert (points(brawl), offered(brawl)) == ([0, 10], {"act d1"})


@pytest.mark.parametrize(
    ("letter", "target", "rolls", "side", "left"),
    [
        ("X", FRAIL, "roll 20", 1, 10),
        ("X", FRAIL, "roll 9", 2, 10),
        ("X", figure(Ability.PARRY), "roll 10, roll 11", 2, 30),
        ("G", FRAIL, "roll 10", 1, 10),
        ("G", FRAIL, "roll 9", 2, 10),
        ("T", figure(), "roll 10", TROOPERS, 20),
    ],
)
def test_knocking_sense_into_a_figure(letter, target, rolls, side, left):
    brawl = play(first_figure(16, f"A{letter}#Y", **{letter: target}), f"1 act a1 attack b1, {rolls}")
    assert (piece(brawl, letter).side, health(brawl, letter)) == (side, left)


def test_a_figure_that_changes_sides_keeps_its_square_wounds_and_activation():
    brawl = play(rolled(16, ".XA#Y"), "2 first, 2 act b1 a1, roll 10, 2 act e1, 1 act c1 b1 attack a1, roll 10")
    assert (squad(brawl, 1), square(brawl, "X"), health(brawl, "X")) == ("AX", "a1", 20)
    assert piece(brawl, "X").acted


def test_a_bribe_is_taken_on_a_six_and_replaces_every_attack():
    brawl = play(first_figure(17, ".AX .Y.", A=figure(Ability.DOUBLE_ATTACK)), "1 act b1 bribe c1, roll 6")
    assert squad(brawl, 1) == "AX"
    assert "had its attack" in refusal(brawl, "1 act b1 attack b2")


@pytest.mark.parametrize(("letter", "side", "score"), [("X", 2, [0, 10]), ("G", GAWKERS, [0, 0])])
def test_a_refused_bribe_brings_a_free_attack(letter, side, score):
    brawl = play(first_figure(17, f"A{letter}#Y#B", A=FRAIL), "1 act a1 bribe b1, roll 5, roll 10")
    assert (piece(brawl, "A"), piece(brawl, letter).side, points(brawl)) == (None, side, score)


def test_a_bribe_is_for_a_neighbour_who_is_no_trooper():
    assert "no bribes" in refusal(first_figure(17, "AT.X"), "1 act a1 bribe b1")
    assert "adjacent" in refusal(first_figure(17, "A.X"), "1 act a1 bribe c1")


@pytest.mark.parametrize(
    ("hit_points", "roll", "left", "theirs", "score"), [(20, 6, 0, "X", 14), (30, 6, 10, "BX", 0), (20, 5, 20, "BX", 0)]
)
def test_a_sucker_punch_scores_double_or_makes_an_enemy(hit_points, roll, left, theirs, score):
    brawl = first_figure(18, "AB#X", A=figure(Ability.CUNNING), B=figure(cost=7, hit_points=hit_points))
    play(brawl, f"1 act a1 attack b1, roll {roll}")
    assert (health(brawl, "B"), squad(brawl, 2), points(brawl)) == (left, theirs, [score, 0])


def test_there_is_one_sucker_punch():
    brawl = play(first_figure(18, "BAC#X", A=figure(Ability.DOUBLE_ATTACK)), "1 act b1 attack a1, roll 2")
    assert "ally" in refusal(brawl, "1 act b1 attack c1")


def test_a_quiet_first_figure_provokes_nothing_even_after_its_attack():
    brawl = play(first_figure(19, ".AXB."), "1 act b1 attack c1, roll 2, 1 act b1 a1")
    assert (square(brawl, "A"), brawl.chance()) == ("a1", None)
    assert play(brawl, "1 act d1 e1").chance()


def test_the_authorities_cost_at_most_25():
    groups = [(0, 1), (0, 2), (0, 3), (0, 4), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1)]
    wanted = {"summon" + " sand" * sand + " storm" * storm for sand, storm in groups}
    assert offered(rolled(20, "..... .A.X. .....")) == wanted


def test_troopers_line_up_on_one_edge_and_arrive_unactivated():
    brawl = rolled(20, "#..#.# .A..X. #....#")
    play(brawl, "1 summon storm storm sand")
    assert offered(brawl) == {"place b3", "place c3", "place d3", "place e3"}
    assert offered(play(brawl, "1 place b3")) == {"place c3", "place d3"}
    assert offered(play(brawl, "1 place d3")) == {"place c3"}
    play(brawl, "1 place c3, 2 first")
    assert "act b3 attack b2" in offered(brawl, 2)


def test_four_troopers_may_come_as_two_pairs_and_each_twenty_brings_more():
    brawl = play(rolled(20, "#..#..# #A.T.X# #######"), "1 summon storm storm storm storm")
    play(brawl, "1 place b1, 1 place f1, 1 place c1, 1 place e1")
    assert brawl.fight.sides[TROOPERS].bit_count() == 5


@pytest.mark.parametrize(("total", "roll", "score"), [(21, 20, 20), (21, 19, 10), (19, 20, 10)])
def test_the_crowds_attention_doubles_a_defeat_by_a_natural_twenty(total, roll, score):
    assert points(play(first_figure(total, "AX#Y", X=FRAIL), f"1 act a1 attack b1, roll {roll}")) == [score, 0]


def test_the_crowd_also_cheers_a_free_attack():
    assert points(play(first_figure(21, ".AX", A=FRAIL), "1 act b1 a1, roll 20")) == [0, 20]


@pytest.mark.parametrize("picks", ["1 pick a1, 2 pick c1", "2 pick c1, 1 pick a1"])
@pytest.mark.parametrize(("cost", "score"), [(14, [8, 0]), (10, [0, 0]), (7, [0, 6])])
def test_strange_alliances_pay_twice_the_difference(picks, cost, score):
    brawl = play(rolled(22, "A.X", A=figure(cost=cost)), picks)
    assert (squad(brawl, 1), squad(brawl, 2), points(brawl), brawl.result) == ("X", "A", score, None)


@pytest.mark.parametrize("picks", [("1 pick a1", "1 pick b1"), ("2 pick d1", "2 pick e1")])
def test_a_strange_alliance_shows_nowhere_until_both_have_picked(picks):
    log = rolled(22, "AB.XY").events
    one, other = (play(rolled(22, "AB.XY", A=figure(cost=3), X=figure(cost=4)), pick) for pick in picks)
    assert one.events == other.events == log
    assert all(one.view(seat) == other.view(seat) for seat in (None, 1, 2))
    assert one.waiting_for() == (3 - int(picks[0][0]),)
