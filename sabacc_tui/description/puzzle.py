"""Puzzles as plain data, and the exact search that proves those of several decisions."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from sabacc_tui.engine.steps import Move
from sabacc_tui.text import capital, percent

MOST_OPTIONS, MOST_DECISIONS = 4, 3
# The best move must beat every other by this much chance, and by this share of its own.
LEAST_GAP, LEAST_LEAD = 0.03, 0.15
# Sums of chances that are equal may differ after this many places.
PLACES = 9
OUTCOMES_TOLD = 2

State = TypeVar("State", bound=Hashable)
# A chance, and the states that the player may choose between once it has fallen, as by keeping or dropping a card.
Outcome = tuple[float, Sequence[State]]


class Option(NamedTuple):
    move: Move
    label: str
    # Exact, from 0 to 1, for what the goal asks. `because` says where it comes from, in a sentence.
    chance: float
    because: str
    # Whether it looks best one step ahead, and is wrong.
    tempts: bool = False


class Model(ABC, Generic[State]):
    """A game's decisions and chances from one position."""

    start: State
    goal: str
    # Why the move with the best `estimate` tempts, to follow "It tempts, as".
    lure: str
    # A goal that even the best play seldom reaches makes a dull puzzle.
    least_chance = 0.5

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """There are none once it is over."""

    @abstractmethod
    def outcomes(self, state: State, move: Any) -> Iterator[Outcome[State]]: ...

    @abstractmethod
    def estimate(self, state: State) -> float:
        """How good this looks with no thought for what is to come. Once it is over, the goal's exact chance."""

    @abstractmethod
    def label(self, state: State, move: Any) -> str:
        """The move as an order, to go in the middle of a sentence."""

    @abstractmethod
    def tell(self, state: State, move: Any, after: State) -> str:
        """What fell, to go in the middle of a sentence."""

    @abstractmethod
    def ending(self, state: State) -> str:
        """Why the goal is met or missed once it is over, to follow what fell."""

    @abstractmethod
    def facts(self, state: State) -> list[str]:
        """All that the answer depends on, with how things stand first."""


class Turn(NamedTuple):
    """One move of the right line. It has no options if there is nothing to get wrong."""

    state: Any
    options: Sequence[Option]
    best: Option
    fell: str
    after: Any


def is_clear(best: float, second: float) -> bool:
    return best - second >= max(LEAST_GAP, LEAST_LEAD * best)


def prospect(chance: float) -> str:
    return "which can't fail" if chance == 1 else f"which wins {percent(chance)} of the time"


class Search(Generic[State]):
    """Expectimax. A depth counts decisions, and is exact if no more than that are `left`."""

    def __init__(self, model: Model[State]) -> None:
        self.model = model
        self._known: dict[tuple[State, int], dict[Move, float]] = {}

    def chance(self, state: State, move: Move, depth: int) -> float:
        chance = 0.0
        for share, states in self.model.outcomes(state, move):
            chance += share * max([self.value(after, depth - 1) for after in states])
        return round(chance, PLACES)

    def chances(self, state: State, depth: int) -> dict[Move, float]:
        if (known := self._known.get((state, depth))) is None:
            known = {move: self.chance(state, move, depth) for move in self.model.moves(state)}
            self._known[state, depth] = known
        return known

    def value(self, state: State, depth: int) -> float:
        if depth and (chances := self.chances(state, depth)):
            return max(chances.values())
        return self.model.estimate(state)

    def tempting(self, state: State, depth: int, left: int) -> Move | None:
        """The move that a search of this depth likes best, if it is clearly wrong."""
        exact, seen = self.chances(state, left), self.chances(state, depth)
        move = max(seen, key=lambda move: (seen[move], exact[move]))
        return move if is_clear(max(exact.values()), exact[move]) else None

    def _branches(self, state: State, move: Move, left: int) -> list[tuple[float, State, float]]:
        """Each outcome's chance, the best state to take from it and its value, from the one that adds most."""
        branches = []
        for share, states in self.model.outcomes(state, move):
            after = max(states, key=lambda after: self.value(after, left - 1))
            branches.append((share, after, round(self.value(after, left - 1), PLACES)))
        return sorted(branches, key=lambda branch: (-round(branch[0] * branch[2], PLACES), -branch[0]))

    def _option(self, state: State, move: Move, left: int) -> Option:
        model, branches, reasons = self.model, self._branches(state, move, left), []
        if tempts := move == self.tempting(state, 1, left):
            reasons.append(f"It tempts, as {model.lure}.")
        told = [branches[0], *(branch for branch in branches[1:OUTCOMES_TOLD] if branch[2])]
        for share, after, value in told:
            words = capital(model.tell(state, move, after)) + (f" ({percent(share)})" if share < 1 else "")
            if not (chances := self.chances(after, left - 1)):
                then = model.ending(after)
            elif value:
                then = f"then {model.label(after, max(chances, key=chances.__getitem__))}, {prospect(value)}"
            else:
                then = "and then nothing works"
            reasons.append(f"{words}, {then}.")
        if rest := branches[len(told) :]:
            mean = sum(share * value for share, _, value in rest) / sum(share for share, _, _ in rest)
            reasons.append(f"Otherwise the chance is {percent(mean)}." if mean else "Otherwise you lose.")
        label, chance = capital(model.label(state, move)), self.chances(state, left)[move]
        return Option(move, label, chance, " ".join(reasons), tempts)

    def _shortlist(self, state: State, left: int) -> list[Move]:
        """The best move, and then the clearly wrong ones to offer with it. Any that come close are left out."""
        exact, seen = self.chances(state, left), self.chances(state, 1)
        best = max(exact, key=lambda move: (exact[move], seen[move]))
        # Of moves that fare alike both at once and in the end, one will do.
        wrong = {(seen[move], exact[move]): move for move in reversed(exact) if is_clear(exact[best], exact[move])}
        tempting = [self.tempting(state, depth, left) for depth in range(1, left)]
        moves = list(dict.fromkeys([best, *filter(None, tempting)]))
        others = [wrong[key] for key in sorted(wrong, key=sum, reverse=True) if wrong[key] not in moves]
        # Options that all begin alike, as with one token, would give the idea away.
        opening = {move: self.model.label(state, move).split()[0] for move in exact}
        while others and len(moves) < MOST_OPTIONS:
            moves.append(min(others, key=lambda move: [opening[one] for one in moves].count(opening[move]) > 1))
            others.remove(moves[-1])
        return moves

    def line(self, state: State, left: int) -> list[Turn]:
        """The best play, with the luck that leaves most to decide while the goal stays in reach."""
        if not (left and self.chances(state, left)):
            return []
        best, *wrong = self._shortlist(state, left)
        branches = (branch for branch in self._branches(state, best, left) if branch[2] >= self.model.least_chance)
        lines = [(share, after, self.line(after, left - 1)) for share, after, _ in branches]
        share, after, rest = max(lines, key=lambda line: sum(bool(turn.options) for turn in line[2]))
        options = {move: self._option(state, move, left) for move in self.model.moves(state) if move in (best, *wrong)}
        fell = capital(self.model.tell(state, best, after)) + (f" ({percent(share)})." if share < 1 else ".")
        return [Turn(state, list(options.values()) if wrong else [], options[best], fell, after), *rest]

    def proof(self, depth: int) -> list[Turn]:
        """The right line of a position with so many decisions, if each matters and every shallower search errs."""
        start = self.model.start
        if not (self.chances(start, 1) and self.value(start, depth) >= self.model.least_chance):
            return []
        if not all(self.tempting(start, shallower, depth) for shallower in range(1, depth)):
            return []
        line = self.line(start, depth)
        return line if sum(bool(turn.options) for turn in line) == depth else []
