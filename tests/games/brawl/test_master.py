from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.engine.steps import Play
from sabacc_tui.games.brawl.arenas import bundled_arena
from sabacc_tui.games.brawl.bots import BOTS
from sabacc_tui.games.brawl.bots.coach import advise
from sabacc_tui.games.brawl.bots.figure_value import FigureValue
from sabacc_tui.games.brawl.bots.forecast import Forecast
from sabacc_tui.games.brawl.bots.master import cost
from sabacc_tui.games.brawl.rules.bout import Brawl
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS
from sabacc_tui.games.brawl.rules.questions import Picking, Starting
from sabacc_tui.games.brawl.rules.squares import each, named
from sabacc_tui.games.brawl.rules.steps import Act, Action, First, Pick, Place, Scatter, Second
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.simulation import play_bout
from tests.games.brawl.test_bots import BOSS, RUNT, SETUP, THUG, move, position

BRUTE = replace(THUG, id="brute", name="Brute", hit_points=10, attack=9, damage=20)


def spent(view, *squares):
    for square in squares:
        view.fight.put(view.fight.pieces[named(square)]._replace(acted=True))
    return view


def attack(square, target):
    return Act(named(square), (), Action.ATTACK, named(target))


@pytest.mark.parametrize(("acted", "waiting"), [("b3", "d3"), ("d3", "b3")])
def test_it_fells_the_enemy_that_has_yet_to_strike(acted, waiting):
    view = spent(position((THUG, 1, "c3"), (BRUTE, 2, "b3"), (BRUTE, 2, "d3")), acted)
    assert move("master", view) == attack("c3", waiting)


def test_the_figure_in_danger_strikes_before_the_reply():
    view = position((THUG, 1, "c3"), (RUNT, 2, "d3"), (BRUTE, 1, "w3"), (BRUTE, 2, "x3"))
    view.fight.left = 1
    assert move("master", spent(view, "d3")) == attack("w3", "x3")


def test_it_leaves_alone_a_gawker_who_would_strike_back():
    assert move("master", position((THUG, 1, "c3"), (BOSS, GAWKERS, "d3"), (THUG, 2, "z6"))).action is None


@pytest.mark.parametrize(("points", "ends"), [((0, 0), True), ((0, 30), False)])
def test_it_ends_a_brawl_only_if_it_would_win(points, ends):
    assert bool(move("master", position((BOSS, 1, "c3"), (RUNT, 2, "d3"), points=points)).action) == ends


@pytest.mark.parametrize(("event", "action"), [(Confusion.BRIBE, Action.BRIBE), (Confusion.SENSE, Action.ATTACK)])
def test_it_wins_over_the_strongest(event, action):
    act = move("master", position((THUG, 1, "c3"), (RUNT, 2, "c1"), (BOSS, 2, "f3"), event=event, favoured=1))
    assert (act.action, act.target) == (action, named("f3"))


def test_it_goes_first_in_a_duel():
    view = replace(position((BRUTE, 1, "c3"), (BRUTE, 2, "d3")), question=Starting((1,)))
    assert move("master", view) == First()
    assert cost(view, Second()) > 1


@pytest.mark.parametrize(
    ("why", "best", "worst"), [(Confusion.DRINKS, "m1", "m6"), (Confusion.NERF_HERDER, "m6", "m1")]
)
def test_it_takes_the_strong_and_gives_the_weak(why, best, worst):
    view = position((THUG, 1, "a3"), (THUG, 2, "z3"), (BOSS, GAWKERS, "m1"), (RUNT, GAWKERS, "m6"))
    view = replace(view, question=Picking((1,), why, {1: view.fight.sides[GAWKERS]}))
    assert move("master", view) == Pick(named(best))
    assert cost(view, Pick(named(worst))) > 5


def test_it_seats_gawkers_nearer_to_its_own_squad():
    bout, luck, gaps = Brawl(SETUP), Random(1), []
    while not bout.fight.round:
        if chance := bout.chance():
            bout.apply(chance.outcome(luck.randrange(chance.ways)))
            continue
        view = bout.view(bout.waiting_for()[0])
        advice, fight = advise(view), view.fight
        assert isinstance(advice.best, Place) and cost(view, Scatter()) == 0
        if view.question.side == GAWKERS:
            steps = fight.ground.distances(advice.best.square)
            gaps.append([min(map(steps.get, each(fight.sides[seat]))) for seat in (view.seat, 3 - view.seat)])
        bout.apply(Play(view.seat, advice.best))
    assert gaps and all(own < other for own, other in gaps)


def test_the_forecast_favours_whoever_strikes_first_and_is_the_same_for_both_seats():
    fight = position((BRUTE, 1, "c3"), (BRUTE, 2, "h3")).fight
    mine, theirs = (Forecast(FigureValue(fight, seat, endings=False), 1).of(fight.copy()) for seat in (1, 2))
    assert mine.now > 0
    assert mine == pytest.approx([-part for part in theirs])


def test_cost_grows_with_the_points_passed_up():
    view = position((THUG, 1, "c3"), (BOSS, 2, "d3", 60), (RUNT, 2, "b3"), (THUG, 2, "z6"))
    assert advise(view).best == attack("c3", "d3")
    assert 0 == cost(view, attack("c3", "d3")) < cost(view, attack("c3", "b3")) < cost(view, Act(named("c3")))


def test_good_moves_in_another_order_cost_nothing():
    view = position((THUG, 1, "c3"), (RUNT, 2, "d3"), (THUG, 1, "w3"), (BRUTE, 2, "x3"))
    assert cost(view, attack("c3", "d3")) == cost(view, attack("w3", "x3")) == 0


def test_cost_prices_the_path_that_was_taken():
    view = position((RUNT, 1, "c3"), (BOSS, 2, "e1"), (THUG, 2, "z6"))
    straight, past_the_boss = (
        Act(named("c3"), tuple(map(named, path.split()))) for path in ("d3 e3 f3 g3", "d3 e2 f3 g3")
    )
    assert cost(view, past_the_boss) > cost(view, straight)


@pytest.mark.parametrize(("map", "tension"), [("cantina", 0), ("dive", 3)])
def test_a_seed_repeats_and_the_view_is_left_as_it_was(map, tension):
    def careful(view, rng):
        before = view.fight.copy()
        answer = BOTS["master"](view, rng)
        assert view.fight == before
        return answer

    setup = replace(SETUP, rules=house_rules({"crowd": 10, "tension": tension}), venue=bundled_arena(map))
    first, second = (play_bout(setup, [(careful, Random(seed))] * 2, Random(3)) for seed in (1, 2))
    assert first.steps == second.steps
