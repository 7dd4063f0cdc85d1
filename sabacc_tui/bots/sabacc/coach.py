"""Advice at cards: what `regular` would do if it never bluffed, with the exact odds of each draw-phase move."""

from random import Random

from sabacc_tui.bots.advice import Advice
from sabacc_tui.bots.sabacc.levels import regular
from sabacc_tui.bots.sabacc.odds import draw_odds
from sabacc_tui.games.sabacc.cards import describe, rank
from sabacc_tui.games.sabacc.steps import Bet, Call, Draw, Fold, Raise, See, Stand, Switch
from sabacc_tui.games.sabacc.view import HandView, Phase
from sabacc_tui.games.steps import Move
from sabacc_tui.text import percent


class _Steady(Random):
    """Always falls low enough for `regular` to bet a good hand, and too high for it to bluff or raise the ante."""

    def random(self) -> float:
        return 0.3


def advise(view: HandView) -> Advice:
    best = regular(view, _Steady(0))
    if view.phase is Phase.ANTE:
        return Advice(best, f"Keep the ante at {view.ante}", "Nobody has cards yet, so you have no edge to bet on.")
    return _betting(view, best) if view.phase is Phase.BETTING else _drawing(view, best)


def _held(view: HandView) -> str:
    return f"a bomb-out at {describe(view.cards)}" if rank(view.cards).bombed else describe(view.cards)


def _betting(view: HandView, best: Move) -> Advice:
    held, cost, pot = _held(view), view.to_see, view.hand_pot
    match best:
        case Bet(amount) | Raise(amount):
            do = f"Raise by {amount}" if cost else f"Bet {amount}"
            return Advice(best, do, f"With {held} you are likely to win more than your share, so build the pot.")
        case See():
            return Advice(best, f"See {cost}", f"With {held}, {cost} is a fair price to stay in for a pot of {pot}.")
        case Fold():
            return Advice(best, "Fold", f"With {held}, {cost} is too much to risk for a pot of {pot}.")
    return Advice(best, "Check", f"Checking keeps you in with {held}, and costs nothing.")


def _drawing(view: HandView, best: Move) -> Advice:
    chances = {odds.move: {"bomb": odds.bomb, "sabacc": odds.sabacc} for odds in draw_odds(view)}
    chances[Call()] = chances[Stand()]
    odds = {move: chances[move] for move in view.moves()}
    held = _held(view)
    risk = f"{percent(odds[best]['bomb'])} to bomb out and {percent(odds[best]['sabacc'])} to make a Sabacc"
    match best:
        case Draw():
            do, why = "Draw a card", f"From {held}, a draw has the best prospects: {risk}."
        case Switch(card):
            do = f"Switch the {card.rank} of {card.suit.title()}" if card.suit else f"Switch the {card.rank}"
            why = f"From {held}, this has the best prospects: {risk}."
        case Call():
            shift = ", though a shift may still come first" if view.rules.shift_on else ""
            do, why = "Call the hand", f"Calling takes {held} to the showdown{shift}."
        case _:
            do, why = "Stand", f"On average, no draw or switch does better than keeping {held}."
    return Advice(best, do, why, odds)
