"""`master`: it searches an activation, and puts its other choices to the same forecast."""

from random import Random

from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.bots.baselines import GIFTS
from sabacc_tui.games.brawl.bots.choices import choose, pick_value, recall_value
from sabacc_tui.games.brawl.bots.placing import opening_square
from sabacc_tui.games.brawl.bots.search import ActSearch
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import PHASE, SEATS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Activating, Picking, Placing, Recalling, Starting
from sabacc_tui.games.brawl.rules.steps import Act, First, Pick, Place, Recall, Second
from sabacc_tui.games.brawl.rules.view import BrawlView

# Points for going second and seeing the rival commit, which the forecast doesn't count.
SECOND_BONUS = 1.0
_MOST_PICKS = 6


def master(view: BrawlView, rng: Random, style: Style = Style.PLAIN) -> Move:
    """The master's move, which never uses its generator."""
    if isinstance(view.question, Placing) and not view.fight.round:
        return Place(opening_square(view.fight, view.seat or 0, view.question))
    return _best(ActSearch(view))


def cost(view: BrawlView, move: Move) -> float:
    """The points that a legal move loses beside `master`'s. Placing and summoning aren't weighed in points."""
    if not isinstance(move, Act | Pick | Recall | First | Second):
        return 0.0
    search = ActSearch(view)
    if isinstance(move, Act):
        # Another figure's move can still be made afterwards, so an act is held against its own figure's best.
        return max(search.best_of(move.square).value - search.judge(move).value, 0.0)
    return max(_value(search, _best(search)) - _value(search, move), 0.0)


def _best(search: ActSearch) -> Move:
    view = search.view
    match view.question:
        case Activating():
            return search.best()
        case Picking(why=why, squares=squares) if why is not Confusion.ALLIANCES:
            pieces = view.fight.on(squares[search.seat])
            pieces.sort(key=lambda piece: -pick_value(search.situation, why, piece))
            return max([Pick(piece.square) for piece in pieces[:_MOST_PICKS]], key=lambda move: _value(search, move))
        case Starting():
            return max(view.moves(), key=lambda move: _value(search, move))
    return choose(view, search.situation)


def _value(search: ActSearch, move: Move) -> float:
    """The value of a pick, a recall or the choice of who starts."""
    fight, seat = search.fight, search.seat
    match search.view.question, move:
        case Picking(why=Confusion.ALLIANCES), Pick(square):
            return pick_value(search.situation, Confusion.ALLIANCES, fight.pieces[square])
        case Picking(why=why), Pick(square):
            return _joined(search, fight.pieces[square], why)
        case Recalling(fallen=fallen), Recall(word):
            return recall_value(search.situation, next(one for one in fallen if one.piece.figure.id == word))
        case _, First():
            return _started(search, fight, seat)
    return _started(search, fight, rival(seat)) + SECOND_BONUS


def _started(search: ActSearch, fight: Fight, seat: int) -> float:
    fight = fight.copy()
    fight.phase, fight.left = seat, PHASE
    return sum(search.forecast.of(fight))


def _joined(search: ActSearch, piece: Piece, why: Confusion | None) -> float:
    side, fight = rival(search.seat) if why in GIFTS else search.seat, search.fight.copy()
    fight.put(piece._replace(side=side))
    if not why:
        return search.valuation.joining(piece, side) + sum(search.forecast.of(fight))
    # The high roller then chooses who starts.
    starts = [_started(search, fight, seat) for seat in SEATS]
    return search.valuation.joining(piece, side) + (min(starts) if fight.low_roller == search.seat else max(starts))
