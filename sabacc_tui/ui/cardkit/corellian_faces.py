"""The 62 cards, as the painter wants them: a large numeral with its sign, green for plus and red for minus."""

from functools import cache

from sabacc_tui.cardkit.corellian_deck import PIPS, Card
from sabacc_tui.ui.paint.cards import Art, Face

# Five pixels each way, a word a row.
_NUMERALS = {
    1: ".##.. ..#.. ..#.. ..#.. .###.",
    2: "####. ...#. ####. #.... ####.",
    3: "####. ...#. .###. ...#. ####.",
    4: "#..#. #..#. ####. ...#. ...#.",
    5: "####. #.... ####. ...#. ####.",
    6: "####. #.... ####. #..#. ####.",
    7: "####. ...#. ..##. ..#.. ..#..",
    8: "####. #..#. ####. #..#. ####.",
    9: "####. #..#. ####. ...#. ####.",
    10: "#.### #.#.# #.#.# #.#.# #.###",
}
_PLUS, _MINUS = "... .#. ### .#. ...", "... ... ### ... ..."
_EMBLEMS = {
    "circles": Art("...###... ..#ooo#.. .#ooooo#. .#ooooo#. ..#ooo#.. ...###...", ".---.", "(     )", "'---'"),
    "triangles": Art("....#.... ...#o#... ...#o#... ..#ooo#.. .#ooooo#. .#######.", "/^\\", "/     \\", "/_______\\"),
    "squares": Art(".#######. .#ooooo#. .#ooooo#. .#ooooo#. .#ooooo#. .#######.", "+-----+", "|     |", "+-----+"),
}
_SYLOP = Art("....#.... ..o#.#o.. .o#...#o. .o#...#o. ..o#.#o.. ....#....", "/^\\", "<  0  >", "\\v/")


@cache
def face(card: Card) -> Face:
    """A card that is partly covered shows its suit, since half a numeral could be misread."""
    if not card.suit:
        return Face(0, "Sylop", _SYLOP, pip=PIPS[""])
    emblem, (sign, ink) = _EMBLEMS[card.suit], (_PLUS, "staves") if card.value > 0 else (_MINUS, "sabers")
    rows = zip(sign.split(), _NUMERALS[abs(card.value)].split(), strict=True)
    art = emblem._replace(
        pixels=" ".join(map(".".join, rows)), middle=f"{emblem.middle[0]} {card.label:^3} {emblem.middle[-1]}"
    )
    return Face(card.value, card.suit.title(), art, ink=ink, pip=PIPS[card.suit], covered_art=emblem)
