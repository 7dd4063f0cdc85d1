"""Exact best play, for any value put on the ways that a hand can end."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from sabacc_tui.games.denon.bots import odds
from sabacc_tui.games.denon.bots.odds import SHIFT_CHANCE, Chances, Options, State
from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post, Special, Thunder
from sabacc_tui.games.denon.rules.view import OPTIONS, lockable

NO_OPTIONS = OPTIONS[0]
# Values that differ only by rounding are equal, and the plainer post is then chosen.
DIGITS = 12


def flash_posts(held: Holding) -> Iterator[Flash]:
    """Every legal Flash post, with each part of the Core Value that can be locked."""
    for specials in lockable(held):
        for core in range(held.core + 1):
            for options in OPTIONS:
                yield Flash(*options, core, specials)


class Solver:
    """Finds the posts that do best by `worth`, which values an ending: a net score and any Skifter, or being out."""

    def __init__(self, worth: Callable[[State], float], *, skifters: bool = True) -> None:
        self._options = sorted((each for each in OPTIONS if skifters or not each[1]), key=lambda each: bool(each[1]))
        # Worked out only as far as a question needs, and kept for the life of this solver.
        self._worth = cache(worth)
        self._thunder = cache(self._solve_thunder)
        self._shifted = cache(self._solve_shifted)
        self._unshifted = cache(self._solve_unshifted)
        self._best_core = cache(self._solve_core)

    def best_thunder(self, held: Holding) -> Thunder:
        return Thunder(*self._thunder(odds.state_of(held))[1])

    def best_flash(self, held: Holding) -> Flash:
        # A lock matters only if the shift hits, so the best one is the same whatever the options.
        *parts, whole = lockable(held)
        partial = max(
            self._lock(held.core - 1, whole),
            *(self._lock(held.core, specials) for specials in reversed(parts)),
            key=lambda lock: lock[0],
        )
        best = max(self._lock(held.core, whole), partial, key=lambda lock: lock[0])
        # The exception: with everything locked and no options, a shift erases nothing and so adds nothing.
        net = held.net
        choices = [(self._thunder(State(net))[0], NO_OPTIONS, held.core, whole)]
        for options in self._options:
            shifted, core, specials = partial if options == NO_OPTIONS else best
            unshifted, hit = self._unshifted(net, options)
            choices.append((unshifted + hit * shifted, options, core, specials))
        _, options, core, specials = max(choices, key=lambda choice: round(choice[0], DIGITS - 2))
        return Flash(*options, core, specials)

    def value(self, held: Holding, post: Post) -> float:
        """The expected worth of any legal post, with the best play after it."""
        return self._mean(self.endings(held, post))

    def endings(self, held: Holding, post: Post) -> Chances:
        chances = odds.after_post(held, post)
        return self._play_thunder(chances) if isinstance(post, Flash) else chances

    def all_endings(self) -> Chances:
        """How a hand that is not yet dealt ends."""
        chances: defaultdict[State, float] = defaultdict(float)
        for held, dealt in odds.deals():
            for state, chance in odds.after_post(held, self.best_flash(held)).items():
                chances[state] += dealt * chance
        return self._play_thunder(chances)

    def hand_value(self) -> float:
        return self._mean(self.all_endings())

    def _mean(self, endings: Chances) -> float:
        return sum([chance * self._worth(ending) for ending, chance in endings.items()])

    def _play_thunder(self, chances: Chances) -> Chances:
        endings: defaultdict[State, float] = defaultdict(float)
        for state, reached in chances.items():
            if state.out:
                endings[state] += reached
                continue
            for ending, chance in odds.after_options(state, self._thunder(state)[1]).items():
                endings[ending] += reached * chance
        return dict(endings)

    def _lock(self, most_core: int, specials: tuple[Special, ...]) -> tuple[float, int, tuple[Special, ...]]:
        """The best lock of these Specials and up to so much Core Value, led by its value if the shift hits."""
        return *self._best_core(most_core, Holding(0, specials).net), specials

    def _solve_core(self, most: int, specials_net: int) -> tuple[float, int]:
        locked = round(self._shifted(most + specials_net), DIGITS), most
        return max(locked, self._best_core(most - 1, specials_net)) if most > 0 else locked

    def _solve_thunder(self, state: State) -> tuple[float, Options]:
        choices = [(self._mean(odds.after_options(state, options)), options) for options in self._options]
        return max(choices, key=lambda choice: round(choice[0], DIGITS))

    def _solve_shifted(self, locked: int) -> float:
        return sum([chance * self._thunder(state)[0] for state, chance in odds.after_shift(locked).items()])

    def _solve_unshifted(self, net: int, options: Options) -> tuple[float, float]:
        """The part of a Flash post's value that its lock can't change, and the chance that the shift hits."""
        value = hit = 0.0
        for state, chance in odds.before_shift(net, options).items():
            if state.out:
                value += chance * self._worth(state)
            else:
                value += chance * (1 - SHIFT_CHANCE) * self._thunder(state)[0]
                hit += chance * SHIFT_CHANCE
        return value, hit
