"""The coach's words: one plan, the runner-up, and the number that decides between them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sabacc_tui.cardkit.moves import Bet, Fold, Raise, See, Stand, Wager
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.locking import beaten_on_show, shift_odds
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.odds import Odds, draw_odds
from sabacc_tui.games.sabacc.rules.cards import Rank, rank_of_values
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Switch
from sabacc_tui.games.sabacc.rules.view import Phase
from sabacc_tui.text import capital, counted


class Verdict(NamedTuple):
    best: Move
    second: Move | None
    # The credits by which the best move is expected to beat the second.
    lead: float
    close: bool
    wins: float
    # In the betting, the draw-phase move to follow.
    plan: Move | None


class Aim(NamedTuple):
    words: str
    reached: Callable[[Rank], bool]
    # What a point of this chance counts for, in choosing which to quote. Below 0, less is better.
    weight: float


GOOD = Aim("for 18 or better", lambda held: held.distance >= 18, 1)
# A smaller chance, in points, would read as a reason to fold.
_WORTH_QUOTING = 15
# A smaller lead in a chance, in weighted points, is not what decides between two moves.
_TELLING_LEAD = 3
_AIMS = (
    Aim("for a Sabacc", lambda held: held.sabacc, 3),
    Aim("for 21 or better", lambda held: held.distance >= 21, 1.5),
    GOOD,
    Aim("to bomb out", lambda held: held.bombed, -0.7),
)


def explain(facts: Facts, verdict: Verdict) -> tuple[str, str]:
    """What to do, and why."""
    do = _order(facts, verdict.best)
    if verdict.plan:
        do += ", then " + {Switch: "switch", Draw: "draw", Stand: "stand", Call: "call"}[type(verdict.plan)]
    return do, _why(facts, verdict)


def _why(facts: Facts, verdict: Verdict) -> str:
    if not verdict.second:
        return f"{_showdowns(verdict)}, and have no other move."
    rival = _name(verdict.second)
    if beaten_on_show(facts.view) and not isinstance(verdict.best, Draw | Switch | Lock):
        # A narrow table has no room for rivals' cards while the coach is open.
        reason = f"A locked hand beats yours. {_showdowns(verdict)}"
        if verdict.best == See() and isinstance(verdict.plan, Draw | Switch):
            points = _points(_catching(facts), _odds_of(facts, verdict.plan))
            reason = f"A locked hand beats yours. A card is {points}% to catch it" if points else reason
    elif facts.view.betting:
        reason = _betting(facts, verdict)
    elif chances := _deciding_chance(facts, verdict.best, verdict.second):
        return f"{chances} by {rival}{'; in credits it is close' if verdict.close else ''}."
    elif verdict.best == Stand() and isinstance(verdict.second, Draw | Switch):
        better, worse = _better_and_worse(facts, verdict.second)
        ending = "; it is close" if verdict.close else ""
        return f"{_showdowns(verdict)}, and {rival} is {better}% to help, {worse}% to hurt{ending}."
    else:
        reason = _drawing(facts, verdict)
    if isinstance(verdict.second, Wager) and verdict.lead < 0 and verdict.plan not in (Stand(), Call()):
        weak = verdict.wins <= 1 / (len(facts.rivals) + 1)
        return f"{reason}; {rival} {'would be a bluff' if weak else 'can wait until you keep a hand'}."
    if verdict.close:
        return f"{reason}; {'in credits, ' if verdict.best == Fold() else ''}{rival} is close."
    if (credits := round(verdict.lead)) < 1:
        return f"{reason}; {rival} is seldom right."
    return f"{reason}; {rival} is about {counted(credits, 'credit')} worse."


def _order(facts: Facts, move: Move) -> str:
    match move:
        case Bet(amount):
            return f"Bet {amount}"
        case Raise(amount):
            return f"Raise {amount}"
        case See():
            return f"See {facts.view.to_see}"
        case Switch(card) | Lock(card):
            name = f"{card.rank} of {card.suit.title()}" if card.suit else card.rank
            return f"{'Lock' if isinstance(move, Lock) else 'Switch'} the {name}"
    return {"draw": "Draw a card", "call": "Call the hand", "pass": "Lock nothing"}.get(str(move), capital(str(move)))


def _name(move: Move) -> str:
    match move:
        case Wager():
            return "raising" if isinstance(move, Raise) else "betting"
        case Switch(card):
            return f"switching the {card.rank}"
        case Lock(card):
            return f"locking the {card.rank}"
    return "locking nothing" if str(move) == "pass" else f"{move}ing"


def _showdowns(verdict: Verdict) -> str:
    """An estimate, which claims no more precision than it has."""
    twentieths = round(verdict.wins * 20)
    chance = "under 5%" if twentieths < 1 else "over 95%" if twentieths > 19 else f"about {5 * twentieths}%"
    return f"You'd win {chance} now"


def _betting(facts: Facts, verdict: Verdict) -> str:
    view, wins, price = facts.view, _showdowns(verdict), max(facts.view.to_see / facts.pot, 0.01)
    pays, needs = round(verdict.wins * 20) / 20 >= round(price, 2), f"the {price:.0%} that seeing needs"
    early = view.turn < view.rules.call_turn
    match verdict.best:
        case Wager():
            return f"{wins}, more than your share, so build the pot"
        case See() if pays:
            return f"{wins}, enough for {needs}"
        case See():
            return f"{wins} and need {price:.0%}, but {_hope(facts, verdict.plan)}"
        case Fold() if pays:
            return f"{wins}, but the bets and cards to come are against you"
        case Fold() if price < 0.05:
            return f"{wins}, too little to pay for"
        case Fold():
            return f"{wins}, short of {needs}"
    if verdict.plan not in (Stand(), Call()):
        return f"{wins}, and can try for better while it is free"
    if verdict.wins <= 1 / (len(facts.rivals) + 1):
        return f"{wins}, too low to bet on"
    return f"{wins}, but {'much can change before a call' if early else 'a check hides that'}"


def _hope(facts: Facts, plan: Move | None) -> str:
    if facts.held.sabacc and facts.view.sabacc_pot:
        return "the Sabacc pot counts too"
    if isinstance(plan, Draw | Switch):
        points = _points(GOOD, _odds_of(facts, plan))
        if points >= _WORTH_QUOTING and not GOOD.reached(facts.held) and not facts.shown:
            return f"a card is {points}% {GOOD.words}"
    wait = facts.view.rules.call_turn - facts.view.turn
    return f"a call is {counted(wait, 'turn')} off" if wait > 0 else "cards can change"


def _catching(facts: Facts) -> Aim:
    shown = facts.shown
    return Aim("to catch the locked hand", lambda held: shown is None or held >= shown, 10)


def _odds_of(facts: Facts, move: Move) -> Odds:
    return next(each for each in draw_odds(facts.view) if each.move == move)


def _points(aim: Aim, hands: Odds) -> int:
    return round(100 * hands.mean(lambda values: aim.reached(rank_of_values(values))))


def _better_and_worse(facts: Facts, move: Move) -> tuple[int, int]:
    odds = _odds_of(facts, move)
    better = odds.mean(lambda values: rank_of_values(values) > facts.held)
    worse = odds.mean(lambda values: rank_of_values(values) < facts.held)
    return round(100 * better), round(100 * worse)


def _deciding_chance(facts: Facts, best: Move, second: Move) -> str | None:
    """The exact chance in which the best move most clearly leads, unless it keeps the hand as it is."""
    locking = facts.view.phase is Phase.LOCK
    if not isinstance(best, (Draw, Switch, Lock)):
        return None
    odds: Mapping[Move, Odds] = {each.move: each for each in (shift_odds if locking else draw_odds)(facts.view)}
    ours, theirs = odds[best], odds[Stand() if second == Call() else second]

    def lead(aim: Aim) -> float:
        return aim.weight * (_points(aim, ours) - _points(aim, theirs))

    aims = (_catching(facts), *_AIMS) if beaten_on_show(facts.view) else _AIMS
    if lead(aim := max(aims, key=lead)) < _TELLING_LEAD:
        return None
    start = "After a shift it is" if locking else "That is"
    return f"{start} {_points(aim, ours)}% {aim.words}, against {_points(aim, theirs)}%"


def _drawing(facts: Facts, verdict: Verdict) -> str:
    view, wins = facts.view, _showdowns(verdict)
    match verdict.best:
        case Draw() | Switch():
            return f"{wins}, so take a last card" if view.last_turn else f"{wins}, and this sets up your next card"
        case Call():
            return f"{wins}, counting any last shift" if view.rules.shift_on else wins
        case Stand():
            return f"{wins}, and can bet again"
        case Lock():
            return f"{wins}, and a locked card can't shift"
    if not view.rules.shift_on:
        return f"{wins}, and these cards never shift"
    if view.last_turn:
        return f"{wins}, and no lock helps in a shift"
    if GOOD.reached(facts.held) and facts.reading.tells[facts.seat].move is Stand:
        return f"{wins}, and a hidden card wins more bets"
    return f"{wins}, so keep your cards free to switch"
