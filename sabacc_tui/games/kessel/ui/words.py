"""The table's short words for chips, tokens and moves."""

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.kessel.rules import tokens
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, Ranking, Ranks, sabacc_chance
from sabacc_tui.games.kessel.rules.places import Place
from sabacc_tui.games.kessel.rules.steps import Draw, Take, Token, Use
from sabacc_tui.games.kessel.rules.view import KesselView
from sabacc_tui.games.kessel.ui.cards import MARKS
from sabacc_tui.text import counted, percent
from sabacc_tui.ui.paint.canvas import Span

# In the order of `Token`. A plural is aimed at every rival.
_SHORT = "Free Refund Refund+ Embezzl Tariffs Tariff Audits Audit Embargo Immune Exhaust Swap Markdwn Fraud Cook Prime"
SHORT = dict(zip(Token, _SHORT.split(), strict=True))


def chips(count: int, room: int = 8) -> str:
    return "●" * count if count <= room else "●" * (room - 1) + "+"


def pot(place: Place, room: int = 4) -> list[Span]:
    if not place.pot:
        return []
    return [("pot ", "muted"), (chips(place.pot) if place.pot <= room else f"●{place.pot}", "shift")]


def doing(place: Place) -> Span:
    """In at most seven letters."""
    if place.status in (Status.LOST, Status.BROKE):
        return "out" if place.status is Status.LOST else "broke", "muted"
    if place.embargoed:
        return "embargo", "bad bold"
    match place.last:
        case Draw(deck):
            return f"drew {MARKS[deck]}", "text"
        case Take(deck):
            return f"took {MARKS[deck]}", "text"
    return "stands" if place.standing else "", "text bold"


def rules_in_force(view: KesselView, short: bool = False) -> list[str]:
    prime = view.ranking.prime
    words = {
        Token.MARKDOWN: ("Markdown: Sylops are 0", "✶=0"),
        Token.MAJOR_FRAUD: ("Fraud: Impostors are 6", "?=6"),
        Token.COOK_THE_BOOKS: ("Cooked: high pairs win", "Cook"),
        Token.PRIME_SABACC: (f"Prime: {prime}-{prime} is best", f"{prime}-{prime}★"),
    }
    return [words[token][short] for token in tokens.in_force(view.ranking)]


def hand_name(ranking: Ranking, hand: Ranks) -> Span:
    hand = ranking.fixed(hand)
    if IMPOSTOR not in hand:
        return ranking.describe(hand), "shift bold" if ranking.score(hand).sabacc else "text bold"
    chance = sabacc_chance(ranking, hand)
    return ("Sabacc, by a die", "shift bold") if chance > 0.999 else (f"Pair by dice {percent(chance)}", "text bold")


def would_do(view: KesselView, use: Use) -> Span:
    """What the player's token would do right now, or why it can't be played."""
    if refusal := view.refusal(use):
        return refusal, "bad"
    effect, ranking = view.preview(use).effect(view.voice), tokens.reranked(view.ranking, use.token)
    if (after := hand_name(ranking, view.hand)) != hand_name(view.ranking, view.hand):
        effect += f" Your hand: {after[0]}."
    return effect, "text"


def last_round(view: KesselView) -> list[Span]:
    """Until a seat has moved in the next."""
    reveal = view.reveal
    if not (reveal and view.seat and view.seat in reveal.seats) or view.me.last:
        return []
    mine = reveal.seats[view.seat]
    if mine.won:
        return [(f"You won round {reveal.round}. ", "good bold")]
    return [(f"Round {reveal.round} cost you {counted(mine.lost, 'chip')}. ", "bad")]
