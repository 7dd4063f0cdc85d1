"""Sand, Blood and the shift tokens, to print."""

from math import ceil

from sabacc_tui.engine.bout import MOST_SEATS
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.kessel.rules.cards import Card, Deck, Ranking
from sabacc_tui.games.kessel.rules.house_rules import KesselRules
from sabacc_tui.games.kessel.rules.steps import Token
from sabacc_tui.games.kessel.rules.tokens import MEANINGS, REFUNDS, TAXES, in_force
from sabacc_tui.games.kessel.ui.cards import ART
from sabacc_tui.games.kessel.ui.help import help_pages, token_rules
from sabacc_tui.games.kessel.words import MARKS, sign
from sabacc_tui.ui.cardkit import art
from sabacc_tui.ui.paint.lettering import pixels_of
from sabacc_tui.ui.printing.kit import Back, Front, Kit

# Not the decks' own marks, since one is the other upside down.
_BACKS = {Deck.SAND: Back("Sand", "coins", "●"), Deck.BLOOD: Back("Blood", "sabers", "◆", dark=True)}
_TOKEN_ART = {
    **dict.fromkeys((Token.FREE_DRAW, Token.EMBEZZLEMENT, *REFUNDS), art.COINS),
    **dict.fromkeys(TAXES, art.SABERS),
    **dict.fromkeys(in_force(Ranking(True, True, True, 1)), art.QUEEN),
    Token.IMMUNITY: art.ENDURANCE,
}


def _front(card: Card) -> Front:
    back = _BACKS[card.deck]
    if card.rank in ART:
        pixels, subtitle, pips = ART[card.rank].pixels, card.face, 0
    else:
        pixels, subtitle, pips = " ".join(pixels_of(card.face)), "", card.rank
    return Front(sign(card), back.title, subtitle, pixels, back.ink, MARKS[card.deck], pips, back.dark, back=back)


def _token(token: Token) -> Front:
    pixels, back = _TOKEN_ART.get(token, art.EVIL_ONE).pixels, Back("Token", "faces")
    return Front("", token.label, "shift token", pixels, back.ink, back.pip, words=MEANINGS[token], back=back)


def kit(house: HouseRules) -> Kit:
    rules, pages = house.of(KesselRules), dict(help_pages(house))
    needs = [
        ("Chips", f"{rules.kessel_chips} counters for each seat, and paper to keep count of credits."),
        ("Dice", "Two, with six sides."),
        ("Dealing", "Each round, shuffle the two decks apart and deal everyone a card of each. Turn up one of each "
         "to start its discards. The start passes left."),
    ]  # fmt: skip
    del pages["Tokens"]
    if rules.kessel_tokens:
        pages["Tokens"] = [*token_rules(rules), *((token.label, meaning) for token, meaning in MEANINGS.items())]
        needs.append(("Tokens", "A seat's must all differ. If a kind runs short, a slip of paper stands in."))
    # Whole sets, and enough for a full table.
    sets = ceil(MOST_SEATS * rules.kessel_tokens / len(Token))
    return Kit(_front, pages, needs, sets * [_token(token) for token in Token])
