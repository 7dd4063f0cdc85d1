"""The 62 cards, to print."""

from sabacc_tui.cardkit.corellian_deck import Card
from sabacc_tui.ui.cardkit.corellian_faces import face
from sabacc_tui.ui.printing.kit import Back, Front, front_of


def front(card: Card) -> Front:
    sign = "plus" if card.value > 0 else "minus"
    subtitle = f"{sign} {abs(card.value)}" if card.value else "zero"
    return front_of(face(card), subtitle)._replace(back=Back(pip="◆"))
