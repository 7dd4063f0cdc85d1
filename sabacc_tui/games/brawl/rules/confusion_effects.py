"""Carrying out the events that need a choice."""

from itertools import combinations_with_replacement

from sabacc_tui.engine.bout import Question, Script
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.arena import TROOPER_POINTS, Figure
from sabacc_tui.games.brawl.rules.confusion import PERKS, Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, SEATS, TROOPERS, Fight, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Picking, Placing, Recalling, Summoning
from sabacc_tui.games.brawl.rules.referee import Referee
from sabacc_tui.games.brawl.rules.squares import Squares, beside, each, together


def _side_change(event: Confusion, you: int) -> tuple[int, int, str] | None:
    """The side that an event takes one figure from, the side that it joins, and why. None for other events."""
    return {
        Confusion.DRINKS: (GAWKERS, you, "takes the drink"),
        Confusion.NERF_HERDER: (GAWKERS, rival(you), "takes the insult badly"),
        Confusion.OFFER: (rival(you), you, "can't refuse"),
        Confusion.THEIR_KIND: (you, rival(you), "is thrown out"),
    }.get(event)


def wants_a_gawker(fight: Fight) -> bool:
    """Whether the round's event picks a gawker, and there is none, but room for one."""
    return (
        fight.confusion in (Confusion.DRINKS, Confusion.NERF_HERDER) and not fight.sides[GAWKERS] and bool(fight.free)
    )


def free_edges(fight: Fight) -> Squares:
    north, south, west, east = fight.ground.edges
    return (north | south | west | east) & fight.free


def _can_line_up(edge: Squares, placed: Squares, more: int) -> bool:
    """Whether `more` troopers can join those placed on an edge's free squares, leaving none of them alone."""
    lonely = placed & ~beside(placed)
    if not more:
        return not lonely or placed.bit_count() == 1
    return any(
        _can_line_up(edge ^ 1 << s, placed | 1 << s, more - 1) for s in each(edge & beside(lonely) if lonely else edge)
    )


def _trooper_squares(fight: Fight, placed: Squares, more: int) -> Squares:
    edges = (edge & fight.free for edge in fight.ground.edges if not placed & ~edge)
    return together(s for edge in edges for s in each(edge) if _can_line_up(edge ^ 1 << s, placed | 1 << s, more - 1))


def opening_question(fight: Fight, troopers: tuple[Figure, ...]) -> Question | bool:
    """What the round's event asks first; or, if it asks nothing, whether it can be carried out."""
    event, you = fight.confusion, fight.favoured
    assert event
    if change := _side_change(event, you):
        return bool(squares := fight.sides[change[0]] & ~fight.leaders) and Picking((you,), event, {you: squares})
    if event is Confusion.BACK:
        fallen = tuple(one for one in fight.fallen if one.scorer == rival(you) and one.piece.side != TROOPERS)
        return bool(fallen and free_edges(fight)) and Recalling((you,), fallen)
    if event is Confusion.AUTHORITIES:
        kinds = sorted(troopers, key=lambda figure: figure.id)
        most = TROOPER_POINTS // min(figure.cost for figure in kinds)
        sizes = (size for size in range(1, most + 1) if _trooper_squares(fight, 0, size))
        groups = (group for size in sizes for group in combinations_with_replacement(kinds, size))
        affordable = tuple(group for group in groups if sum(figure.cost for figure in group) <= TROOPER_POINTS)
        return bool(affordable) and Summoning((you,), affordable)
    if event is Confusion.ALLIANCES:
        squads = {seat: fight.sides[seat] & ~fight.leaders for seat in SEATS}
        return all(squads.values()) and Picking(SEATS, event, squads)
    return event not in PERKS or bool(fight.sides[you] or fight.sides[GAWKERS])


def carry_out(referee: Referee, question: Question) -> Script[None]:
    fight, you = referee.fight, referee.fight.favoured
    play = yield question
    match question:
        case Picking(why=Confusion() as event) if change := _side_change(event, you):
            referee.join(fight.pieces[play.move.square], *change[1:])
        case Picking():
            other = yield Picking((rival(play.seat),), question.why, question.squares)
            _swap(referee, *sorted((fight.pieces[one.move.square] for one in (play, other)), key=lambda p: p.side))
        case Recalling(fallen=fallen):
            back = next(one for one in fallen if one.piece.figure.id == play.move.figure)
            yield from _come_in(referee, back.piece.figure, you, free_edges(fight))
            fight.fallen = tuple(one for one in fight.fallen if one is not back)
            referee.score(back.scorer, -back.points, f"for {back.piece.figure.name}")
        case Summoning(groups=groups):
            group = next(group for group in groups if tuple(figure.id for figure in group) == play.move.figures)
            placed = 0
            for number, figure in enumerate(group):
                squares = _trooper_squares(fight, placed, len(group) - number)
                placed |= yield from _come_in(referee, figure, TROOPERS, squares)


def _come_in(referee: Referee, figure: Figure, side: int, squares: Squares) -> Script[Squares]:
    square: int = (yield Placing((referee.fight.favoured,), figure, side, squares)).move.square
    referee.announce(events.Placed(referee.fight.put(Piece(figure, side, square, figure.hit_points)), late=True))
    return 1 << square


def _swap(referee: Referee, *gifts: Piece) -> None:
    for gift in gifts:
        referee.join(gift, rival(gift.side), "is traded", check=False)
    cheaper, dearer = sorted(gifts, key=lambda gift: gift.figure.cost)
    if difference := dearer.figure.cost - cheaper.figure.cost:
        referee.score(dearer.side, 2 * difference, "for giving up the dearer figure")
