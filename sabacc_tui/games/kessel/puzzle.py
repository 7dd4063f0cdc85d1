"""The last turns of a round as a puzzle: which token, and when."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from sabacc_tui.description.puzzle import Model, Outcome, Search, is_clear
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.rules import tokens
from sabacc_tui.games.kessel.rules.cards import COPIES, RANKS, Card, Deck, Ranking, Ranks, prospects, swapped
from sabacc_tui.games.kessel.rules.steps import Draw, PileMove, Stand, Take, Token
from sabacc_tui.games.kessel.rules.view import CARD_MOVES
from sabacc_tui.text import counted, listed

# Those that bear on who wins the round, and need no dice.
TOKENS = (Token.FREE_DRAW, Token.COOK_THE_BOOKS, Token.MAJOR_FRAUD, Token.MARKDOWN, Token.DIRECT_TRANSACTION)
# The cards on show of each deck: yours, the rival's and the discard.
SHOWN = 3
# The most chance of winning that a hand starts with.
BEHIND = 0.5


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
def _beats(ranking: Ranking, hand: Ranks, theirs: Ranks) -> float:
    scores = prospects(ranking, theirs).items()
    return sum(one * other for mine, one in prospects(ranking, hand).items() for score, other in scores if mine < score)


@cache
def _moves(held: tuple[Token, ...], stock: int, card_moves: tuple[Move, ...]) -> list[Move]:
    turns = (WholeTurn(token, move) for token in (None, *held) for move in card_moves)
    return [turn for turn in turns if turn.then == Stand() or stock >= tokens.price(turn.token)]


def _named(hand: Ranks) -> str:
    return ", ".join(Card(deck, rank).name for deck, rank in zip(Deck, hand, strict=True))


def _dealt(luck: Random, turns: int) -> Round:
    sand, blood = (luck.sample(RANKS, SHOWN, counts=COPIES) for _ in Deck)
    hand, theirs, discards = zip(sand, blood, strict=True)
    unseen = tuple(tuple(COPIES[rank] - seen.count(rank) for rank in RANKS) for seen in (sand, blood))
    return Round(hand, theirs, discards, unseen, luck.choice((1, 2)), tuple(luck.sample(TOKENS, 2)), Ranking(), turns)


class LastTurns(Model[Round]):
    goal = "Win the round outright."
    estimated = "if the reveal came next"
    least_chance = 0.85

    def __init__(self, luck: Random, decisions: int) -> None:
        # Searching the draws is slow, and so is counting them. So look first for a plan that needs none.
        self._card_moves = tuple(move for move in CARD_MOVES if not isinstance(move, Draw))
        while not self._has_plan(start := _dealt(luck, decisions)):
            pass
        self.start, self._card_moves = start, CARD_MOVES

    def _has_plan(self, start: Round) -> bool:
        """Whether it takes both turns, and a token, to do well."""
        search = Search(self)
        if self.estimate(start) > BEHIND or search.value(start, 1) >= self.least_chance:
            return False
        best = search.value(start, start.turns)
        if best < self.least_chance:
            return False
        return is_clear(best, max(search.value(start, 1), search.value(start._replace(tokens=()), start.turns)))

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
        return f"you hold {listed(Card(Deck.SAND, rank).face for rank in after.hand)}"

    def facts(self, state: Round) -> list[str]:
        facts = [f"You: {_named(state.hand)}.", f"Rival stands on {_named(state.theirs)}."]
        facts += [f"In force: {tokens.MEANINGS[token]}" for token in tokens.in_force(state.ranking)]
        if not state.turns:
            return facts
        facts += [
            f"Discards: {_named(state.discards)}.",
            f"{counted(state.turns, 'turn')} and {counted(state.stock, 'chip')} left.",
            "A card costs 1. One token a turn.",
            *(f"{token.label}: {tokens.MEANINGS[token]}" for token in state.tokens),
            "Low pairs win. A deck has one wild Sylop, and three each of 1-6 and Impostor (two dice).",
        ]

        for deck, counts in zip(Deck, state.unseen, strict=True):
            shown = [ranks[deck.side] for ranks in (state.hand, state.theirs, state.discards)]
            buried = (COPIES[rank] - counts[rank] - shown.count(rank) for rank in RANKS)
            gone = [Card(deck, rank).name for rank, count in enumerate(buried) for _ in range(count)]
            facts += [f"Gone: {listed(gone)}."] if gone else []
        return facts
