"""The moves and chances of a brawl, and their words in a record."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sabacc_tui.engine.steps import Chance, Luck, Move, Step
from sabacc_tui.games.brawl.rules.squares import Square, name, named


class Scatter(Move):
    """Leave all the rest of this seat's setting up to chance."""


class First(Move): ...


class Second(Move): ...


@dataclass(frozen=True, slots=True)
class SquareMove(Move):
    square: Square

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {name(self.square)}"


class Place(SquareMove): ...


class Pick(SquareMove): ...


@dataclass(frozen=True, slots=True)
class Recall(Move):
    figure: str

    def __str__(self) -> str:
        return f"recall {self.figure}"


@dataclass(frozen=True, slots=True)
class Summon(Move):
    figures: tuple[str, ...]

    def __str__(self) -> str:
        return f"summon {' '.join(self.figures)}"


class Action(StrEnum):
    ATTACK = "attack"
    # An attack that passes up Mighty Swing, so as to move afterwards.
    JAB = "jab"
    BRIBE = "bribe"
    GRENADE = "grenade"


class Intent(NamedTuple):
    """An act before its path has been worked out."""

    spot: Square
    action: Action | None = None
    target: Square = -1


@dataclass(frozen=True, slots=True)
class Act(Move):
    """The figure on `square` walks the path, and then does any action to the figure on `target`."""

    square: Square
    path: tuple[Square, ...] = ()
    action: Action | None = None
    target: Square = -1

    @property
    def end(self) -> Square:
        return self.path[-1] if self.path else self.square

    @property
    def intent(self) -> Intent:
        return Intent(self.end, self.action, self.target)

    def __str__(self) -> str:
        action = [self.action, name(self.target)] if self.action else []
        return " ".join(["act", name(self.square), *map(name, self.path), *action])


@dataclass(frozen=True, slots=True)
class Draw(Luck):
    figure: str

    def __str__(self) -> str:
        return f"draw {self.figure}"


@dataclass(frozen=True, slots=True)
class Land(Luck):
    square: Square

    def __str__(self) -> str:
        return f"land {name(self.square)}"


@dataclass(slots=True)
class OneOf(Chance):
    """A random choice of one of these patrons, or one of these squares."""

    luck: type[Draw] | type[Land]
    among: Sequence[str] | Sequence[Square]
    seat: int = 0

    @property
    def ways(self) -> int:
        return len(self.among)

    def outcome(self, way: int) -> Luck:
        item = self.among[way]
        return Draw(item) if isinstance(item, str) else Land(item)

    def refusal(self, step: Step) -> str | None:
        if not isinstance(step, self.luck):
            return f"A {self.luck.__name__.lower()} comes next."
        if isinstance(step, Draw):
            return None if step.figure in self.among else "The roster has no such patron left to draw."
        return None if isinstance(step, Land) and step.square in self.among else "This figure can't start there."


def parse_move(words: list[str]) -> Move | None:
    match words:
        case [word]:
            return {str(move): move for move in (Scatter(), First(), Second())}.get(word)
        case ["place", square]:
            return Place(named(square))
        case ["pick", square]:
            return Pick(named(square))
        case ["recall", figure]:
            return Recall(figure)
        case ["summon", *figures]:
            return Summon(tuple(sorted(figures)))
        case ["act", square, *path, action, target] if action in tuple(Action):
            return Act(named(square), tuple(map(named, path)), Action(action), named(target))
        case ["act", square, *path]:
            return Act(named(square), tuple(map(named, path)))
    return None


def parse_luck(words: list[str]) -> Luck | None:
    match words:
        case ["draw", figure]:
            return Draw(figure)
        case ["land", square]:
            return Land(named(square))
    return None
