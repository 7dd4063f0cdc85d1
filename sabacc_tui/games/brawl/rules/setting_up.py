"""Drawing and placing the squads and the gawkers."""

from itertools import cycle

from sabacc_tui.engine.bout import Script
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.arena import MOST_COST, Arena
from sabacc_tui.games.brawl.rules.fight import GAWKERS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Placing
from sabacc_tui.games.brawl.rules.referee import Referee
from sabacc_tui.games.brawl.rules.squares import Squares, beside, each
from sabacc_tui.games.brawl.rules.steps import Draw, Land, OneOf, Scatter

# How far the second squad's cost may fall short of the first's.
ALLOWANCE = 5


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
