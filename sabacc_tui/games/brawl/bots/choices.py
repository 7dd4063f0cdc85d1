"""How `regular` answers everything but an activation, and `master` whatever it doesn't search."""

from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.bots.baselines import GIFTS, by_cost
from sabacc_tui.games.brawl.bots.square_value import Situation, SquareValue
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Fallen, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Picking, Placing, Recalling, Starting
from sabacc_tui.games.brawl.rules.squares import Square, each
from sabacc_tui.games.brawl.rules.steps import First, Pick, Place, Recall, Second
from sabacc_tui.games.brawl.rules.view import BrawlView

# How much counts of the attack that a figure could make as soon as it has changed sides.
_FIRST_BLOW = 0.5


def choose(view: BrawlView, situation: Situation) -> Move:
    fight, seat = situation.fight, situation.seat
    match view.question:
        case Placing(figure=figure, side=side, squares=squares) if fight.round and side != TROOPERS:
            spots = each(squares)
            start = min(spots, key=situation.gaps.__getitem__)
            return Place(max(spots, key=SquareValue(situation, Piece(figure, side, start, figure.hit_points)).value))
        case Placing(side=side, squares=squares) if side == TROOPERS:
            return Place(max(each(squares), key=lambda square: _trooper_square_value(situation, square)))
        case Picking(why=why, squares=squares):
            return Pick(max(fight.on(squares[seat]), key=lambda piece: pick_value(situation, why, piece)).square)
        case Recalling(fallen=fallen):
            return Recall(max(fallen, key=lambda one: recall_value(situation, one)).piece.figure.id)
        case Starting():
            # With no blow to land or forestall, it is better to see where the rival goes.
            squads = fight.on(fight.sides[seat] | fight.sides[rival(seat)])
            return First() if fight.sides[TROOPERS] or any(map(situation.best_blow, squads)) else Second()
    return by_cost(view)


def pick_value(situation: Situation, why: Confusion | None, piece: Piece) -> float:
    valuation, seat = situation.valuation, situation.seat
    side = rival(seat) if why in GIFTS else seat
    blows = valuation.sign[side] * situation.best_blow(piece._replace(side=side))
    blows -= valuation.sign[piece.side] * situation.best_blow(piece)
    if why is Confusion.ALLIANCES:
        # Each point of cost is two on the scoreboard, whatever the rival gives; and a swap empties no squad.
        return 2 * piece.figure.cost - 2 * valuation.worth(piece.figure, piece.hit_points) + _FIRST_BLOW * blows
    return valuation.joining(piece, side) + _FIRST_BLOW * blows


def recall_value(situation: Situation, fallen: Fallen) -> float:
    return fallen.points + situation.valuation.worth(fallen.piece.figure, fallen.piece.figure.hit_points)


def _trooper_square_value(situation: Situation, square: Square) -> int:
    """The value of a square for a trooper. Troopers shoot the nearest, so it is best near the rival's squad only."""
    own = situation.fight.ground.nearest(situation.fight.sides[situation.seat], square)
    return own - 2 * situation.gaps[square]
