"""Advice on which cards to set aside. Its percentages are exact, but for the share of showdowns."""

from sabacc_tui.cardkit.coaching import BettingCoach, best_first, lead, showdowns
from sabacc_tui.engine.coach import Advice, worse_by
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.coruscant.bots.master import Judgement
from sabacc_tui.games.coruscant.bots.odds import outlook
from sabacc_tui.games.coruscant.rules.steps import cards_of
from sabacc_tui.games.coruscant.rules.view import DEALT, CoruscantView, Phase
from sabacc_tui.text import capital, percent

# The cards of the suit that make a hand on target a strong one.
STRONG = 3


def _advise(judgement: Judgement) -> Advice:
    view, worths = judgement.view, judgement.card_moves()
    best, *others = best_first(worths)
    odds = {move: _odds(view, move) for move in view.card_moves()}
    if view.phase is Phase.ADD:
        ending, wins = view.target.describe(view.kept + cards_of(best)), judgement.chance_to_win(cards_of(best))
        why = f"You end {ending}, the best that these cards can do. {showdowns(wins)}."
    else:
        # The table shows each selection's chance of the target, and the player will ask what beats a better one.
        rival = max(others, key=lambda move: max(round(odds[move][0], 2), round(odds[best][0], 2)))
        gap = worths[best] - worths[rival]
        case, against = _compare(view, best, rival, gap)
        if view.merit(cards_of(best)).nearness and not view.merit(cards_of(rival)).nearness:
            how = "Keeping fewer cards" if len(cards_of(best)) < len(cards_of(rival)) else "Playing for the suit"
            why = f"{how} beats hitting the target now: {case} (hitting it now: {against})."
        else:
            why = f"{case}. {lead(view, gap) if rival == others[0] else 'It beats:'} {_order(view, rival)} ({against})."
    chances = {move: {"target": each[0], "strong": each[STRONG]} for move, each in odds.items()}
    return Advice(best, capital(_order(view, best)), why, chances)


def _review(judgement: Judgement, best: Move, made: Move, gap: float) -> str:
    view = judgement.view
    if view.phase is Phase.ADD:
        why = view.target.why_it_beats(view.kept + cards_of(best), view.kept + cards_of(made), view.rules)
        return f"That beats your move {why}."
    case, against = _compare(view, best, made, gap)
    return f"{case}. Your move: {against}."


def _odds(view: CoruscantView, move: Move) -> list[float]:
    """The chance of ending on target with at least each number of the suit."""
    if view.phase is Phase.SELECT:
        return list(map(outlook(view.target, view.out_of_the_deck, cards_of(move)).on_target, range(STRONG + 1)))
    merit = view.merit(view.kept + cards_of(move))
    return [float(not merit.nearness and merit.suited >= suited) for suited in range(STRONG + 1)]


def _compare(view: CoruscantView, best: Move, rival: Move, gap: float) -> tuple[str, str]:
    """The case for the best selection, and the number in which its rival falls short."""
    ours, theirs = _odds(view, best), _odds(view, rival)
    leads = [round(100 * mine) - round(100 * other) for mine, other in zip(ours, theirs, strict=True)]
    suited, case = leads.index(max(leads)), f"{percent(ours[0])} to end on target"
    if max(leads) <= 0:
        return case, worse_by(gap)
    if not suited:
        return case, f"{percent(theirs[0])} on target"
    case += f", {percent(ours[suited])} with {suited}+ {view.target.suit}"
    return case, f"{percent(theirs[suited])} with {suited}+"


def _order(view: CoruscantView, move: Move) -> str:
    names = "all five" if len(cards_of(move)) == DEALT else " ".join(card.marked for card in cards_of(move))
    return f"keep {names}" if view.phase is Phase.SELECT else f"add {names or 'nothing'}"


COACH = BettingCoach(Judgement, _advise, _review).coach(ranks_by="target")
