"""What the shift tokens do to chips and to the order of hands, whom they can name, and which are best."""

from collections.abc import Mapping
from typing import NamedTuple

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.kessel.rules.cards import Ranking
from sabacc_tui.games.kessel.rules.places import KesselPlace, Places
from sabacc_tui.games.kessel.rules.steps import Token, Use

MEANINGS = {
    Token.FREE_DRAW: "This turn's draw or take costs no chip.",
    Token.REFUND: "2 chips go back from your pot to your stock.",
    Token.EXTRA_REFUND: "3 chips go back from your pot to your stock.",
    Token.EMBEZZLEMENT: "You take a chip from each rival's pot.",
    Token.GENERAL_TARIFF: "Each rival loses 1 chip.",
    Token.TARGET_TARIFF: "One rival loses 2 chips.",
    Token.GENERAL_AUDIT: "Each rival who is standing loses 2 chips.",
    Token.TARGET_AUDIT: "One rival who is standing loses 3 chips.",
    Token.EMBARGO: "The next seat must stand on its next move.",
    Token.IMMUNITY: "No token can be aimed at you this round.",
    Token.EXHAUSTION: "One rival's cards are replaced by new ones.",
    Token.DIRECT_TRANSACTION: "You swap hands with one rival.",
    Token.MARKDOWN: "A lone Sylop is worth 0 this round.",
    Token.MAJOR_FRAUD: "Every Impostor is worth 6 this round.",
    Token.COOK_THE_BOOKS: "High pairs beat low pairs this round.",
    Token.PRIME_SABACC: "Pick one of two dice: that pair is the best.",
}
REFUNDS = {Token.REFUND: 2, Token.EXTRA_REFUND: 3}
TAXES = {Token.GENERAL_TARIFF: 1, Token.TARGET_TARIFF: 2, Token.GENERAL_AUDIT: 2, Token.TARGET_AUDIT: 3}
AUDITS = (Token.GENERAL_AUDIT, Token.TARGET_AUDIT)
# By how much being dealt each one helped `regular` to win. Immunity leads by far for `master`, which plays it in time.
BEST_FIRST = (
    *(Token.IMMUNITY, Token.GENERAL_AUDIT, Token.TARGET_AUDIT, Token.TARGET_TARIFF),
    *(Token.FREE_DRAW, Token.GENERAL_TARIFF, Token.EMBEZZLEMENT, Token.EXTRA_REFUND),
    *(Token.REFUND, Token.COOK_THE_BOOKS, Token.MAJOR_FRAUD, Token.PRIME_SABACC),
    *(Token.MARKDOWN, Token.EMBARGO, Token.EXHAUSTION, Token.DIRECT_TRANSACTION),
)


class Change(NamedTuple):
    stock: int = 0
    pot: int = 0


def within_reach(places: Places, seat: int, token: Token) -> list[int]:
    """The rivals that a seat's token can touch."""
    rivals = [other for other, place in places.items() if other != seat and place.status is Status.IN]
    return [other for other in rivals if not places[other].immune and (places[other].standing or token not in AUDITS)]


def chip_changes(places: Places, seat: int, use: Use) -> dict[int, Change]:
    """How a token would change the chips, for only the seats whose chips would move."""
    token = use.token
    touched = [use.target] if use.target else within_reach(places, seat, token)
    changes = {}
    if token in REFUNDS:
        back = min(REFUNDS[token], places[seat].pot)
        changes = {seat: Change(back, -back)}
    elif token in TAXES:
        changes = {rival: Change(stock=-min(TAXES[token], places[rival].stock)) for rival in touched}
    elif token is Token.EMBEZZLEMENT:
        changes = {rival: Change(pot=-1) for rival in touched if places[rival].pot}
        changes[seat] = Change(pot=len(changes))
    return {other: change for other, change in changes.items() if any(change)}


def changed(places: Places, changes: Mapping[int, Change]) -> dict[int, KesselPlace]:
    after = dict(places)
    for seat, (stock, pot) in changes.items():
        after[seat] = after[seat]._replace(stock=after[seat].stock + stock, pot=after[seat].pot + pot)
    return after


def reranked(ranking: Ranking, token: Token) -> Ranking:
    """The ranking once this token is played. Prime Sabacc has its effect later, when a die is picked."""
    return Ranking(
        markdown=ranking.markdown or token is Token.MARKDOWN,
        fraud=ranking.fraud or token is Token.MAJOR_FRAUD,
        cooked=ranking.cooked or token is Token.COOK_THE_BOOKS,
        prime=ranking.prime,
    )


def in_force(ranking: Ranking) -> list[Token]:
    tokens = (Token.MARKDOWN, Token.MAJOR_FRAUD, Token.COOK_THE_BOOKS, Token.PRIME_SABACC)
    return [token for token, value in zip(tokens, ranking, strict=True) if value]


def price(used: Token | None) -> int:
    """The price of a draw or a take, after this token."""
    return 0 if used is Token.FREE_DRAW else 1
