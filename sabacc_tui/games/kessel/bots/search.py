"""The best way through the draws that are left, over every order that the unseen cards could come in."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.odds import Counts
from sabacc_tui.games.kessel.bots.outlook import Outlook
from sabacc_tui.games.kessel.rules.cards import Card, Deck, Ranks, swapped
from sabacc_tui.games.kessel.rules.steps import Draw, Stand, Take


class State(NamedTuple):
    hand: Ranks
    counts: Counts
    paid: int
    # The turns that it may still draw in.
    turns: int


class Line(NamedTuple):
    """A move, followed by the best play. It draws from the deck on `side` first, if it has one."""

    worth: float
    state: State
    side: int | None = None


def _without(counts: Counts, side: int, rank: int) -> Counts:
    deck = counts[side]
    fewer = (*deck[:rank], deck[rank] - 1, *deck[rank + 1 :])
    return (counts[0], fewer) if side else (fewer, counts[1])


class Search:
    """Later discards can't be known, so later turns only draw or stand."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self._best: dict[State, tuple[float, int | None]] = {}

    def best(self, state: State) -> tuple[float, int | None]:
        """The worth of the best play from here, and the side that it draws on, if it does."""
        if (best := self._best.get(state)) is None:
            best = self.outlook.worth(state.hand, state.paid), None
            if state.turns and state.paid < self.outlook.me.stock:
                paying = State(state.hand, state.counts, state.paid + 1, state.turns - 1)
                for side in (0, 1):
                    if (worth := self._drawing(paying, side)) > best[0]:
                        best = worth, side
            self._best[state] = best
        return best

    def _drawing(self, state: State, side: int) -> float:
        """For a draw that has been paid for."""
        hand, counts, paid, turns = state
        if turns:
            return sum(chance * self.best(after)[0] for chance, after in self._drawn(state, side))
        # The last draw is most of the work, and needs no states.
        worth, total = self.outlook.worth, 0.0
        held = worth(hand, paid)
        for rank, count in enumerate(counts[side]):
            total += count * max(held, worth((hand[0], rank) if side else (rank, hand[1]), paid))
        return total / (sum(counts[side]) or 1)

    def _drawn(self, state: State, side: int) -> Iterator[tuple[float, State]]:
        hand, counts, paid, turns = state
        for rank, count in enumerate(counts[side]):
            if count:
                left = _without(counts, side, rank)
                dropped, kept = State(hand, left, paid, turns), State(swapped(hand, side, rank), left, paid, turns)
                yield count / sum(counts[side]), kept if self.best(kept)[0] > self.best(dropped)[0] else dropped

    def holding(self, hand: Ranks, turns: int, paid: int = 0) -> Line:
        state = State(hand, self.outlook.position.counts, paid, turns)
        return Line(self.best(state)[0], state)

    def lines(self, hand: Ranks, turns: int, price: int | None, tops: Mapping[Deck, Card]) -> dict[Move, Line]:
        """Each move of this turn, the first of `turns`. With no `price`, it must stand."""
        if price is None or price > self.outlook.me.stock:
            return {Stand(): self.holding(hand, turns - 1)}
        # A draw is as good now as later, so a hand that stands by choice is one that means to stay.
        lines: dict[Move, Line] = {Stand(): self.holding(hand, 0)}
        for deck, top in tops.items():
            lines[Take(deck)] = self.holding(swapped(hand, deck.side, top.rank), turns - 1, price)
            state = State(hand, self.outlook.position.counts, price, turns - 1)
            lines[Draw(deck)] = Line(self._drawing(state, deck.side), state, deck.side)
        return lines

    def round_odds(self, state: State, side: int | None = None) -> tuple[float, float]:
        """For a line: the chance of winning the round, and the mean chips after it."""
        if side is None:
            if (side := self.best(state)[1]) is None:
                return self.outlook.round_odds(state.hand, state.paid)
            state = state._replace(paid=state.paid + 1, turns=state.turns - 1)
        ends = [(chance, *self.round_odds(after)) for chance, after in self._drawn(state, side)]
        return sum(chance * wins for chance, wins, _ in ends), sum(chance * chips for chance, _, chips in ends)
