"""Setting up, the order of play, gawkers and winning. Each answer is worked out from the rules."""

import pytest

from sabacc_tui.games.brawl.rules.arena import Ability, Map
from sabacc_tui.games.brawl.rules.bout import Brawl
from sabacc_tui.games.brawl.rules.fight import GAWKERS
from tests.games.brawl.sketch import (
    figure,
    first_figure,
    offered,
    piece,
    points,
    position,
    refusal,
    rolled,
    squad,
    table,
)
from tests.helpers import play


def drafting(sketch, crowd=8, **costs):
    patrons = tuple(figure(id=letter.lower(), name=letter, cost=cost) for letter, cost in costs.items())
    return Brawl(table(Map("Sketch", tuple(sketch.split())), patrons, crowd=crowd))


def test_the_draft_and_the_gawkers():
    brawl = drafting("11...22 ....... ,,,,,,,", crowd=6, X=20, Y=3, A=17, B=1, G=5, H=5, I=5)
    play(brawl, "roll 7, roll 7, roll 3, roll 4, draw x")
    assert offered(brawl, 2) == {"scatter", "place a1", "place b1"}
    # 20 doesn't pass 20, and then 17 is short of 23 less 5.
    play(brawl, "2 place a1, draw y, 2 place b1, draw a, 1 place f1, draw b, 1 place g1")
    play(brawl, "draw g, 2 place b2, draw h")
    assert offered(brawl) == {"scatter", *(f"place {free}" for free in ("d1", "e1", "d2", "e2", "f2", "g2"))}
    play(brawl, "1 place d1")
    assert [squad(brawl, side) for side in (1, 2, GAWKERS)] == ["AB", "XY", "GH"]
    assert "d20" in refusal(brawl, "draw i")


def test_squads_outdraw_a_short_deck_and_no_patron_comes_twice():
    brawl = drafting("11.22", crowd=2, A=11, B=10, X=8, Y=8, G=5)
    play(brawl, "roll 2, roll 1, draw a, 1 scatter, land a1")
    assert "no such patron" in refusal(brawl, "draw a")
    play(brawl, "draw b, land b1, draw x, 2 place d1, draw y, 2 place e1")
    assert [squad(brawl, side) for side in (1, 2, GAWKERS)] == ["AB", "XY", ""]
    assert "d20" in refusal(brawl, "draw g")


def test_gawkers_stop_when_the_squares_run_out():
    brawl = drafting("11..2", A=11, B=10, X=16, G=5, H=5)
    play(brawl, "roll 2, roll 1, draw a, 1 place a1, draw b, 1 place b1, draw x, 2 place e1, draw g, 1 place c1")
    assert "d20" in refusal(brawl, "draw h")


def test_a_big_squad_spills_onto_the_nearest_squares_indoors():
    brawl = play(drafting("1...2 ,,,,,", A=5, B=5, X=20), "roll 2, roll 1, draw a, 1 place a1, draw b")
    assert offered(brawl) == {"scatter", "place b1"}


def test_initiative_is_rolled_again_on_a_tie_and_the_high_roller_chooses():
    for choice, starter in (("first", 1), ("second", 2)):
        brawl = play(position("A..X", phase=0), "roll 9, roll 9, roll 11, roll 10")
        assert brawl.waiting_for() == (1,)
        assert play(brawl, f"1 {choice}").waiting_for() == (starter,)


def test_phases_are_two_activations_and_an_idle_seat_passes():
    brawl = play(position("ABCD.X"), "1 act a1")
    assert "has acted" in refusal(brawl, "1 act a1")
    assert play(brawl, "1 act b1").waiting_for() == (2,)
    assert play(brawl, "2 act f1, 1 act c1, 1 act d1").chance()


def test_a_seat_with_no_figure_to_move_must_move_a_trooper_once():
    brawl = play(position("A#T#X"), "1 act a1")
    assert offered(brawl) == {"act c1"}
    assert offered(play(brawl, "1 act c1"), 2) == {"act e1"}


@pytest.mark.parametrize("roll", [2, 10])
def test_an_attacked_gawker_joins_the_opponent_and_may_act(roll):
    brawl = play(position("A.G#X", "X"), f"1 act a1 b1 attack c1, roll {roll}")
    assert (squad(brawl, 2), piece(brawl, "G").hit_points) == ("GX", 30 if roll == 2 else 20)
    assert "act c1 attack b1" in offered(brawl, 2)


def test_a_gawker_that_has_just_joined_makes_a_free_attack():
    brawl = play(position(".AG#X"), "1 act b1 attack c1, roll 2, 1 act b1 a1, roll 10")
    assert piece(brawl, "A").hit_points == 20


def test_a_felled_gawker_scores_its_cost():
    brawl = play(position("AG#X", G=figure(cost=4, hit_points=10)), "1 act a1 attack b1, roll 10")
    assert (points(brawl), squad(brawl, 2)) == ([4, 0], "X")


@pytest.mark.parametrize(
    ("sketch", "ability", "bound"),
    [
        ("AG#X", Ability.DROID, True),
        ("A......G#X", Ability.DROID, True),
        ("A.......G#X", Ability.DROID, False),
        ("A.......G#X", Ability.CHARGING, True),
        ("A..G X...", Ability.DROID, False),
        ("AG X.", Ability.DROID, True),
        ("A....G ##X###", Ability.DROID, False),
    ],
)
def test_in_round_one_a_gawker_in_safe_reach_must_be_attacked(sketch, ability, bound):
    assert bool(refusal(position(sketch, round=1, A=figure(ability)), "1 act a1")) == bound
    assert not refusal(position(sketch, round=2, A=figure(ability)), "1 act a1")


def test_the_duty_falls_on_the_first_attack():
    brawl = position("AG X.", round=1, A=figure(Ability.DOUBLE_ATTACK))
    assert "round 1" in refusal(brawl, "1 act a1 attack a2")
    assert not refusal(play(brawl, "1 act a1 attack b1, roll 2"), "1 act a1 attack a2")


def test_a_bribe_or_a_sucker_punch_excuses_the_duty_and_a_clear_shot_brings_none():
    assert not refusal(first_figure(17, "AG X.", round=1), "1 act a1 bribe a2")
    assert not refusal(first_figure(18, "AG#X B.##", round=1), "1 act a1 attack a2")
    assert not refusal(first_figure(15, "A.........G#X", round=1), "1 act a1")


@pytest.mark.parametrize(("score", "gainer"), [((0, 0), 1), ((5, 0), 2), ((0, 5), 1)])
def test_the_squad_behind_or_else_the_low_roller_gains_a_gawker_first(score, gainer):
    assert piece(position("A.G...X", "AX", points=score, tension=1), "G").side == gainer


def test_tension_brings_in_the_nearest_by_turns():
    for tension, squads in ((1, ["AG", "JX"]), (2, ["AGH", "IJX"])):
        brawl = position("A.G.H.I.J.X", "AX", tension=tension)
        assert [squad(brawl, 1), squad(brawl, 2)] == squads


def test_a_player_breaks_a_tie_for_nearest():
    brawl = position("G.A.H..I.X", "AX", tension=1)
    assert offered(brawl) == {"pick a1", "pick e1"}
    assert squad(play(brawl, "1 pick e1"), 1) == "AH"


def test_an_empty_squad_gains_the_furthest_gawker():
    brawl = position("X.G.H.I", "X", tension=1)
    assert [squad(brawl, 1), squad(brawl, 2)] == ["I", "GX"]


@pytest.mark.parametrize(
    ("score", "winner", "credits"), [((0, 0), 1, [330, 270]), ((0, 10), 1, [330, 270]), ((0, 11), 2, [270, 330])]
)
def test_points_win_even_for_a_squad_wiped_out_and_a_tie_goes_to_the_survivor(score, winner, credits):
    brawl = play(position("A.X#T", points=score, X=figure(hit_points=10)), "1 act a1 b1 attack c1, roll 10")
    assert (brawl.winner, brawl.report()["credits"]) == (winner, credits)


def test_the_stake_is_at_most_the_poorer_seats_credits():
    brawl = play(position("A.X", credits=(9, 300), X=figure(hit_points=10)), "1 act a1 b1 attack c1, roll 10")
    assert brawl.report()["credits"] == [18, 291]


def test_a_gawker_keeps_the_brawl_going():
    assert not play(position("A.X.G", X=figure(hit_points=10)), "1 act a1 b1 attack c1, roll 10").result


def test_the_end_is_checked_after_an_event():
    assert play(rolled(9, "A..X"), "1 pick d1").winner == 1


def test_round_thirty_is_the_last_and_level_points_are_a_draw():
    assert not position("A.G.X", "AX", round=29).result
    brawl = position("A.G.X", "AX", round=30)
    assert (bool(brawl.result), brawl.winner, brawl.report()["credits"]) == (True, 0, [300, 300])


def test_three_whole_rounds_with_no_gawker_and_no_attack_end_it():
    idle = "roll 11, roll 10, 1 first, 1 act a1, 2 act b1"
    brawl = play(position("AX", "AX"), f"{idle}, {idle}")
    play(brawl, f"{idle} attack a1, roll 2, {idle}, {idle}")
    assert not brawl.result
    assert play(brawl, idle).result
    assert not play(position("AX.G", "AX"), ", ".join([idle] * 4)).result
