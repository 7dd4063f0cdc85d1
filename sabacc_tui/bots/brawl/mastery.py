"""`master`: it searches an activation, and puts its other choices to the same forecast."""

from random import Random

from sabacc_tui.bots.brawl import placing
from sabacc_tui.bots.brawl.baselines import GIFTS
from sabacc_tui.bots.brawl.choices import choose
from sabacc_tui.bots.brawl.search import Search
from sabacc_tui.games.brawl.confusion import Confusion
from sabacc_tui.games.brawl.fight import PHASE, SEATS, Fight, Piece, rival
from sabacc_tui.games.brawl.questions import Activating, Picking, Placing, Starting
from sabacc_tui.games.brawl.steps import First, Pick, Place, Scatter, Second
from sabacc_tui.games.brawl.view import BrawlView
from sabacc_tui.games.steps import Move

PATIENCE = -0.5
MOST_PICKS = 6


def master(view: BrawlView, rng: Random) -> Move:
    """It never uses its generator."""
    if isinstance(view.question, Placing) and not view.fight.round:
        return Place(placing.opening_square(view.fight, view.seat or 0, view.question)) if placing.ON else Scatter()
    search = Search(view)
    if isinstance(view.question, Activating):
        return search.best().act
    seat = search.seat
    match view.question:
        case Starting():
            first, second = (_started(search, view.fight, one) for one in (seat, rival(seat)))
            return First() if first > second + PATIENCE else Second()
        case Picking(why=why, squares=squares) if why is not Confusion.ALLIANCES:
            side = rival(seat) if why in GIFTS else seat
            pieces = sorted(view.fight.on(squares[seat]), key=lambda piece: -search.valuation.joining(piece, side))
            return Pick(max(pieces[:MOST_PICKS], key=lambda piece: _joined(search, piece, side, why)).square)
    return choose(view, search.outlook)


def _started(search: Search, fight: Fight, seat: int) -> float:
    fight = fight.copy()
    fight.phase, fight.left = seat, PHASE
    return sum(search.forecast.of(fight))


def _joined(search: Search, piece: Piece, side: int, why: Confusion | None) -> float:
    fight = search.fight.copy()
    fight.put(piece._replace(side=side))
    if not why:
        return search.valuation.joining(piece, side) + sum(search.forecast.of(fight))
    starts = [_started(search, fight, seat) for seat in SEATS]
    return search.valuation.joining(piece, side) + (min if fight.low_roller == search.seat else max)(starts)
