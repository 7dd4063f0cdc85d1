"""The card game's cards, as the painter wants them."""

from sabacc_tui.games.sabacc.rules.cards import Card
from sabacc_tui.ui.cardkit import art
from sabacc_tui.ui.paint.cards import Art, Face

_PIPS = {"sabers": "†", "flasks": "◊", "coins": "●", "staves": "¦"}
_ART = {
    "flasks": Art("...###... ....#.... ...#.#... ..#ooo#.. .#ooooo#. ..#####..", "| |", "/~~~\\", r"\___/"),
    "staves": Art("..o.#.o.. ...###... ..o.#.o.. ....#.... ....#.... ...o#o...", r"\|/", "|", "|"),
    "balance": Art("....#.... .#######. .o..#..o. ooo.#.ooo ....#.... ..#####..", ".--+--.", "U  |  U", "_|_"),
    "moderation": Art(".#.....#. .#ooooo#. ..#ooo#.. ...###... ....#.... ..#####..", r"\~~~/", r"\_/", "_|_"),
    "star": Art("....#.... ..o.#.o.. ...###... .#######. ..o.#.o.. ....#....", r"\|/", "--*--", "/|\\"),
    **{"sabers": art.SABERS, "coins": art.COINS, "idiot": art.IDIOT, "queen": art.QUEEN},
    **{"endurance": art.ENDURANCE, "demise": art.DEMISE, "evil-one": art.EVIL_ONE},
}


def face(card: Card) -> Face:
    if not card.suit:
        return Face(card.value, card.rank, _ART[card.name])
    name = card.suit.title() if card.rank.isdigit() else card.rank
    return Face(card.value, name, _ART[card.suit], ink=card.suit, pip=_PIPS[card.suit])
