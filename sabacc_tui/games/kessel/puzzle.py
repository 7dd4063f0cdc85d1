"""The last turns of a round as a puzzle: which token, and when."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random
from statistics import fmean
from typing import NamedTuple

from sabacc_tui.description.puzzle import Model, Outcome, Search, is_clear
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.rules import tokens
from sabacc_tui.games.kessel.rules.cards import (
    COPIES,
    DIE,
    IMPOSTOR,
    RANKS,
    Card,
    Deck,
    Ranking,
    Ranks,
    Score,
    prospects,
    swapped,
)
from sabacc_tui.games.kessel.rules.steps import Draw, PileMove, Stand, Take, Token
from sabacc_tui.games.kessel.rules.view import CARD_MOVES
from sabacc_tui.text import counted, listed, percent

# Those that bear on who wins the round, and need no dice.
TOKENS = (Token.FREE_DRAW, Token.COOK_THE_BOOKS, Token.MAJOR_FRAUD, Token.MARKDOWN, Token.DIRECT_TRANSACTION)
# The cards on show of each deck: yours, the rival's and the discard.
SHOWN = 3
# The most chance of winning that a hand starts with.
BEHIND = 0.5
# Two ideas are much the commonest: spoiling a hand to trade it, and taking two equal discards. This share is kept.
TRADES, EQUAL_DISCARDS = 0.12, 0.4
_NO_DRAWS = tuple(move for move in CARD_MOVES if not isinstance(move, Draw))


@dataclass(frozen=True, slots=True)
class WholeTurn(Move):
    token: Token | None
    then: Move


class Round(NamedTuple):
    hand: Ranks
    theirs: Ranks
    # The top of each pile, which is all that can be taken.
    discards: Ranks
    # For each deck, how many of each rank are unseen.
    unseen: tuple[tuple[int, ...], ...]
    stock: int
    tokens: tuple[Token, ...]
    ranking: Ranking
    turns: int


@cache
def _beats_score(ranking: Ranking, hand: Ranks, score: Score) -> float:
    """The rival shows first, so each die is picked to beat them."""
    hand = ranking.fixed(hand)
    if IMPOSTOR not in hand:
        return float(ranking.score(hand) < score)
    picks = [_beats_score(ranking, swapped(hand, hand.index(IMPOSTOR), face), score) for face in DIE]
    return fmean(map(max, product(picks, picks)))


@cache
def _beats(ranking: Ranking, hand: Ranks, theirs: Ranks) -> float:
    return sum(chance * _beats_score(ranking, hand, score) for score, chance in prospects(ranking, theirs).items())


@cache
def _moves(held: tuple[Token, ...], stock: int, card_moves: tuple[Move, ...]) -> list[Move]:
    turns = (WholeTurn(token, move) for token in (None, *held) for move in card_moves)
    return [turn for turn in turns if turn.then == Stand() or stock >= tokens.price(turn.token)]


def _named(hand: Ranks) -> str:
    return ", ".join(Card(deck, rank).name for deck, rank in zip(Deck, hand, strict=True))


def _faces(hand: Ranks) -> str:
    return listed(Card(Deck.SAND, rank).face for rank in hand)


def _dealt(luck: Random, turns: int) -> Round:
    sand, blood = (luck.sample(RANKS, SHOWN, counts=COPIES) for _ in Deck)
    hand, theirs, discards = zip(sand, blood, strict=True)
    unseen = tuple(tuple(COPIES[rank] - seen.count(rank) for rank in RANKS) for seen in (sand, blood))
    return Round(hand, theirs, discards, unseen, luck.choice((1, 2)), tuple(luck.sample(TOKENS, 2)), Ranking(), turns)


class LastTurns(Model[Round]):
    goal = "Win the round outright."
    lure = "the best move if the reveal came next"
    least_chance = 0.85

    def __init__(self, start: Round, card_moves: tuple[Move, ...] = CARD_MOVES) -> None:
        self.start, self._card_moves = start, card_moves

    def moves(self, state: Round) -> list[Move]:
        return _moves(state.tokens, state.stock, self._card_moves) if state.turns else []

    def outcomes(self, state: Round, move: WholeTurn) -> Iterator[Outcome[Round]]:
        (hand, theirs, discards, unseen, stock, held, ranking, turns), token, then = state, move.token, move.then
        if token:
            held, ranking = tuple(other for other in held if other is not token), tokens.reranked(ranking, token)
        if token is Token.DIRECT_TRANSACTION:
            hand, theirs = theirs, hand
        if not isinstance(then, PileMove):
            # The rival stands too, so with no token played the reveal comes early.
            yield 1, [Round(hand, theirs, discards, unseen, stock, held, ranking, turns - 1 if token else 0)]
            return
        side, rest = then.deck.side, (stock - tokens.price(token), held, ranking, turns - 1)
        given_up = swapped(discards, side, hand[side])
        if isinstance(then, Take):
            yield 1, [Round(swapped(hand, side, discards[side]), theirs, given_up, unseen, *rest)]
            return
        counts = unseen[side]
        for rank, count in enumerate(counts):
            if count:
                fewer = (*counts[:rank], count - 1, *counts[rank + 1 :])
                left = (unseen[0], fewer) if side else (fewer, unseen[1])
                dropped = Round(hand, theirs, swapped(discards, side, rank), left, *rest)
                yield count / sum(counts), [dropped, Round(swapped(hand, side, rank), theirs, given_up, left, *rest)]

    def estimate(self, state: Round) -> float:
        return _beats(state.ranking, state.hand, state.theirs)

    def label(self, state: Round, move: WholeTurn) -> str:
        words = "stand"
        if isinstance(then := move.then, Take):
            words = f"take {Card(then.deck, state.discards[then.deck.side]).name}"
        elif isinstance(then, Draw):
            words = f"draw {then.deck.title()}"
        return f"{move.token.label}, {words}" if move.token else words

    def tell(self, state: Round, move: WholeTurn, after: Round) -> str:
        if isinstance(then := move.then, Draw):
            side = then.deck.side
            drawn = next(rank for rank in RANKS if after.unseen[side][rank] < state.unseen[side][rank])
            return f"you draw and {'drop' if after.discards[side] == drawn else 'keep'} {Card(then.deck, drawn).name}"
        return f"you hold {_faces(after.hand)}"

    def ending(self, state: Round) -> str:
        if 0 < (chance := self.estimate(state)) < 1:
            return f"and {percent(chance)} of rolls beat {_faces(state.theirs)}"
        return f"and {'so' if chance else 'cannot'} beat {_faces(state.theirs)}"

    def facts(self, state: Round) -> list[str]:
        facts = [f"You: {_named(state.hand)}.", f"Rival stands on {_named(state.theirs)}."]
        facts += [f"In force: {tokens.MEANINGS[token]}" for token in tokens.in_force(state.ranking)]
        if not state.turns:
            return facts
        sylop = "Sylop" if state.ranking.markdown else "wild Sylop"
        impostor = "Impostor" if state.ranking.fraud else "Impostor (pick of two dice)"
        facts += [
            f"Discards: {_named(state.discards)}.",
            f"{counted(state.turns, 'turn')} and {counted(state.stock, 'chip')} left.",
            "A card costs 1. A draw may be dropped.",
            *(["One token a turn. Stand without one, and the round ends."] if state.turns > 1 else []),
            *(f"{token.label}: {tokens.MEANINGS[token]}" for token in state.tokens),
            f"{'Pairs' if state.ranking.cooked else 'Low pairs'} win, then close cards.",
            f"A deck: one {sylop}, three each of 1-6 and {impostor}.",
        ]

        for deck, counts in zip(Deck, state.unseen, strict=True):
            shown = [ranks[deck.side] for ranks in (state.hand, state.theirs, state.discards)]
            buried = (COPIES[rank] - counts[rank] - shown.count(rank) for rank in RANKS)
            gone = [Card(deck, rank).name for rank, count in enumerate(buried) for _ in range(count)]
            facts += [f"Gone: {listed(gone)}."] if gone else []
        return facts


def _has_plan(model: LastTurns) -> bool:
    """Whether a plan with a token and no draw does well. Draws are slow to search, and hard to count in the head."""
    start, certain = model.start, Search(LastTurns(model.start, _NO_DRAWS))
    if model.estimate(start) > BEHIND or certain.value(start, 1) >= model.least_chance:
        return False
    plan = certain.value(start, start.turns)
    if plan < model.least_chance or not is_clear(plan, certain.value(start._replace(tokens=()), start.turns)):
        return False
    search = Search(model)
    looks = search.chances(start, 1)
    return is_clear(plan, search.chance(start, max(looks, key=looks.__getitem__), start.turns))


def deal(luck: Random, turns: int) -> LastTurns:
    while True:
        model = LastTurns(_dealt(luck, turns))
        kept = TRADES if Token.DIRECT_TRANSACTION in model.start.tokens else 1
        kept *= EQUAL_DISCARDS if len(set(model.start.discards)) == 1 else 1
        if luck.random() < kept and _has_plan(model):
            return model
