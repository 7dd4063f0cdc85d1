"""How `master` sets up: its squad where it has most room, and each gawker where that squad will get to it first."""

from sabacc_tui.games.brawl.rules.fight import GAWKERS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Placing
from sabacc_tui.games.brawl.rules.squares import Square, each
from sabacc_tui.games.brawl.rules.walking import WALK, Reach

# A step further from the rival's squad is worth this many steps nearer to its own.
AWAY = 0.15


def opening_square(fight: Fight, seat: int, question: Placing) -> Square:
    ground, figure = fight.ground, question.figure
    squares = each(question.squares & ~ground.low or question.squares)

    def room(square: Square) -> int:
        return (Reach(fight, Piece(figure, seat, square, figure.hit_points)).safe(WALK) & ground.indoors).bit_count()

    if question.side == GAWKERS:
        own, other = fight.sides[seat], fight.sides[rival(seat)]
        return min(squares, key=lambda square: ground.nearest(own, square) - AWAY * ground.nearest(other, square))
    return max(squares, key=room)
