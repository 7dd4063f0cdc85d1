"""The table's short words for cards, hands and tokens."""

from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.games.kessel.rules import tokens
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, SYLOP, Card, Deck, Ranking, Ranks, sabacc_chance
from sabacc_tui.games.kessel.rules.steps import Token, Use
from sabacc_tui.games.kessel.rules.view import KesselView
from sabacc_tui.text import percent

MARKS = {Deck.SAND: "▲", Deck.BLOOD: "▼"}
SIGNS = {SYLOP: "✶", IMPOSTOR: "?"}
# Whole words, for where a token's name doesn't fit. A plural is aimed at every rival.
NICKNAMES = {
    Token.EXTRA_REFUND: "Refund+",
    Token.EMBEZZLEMENT: "Embezzle",
    Token.GENERAL_TARIFF: "Tariffs",
    Token.TARGET_TARIFF: "Tariff",
    Token.GENERAL_AUDIT: "Audits",
    Token.TARGET_AUDIT: "Audit",
    Token.EXHAUSTION: "Exhaust",
    Token.DIRECT_TRANSACTION: "Swap",
    Token.MAJOR_FRAUD: "Fraud",
    Token.COOK_THE_BOOKS: "Cook",
    Token.PRIME_SABACC: "Prime",
}


def sign(card: Card) -> str:
    return SIGNS.get(card.rank) or str(card.rank)


def brief(card: Card) -> str:
    return MARKS[card.deck] + sign(card)


def rules_in_force(view: KesselView) -> list[Phrase]:
    prime = view.ranking.prime
    words = {
        Token.MARKDOWN: Phrase("Markdown: Sylops are 0", Tone.RARE, "✶=0"),
        Token.MAJOR_FRAUD: Phrase("Fraud: Impostors are 6", Tone.RARE, "?=6"),
        Token.COOK_THE_BOOKS: Phrase("Cooked: high pairs win", Tone.RARE, "Cook"),
        Token.PRIME_SABACC: Phrase(f"Prime: {prime}-{prime} is best", Tone.RARE, f"{prime}-{prime}★"),
    }
    return [words[token] for token in tokens.in_force(view.ranking)]


def hand_name(ranking: Ranking, hand: Ranks) -> Phrase:
    hand = ranking.fixed(hand)
    if IMPOSTOR not in hand:
        return Phrase(ranking.describe(hand), Tone.RARE if ranking.score(hand).sabacc else Tone.PLAIN)
    chance = sabacc_chance(ranking, hand)
    return Phrase("Sabacc, by a die", Tone.RARE) if chance > 0.999 else Phrase(f"Pair by dice {percent(chance)}")


def would_do(view: KesselView, use: Use) -> str:
    """What the player's token would do right now."""
    effect, ranking = view.preview(use).effect(view.voice), tokens.reranked(view.ranking, use.token)
    if (after := hand_name(ranking, view.hand)) != hand_name(view.ranking, view.hand):
        effect += f" Your hand: {after.text}."
    return effect
