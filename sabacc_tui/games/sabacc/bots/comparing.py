"""The exact chances by which one move with the cards beats another."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.locking import beaten_on_show, shift_odds
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.odds import Odds, Values, draw_odds, unseen
from sabacc_tui.games.sabacc.rules.cards import SabaccRank, rank_of_values
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Switch
from sabacc_tui.games.sabacc.rules.view import Phase


class Aim(NamedTuple):
    words: str
    reached: Callable[[SabaccRank], bool]
    # What a point of this chance counts for, in choosing which to quote. Below 0, less is better.
    weight: float


GOOD = Aim("for 18 or better", lambda held: held.distance >= 18, 1)
_GAINS = (
    Aim("for a Sabacc", lambda held: held.sabacc, 3),
    Aim("for 21 or better", lambda held: held.distance >= 21, 1.5),
    GOOD,
)
_BOMB = Aim("to bomb out", lambda held: held.bombed, -0.7)
# A smaller lead in a chance, in weighted points, is not what decides between two moves.
_TELLING_LEAD = 3


def catching(facts: Facts) -> Aim:
    shown = facts.shown
    return Aim("to catch the locked hand", lambda held: shown is None or held >= shown, 10)


def improving(facts: Facts) -> Aim:
    return Aim("to help", lambda held: held > facts.held, 1)


def odds_of(facts: Facts, move: Move) -> Odds:
    every = shift_odds(facts.view) if facts.view.phase is Phase.LOCK else draw_odds(facts.view)
    return next(each for each in every if each.move == (Stand() if move == Call() else move))


def points(aim: Aim, hands: Odds) -> int:
    return round(100 * hands.mean(lambda values: aim.reached(rank_of_values(values))))


def looking_better(facts: Facts, best: Move) -> list[Move]:
    """The moves of a draw that the table's own odds favour: no likelier to bomb, and no less likely a Sabacc."""
    if facts.view.phase is not Phase.DRAW:
        return []

    def on_show(odds: Odds) -> tuple[int, int]:
        return -round(100 * odds.bomb), round(100 * odds.sabacc)

    safety, sabacc = ours = on_show(odds_of(facts, best))
    shown = {odds.move: on_show(odds) for odds in draw_odds(facts.view)}
    return [move for move, theirs in shown.items() if theirs != ours and theirs[0] >= safety and theirs[1] >= sabacc]


def _points_in_two(facts: Facts, aim: Aim, hands: Odds) -> int:
    """With the best next move for this aim too, if no shift comes between."""
    deck, locked = Counter(card.value for card in unseen(facts.view).elements()), len(facts.view.my_field)

    def chance(hand: Values) -> float:
        left = deck if hands.move == Stand() else deck - Counter(hand[-1:])
        if aim.reached(rank_of_values(hand)) or not left:
            return aim.reached(rank_of_values(hand))
        keeps = [hand, *(hand[:place] + hand[place + 1 :] for place in range(locked, len(hand)))]
        outs = (sum(ways for new, ways in left.items() if aim.reached(rank_of_values((*kept, new)))) for kept in keeps)
        return max(outs) / left.total()

    return round(100 * hands.mean(chance))


def deciding_chance(facts: Facts, best: Move, other: Move) -> str | None:
    """The exact chance in which the best move most clearly leads, unless it keeps the hand as it is."""
    view = facts.view
    if not isinstance(best, Draw | Switch | Lock) or (isinstance(best, Lock) and not view.rules.shift_on):
        return None
    ours, theirs = odds_of(facts, best), odds_of(facts, other)

    def clearest(start: str, aims: tuple[Aim, ...], count: Callable[[Aim, Odds], int]) -> str | None:
        chances = [(aim, count(aim, ours), count(aim, theirs)) for aim in aims]
        lead, words = max(
            ((aim.weight * (mine - rival), f"{mine}% {aim.words}, against {rival}%") for aim, mine, rival in chances),
            key=lambda found: found[0],
        )
        return f"{start} {words}" if lead >= _TELLING_LEAD else None

    gains = (catching(facts), *_GAINS) if beaten_on_show(view) else _GAINS
    if isinstance(best, Lock):
        return clearest("After a shift it is", (*gains, _BOMB), points)
    found = clearest("That is", (*gains, _BOMB), points)
    if not (found or view.last_turn):
        found = clearest("Over two turns it is", gains, lambda aim, hands: _points_in_two(facts, aim, hands))
    return found or clearest("That is", (improving(facts),), points)
