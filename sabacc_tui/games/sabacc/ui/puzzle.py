"""A draw phase as a puzzle."""

from collections import Counter

from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.description.puzzle import Option
from sabacc_tui.games.sabacc.bots.odds import Odds, Values, draw_odds, unseen
from sabacc_tui.games.sabacc.description import STRONG
from sabacc_tui.games.sabacc.puzzle import Hands, LastShift
from sabacc_tui.games.sabacc.rules.cards import DECK, rank_of_values, total
from sabacc_tui.games.sabacc.rules.steps import Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.games.sabacc.ui.faces import face
from sabacc_tui.text import listed, percent, signed
from sabacc_tui.ui.paint.cards import Face
from sabacc_tui.ui.play.puzzle import Deep, Position, runs_of


def _is_strong(values: Values) -> bool:
    return rank_of_values(values).distance >= STRONG


def _option(odds: Odds) -> Option:
    label = f"Switch {odds.move.card.title}" if isinstance(odds.move, Switch) else "Draw a card"
    outs = {hand[-1]: ways for hand, ways in odds.outcomes if _is_strong(hand)}
    kept, cards = signed(sum(odds.outcomes[0][0][:-1])), sum(ways for _, ways in odds.outcomes)
    needs = f"takes {runs_of(outs)}: {sum(outs.values())} of the {cards} unseen cards" if outs else "can't be done"
    risk = f"It bombs {percent(odds.bomb)}." if odds.bomb else "It can't bomb."
    return Option(odds.move, label, odds.mean(_is_strong), f"From {kept} it {needs}. {risk}")


def position(view: HandView) -> Position | None:
    if view.phase is not Phase.DRAW or _is_strong(tuple(card.value for card in view.cards)):
        return None
    gone = Counter(DECK) - unseen(view) - Counter(view.cards)
    facts = [
        f"Your total is {signed(total(view.cards))}.",
        "The deck: four each of +1 to +15, two each of 0 -2 -8 -11 -13 -14 -15 -17.",
        "A switch is one card for a new one. 0 +2 +3 counts too.",
    ]
    if gone:
        facts.append(f"Gone: {' '.join(signed(value) for value in sorted(card.value for card in gone.elements()))}")
    held = (card.title + " locked" * (place < len(view.my_field)) for place, card in enumerate(view.cards))
    return Position(
        faces=[face(card)._replace(locked=place < len(view.my_field)) for place, card in enumerate(view.cards)],
        facts=facts,
        shown=[f"You hold {listed(held)}."],
        goal=f"Which move most often leaves {STRONG} to 23, plus or minus?",
        options=[_option(odds) for odds in draw_odds(view) if odds.move != Stand()],
        aloud=lambda words: words.replace("0 +2 +3 counts too", "The Idiot's Array, which is 0 +2 +3, also counts"),
    )


def _faces(hands: Hands) -> list[Face]:
    return [face(card)._replace(locked=card in hands.locked) for card in hands.locked + hands.loose]


DEEP = Deep(LastShift, (2,), 12, _faces, aloud=lambda _, words: words.replace("+ over -", "plus over minus"))
