"""The card game's cards, as the painter wants them."""

from sabacc_tui.games.sabacc.rules.cards import Card
from sabacc_tui.ui.paint.cards import Face


def face(card: Card) -> Face:
    if not card.suit:
        return Face(card.value, card.rank, "faces", card.name)
    return Face(card.value, card.suit.title() if card.rank.isdigit() else card.rank, card.suit, card.suit)


def short_name(card: Card) -> str:
    return f"{card.value} {card.suit.title()}" if card.rank.isdigit() else card.rank
