"""Advice at Spike: what `master` would do if it never bluffed, the runner-up, and what any other move costs."""

from collections.abc import Mapping

from sabacc_tui.cardkit.coaching import BettingCoach, best_first, lead
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.engine.coach import Advice, worse_by
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.judgement import Judgement
from sabacc_tui.games.spike.bots.odds import NEAR, Odds, move_odds
from sabacc_tui.games.spike.rules.ranking import describe, kind_of_zero
from sabacc_tui.games.spike.rules.steps import Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import ROUNDS, SpikeView
from sabacc_tui.text import capital, percent, signed


def _advise_cards(judgement: Judgement) -> Advice:
    view, worths = judgement.view, judgement.card_moves()
    best, *others = best_first(worths)
    odds, later = {each.move: each for each in move_odds(view)}, judgement.zero_by_showdown()
    # Moves that leave the same values are one choice, whatever the suits.
    others = [move for move in others if odds[move][1:] != odds[best][1:]]
    rival = _rival(odds[best], [odds[move] for move in others])
    gap = worths[best] - worths[rival]
    why, against = _compare(view, odds[best], odds[rival], later, gap)
    link = lead(view, gap) if rival == others[0] else "It beats:"
    chances = {move: {"sabacc": each.zero, "showdown": later[move]} for move, each in odds.items()}
    return Advice(best, capital(_order(view, best)), f"{why} {link} {_order(view, rival)} ({against}).", chances)


def _review_cards(judgement: Judgement, best: Move, made: Move, gap: float) -> str:
    odds = {each.move: each for each in move_odds(judgement.view)}
    why, against = _compare(judgement.view, odds[best], odds[made], judgement.zero_by_showdown(), gap)
    return f"{why} Your move: {against}."


def _order(view: SpikeView, move: Move) -> str:
    match move:
        case Gain():
            return "gain a card"
        case Replace(card):
            return f"replace the {card.label}"
        case Swap(card):
            return f"swap the {card.label} for the {view.discards[-1].label}"
    return str(move)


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


COACH = BettingCoach(Judgement, _advise_cards, _review_cards).coach(ranks_by="sabacc")
