"""A card phase as a puzzle."""

from collections import Counter

from sabacc_tui.cardkit.corellian_deck import DECK, total, values
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.description.puzzle import Option
from sabacc_tui.games.spike.bots.odds import NEAR, Odds, count_cards, move_odds
from sabacc_tui.games.spike.puzzle import MEANINGS, ToZero
from sabacc_tui.games.spike.rules.steps import Replace, Swap
from sabacc_tui.games.spike.rules.view import Phase, SpikeView
from sabacc_tui.text import listed, percent, signed
from sabacc_tui.ui.cardkit.corellian_faces import face
from sabacc_tui.ui.play.puzzle import Deep, Position, runs_of

# Past this, a puzzle is a chore of counting.
MOST_GONE = 10


def _option(view: SpikeView, odds: Odds) -> Option:
    kept, chance = sum(odds.kept), odds.within(NEAR)
    if isinstance(odds.move, Swap):
        label = f"Swap the {odds.move.card.label} for the {view.discards[-1].label}"
        return Option(odds.move, label, chance, f"It makes {signed(kept)} for certain.")
    label = f"Replace the {odds.move.card.label}" if isinstance(odds.move, Replace) else "Gain a card"
    outs = {value: ways for value, ways in odds.draws.items() if abs(kept + value) <= NEAR}
    needs = f"takes {runs_of(outs)}: {sum(outs.values())} of the {sum(odds.draws.values())} unseen cards"
    because = f"From {signed(kept)} it {needs}, and {percent(odds.zero)} make a zero."
    return Option(odds.move, label, chance, because if outs else f"From {signed(kept)} no card is enough.")


def position(view: SpikeView) -> Position | None:
    if view.phase is not Phase.CARDS or abs(total(view.cards)) <= NEAR:
        return None
    gone = Counter(values(DECK)) - count_cards(view).unseen - Counter(values(view.cards))
    if gone.total() > MOST_GONE:
        return None
    return Position(
        faces=[face(card) for card in view.cards],
        facts=[
            f"Your total is {signed(total(view.cards))}.",
            "The deck: three each of ±1 to ±10, and two 0s.",
            MEANINGS,
            f"Gone: {' '.join(map(signed, sorted(gone.elements())))}",
        ],
        shown=[f"You hold {listed(card.label for card in view.cards)}."],
        goal=f"Which move most often leaves you within {NEAR} of zero?",
        options=[_option(view, odds) for odds in move_odds(view) if odds.move != Stand()],
    )


DEEP = Deep(ToZero, (2,), 4, lambda cards: [face(card) for card in cards.held])
