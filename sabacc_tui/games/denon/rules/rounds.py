"""What the dice do to a post."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules.posts import SPECIALS, Flash, Holding, Post
from sabacc_tui.text import signed

DEAL_DICE = (20, 6, 6)
CARD_DIE, SKIFTER_DIE, SHIFT_DIE = 6, 100, 20
CAUGHT_FROM = 67
CAUGHT_CHANCE = (SKIFTER_DIE - CAUGHT_FROM + 1) / SKIFTER_DIE


def deal(rolls: Sequence[int]) -> Holding:
    return Holding(rolls[0], tuple(SPECIALS[face - 1] for face in rolls[1:]))


def dice_for(post: Post) -> list[int]:
    dice = {CARD_DIE: post.card, SKIFTER_DIE: post.skifter, SHIFT_DIE: isinstance(post, Flash)}
    return [sides for sides, needed in dice.items() if needed]


def with_options(held: Holding, post: Post, card_roll: int) -> Holding:
    core = held.core + post.skifter + (card_roll if post.card == "core" else 0)
    specials = (*held.specials, SPECIALS[card_roll - 1]) if post.card == "special" else held.specials
    return Holding(core, specials, held.skifter or bool(post.skifter))


def exposes_anything(held: Holding, post: Flash) -> bool:
    return bool(post.card or post.skifter) or (post.core, len(post.specials)) != (held.core, len(held.specials))


class Round(NamedTuple):
    """A post and all that came of it. A die that wasn't rolled is 0."""

    post: Post
    before: Holding
    card_roll: int
    skifter_roll: int
    shift_roll: int
    # After the options, and then after any shift.
    rolled: Holding
    after: Holding
    status: Status

    @property
    def name(self) -> str:
        return type(self.post).__name__

    @property
    def shifted(self) -> bool:
        return self.status is Status.IN and self.shift_roll % 2 == 1

    @property
    def erased(self) -> bool:
        return self.shifted and isinstance(self.post, Flash) and exposes_anything(self.before, self.post)

    def rolls(self) -> list[tuple[int, int, str]]:
        """Each die's sides and face, and what it did."""
        told = []
        if self.card_roll:
            special = SPECIALS[self.card_roll - 1]
            got = f"{special.title} ({signed(special.value)})"
            told.append((CARD_DIE, self.card_roll, f"Core +{self.card_roll}" if self.post.card == "core" else got))
        if self.skifter_roll:
            fate = "caught" if self.status is Status.CAUGHT else "unseen"
            told.append((SKIFTER_DIE, self.skifter_roll, f"Skifter {self.post.skifter:+} {fate}"))
        if self.erased:
            told = [
                (sides, face, f"{what.split(' (')[0].removesuffix(' unseen')}, erased") for sides, face, what in told
            ]
        if self.shift_roll:
            shift = f"shift, Core +{self.shift_roll}" if self.erased else "shift, all locked"
            calm = "no shift, already out" if self.shift_roll % 2 else "no shift"
            told.append((SHIFT_DIE, self.shift_roll, shift if self.shifted else calm))
        return told


def resolve(held: Holding, post: Post, rolls: Sequence[int]) -> Round:
    """Works out what comes of a post. `rolls` has a face for each of `dice_for(post)`."""
    faces = dict(zip(dice_for(post), rolls, strict=True))
    card_roll, skifter_roll, shift_roll = (faces.get(die, 0) for die in (CARD_DIE, SKIFTER_DIE, SHIFT_DIE))
    rolled = after = with_options(held, post, card_roll)
    status = Status.IN
    if skifter_roll >= CAUGHT_FROM:
        status = Status.CAUGHT
    elif not rolled.in_range and (held.in_range or not isinstance(post, Flash)):
        status = Status.BOMBED
    elif isinstance(post, Flash) and shift_roll % 2 and exposes_anything(held, post):
        after = Holding(post.core + shift_roll, post.specials)
    return Round(post, held, card_roll, skifter_roll, shift_roll, rolled, after, status)


class History(NamedTuple):
    """One seat's hand so far."""

    dealt: tuple[int, ...]
    rounds: tuple[Round, ...] = ()

    @property
    def holding(self) -> Holding:
        return self.rounds[-1].after if self.rounds else deal(self.dealt)

    @property
    def status(self) -> Status:
        return self.rounds[-1].status if self.rounds else Status.IN

    @property
    def merit(self) -> int:
        """A key that sorts hands for showing, from the lowest to the highest."""
        return {Status.CAUGHT: -2, Status.BOMBED: -1}.get(self.status, abs(self.holding.net))

    @property
    def done(self) -> bool:
        return len(self.rounds) == 2 or self.status is not Status.IN


def lead(standing: Mapping[int, Holding]) -> tuple[list[int], list[int]]:
    """Of the seats that are standing: those that win, and those whose Skifters a tie exposes on the way."""
    left = dict(standing)
    exposed: list[int] = []
    while True:
        best = max((abs(held.net) for held in left.values()), default=0)
        leaders = [seat for seat, held in left.items() if abs(held.net) == best]
        if len(leaders) < 2 or not (cheats := [seat for seat in leaders if left[seat].skifter]):
            return leaders, exposed
        exposed += cheats
        left = {seat: held for seat, held in left.items() if seat not in cheats}
