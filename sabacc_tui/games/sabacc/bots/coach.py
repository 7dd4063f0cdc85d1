"""Advice at cards: what `master` would do if it never bluffed, and what any other move costs."""

from itertools import pairwise
from math import exp, inf, log

from sabacc_tui.cardkit.moves import Check, Fold, See, Stand, Wager
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.engine.coach import Advice, Coach
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.levels import regular_locks
from sabacc_tui.games.sabacc.bots.locking import shift_odds
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.master.judgement import Estimates, RatedMove, estimate, judge
from sabacc_tui.games.sabacc.bots.master.outlook import outlook
from sabacc_tui.games.sabacc.bots.odds import Values, draw_odds
from sabacc_tui.games.sabacc.rules.cards import describe, rank, rank_of_values
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Pass, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.text import percent

# Rough shares: of rivals who see a huge wager, and of showdowns that a poor hand wins from them, with turns to go.
_SEES_OVERBET, _CATCHES_UP = 0.13, 0.36
# The distance from 0 at which a hand beats one rival about half the time.
GOOD = 18


def advise(view: HandView) -> Advice:
    if view.phase is Phase.ANTE:
        why = "Nobody has cards yet, so you have no edge to bet on."
        return Advice(Ante(view.ante), f"Keep the ante at {view.ante}", why)
    if view.phase is Phase.LOCK:
        return _locking(view)
    facts = Facts(view)
    estimates = estimate(facts)
    return (_betting if view.phase is Phase.BETTING else _drawing)(facts, estimates.wins, _best(facts, estimates))


def margin(view: HandView) -> float:
    return max(view.ante, view.hand_pot / 10)


def cost(view: HandView, move: Move) -> float:
    """The credits that a legal move is expected to lose beside the advised one, for all that this view shows."""
    if view.phase in (Phase.ANTE, Phase.LOCK):
        return 0.0
    facts = Facts(view)
    estimates = estimate(facts)
    best = _best(facts, estimates)
    return 0.0 if move == best else max(estimates.worths[best] - _worth(facts, estimates, move), 0.0)


def _best(facts: Facts, estimates: Estimates) -> Move:
    """The favourite kind of move, with all sizes of wager as one kind, and then the favourite of that kind."""
    for_value = estimates.wins > 1 / (len(facts.rivals) + 1)
    kinds: dict[Move | None, list[RatedMove]] = {}
    for rated in judge(facts):
        wager = isinstance(rated.move, Wager)
        if rated.allowed and (for_value or not wager):
            kinds.setdefault(None if wager else rated.move, []).append(rated)
    top = max(rated.logit for kind in kinds.values() for rated in kind)
    favourite = max(kinds.values(), key=lambda kind: sum(exp(rated.logit - top) for rated in kind))
    best, worths = max(favourite, key=lambda rated: rated.logit).move, estimates.worths
    # Master sometimes stands to win more bets from a loose rival. Advise that only if it pays against a sound one.
    if best == Stand() and Call() in worths and worths[best] - worths[Call()] < facts.view.ante:
        return Call()
    return best


def _worth(facts: Facts, estimates: Estimates, move: Move) -> float:
    worths = estimates.worths
    if not isinstance(move, Wager):
        return worths[move]
    sizes = [(wager.amount, worth) for wager, worth in worths.items() if isinstance(wager, Wager)]
    if not sizes:
        # Nobody could match it, so it comes back.
        return worths[See() if facts.view.to_see else Check()]
    amount = max(min(move.amount, facts.behind), sizes[0][0])
    worth = sizes[-1][1]
    for (low, at_low), (high, at_high) in pairwise(sizes):
        if low <= amount <= high:
            worth = at_low + (at_high - at_low) * log(amount / low) / log(high / low)
    return min(worth, _overbet(facts, amount)) if amount > 2 * facts.pot else worth


def _overbet(facts: Facts, amount: int) -> float:
    """The most that a huge wager is worth, as only good hands see it. The network meets too few poor ones to know."""
    view = facts.view
    wait, seen = max(view.rules.call_turn - view.turn, 0), 1 - (1 - _SEES_OVERBET) ** len(facts.rivals)
    now = 0.08 + 0.85 * outlook(facts.hand).strength ** 2
    wins = max(now, (now + wait * _CATCHES_UP) / (wait + 1))
    if wins >= 1 / 2:
        return inf
    return (1 - seen) * facts.pot + seen * (wins * (facts.pot + 2 * amount) - amount) - view.to_see


def _is_good(values: Values) -> float:
    held = rank_of_values(values)
    return float(held.sabacc or (not held.bombed and held.distance >= GOOD))


def _held(view: HandView) -> str:
    return f"a bomb-out at {describe(view.cards)}" if rank(view.cards).bombed else describe(view.cards)


def _roughly(chance: float) -> str:
    """An estimate, which claims no more precision than it has."""
    twentieths = round(chance * 20)
    return "under 5%" if twentieths < 1 else "over 95%" if twentieths > 19 else f"about {5 * twentieths}%"


def _betting(facts: Facts, chance: float, best: Move) -> Advice:
    view, due = facts.view, facts.view.to_see
    price, early = due / facts.pot, view.turn < view.rules.call_turn
    wins, needs = f"You'd win {_roughly(chance)} of showdowns now", f"the {price:.0%} that seeing needs"
    pays = round(chance * 20) / 20 >= round(price, 2)
    match best:
        case Wager(amount):
            do = f"Raise by {amount}" if due else f"Bet {amount}"
            if amount > 2 * facts.pot:
                return Advice(best, do, f"{wins}, so a big bet pays on average, though you can lose all of it.")
            return Advice(best, do, f"{wins}, more than your share, so make worse hands pay to stay in.")
        case See() if pays:
            return Advice(best, f"See {due}", f"{wins}, enough for {needs} ({due} for a pot of {facts.pot}).")
        case See():
            hope = (
                "the Sabacc pot adds to the prize" if facts.held.sabacc and view.sabacc_pot else "a draw can improve it"
            )
            return Advice(best, f"See {due}", f"{wins}, short of {needs}, but {hope}.")
        case Fold() if pays:
            risk = "rivals have turns left to overtake you" if early else "a last card, bet or fine may cost more"
            return Advice(best, "Fold", f"{wins} and seeing needs {price:.0%}, but {risk}.")
        case Fold():
            return Advice(best, "Fold", f"{wins}, short of {needs} ({due} for a pot of {facts.pot}).")
    if chance <= 1 / (len(facts.rivals) + 1):
        return Advice(best, "Check", f"{wins}, too few to bet on, and checking is free.")
    reason = "much can change before a call" if early else "a bet would mostly be seen by better hands"
    return Advice(best, "Check", f"{wins}, but {reason}.")


def _locking(view: HandView) -> Advice:
    best, good = regular_locks(view), {odds.move: odds.mean(_is_good) for odds in shift_odds(view)}
    if isinstance(best, Lock):
        after = f"a shift leaves you {GOOD} or better {_roughly(good[best])} of the time"
        why = f"Then {after}, against {_roughly(good[Pass()])} with no lock."
        if len(view.loose) == 1:
            why = f"Then no shift can touch {_held(view)}."
        return Advice(best, f"Lock the {best.card.label}", why)
    if not view.rules.shift_on:
        return Advice(best, "Lock nothing", "These cards never shift, so a lock would only show your hand.")
    if view.last_turn:
        return Advice(best, "Lock nothing", f"With {_held(view)}, no lock would leave you better off after a shift.")
    return Advice(best, "Lock nothing", f"With {_held(view)} you still want to switch, and a locked card can't be.")


def _drawing(facts: Facts, chance: float, best: Move) -> Advice:
    view = facts.view
    draws = {each.move: each for each in draw_odds(view)}
    chances = {move: {"bomb": each.bomb, "sabacc": each.sabacc} for move, each in draws.items()}
    chances[Call()] = chances[Stand()]
    odds = {move: chances[move] for move in view.moves()}
    held, wins = _held(view), f"{_roughly(chance)} of showdowns"
    good = draws[best].mean(_is_good) if best in draws else 0
    risk = (
        f"{percent(good)} for {GOOD} or better, {percent(odds[best]['sabacc'])} for a Sabacc "
        f"and {percent(odds[best]['bomb'])} to bomb out"
    )
    can_wait = view.turn < view.rules.call_turn and not (facts.held.bombed or facts.held.sabacc)
    spare = ", with turns to spare" if can_wait and good < 0.5 else ""
    match best:
        case Draw():
            do, why = "Draw a card", f"From {held}, a draw is best: {risk}{spare}."
        case Switch(card):
            do = f"Switch the {card.rank} of {card.suit.title()}" if card.suit else f"Switch the {card.rank}"
            why = f"From {held}, this is best: {risk}{spare}."
        case Call():
            shift = ", counting the shift that may come first" if view.rules.shift_on else ""
            do, why = "Call the hand", f"Calling with {held} wins {wins}{shift}."
        case _ if Call() in odds and chance > 1 / 2:
            do, why = "Stand", f"With {held} you'd win {wins}, and standing leaves a round to bet on it."
        case _:
            do, why = "Stand", f"With {held} you'd win {wins} now, and a new card is not worth the risk."
    return Advice(best, do, why, odds)


COACH = Coach(advise=advise, cost=cost, margin=margin, ranks_by="sabacc")
