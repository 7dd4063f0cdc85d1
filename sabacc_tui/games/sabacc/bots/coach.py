"""Advice at cards: what `master` would do if it never bluffed, the next best move, and what any other costs."""

from dataclasses import replace
from itertools import pairwise
from math import exp, inf, log

from sabacc_tui.cardkit.moves import Check, Fold, Moved, See, Stand, Wager
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.engine.coach import Advice, Coach
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.comparing import GOOD, deciding_chance, looking_better
from sabacc_tui.games.sabacc.bots.explaining import Verdict, explain
from sabacc_tui.games.sabacc.bots.levels import strength
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.master.judgement import Estimates, RatedMove, estimate, judge
from sabacc_tui.games.sabacc.bots.master.outlook import outlook
from sabacc_tui.games.sabacc.bots.odds import draw_odds
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase

# Rough shares: of rivals who see a huge wager, and of showdowns that a poor hand wins from them, with turns to go.
_SEES_OVERBET, _CATCHES_UP = 0.13, 0.36
# Two moves are close if their worths differ by less than this part of the margin.
_CLOSE = 1 / 3
# And if `master` would make the second at least this often for each time that it made the first.
_SELDOM = 1 / 20
# To keep a losing hand nearer to 0 than this, or a bomb-out, is a bluff.
_WORTH_KEEPING = 12


def advise(view: HandView) -> Advice:
    if view.phase is Phase.ANTE:
        why = "Nobody has cards yet, so you have no edge to bet on."
        return Advice(Ante(view.ante), f"Keep the ante at {view.ante}", why)
    facts = Facts(view)
    estimates = estimate(facts)
    best, second = _ranked(facts, estimates)
    tempting = looking_better(facts, best)
    if tempting and second not in tempting:
        # The player can see that move's odds, and will want to know what beats them.
        second = max(tempting, key=estimates.worths.__getitem__)
    lead = estimates.worths[best] - estimates.worths[second] if second else inf
    plan = _plan(facts, best) if view.betting and best != Fold() else None
    close = second is not None and lead < _CLOSE * margin(view) and not _is_shunned(facts, second, best)
    do, why = explain(facts, Verdict(best, second, lead, close, estimates.wins, plan))
    return Advice(best, do, why, _odds(view) if view.phase is Phase.DRAW else {})


def review(view: HandView, made: Move) -> Advice:
    facts = Facts(view)
    estimates = estimate(facts)
    best, _ = _ranked(facts, estimates)
    plan = _plan(facts, best) if view.betting and best != Fold() else None
    return Advice(best, *explain(facts, Verdict(best, made, cost(view, made), False, estimates.wins, plan)))


def margin(view: HandView) -> float:
    return max(view.ante, view.hand_pot / 10)


def cost(view: HandView, move: Move) -> float:
    """The credits that a legal move is expected to lose beside the advised one, for all that this view shows."""
    if view.phase is Phase.ANTE:
        return 0.0
    facts = Facts(view)
    estimates = estimate(facts)
    best, _ = _ranked(facts, estimates)
    return 0.0 if move == best else max(estimates.worths[best] - _worth(facts, estimates, move), 0.0)


def _odds(view: HandView) -> dict[Move, dict[str, float]]:
    chances = {each.move: {"bomb": each.bomb, "sabacc": each.sabacc} for each in draw_odds(view)}
    chances[Call()] = chances[Stand()]
    return {move: chances[move] for move in view.moves()}


def _favourites(facts: Facts) -> list[Move]:
    """The moves as `master` likes them, best first, with its favourite size standing for all wagers."""
    kinds: dict[Move | None, list[RatedMove]] = {}
    judged = judge(facts)
    for rated in judged:
        if rated.allowed:
            kinds.setdefault(None if isinstance(rated.move, Wager) else rated.move, []).append(rated)
    top = max(rated.logit for kind in kinds.values() for rated in kind)
    ranked = sorted(kinds.values(), key=lambda kind: -sum(exp(rated.logit - top) for rated in kind))
    moves = [max(kind, key=lambda rated: rated.logit).move for kind in ranked]
    # The cap binds `master` and not a player, so the least wager is always weighed.
    wagers = [rated.move for rated in judged if isinstance(rated.move, Wager)]
    return moves if None in kinds else moves + wagers[:1]


def _ranked(facts: Facts, estimates: Estimates) -> tuple[Move, Move | None]:
    """The move to advise, and the runner-up if there is any other."""
    view, worths = facts.view, estimates.worths
    moves = _resized(facts, estimates, _favourites(facts))
    sound = [move for move in moves if not _is_bluff(facts, estimates, move)]
    if Fold() in sound and facts.bettor_can_call_first and not _pays(facts, estimates):
        # No draw can be counted on, so the hand as it is must be worth the price.
        sound = [Fold()]
    best = sound[0]
    if view.betting:
        best = _best_bet(facts, estimates, sound)
        # A raise that master's cap rules out may still be a player's next best move.
        sound.sort(key=worths.__getitem__, reverse=True)
    elif view.phase is Phase.DRAW:
        best = _best_draw(facts, estimates, sound)
    others = [move for move in sound if not _alike(move, best)] or [move for move in moves if not _alike(move, best)]
    if others and others[0] in sound and worths[others[0]] - worths[best] > margin(view):
        return others[0], best
    if isinstance(best, Draw | Switch) and GOOD.reached(facts.held):
        # Whoever is told to break up a good hand wants to know why not to keep it.
        return best, Stand()
    if others:
        return best, others[0]
    # A poor hand's locks are all outside master's limits, but a player may still be thinking of one.
    return best, max((move for move in worths if move != best), key=worths.__getitem__, default=None)


def _resized(facts: Facts, estimates: Estimates, moves: list[Move]) -> list[Move]:
    """With the wager worth most in place of master's, if that is far worse or it would rather not bet at all."""
    worths, wager = estimates.worths, next((move for move in moves if isinstance(move, Wager)), None)
    if not wager:
        return moves
    sizes = [rated.move for rated in judge(facts) if rated.allowed and isinstance(rated.move, Wager)]
    richest = max(sizes, key=worths.__getitem__, default=wager)
    if moves[0] == Check() or worths[richest] - worths[wager] > margin(facts.view):
        return [richest if move == wager else move for move in moves]
    return moves


def _best_bet(facts: Facts, estimates: Estimates, sound: list[Move]) -> Move:
    worths, best, pays = estimates.worths, sound[0], _pays(facts, estimates)
    if best in (Fold(), See()) and See() in sound and pays == (worths[See()] > 0):
        # The price and the estimate agree, and advice should agree with the numbers that it quotes.
        return See() if pays else Fold()
    wager = next((move for move in sound if isinstance(move, Wager)), None)
    # Master hides some good hands. Where that gains little, the plain bet is the better lesson.
    if best == Check() and wager and worths[best] - worths[wager] < _CLOSE * margin(facts.view):
        return wager
    return best


def _best_draw(facts: Facts, estimates: Estimates, sound: list[Move]) -> Move:
    view, worths, best = facts.view, estimates.worths, sound[0]
    if _has_backed_these_cards(facts):
        # The wager was advised on a plan to keep them, which stands unless it has become a clear mistake.
        keep = next((move for move in sound if move in (Stand(), Call())), best)
        if estimates.wins > _fair_share(facts) and worths[best] - worths[keep] < margin(view):
            best = keep
    elif foreseen := _as_foreseen(view):
        # Rivals' moves since the betting change the plan only if they make it a clear mistake.
        planned = _ranked(foreseen, estimate(foreseen))[0]
        if worths[best] - worths[planned] < margin(view):
            best = planned
    # Master sometimes stands to win more bets from a loose rival. Advise that only if it pays against a sound one.
    if best == Stand() and Call() in worths and worths[best] - worths[Call()] < view.ante:
        return Call()
    if isinstance(best, Draw | Switch):
        # Where the estimates are close and no exact chance is on its side, the odds on show decide.
        changes = (move for move in looking_better(facts, best) if move in worths and move != Stand())
        close = (move for move in changes if worths[best] - worths[move] < _CLOSE * margin(view))
        unanswered = (move for move in close if not deciding_chance(facts, best, move))
        return max(unanswered, key=worths.__getitem__, default=best)
    return best


def _is_shunned(facts: Facts, move: Move, best: Move) -> bool:
    """A move that `master` hardly ever makes is one whose worth the network has had no chance to learn."""
    if facts.view.betting:
        return False
    logits = {rated.move: rated.logit for rated in judge(facts)}
    return logits[move] - logits[best] < log(_SELDOM)


def _alike(one: Move, other: Move) -> bool:
    """Suits count for nothing, so two cards of one value are one choice."""
    if isinstance(one, Switch | Lock) and isinstance(other, Switch | Lock):
        return one.card.value == other.card.value
    return one == other


def _as_foreseen(view: HandView) -> Facts | None:
    """The draw as `_plan` imagined it at this seat's last bet, if more has happened than that."""
    moves = [(place, event) for place, event in enumerate(view.log) if isinstance(event, Moved)]
    place, mine = next(((place, event) for place, event in reversed(moves) if event.seat == view.seat), (0, None))
    if not (mine and isinstance(mine.move, Check | See)):
        return None
    log = (*view.log[: place + 1], *(event for later, event in moves if later > place and event.move == See()))
    return Facts(replace(view, log=log)) if len(log) < len(view.log) else None


def _pays(facts: Facts, estimates: Estimates) -> bool:
    """Whether the hand as it is wins often enough for the price of seeing."""
    prize = facts.pot + (facts.view.sabacc_pot if facts.held.sabacc else 0)
    return estimates.wins >= facts.view.to_see / prize


def _fair_share(facts: Facts) -> float:
    return 1 / (len(facts.rivals) + 1)


def _has_backed_these_cards(facts: Facts) -> bool:
    tell = facts.reading.tells[facts.seat]
    return tell.now > 0 and tell.biggest > 0


def _is_bluff(facts: Facts, estimates: Estimates, move: Move) -> bool:
    if isinstance(move, Wager):
        return estimates.wins <= _fair_share(facts) or _plan(facts, move) not in (Stand(), Call())
    poor = facts.held.distance < _WORTH_KEEPING and estimates.wins < 1 / 2
    return move in (Stand(), Call()) and poor and not facts.view.objection(Draw())


def _plan(facts: Facts, move: Move) -> Move:
    """The draw-phase move to follow this one, supposing that it is seen and nothing else happens."""
    view = facts.view
    level = facts.level + (move.amount if isinstance(move, Wager) else 0)
    places, moves = dict(view.places), []
    for seat in (facts.seat, *facts.rivals):
        place = places[seat]
        paid = max(min(level - place.paid, place.credits), 0)
        places[seat] = place._replace(credits=place.credits - paid, paid=place.paid + paid)
        if seat == facts.seat:
            moves.append(Moved(seat, move, paid))
        elif paid:
            moves.append(Moved(seat, See(), paid))
    pot = view.hand_pot + sum(moved.paid for moved in moves)
    later = Facts(replace(view, log=(*view.log, *moves), places=places, hand_pot=pot, to_see=0, phase=Phase.DRAW))
    return _ranked(later, estimate(later))[0] if not isinstance(move, Wager) else _favourite_draw(later)


def _favourite_draw(facts: Facts) -> Move:
    """After a wager, with no allowance for having made it: that would let any wager justify itself."""
    favourite = _favourites(facts)[0]
    return _ranked(facts, estimate(facts))[0] if favourite in (Stand(), Call()) else favourite


def _worth(facts: Facts, estimates: Estimates, move: Move) -> float:
    worths = estimates.worths
    if move in (Stand(), Call()) and facts.held.distance < _WORTH_KEEPING:
        return min(worths[move], _kept_poor(facts, estimates))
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


def _kept_poor(facts: Facts, estimates: Estimates) -> float:
    """The most that keeping a poor hand is worth: a new card's worth, less what that card adds to the pot's odds."""
    kept, *changes = draw_odds(facts.view)
    gains = {odds.move: odds.mean(strength) - kept.mean(strength) for odds in changes}
    best = max(gains, key=gains.__getitem__, default=None)
    return estimates.worths[best] - facts.pot * gains[best] if best else inf


def _overbet(facts: Facts, amount: int) -> float:
    """The most that a huge wager is worth, as only good hands see it. The network meets too few poor ones to know."""
    view = facts.view
    wait, seen = max(view.rules.call_turn - view.turn, 0), 1 - (1 - _SEES_OVERBET) ** len(facts.rivals)
    now = 0.08 + 0.85 * outlook(facts.hand).strength ** 2
    wins = max(now, (now + wait * _CATCHES_UP) / (wait + 1))
    if wins >= 1 / 2:
        return inf
    return (1 - seen) * facts.pot + seen * (wins * (facts.pot + 2 * amount) - amount) - view.to_see


COACH = Coach(advise=advise, review=review, cost=cost, margin=margin, ranks_by="sabacc")
