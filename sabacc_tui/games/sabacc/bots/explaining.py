"""The coach's words: one plan, the runner-up, and the number that decides between them."""

from typing import NamedTuple

from sabacc_tui.cardkit.moves import Bet, Fold, Raise, See, Stand, Wager
from sabacc_tui.engine.coach import worse_by
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.comparing import (
    GOOD,
    Aim,
    catching,
    deciding_chance,
    improving,
    looking_better,
    odds_of,
    points,
)
from sabacc_tui.games.sabacc.bots.locking import beaten_on_show
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Switch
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


# A smaller chance, in points, would read as a reason to fold.
_WORTH_QUOTING = 15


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
    if isinstance(verdict.best, Wager) and isinstance(verdict.second, Wager):
        return f"{_showdowns(verdict)}, and {rival} {verdict.second.amount:,} is {worse_by(verdict.lead)}."
    if beaten_on_show(facts.view) and not isinstance(verdict.best, Draw | Switch | Lock):
        # A narrow table has no room for rivals' cards while the coach is open.
        reason = f"A locked hand beats yours. {_showdowns(verdict)}"
        if verdict.best == See() and isinstance(verdict.plan, Draw | Switch):
            chance = points(catching(facts), odds_of(facts, verdict.plan))
            reason = f"A locked hand beats yours. A card is {chance}% to catch it" if chance else reason
    elif facts.view.betting:
        reason = _betting(facts, verdict)
    elif chances := deciding_chance(facts, verdict.best, verdict.second):
        return f"{chances} by {rival}{'; in credits it is close' if verdict.close else ''}."
    elif verdict.best in (Stand(), Call()) and isinstance(verdict.second, Draw | Switch):
        return _keeping(facts, verdict, verdict.second)
    elif isinstance(verdict.best, Draw | Switch) and isinstance(verdict.second, Draw | Switch):
        return _between_new_cards(facts, verdict, verdict.second)
    elif verdict.second in looking_better(facts, verdict.best):
        return f"{_showdowns(verdict)}; {rival} looks better now, but is {worse_by(verdict.lead)}."
    else:
        reason = _drawing(facts, verdict)
    if isinstance(verdict.second, Wager) and verdict.lead < 0 and verdict.plan not in (Stand(), Call()):
        weak = verdict.wins <= 1 / (len(facts.rivals) + 1)
        return f"{reason}; {rival} {'would be a bluff' if weak else 'can wait until you keep a hand'}."
    if verdict.close:
        return f"{reason}; {'in credits, ' if verdict.best == Fold() else ''}{rival} is close."
    return f"{reason}; {rival} is {worse_by(verdict.lead)}."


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
    if twentieths < 1:
        return "You'd win under 5% now"
    if twentieths > 19:
        return "You'd win over 95% now"
    return f"You'd win about {5 * twentieths}% now"


def _betting(facts: Facts, verdict: Verdict) -> str:
    view, wins, price = facts.view, _showdowns(verdict), max(facts.view.to_see / facts.pot, 0.01)
    pays, needs = round(verdict.wins * 20) / 20 >= round(price, 2), f"the {price:.0%} that seeing needs"
    early = view.turn < view.rules.call_turn
    match verdict.best:
        case Wager():
            lead = "more than" if round(verdict.wins * 20) / 20 > 1 / (len(facts.rivals) + 1) else "just over"
            return f"{wins}, {lead} your share, so build the pot"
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
        chance = points(GOOD, odds_of(facts, plan))
        if chance >= _WORTH_QUOTING and not GOOD.reached(facts.held) and not facts.shown:
            return f"a card is {chance}% {GOOD.words}"
    wait = facts.view.rules.call_turn - facts.view.turn
    return f"a call is {counted(wait, 'turn')} off" if wait > 0 else "cards can change"


def _keeping(facts: Facts, verdict: Verdict, rival: Move) -> str:
    odds = odds_of(facts, rival)
    helps, hurts = points(improving(facts), odds), points(Aim("to hurt", lambda held: held < facts.held, -1), odds)
    ending = "; it is close" if verdict.close else ""
    if helps >= hurts:
        ending = f", yet {worse_by(verdict.lead)}"
    return f"{_showdowns(verdict)}, and {_name(rival)} is {helps}% to help, {hurts}% to hurt{ending}."


def _between_new_cards(facts: Facts, verdict: Verdict, rival: Move) -> str:
    """Why one way to take a card beats another, when no exact chance is on its side."""
    name, loss = _name(rival), worse_by(verdict.lead)
    if rival in looking_better(facts, verdict.best):
        return f"For now {name} has better odds, but over the whole hand I rate it {loss}."
    ours, theirs = (points(GOOD, odds_of(facts, move)) for move in (verdict.best, rival))
    if theirs > ours:
        return f"Though {name} is {theirs}% {GOOD.words}, against {ours}%, I rate it {loss} in the end."
    return f"The next card doesn't decide it. Over the whole hand I rate {name} {loss}."


def _drawing(facts: Facts, verdict: Verdict) -> str:
    view, wins = facts.view, _showdowns(verdict)
    match verdict.best:
        case Draw() | Switch():
            return f"{wins}, so take a {'last' if view.last_turn else 'new'} card"
        case Call():
            return f"{wins}, counting any last shift" if view.rules.shift_on else wins
        case Stand():
            return wins if view.last_turn else f"{wins}, and can bet again"
        case Lock():
            return f"{wins}, and a locked card can't shift" if view.rules.shift_on else wins
    if not view.rules.shift_on:
        return f"{wins}, and these cards never shift"
    if view.last_turn:
        return f"{wins}, and no lock helps in a shift"
    if GOOD.reached(facts.held) and facts.reading.tells[facts.seat].move is Stand:
        return f"{wins}, and a hidden card wins more bets"
    return f"{wins}, so keep your cards free to switch"
