"""Advice at Spike: what `master` would do if it never bluffed, the runner-up, and what any other move costs."""

from collections.abc import Mapping
from dataclasses import replace

from sabacc_tui.cardkit.moves import Check, Fold, See, Stand, Wager
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.cardkit.wagering import stay
from sabacc_tui.engine.bots import best_move
from sabacc_tui.engine.coach import Advice, Coach, worse_by
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.judgement import Judgement
from sabacc_tui.games.spike.bots.master import wager_size, wagers_for_value
from sabacc_tui.games.spike.bots.odds import NEAR, Odds, move_odds
from sabacc_tui.games.spike.rules.ranking import describe, kind_of_zero
from sabacc_tui.games.spike.rules.steps import Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import ROUNDS, Phase, SpikeView
from sabacc_tui.text import capital, percent, signed

# Two moves are close if this share of the hand pot would cover the gap.
CLOSE = 0.03


def _worths(judgement: Judgement) -> dict[Move, float]:
    """The moves that the coach would consider, in credits."""
    view = judgement.view
    if not view.betting:
        return judgement.card_moves()
    worths = {stay(view): judgement.staying()}
    if view.to_see:
        worths[Fold()] = 0
    if (size := wager_size(view)) and wagers_for_value(view, judgement.chance_to_win()):
        worths[view.wager(size)] = judgement.staying(size)
    return worths


def _best_first(worths: Mapping[Move, float]) -> list[Move]:
    left, moves = dict(worths), []
    while left:
        moves.append(best_move(left))
        del left[moves[-1]]
    return moves


def advise(view: SpikeView) -> Advice:
    if view.phase is Phase.ANTE:
        why = "Nobody has cards yet, so you have no edge to bet on."
        return Advice(Ante(view.ante), f"Keep the ante at {view.ante}", why)
    judgement = Judgement(view)
    worths = _worths(judgement)
    best, *others = _best_first(worths)
    if view.betting:
        runner_up = f" {_lead(view, worths[best] - worths[others[0]])} {_order(view, others[0])}." if others else ""
        return Advice(best, capital(_order(view, best)), _why_bet(judgement, best) + runner_up)
    odds, later = {each.move: each for each in move_odds(view)}, judgement.zero_by_showdown()
    # Moves that leave the same values are one choice, whatever the suits.
    others = [move for move in others if odds[move][1:] != odds[best][1:]]
    rival = _rival(odds[best], [odds[move] for move in others])
    gap = worths[best] - worths[rival]
    why, against = _compare(view, odds[best], odds[rival], later, gap)
    lead = _lead(view, gap) if rival == others[0] else "It beats:"
    chances = {move: {"sabacc": each.zero, "showdown": later[move]} for move, each in odds.items()}
    return Advice(best, capital(_order(view, best)), f"{why} {lead} {_order(view, rival)} ({against}).", chances)


def review(view: SpikeView, made: Move) -> Advice:
    judgement, advice, gap = Judgement(view), advise(view), cost(view, made)
    if not view.betting:
        odds = {each.move: each for each in move_odds(view)}
        why, against = _compare(view, odds[advice.best], odds[made], judgement.zero_by_showdown(), gap)
        return replace(advice, why=f"{why} Your move: {against}.")
    if {advice.best, made} == {See(), Fold()}:
        return replace(advice, why=_why_bet(judgement, advice.best))
    return replace(advice, why=f"{_showdowns(judgement)}, and to {_order(view, made)} is {worse_by(gap)}.")


def margin(view: SpikeView) -> float:
    return max(view.ante / 2, view.hand_pot / 10)


def cost(view: SpikeView, move: Move) -> float:
    """The credits that a legal move is expected to lose beside the advised one, for all that this view shows."""
    if view.phase is Phase.ANTE:
        return 0.0
    judgement = Judgement(view)
    worths = _worths(judgement)
    worth = judgement.staying(move.amount) if isinstance(move, Wager) else worths[move]
    return max(worths[best_move(worths)] - worth, 0.0)


def _order(view: SpikeView, move: Move) -> str:
    match move:
        case Gain():
            return "gain a card"
        case Replace(card):
            return f"replace the {card.label}"
        case Swap(card):
            return f"swap the {card.label} for the {view.discards[-1].label}"
        case Wager(amount):
            return f"raise by {amount}" if view.to_see else f"bet {amount}"
        case See():
            return f"see {view.to_see}"
    return str(move)


def _lead(view: SpikeView, gap: float) -> str:
    return "A close second:" if gap < CLOSE * view.hand_pot else "Next best:"


def _rival(best: Odds, others: list[Odds]) -> Move:
    """The move to compare with: the first of the others that the table's odds don't put behind another of them."""
    # The player can see every move's odds, and will want to know what beats better ones.
    tempting = [each for each in others if _looks_better(each, best)] or others
    return next(each.move for each in tempting if not any(_looks_better(other, each) for other in tempting))


def _looks_better(one: Odds, other: Odds) -> bool:
    """By the table's own columns."""
    leads = [round(100 * one.within(off)) - round(100 * other.within(off)) for off in (0, NEAR)]
    return min(leads) >= 0 < max(leads)


def _compare(view: SpikeView, best: Odds, rival: Odds, later: Mapping[Move, float], gap: float) -> tuple[str, str]:
    """The case for the best move, and the number in which its rival falls short."""
    if not best.draws:
        return _why_no_draw(view, best), _against_no_draw(best, rival, gap)
    now = f"{percent(best.zero)} for a zero now"
    near = f"{now}, and {percent(best.within(NEAR))} to be within {NEAR}."
    usual = near if view.round == ROUNDS else f"{now}, and {percent(later[best.move])} by the end if the dice hold."
    measures = [
        (usual, best.zero, rival.zero, "for a zero"),
        (near, best.within(NEAR), rival.within(NEAR), f"within {NEAR}"),
    ]
    if view.round < ROUNDS:
        measures.insert(0, (usual, later[best.move], later[rival.move], "by the end"))
    why, ours, theirs, what = max(measures, key=lambda measure: round(100 * measure[1]) - round(100 * measure[2]))
    if round(100 * ours) > round(100 * theirs):
        return why, f"{percent(theirs)} {what}"
    return usual, worse_by(gap)


def _why_no_draw(view: SpikeView, odds: Odds) -> str:
    if not (points := sum(odds.kept)):
        verb = "You hold" if odds.move == Stand() else "That makes"
        return f"{verb} a zero: {kind_of_zero(odds.kept)[0].title}."
    if odds.move == Stand():
        fee = " or its fee" if view.fee else ""
        return f"From {describe(view.cards)}, a new card is not worth the risk{fee}."
    ending = "." if view.round == ROUNDS else ", and can still improve."
    return f"A sure {signed(points)} is worth more than a draw{ending}"


def _against_no_draw(best: Odds, rival: Odds, gap: float) -> str:
    points = sum(best.kept)
    further = 1 - rival.within(abs(points))
    if further <= 1 / 2:
        return worse_by(gap)
    if not rival.draws:
        return f"makes {signed(sum(rival.kept))}"
    if not points:
        return f"{percent(rival.zero)} for a zero"
    return f"{percent(further)} to be further from 0 than {signed(points)}"


def _twentieths(judgement: Judgement) -> int:
    return round(judgement.chance_to_win() * 20)


def _showdowns(judgement: Judgement) -> str:
    """An estimate, which claims no more precision than it has."""
    twentieths = _twentieths(judgement)
    if twentieths < 1:
        return "You'd win under 5% of showdowns"
    if twentieths > 19:
        return "You'd win over 95% of showdowns"
    return f"You'd win about {5 * twentieths}% of showdowns"


def _why_bet(judgement: Judgement, best: Move) -> str:
    view, wins = judgement.view, _showdowns(judgement)
    price = view.to_see / (view.hand_pot + view.to_see)
    pays, needs = _twentieths(judgement) / 20 >= max(round(price, 2), 0.01), f"the {percent(price)} that seeing needs"
    match best:
        case Wager():
            return f"{wins}, more than your share, so make worse hands pay."
        case See() if pays:
            return f"{wins}, enough for {needs}."
        case See():
            prize = "the Sabacc pot counts too" if view.sabacc_pot else "others may add to the pot, or fold"
            return f"{wins}, short of {needs}, but {prize}."
        case Check() if wagers_for_value(view, judgement.chance_to_win()):
            return f"{wins}, but a bet would drive out the hands that you beat."
        case Check():
            return f"{wins}, too few to bet on, and checking is free."
    return f"{wins}, but the bets and cards to come are against you." if pays else f"{wins}, short of {needs}."


COACH = Coach(advise=advise, review=review, cost=cost, margin=margin, ranks_by="sabacc")
