"""Drawing and placing the squads and the gawkers."""

from collections.abc import Mapping
from itertools import cycle

from sabacc_tui.engine.bout import Script
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.arena import MOST_COST, Arena, Figure
from sabacc_tui.games.brawl.rules.fight import GAWKERS, SEATS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Placing
from sabacc_tui.games.brawl.rules.referee import Referee
from sabacc_tui.games.brawl.rules.squares import Squares, beside, each
from sabacc_tui.games.brawl.rules.steps import Draw, Land, OneOf, Scatter

# How far the second squad's cost may fall short of the first's.
ALLOWANCE = 5
SHORT_ROUNDS, SHORT_GAWKERS = 3, 4
# Anyone dearer would outshine the leaders, and make a rush at one the only plan.
ALLY_COSTS, GAWKER_COSTS = range(5, 10), range(1, 10)
BODYGUARD = Figure("Bodyguard", "Bodyguard", cost=12, hit_points=30, defense=15, attack=7, damage=20)


def _squad_squares(fight: Fight, start: Squares) -> Squares:
    """The free starting squares, or once those are full the nearest free ones indoors."""
    free = fight.free & fight.ground.indoors
    while free and not start & free:
        start |= beside(start) & fight.ground.open
    return start & free


def _gawker_squares(fight: Fight) -> Squares:
    return fight.free & fight.ground.indoors & ~fight.ground.around(fight.sides[GAWKERS])


def set_up(referee: Referee, arena: Arena, crowd: int) -> Script[None]:
    """Places the squads and the crowd. Drawing from the roster at random equals a shuffle, and needs no secret."""
    fight, roster = referee.fight, {figure.id: figure for figure in arena.patrons}
    scattering: set[int] = set()

    def bring_in(seat: int, side: int, squares: Squares) -> Script[int]:
        figure = roster.pop((yield OneOf(Draw, list(roster))).figure)
        answer = None if seat in scattering else (yield Placing((seat,), figure, side, squares)).move
        if not answer or isinstance(answer, Scatter):
            scattering.add(seat)
            # Left to chance, nobody stands on a table.
            answer = yield OneOf(Land, each(squares & ~fight.ground.low or squares))
        referee.announce(events.Placed(fight.put(Piece(figure, side, answer.square, figure.hit_points)), late=False))
        return figure.cost

    rolls = yield from referee.roll_off()
    first = 1 if rolls[0] > rolls[1] else 2
    referee.announce(events.RolledOff(first))
    wanted = MOST_COST + 1
    for seat, start in zip((first, rival(first)), fight.ground.starts, strict=True):
        cost = 0
        while cost < wanted and roster and (squares := _squad_squares(fight, start)):
            cost += yield from bring_in(seat, seat, squares)
        wanted = cost - ALLOWANCE
    for seat in cycle((first, rival(first))):
        if len(fight.pieces) >= crowd or not roster or not (squares := _gawker_squares(fight)):
            return
        yield from bring_in(seat, GAWKERS, squares)


def leader(seat: int, name: str) -> Figure:
    """Its id has a capital, as no patron's can."""
    return Figure(f"Leader-{seat}", name, cost=MOST_COST, hit_points=40, defense=15, attack=6, damage=10, leader=True)


def outside(fight: Fight, arena: Arena) -> list[Figure]:
    """The patrons who have yet to be in this brawl."""
    seen = {piece.figure for piece in (*fight.pieces.values(), *(fallen.piece for fallen in fight.fallen))}
    return [figure for figure in arena.patrons if figure not in seen]


def walk_in(referee: Referee, arena: Arena, costs: range, side: int, squares: Squares) -> Script[Figure]:
    """Chance picks one of these squares, and a patron from outside whose cost is in `costs`, or as near as can be."""
    fight = referee.fight
    misfit = {one: max(costs[0] - one.cost, one.cost - costs[-1], 0) for one in outside(fight, arena)}
    least = min(misfit.values())
    roster = {one.id: one for one in misfit if misfit[one] == least}
    figure = roster[(yield OneOf(Draw, list(roster))).figure]
    square = (yield OneOf(Land, each(squares & ~fight.ground.low or squares))).square
    referee.announce(events.Placed(fight.put(Piece(figure, side, square, figure.hit_points)), late=bool(fight.round)))
    return figure


def set_up_short(referee: Referee, arena: Arena, names: Mapping[int, str]) -> Script[None]:
    """Places each leader with an ally, the two as near in cost as can be, and then a few gawkers. Nobody is asked."""
    fight, costs = referee.fight, ALLY_COSTS
    for seat, start in zip(SEATS, fight.ground.starts, strict=True):
        figure = leader(seat, names[seat])
        referee.announce(events.Placed(fight.put(Piece(figure, seat, each(start)[0], figure.hit_points)), late=False))
    for seat, start in zip(SEATS, fight.ground.starts, strict=True):
        ally = yield from walk_in(referee, arena, costs, seat, _squad_squares(fight, start) or fight.free)
        costs = range(ally.cost, ally.cost + 1)
    for seat in arena.guarded:
        square = each(_squad_squares(fight, fight.ground.starts[seat - 1]) or fight.free)[0]
        referee.announce(events.Placed(fight.put(Piece(BODYGUARD, seat, square, BODYGUARD.hit_points)), late=False))
    for _ in range(SHORT_GAWKERS):
        yield from walk_in(referee, arena, GAWKER_COSTS, GAWKERS, _gawker_squares(fight) or fight.free)
