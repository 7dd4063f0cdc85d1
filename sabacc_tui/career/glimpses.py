"""Trying out how luck could fall, on a copy of the bout. Each result is judged from one seat's own view."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, cast

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.engine.bout import Bout, Event, View
from sabacc_tui.engine.steps import Chance, Die, Move, Play
from sabacc_tui.table.chance import fated_way


class Glimpse(NamedTuple):
    """A card, or all the dice of one throw, and the hand that it leaves."""

    ways: tuple[int, ...]
    # Each die's face and sides.
    dice: tuple[tuple[int, int], ...]
    appraisal: Appraisal
    # Whether the same seat is dealt another card straight after.
    more_cards: bool


def appraise(view: View) -> Appraisal:
    judge = GAMES[view.setup.game].appraise
    assert judge
    return judge(view)


class Glimpses:
    def __init__(self, bout: Bout[View], seed: str, seat: int) -> None:
        self.bout, self.seed, self.seat = bout, seed, seat

    def _copy(self) -> Bout[View]:
        copy = begin(self.bout.setup)
        for step in self.bout.steps:
            copy.apply(step)
        return copy

    def _run(self, copy: Bout[View], ways: Mapping[int, int]) -> Glimpse:
        """Let luck fall until something happens: in these ways, by their places, and otherwise as the seed has it."""
        views: list[View] = []

        def note(event: Event) -> None:
            if not views:
                views.append(copy.view(self.seat))

        copy.on_event = note
        fallen, dice = list[int](), []
        while not views and (chance := copy.chance()):
            fallen.append(ways.get(len(fallen), fated_way(copy, chance, self.seed)))
            if isinstance(chance, Die):
                dice.append((fallen[-1] + 1, chance.sides))
            copy.fall(fallen[-1])
        following = copy.chance()
        more = bool(following and following.deck and following.seat == self.seat and not dice)
        return Glimpse(tuple(fallen), tuple(dice), appraise(views[0]), more)

    def of(self, ways: Sequence[int] = ()) -> Glimpse:
        return self._run(self._copy(), dict(enumerate(ways)))

    def of_card(self, card: Any, move: Move | None = None) -> Glimpse | None:
        """With this card next, whether or not the deck holds it. None if the seat isn't due one after `move`."""
        copy = self._copy()
        if move:
            copy.apply(Play(self.seat, move))
        chance = copy.chance()
        if not (chance and chance.seat == self.seat and chance.could_deal(card)):
            return None
        cast(list[Any], chance.deck).append(card)
        return self._run(copy, {0: chance.ways - 1})

    def picks(self, chance: Chance, first: int, count: int) -> list[Glimpse]:
        """The way that was to fall, and others drawn at random."""
        others = [way for way in range(chance.ways) if way != first]
        luck = Random(f"{self.seed}:picks:{self.seat}:{self.bout.chances_fallen[self.seat]}")
        ways = [first, *luck.sample(others, min(count - 1, len(others)))]
        luck.shuffle(ways)
        return [self.of([way]) for way in ways]

    def flips(self, throw: Glimpse) -> list[Glimpse]:
        """The throw with each of its dice in turn on the opposite face."""
        return [
            self.of([*throw.ways[:place], sides - face, *throw.ways[place + 1 :]])
            for place, (face, sides) in enumerate(throw.dice)
        ]
