"""What holds in every brawl, on seeded maps and playthroughs."""

from heapq import heappop, heappush
from itertools import combinations
from random import Random

import pytest

from sabacc_tui.catalog import begin
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.squares import at, each, has, name, named, where
from sabacc_tui.games.brawl.rules.walking import RUN, WALK, Reach
from tests.games.brawl.sketch import figure, first_figure, ground, piece, position, refusal
from tests.helpers import play, positions, random_setup


def random_sketch(rng, figures=""):
    marks = rng.choices(".#o", (7, 2, 2), k=63 - len(figures)) + list(figures)
    rng.shuffle(marks)
    return " ".join("".join(marks[start : start + 9]) for start in range(0, 63, 9))


def plain_walks(sketch, start):
    """Dijkstra from the letters alone: the least cost of each square for each set of enemies provoked on the way."""
    marks = {(x, y): mark for y, row in enumerate(sketch.split()) for x, mark in enumerate(row) if mark != "#"}
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    heap, best = [(0, start, "")], {}
    while heap:
        spent, (x, y), struck = heappop(heap)
        if spent > RUN or ((x, y), struck) in best:
            continue
        best[(x, y), struck] = spent
        near = [((x + dx, y + dy), [(x + dx, y) in marks, (x, y + dy) in marks], dx and dy) for dx, dy in around]
        near = [(to, sides, diagonal) for to, sides, diagonal in near if to in marks]
        struck = "".join(
            sorted({*struck, *(marks[to] for to, sides, _ in near if any(sides) and marks[to] in "WXYZT")})
        )
        for to, sides, diagonal in near:
            if all(sides) and marks[to] in ".oAB":
                heappush(heap, (spent + (2 if diagonal else 1) * (2 if marks[to] == "o" else 1), to, struck))
    return [(at(*to), struck, spent) for (to, struck), spent in best.items() if marks[to] in ".o"]


@pytest.mark.parametrize("budget", [WALK, RUN])
def test_reach_agrees_with_dijkstra_and_its_paths_are_legal_and_provoke_least(budget):
    for seed in range(120):
        sketch = random_sketch(Random(seed), "ABGWXYZT")
        brawl = position(sketch)
        reach = Reach(brawl.fight, piece(brawl, "A"))
        fewest = {}
        for end, struck, spent in plain_walks(sketch, where(reach.piece.square)):
            if spent <= budget:
                fewest[end] = min(len(struck), fewest.get(end, 99))
        assert each(reach.within(budget)) == sorted(fewest)
        assert each(reach.safe(budget)) == sorted(end for end, count in fewest.items() if not count)
        for end, count in fewest.items():
            path = reach.path(end, budget)
            assert (path[-1], reach.objection(path), len(reach.provoked(path))) == (end, None, count), sketch
            assert reach.cost(path) <= budget


def test_any_legal_walk_is_taken_to_its_end_however_it_wanders():
    doubled_back = 0
    for seed in range(400):
        rng = Random(seed)
        brawl = position(random_sketch(rng, "ABCDWXYZ"))
        reach = Reach(brawl.fight, piece(brawl, "A"))
        route = [reach.piece.square]
        for _ in range(6):
            if ways := [way for way in reach.ground.steps[route[-1]] if has(reach.passable, way)]:
                route.append(rng.choice(ways))
        step = "1 act " + " ".join(map(name, route))
        if refusal(brawl, step):
            continue
        strikes = len(reach.provoked(route[1:]))
        play(brawl, step + ", roll 1" * strikes)
        walked = [square for event in brawl.view(1).log if isinstance(event, events.Walked) for square in event.path]
        assert (piece(brawl, "A").square, walked) == (route[-1], route[1:]), seed
        doubled_back += bool(strikes) and route[-1] in route[:-1]
    assert doubled_back > 20


def test_sight_adjacency_and_distance_are_the_same_both_ways():
    for seed in range(12):
        room = ground(random_sketch(Random(seed)))
        for a, b in combinations(each(room.open), 2):
            there, back = room.sight(a, b), room.sight(b, a)
            assert bool(there) == bool(back)
            if there:
                assert (there.crosses ^ 1 << b, there.touches_corner) == (back.crosses ^ 1 << a, back.touches_corner)
            assert has(room.adjacent[a], b) == has(room.adjacent[b], a) <= bool(there)
            assert room.distance(a, b) == room.distance(b, a)


def test_a_line_enters_the_squares_that_a_ruler_says():
    sight = ground("..... ..... .....").sight(named("a1"), named("e3"))
    assert each(sight.crosses) == [named(one) for one in ("b1", "b2", "c2", "d2", "d3", "e3")]


def check(view):
    fight = view.fight
    assert sum(side.bit_count() for side in fight.sides) == fight.taken.bit_count() == len(fight.pieces)
    assert all(
        one.square == at and has(fight.sides[one.side] & fight.ground.open, at) for at, one in fight.pieces.items()
    )
    # A figure that was set down on another would have wiped it out.
    came, went = (sum(isinstance(event, kind) for event in view.log) for kind in (events.Placed, events.Felled))
    assert len(fight.pieces) == came - went
    scores = [(e.fallen.scorer, e.fallen.points) for e in view.log if isinstance(e, events.Felled)]
    scores += [(e.seat, e.points) for e in view.log if isinstance(e, events.Scored)]
    assert fight.points == {seat: sum(points for scorer, points in scores if scorer == seat) for seat in (1, 2)}


@pytest.mark.parametrize("seed", range(8))
def test_a_brawl_ends_with_no_square_shared_and_the_points_in_its_log_at_every_event(seed):
    rng = Random(seed)
    brawl = begin(random_setup(rng, "brawl"))
    brawl.on_event = lambda _: check(brawl.view(None))
    for _ in positions(brawl, rng):
        assert brawl.fight.round <= 30
        assert len(brawl.steps) < 5000
        assert all(one.hit_points > 0 for one in brawl.fight.pieces.values())
    assert isinstance(brawl.events[-1], events.Ended)


def test_every_order_that_is_offered_is_allowed_under_every_first_figure_event():
    for seed in range(40):
        rng = Random(seed)
        figures = {letter: figure(*rng.sample(list(Ability), 4)) for letter in "ABT"}
        brawl = first_figure(15 + seed % 5, random_sketch(rng, "ABGHXYT"), round=1 + seed % 2, **figures)
        for activation in brawl.view(1).activations.values():
            assert activation.intents()
            assert not any(activation.objection(activation.act(intent)) for intent in activation.intents())


def test_no_move_is_safe_so_a_bot_decides_when_time_runs_out():
    rng = Random(0)
    for brawl in positions(begin(random_setup(rng, "brawl")), rng):
        assert all(brawl.view(seat).safe_move() is None for seat in brawl.waiting_for())
