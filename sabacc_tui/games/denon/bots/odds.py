"""Where a post can leave a seat, with exact chances."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules import rounds
from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post

SHIFT_ROLLS = range(1, rounds.SHIFT_DIE + 1, 2)
SHIFT_CHANCE = len(SHIFT_ROLLS) / rounds.SHIFT_DIE


class State(NamedTuple):
    """All that matters about a seat once its Flash post is rolled, and so also how its hand ends."""

    net: int
    skifter: bool = False
    status: Status = Status.IN

    @property
    def out(self) -> bool:
        return self.status is not Status.IN


BOMBED, CAUGHT = State(0, status=Status.BOMBED), State(0, status=Status.CAUGHT)
Chances = Mapping[State, float]
# A post's card and Skifter.
Options = tuple[str, int]


def state_of(held: Holding) -> State:
    return State(held.net, held.skifter)


def deals() -> Iterator[tuple[Holding, float]]:
    core_die, special_die, _ = rounds.DEAL_DICE
    for core in range(1, core_die + 1):
        for first, second in combinations_with_replacement(range(1, special_die + 1), 2):
            yield rounds.deal((core, first, second)), (1 if first == second else 2) / (core_die * special_die**2)


@cache
def _steps(options: Options) -> list[int]:
    """The equally likely changes to the net score."""
    post = Post(*options)
    rolls = range(1, rounds.CARD_DIE + 1) if post.card else [0]
    return [rounds.with_options(Holding(0), post, roll).net for roll in rolls]


@cache
def after_options(state: State, options: Options, can_bomb: bool = True) -> Chances:
    steps, cheats = _steps(options), bool(options[1])
    chances = {CAUGHT: rounds.CAUGHT_CHANCE} if cheats else {}
    chance = (1 - rounds.CAUGHT_CHANCE * cheats) / len(steps)
    for step in steps:
        net = state.net + step
        after = BOMBED if can_bomb and abs(net) > SABACC else State(net, state.skifter or cheats)
        chances[after] = chances.get(after, 0) + chance
    return chances


def before_shift(net: int, options: Options) -> Chances:
    return after_options(State(net), options, abs(net) <= SABACC)


@cache
def after_shift(locked: int) -> Chances:
    """The chance of each state after a shift that erases something, given the net score of the InterField."""
    return {State(locked + roll): 1 / len(SHIFT_ROLLS) for roll in SHIFT_ROLLS}


def after_post(held: Holding, post: Post) -> Chances:
    """The chance of each state after a post, the shift of a Flash post included."""
    options = post.card, post.skifter
    if not isinstance(post, Flash):
        return after_options(state_of(held), options)
    rolled = before_shift(held.net, options)
    if not rounds.exposes_anything(held, post):
        return rolled
    chances: defaultdict[State, float] = defaultdict(float)
    shifted = 0.0
    for state, chance in rolled.items():
        hit = 0 if state.out else chance * SHIFT_CHANCE
        chances[state] += chance - hit
        shifted += hit
    if shifted:
        for state, chance in after_shift(post.locked.net).items():
            chances[state] += shifted * chance
    return chances
