from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.catalog import coach_for
from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Play, Roll
from sabacc_tui.games.brawl.arenas import bundled_arena
from sabacc_tui.games.brawl.bots import BOTS
from sabacc_tui.games.brawl.rules.arena import Ability, Figure, Map
from sabacc_tui.games.brawl.rules.bout import Brawl
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fight, Piece
from sabacc_tui.games.brawl.rules.ground import ground_of
from sabacc_tui.games.brawl.rules.squares import named
from sabacc_tui.games.brawl.rules.steps import Action, Scatter
from sabacc_tui.table.simulation import Trial, play_bout, simulate
from tests.helpers import advise

SETUP = Setup("brawl", (Seat("A", 300), Seat("B", 300)), 2, 3, HouseRules(), venue=bundled_arena())
HALL = Map("Hall", ("." * 26,) * 6)
THUG = Figure("thug", "Thug", 10, 30, 15, 5, 10)
RUNT = Figure("runt", "Runt", 4, 10, 12, 1, 10)
BOSS = Figure("boss", "Boss", 20, 70, 17, 9, 20)


def position(*figures, event=Confusion.QUIET, favoured=2, points=(0, 0)):
    """Seat 1's phase in round 2. Each figure is given with its side, its square and any wounds."""
    fight = Fight(ground_of(HALL), round=2, last_active=2, initiative=(9, 10), confusion=event, favoured=favoured)
    fight.phase, fight.left, fight.points = 1, 2, dict(enumerate(points, 1))
    for figure, side, square, *wounds in figures:
        fight.put(Piece(figure, side, named(square), figure.hit_points - sum(wounds)))
    return Brawl(SETUP, fight).view(1)


def move(name, view):
    return BOTS[name](view, Random(0))


@pytest.mark.parametrize("name", ["greedy", "novice", "regular"])
def test_set_up_is_left_to_chance(name):
    bout = Brawl(SETUP)
    for step in ("roll 9", "roll 2", f"draw {SETUP.venue.patrons[0].id}"):
        bout.apply(bout.parse(step))
    assert move(name, bout.view(1)) == Scatter()


@pytest.mark.parametrize("name", ["greedy", "regular", "master"])
def test_it_finishes_the_costly_figure(name):
    view = position((THUG, 1, "c3"), (RUNT, 2, "c1"), (BOSS, 2, "f3", 60))
    assert move(name, view).target == named("f3")


def test_only_the_novice_hands_a_strong_gawker_to_its_rival():
    view = position((THUG, 1, "c3"), (BOSS, GAWKERS, "d3"), (THUG, 2, "z6"))
    assert move("novice", view).target == named("d3")
    assert move("regular", view).action is None


def test_regular_stays_by_the_gawker_that_it_wants_to_draw_in():
    view = position((THUG, 1, "f3"), (BOSS, GAWKERS, "a3"), (THUG, GAWKERS, "i3"), (THUG, 2, "z6"))
    end, distance = move("regular", view).end, view.fight.ground.distance
    assert distance(end, named("a3")) <= distance(end, named("i3"))


def test_only_greedy_walks_out_of_a_deadly_clinch_for_a_few_points():
    view = position((BOSS, 1, "c3", 60), (BOSS, 2, "b3"), (RUNT, 2, "h3"))
    assert move("greedy", view).target == named("h3")
    assert not view.activations[named("c3")].reach.provoked(move("regular", view).path)


@pytest.mark.parametrize(("points", "ends"), [((0, 0), True), ((0, 30), False)])
def test_regular_ends_a_brawl_only_if_it_would_win(points, ends):
    view = position((BOSS, 1, "c3"), (RUNT, 2, "d3"), points=points)
    assert bool(move("regular", view).action) == ends


@pytest.mark.parametrize(("event", "action"), [(Confusion.BRIBE, Action.BRIBE), (Confusion.SENSE, Action.ATTACK)])
def test_regular_wins_over_the_strongest(event, action):
    act = move("regular", position((THUG, 1, "c3"), (RUNT, 2, "c1"), (BOSS, 2, "f3"), event=event, favoured=1))
    assert (act.action, act.target) == (action, named("f3"))


def test_regular_sucker_punches_a_spent_ally():
    figures = (THUG, 1, "c3"), (BOSS, 1, "d3", 60), (THUG, 2, "z6")
    assert move("regular", position(*figures, event=Confusion.SUCKER_PUNCH, favoured=1)).target == named("d3")


@pytest.mark.parametrize("name", ["greedy", "novice", "regular", "master"])
def test_a_trooper_is_aimed_at_the_rival(name):
    figures = (THUG, 1, "a1"), (THUG, TROOPERS, "m3"), (THUG, 2, "z6")
    view = position(*figures)
    view.fight.put(view.fight.pieces[named("a1")]._replace(acted=True))
    assert move(name, view).target == named("z6")


def test_the_coach_gives_the_exact_chances():
    # 5 against 15 hits on 10 or more, and Parry stops half; only a natural 20 does the 20 damage that fells.
    duellist = Figure("duellist", "Duellist", 12, 20, 15, 0, 1, (Ability.PARRY,))
    advice = advise(position((THUG, 1, "c3"), (duellist, 2, "d3")))
    assert advice.do == "Have Thug attack Duellist"
    assert advice.odds == {advice.best: {"hit": pytest.approx(0.275), "fell": pytest.approx(0.025)}}
    assert "28% to hit" in advice.why and "for 12 points" in advice.why


@pytest.mark.parametrize("total", [4, 7, 9, 11, 13, 15, 16, 17, 18, 19, 20, 21, 22])
def test_every_bot_and_the_coach_handle_every_event(total):
    """With the longest names that a roster may have, and the same event in each of three rounds."""
    arena, luck = bundled_arena("dive"), Random(total)
    patrons, troopers = (
        tuple(replace(one, name=one.name.ljust(18, "x")) for one in figures)
        for figures in (arena.patrons, arena.troopers)
    )
    bout = Brawl(replace(SETUP, venue=replace(arena, patrons=patrons, troopers=troopers)))
    while not bout.result and bout.fight.round <= 3:
        if chance := bout.chance():
            if chance.refusal(Roll(1)) or bout.fight.phase:
                bout.apply(chance.outcome(luck.randrange(chance.ways)))
            else:
                bout.apply(Roll(low := (total - 1) // 2))
                bout.apply(Roll(total - low))
            continue
        view = bout.view(bout.waiting_for()[0])
        advice = advise(view)
        assert len(advice.do) <= 66 and len(advice.why) <= 120 and advice.why.endswith(".")
        assert advice.best == BOTS["master"](view, luck)
        for answer in (*advice.odds, *(BOTS[name](view, luck) for name in ("random", "greedy", "novice", "regular"))):
            assert view.refusal(answer) is None
        if bout.fight.round == 2:
            assert (
                coach_for(view).cost(view, advice.best) == 0 <= coach_for(view).cost(view, BOTS["random"](view, luck))
            )
        bout.apply(Play(view.seat, advice.best))
    assert total in bout.fight.confusion.sums


def test_two_regulars_fight_it_out():
    bout = play_bout(SETUP, [(BOTS["regular"], Random(0))] * 2, Random(1))
    assert bout.fight.round < 15 and not all(bout.fight.sides[1:3])


@pytest.mark.parametrize("bots", [("regular", "novice"), ("novice", "random")])
def test_the_levels_are_in_order(bots):
    assert simulate(Trial("brawl", bots, 8, "order", HouseRules()), cores=1)[0].mean > 0.6
