"""A hand at a glance: the best that can be made of it, and of any card or dice that the seat is looking at."""

from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, Card, Deck, mean_rung
from sabacc_tui.games.kessel.rules.view import KesselView, Phase

# How far down the ladder of hands an even chance lies.
_MIDDLING_RUNG = 5


def appraise(view: KesselView) -> Appraisal:
    if len(view.cards) < len(Deck):
        return Appraisal(0.5, "half a hand", view.cards)
    ranking, hands = view.ranking, [view.hand]
    if view.drawn:
        hands.append(view.holding(view.drawn))
    elif view.dice and view.phase is Phase.REVEAL and view.mover == view.seat:
        hands = [*map(view.picking, view.dice)]
    best = min(hands, key=lambda hand: mean_rung(ranking, hand))
    words = " and ".join(Card(deck, best[deck.side]).face for deck in Deck)
    worth = 1 / (1 + (mean_rung(ranking, best) / _MIDDLING_RUNG) ** 2)
    return Appraisal(worth, words if IMPOSTOR in best else ranking.describe(best), view.cards)
