"""Moving, attacking and the abilities. Each answer is worked out from the rules."""

import pytest

from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.squares import has, named
from tests.games.brawl.sketch import figure, ground, health, offered, piece, points, position, refusal, squad, square
from tests.helpers import play

ROW = "b1 c1 d1 e1 f1 g1 h1 i1 j1 k1 l1 m1 n1".split()  # noqa: SIM905


def walk(steps):
    return " ".join(["1 act a1", *ROW[:steps]])


@pytest.mark.parametrize(
    ("sketch", "step", "reason"),
    [
        ("A..............X", walk(12), ""),
        ("A..............X", walk(13), "costs 13"),
        ("A......X", walk(6) + " attack h1", ""),
        ("A.......X", walk(7) + " attack i1", "costs 7"),
        ("A.o...X", walk(5) + " attack g1", ""),
        ("A.o=..X", walk(5) + " attack g1", "costs 7"),
        ("A.... ..... ..... ....X", "1 act a1 b2 c3 d4 attack e4", ""),
        ("A.... .o... ...X. .....", "1 act a1 b2 c3 attack d3", ""),
        ("A.... .o... ..o.. ...X.", "1 act a1 b2 c3 attack d4", "costs 8"),
        ("Ao..X", walk(1), ""),
        ("A#.. ...X", "1 act a1 b2", "no step"),
        ("A#.X", walk(2), "no step"),
        ("A..X", "1 act a1 c1", "no step"),
        ("AB..X", walk(2), ""),
        ("AB..X", walk(1), "free square"),
        ("AG..X", walk(2), "in the way"),
        ("AX.", walk(2), "in the way"),
        ("AT..X", walk(2), "in the way"),
        ("A...X", "1 act a1 b1 a1", "free square"),
        ("A# .X", "1 act a1 attack b2", ""),
        ("A#. #X.", "1 act a1 attack b2", "isn't adjacent"),
        ("A.X", "1 act a1 attack c1", "No blasters"),
        ("AB.X", "1 act a1 attack b1", "ally"),
        ("A..X", "1 act a1 attack z26", "nobody"),
        ("A..X", "1 act d1", "isn't in your squad"),
        ("AG.X", "1 act b1", "isn't in your squad"),
        ("AX", "1 act a1 jab b1", "Mighty Swing"),
        ("AX", "1 act a1 bribe b1", "first figure"),
    ],
)
def test_what_an_activation_may_do(sketch, step, reason):
    found = refusal(position(sketch), step)
    assert reason in found if reason else not found


def test_distance_goes_round_walls_and_ignores_the_rest():
    room = ground("A#. o#. .G.")
    assert [room.distance(named("a1"), named(end)) for end in ("a3", "b3", "c1")] == [2, 3, 6]
    assert ground(".. ..").distance(named("a1"), named("b2")) == 2
    assert has(room.adjacent[named("a2")], named("b3"))


@pytest.mark.parametrize(
    ("attacker", "target", "rolls", "left"),
    [
        (figure(), figure(), [9], 30),
        (figure(), figure(), [10], 20),
        (figure(attack=20), figure(), [1], 30),
        (figure(), figure(defense=40), [19], 30),
        (figure(), figure(defense=40), [20], 10),
        (figure(), figure(Ability.DROID), [20], 20),
        (figure(Ability.CUNNING), figure(hit_points=70), [20], 40),
        (figure(Ability.POISON), figure(), [10, 10], 10),
        (figure(Ability.POISON), figure(), [10, 11], 20),
        (figure(Ability.POISON), figure(), [9], 30),
        (figure(Ability.POISON), figure(Ability.DROID), [10], 20),
        (figure(), figure(Ability.PARRY), [10, 10], 20),
        (figure(), figure(Ability.PARRY), [20, 11], 30),
        (figure(), figure(Ability.PARRY), [9], 30),
        (figure(Ability.POISON), figure(Ability.PARRY), [10, 11], 30),
        (figure(Ability.POISON), figure(Ability.PARRY), [10, 10, 11], 20),
        (figure(Ability.POISON), figure(Ability.PARRY), [10, 10, 10], 10),
    ],
)
def test_the_dice_of_an_attack(attacker, target, rolls, left):
    brawl = position("A.X", A=attacker, X=target)
    play(brawl, ", ".join(["1 act a1 b1 attack c1", *(f"roll {face}" for face in rolls)]))
    assert (health(brawl, "X"), brawl.waiting_for()) == (left, (2,))


@pytest.mark.parametrize(
    ("ability", "sketch", "acted", "step", "needs", "damage"),
    [
        (Ability.CUNNING, "AX", "", "attack b1", 6, 20),
        (Ability.CUNNING, "AX", "X", "attack b1", 10, 10),
        (Ability.CUNNING, "AG.X", "", "attack b1", 10, 10),
        (Ability.CUNNING, "AT.X", "", "attack b1", 6, 20),
        (Ability.OPPORTUNIST, "AX", "X", "attack b1", 6, 20),
        (Ability.OPPORTUNIST, "AX", "", "attack b1", 10, 10),
        (Ability.OPPORTUNIST, "AG.X", "", "attack b1", 10, 10),
        (Ability.MIGHTY_SWING, "AX", "", "attack b1", 10, 20),
        (Ability.MIGHTY_SWING, "AX", "", "jab b1", 10, 10),
        (Ability.MIGHTY_SWING, "A.X", "", "b1 attack c1", 10, 10),
        (Ability.MOMENTUM, "A.X", "", "b1 attack c1", 6, 20),
        (Ability.MOMENTUM, "AX", "", "attack b1", 10, 10),
        (Ability.LONER, "AX....B", "", "attack b1", 10, 10),
        (Ability.LONER, "AX.....B", "", "attack b1", 6, 10),
        (Ability.LONER, "A.X....B", "", "b1 attack c1", 10, 10),
        (Ability.LONER, "A.X", "", "b1 attack c1", 6, 10),
        (Ability.LONER, "AX.. ###. B...", "", "attack b1", 6, 10),
    ],
)
def test_an_ability_changes_the_roll_needed_and_the_damage(ability, sketch, acted, step, needs, damage):
    for roll, taken in ((needs - 1, 0), (needs, damage)):
        brawl = play(position(sketch, acted, A=figure(ability)), f"1 act a1 {step}, roll {roll}")
        assert sum(30 - one.hit_points for one in brawl.fight.pieces.values()) == taken


def test_an_attack_on_the_spot_leaves_a_move_of_six():
    brawl = play(position("A........ X......YB", X=figure(hit_points=10)), "1 act a1 attack a2, roll 10")
    assert not refusal(brawl, walk(6))
    assert "costs 7" in refusal(brawl, walk(7))
    assert "Finish A's" in refusal(brawl, "1 act i2")
    assert "had its attack" in refusal(brawl, walk(6) + " attack h2")


def test_a_move_is_never_split_round_an_attack():
    assert play(position("A.X"), "1 act a1 b1 attack c1, roll 2").waiting_for() == (2,)


def test_mighty_swing_gives_up_the_move_and_a_jab_keeps_it():
    for action, seat in (("attack", 2), ("jab", 1)):
        brawl = play(position(".AX", A=figure(Ability.MIGHTY_SWING)), f"1 act b1 {action} c1, roll 2")
        assert brawl.waiting_for() == (seat,)


def test_double_attack_is_instead_of_moving():
    twice = figure(Ability.DOUBLE_ATTACK)
    brawl = play(position(".AX", A=twice), "1 act b1 attack c1, roll 10")
    assert offered(brawl) == {"act b1", "act b1 a1", "act b1 attack c1"}
    play(brawl, "1 act b1 attack c1, roll 10")
    assert (health(brawl, "X"), brawl.waiting_for()) == (10, (2,))
    assert play(position("A.X", A=twice), "1 act a1 b1 attack c1, roll 10").waiting_for() == (2,)


def test_charging_assault_goes_twelve_and_attacks():
    charger = figure(Ability.CHARGING)
    assert walk(12)[2:] + " attack n1" in offered(position("A............X", A=charger))
    assert "costs 13" in refusal(position("A.............X", A=charger), walk(13) + " attack o1")


def test_grenades_are_off_under_no_blasters():
    assert "berserk" in refusal(position("A..X", A=figure(Ability.GRENADES)), "1 act a1 grenade d1")


def test_an_enemy_strikes_once_as_a_square_beside_it_is_left():
    brawl = play(position("A..... ..X..."), walk(5))
    assert square(brawl, "A") == "b1"
    play(brawl, "roll 10")
    assert (square(brawl, "A"), health(brawl, "A"), brawl.waiting_for()) == ("f1", 20, (2,))


def test_arriving_beside_an_enemy_and_leaving_a_gawker_provoke_nothing():
    assert play(position("A...X G...."), walk(3)).waiting_for() == (2,)


def test_free_attacks_come_in_reading_order_and_stop_at_a_defeat():
    brawl = position("..Y .A. X.. ..B", A=figure(hit_points=20), Y=figure(damage=20))
    play(brawl, "1 act b2 a1, roll 10")
    assert (piece(brawl, "A"), points(brawl), brawl.waiting_for()) == (None, [0, 10], (1,))


def test_a_figure_felled_on_the_way_makes_no_attack():
    brawl = play(position("A..Y X..B", A=figure(hit_points=10)), "1 act a1 b1 c1 attack d1, roll 10")
    assert (squad(brawl, 1), health(brawl, "Y"), brawl.chance()) == ("B", 30, None)


def test_a_walk_may_come_back_to_where_it_was_struck_and_attack_from_there():
    brawl = play(position("A..B #.X#"), "1 act a1 b1 c1 b1 attack c2, roll 1, roll 10")
    assert (square(brawl, "A"), health(brawl, "X")) == ("b1", 20)


def test_a_figure_struck_while_passing_an_ally_displaces_nobody():
    brawl = play(position("AB.. ##X#", A=figure(hit_points=10)), walk(3) + ", roll 10")
    assert (squad(brawl, 1), square(brawl, "B"), health(brawl, "B")) == ("B", "b1", 30)


@pytest.mark.parametrize(
    ("ability", "left"),
    [(Ability.OPPORTUNIST, 10), (Ability.CUNNING, 20), (Ability.MIGHTY_SWING, 20), (Ability.MOMENTUM, 20)],
)
def test_a_free_attack_finds_the_mover_activated_and_is_no_activation(ability, left):
    assert health(play(position(".AX", X=figure(ability)), "1 act b1 a1, roll 10"), "A") == left


@pytest.mark.parametrize(
    ("sketch", "target", "needs"),
    [
        ("T...X", "e1", 10),
        ("T.o.X", "e1", 14),
        ("T.G.X", "e1", 14),
        ("T.S.X", "e1", 14),
        ("T#. ... ..X", "c3", 14),
        ("To. G.. ..X", "c3", 10),
        ("T# .X", "b2", 10),
        ("T.. #.X", "c2", 10),
    ],
)
def test_cover_is_four_defense(sketch, target, needs):
    rows = sketch.split()
    sketch = " ".join([*rows, "#" * len(rows[0]), "A".ljust(len(rows[0]), "#")])
    for roll, left in ((needs - 1, 30), (needs, 20)):
        assert health(play(position(sketch), f"1 act a1 attack {target}, roll {roll}"), "X") == left


def test_a_low_object_covers_the_figure_on_it_and_is_no_bar_to_shooting_from():
    brawl = play(position("To..X ##### A####"), "1 act a1 b1 attack e1, roll 10")
    assert health(brawl, "X") == 20
    brawl = play(position("T..oX ##### A####", phase=2), "2 act e1 d1, 2 act a1 attack d1, roll 13")
    assert health(brawl, "X") == 30


def test_only_an_adjacent_shot_is_parried():
    nimble = figure(Ability.PARRY)
    assert health(play(position("T.X#A", X=nimble), "1 act a1 attack c1, roll 10"), "X") == 20
    assert health(play(position("TX#A", X=nimble), "1 act a1 attack b1, roll 10, roll 11"), "X") == 30


@pytest.mark.parametrize(
    ("sketch", "step", "reason"),
    [
        ("T#X ... A..", "attack c1", "out of sight"),
        ("T#. #.. A.X", "attack c3", "out of sight"),
        ("T..X A...", "attack d1", "adjacent target"),
        ("T.oX .... A...", "attack d1", "nearest"),
        ("T..X .... A...", "attack d1", ""),
        ("T.oX .... .... A...", "attack d1", ""),
        ("T.oX .#.. ##A.", "attack d1", ""),
        ("TG.X .... A...", "attack b1", "leave gawkers alone"),
        ("T..X .... A...", "", "must attack"),
        ("T.... ####. A#X..", "", "must attack"),
        ("T....... #######. A#X.....", "", ""),
        ("T..X A...", "b1 c1 attack d1", "never provokes"),
    ],
)
def test_what_a_trooper_may_do(sketch, step, reason):
    found = refusal(position(sketch), f"1 act a1 {step}")
    assert reason in found if reason else not found


def test_a_trooper_scores_for_nobody_and_is_worth_its_cost():
    brawl = position("AT.X#Y", T=figure(cost=6, hit_points=10), X=figure(hit_points=10), phase=2)
    assert points(play(brawl, "2 act d1 c1, 2 act b1 attack c1, roll 10")) == [0, 0]
    assert points(play(brawl, "1 act a1 attack b1, roll 10")) == [6, 0]


def test_a_trooper_makes_free_attacks_that_score_for_nobody():
    brawl = play(position(".AT#X#B", A=figure(hit_points=10)), "1 act b1 a1, roll 10")
    assert (squad(brawl, 1), points(brawl)) == ("B", [0, 0])
