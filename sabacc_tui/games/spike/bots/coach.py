"""Advice at Spike: what `master` would do if it never bluffed, the runner-up, and what any other move costs."""

from sabacc_tui.cardkit.moves import Check, Fold, See, Stand, Wager
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.engine.coach import Advice, Coach
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.baselines import stay
from sabacc_tui.games.spike.bots.judgement import Judgement
from sabacc_tui.games.spike.bots.master import wager_size, wagers_for_value
from sabacc_tui.games.spike.bots.odds import Odds, move_odds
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


def advise(view: SpikeView) -> Advice:
    if view.phase is Phase.ANTE:
        why = "Nobody has cards yet, so you have no edge to bet on."
        return Advice(Ante(view.ante), f"Keep the ante at {view.ante}", why)
    judgement = Judgement(view)
    worths = _worths(judgement)
    best, *others = sorted(worths, key=worths.__getitem__, reverse=True)
    # Cards of one value in different suits make the same move.
    second = next((move for move in others if _order(view, move) != _order(view, best)), None)
    close = second and worths[best] - worths[second] < CLOSE * view.hand_pot
    lead = "A close second:" if close else "Next best:"
    if view.betting:
        runner_up = f" {lead} {_order(view, second)}." if second else ""
        return Advice(best, capital(_order(view, best)), _why_bet(judgement, best) + runner_up)
    assert second
    odds, later = {each.move: each for each in move_odds(view)}, judgement.zero_by_showdown()
    why = f"{_why_cards(view, odds[best], later[best])} {lead} {_order(view, second)} ({_outcome(odds[second])})."
    chances = {move: {"sabacc": each.zero, "showdown": later[move]} for move, each in odds.items()}
    return Advice(best, capital(_order(view, best)), why, chances)


def margin(view: SpikeView) -> float:
    return max(view.ante / 2, view.hand_pot / 10)


def cost(view: SpikeView, move: Move) -> float:
    """The credits that a legal move is expected to lose beside the advised one, for all that this view shows."""
    if view.phase is Phase.ANTE:
        return 0.0
    judgement = Judgement(view)
    worths = _worths(judgement)
    worth = judgement.staying(move.amount) if isinstance(move, Wager) else worths[move]
    return max(max(worths.values()) - worth, 0.0)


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


def _outcome(odds: Odds) -> str:
    return f"{percent(odds.zero)} for a zero" if odds.draws else f"at {signed(sum(odds.kept))}"


def _why_cards(view: SpikeView, odds: Odds, later: float) -> str:
    points, last = sum(odds.kept), view.round == ROUNDS
    if odds.draws:
        then = f"{percent(odds.within(2))} to end within 2" if last else f"{percent(later)} by the end if the dice hold"
        return f"{percent(odds.zero)} for a zero now, and {then}."
    if not points:
        verb = "You hold" if odds.move == Stand() else "That makes"
        return f"{verb} a zero: {kind_of_zero(odds.kept)[0].title}."
    if odds.move == Stand():
        fee = " or its fee" if view.fee else ""
        return f"From {describe(view.cards)}, a new card is not worth the risk{fee}."
    return f"A sure {signed(points)} is worth more than a draw" + ("." if last else ", and you can still improve it.")


def _why_bet(judgement: Judgement, best: Move) -> str:
    view, twentieths = judgement.view, round(judgement.chance_to_win() * 20)
    # An estimate, which claims no more precision than it has.
    roughly = "under 5%" if twentieths < 1 else "over 95%" if twentieths > 19 else f"about {5 * twentieths}%"
    wins, price = f"You'd win {roughly} of showdowns", view.to_see / (view.hand_pot + view.to_see)
    pays, needs = twentieths / 20 >= round(price, 2), f"the {price:.0%} that seeing needs"
    match best:
        case Wager():
            return f"{wins}, more than your share, so make worse hands pay."
        case See() if pays:
            return f"{wins}, enough for {needs}."
        case See():
            prize = "a zero may take the Sabacc pot too" if view.sabacc_pot else "others may add to the pot, or fold"
            return f"{wins}, short of {needs}, but {prize}."
        case Check() if wagers_for_value(view, judgement.chance_to_win()):
            return f"{wins}, but a bet would drive out the hands that you beat."
        case Check():
            return f"{wins}, too few to bet on, and checking is free."
    return f"{wins}, which barely covers the price." if pays else f"{wins}, short of {needs}."


COACH = Coach(advise=advise, cost=cost, margin=margin, ranks_by="sabacc")
