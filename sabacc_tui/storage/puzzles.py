"""A player's puzzles so far: their streak, their rating, and their own mistakes to try again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from sabacc_tui.engine.credits import Count
from sabacc_tui.storage.converting import from_table, to_table
from sabacc_tui.storage.records import Record, read_own, record_from

FIRST_RATING, HIGHEST_RATING = 1200, 4000
# Elo's K: the most that one answer moves a rating.
STEP = 32
MISTAKES_KEPT, NIGHTS_KEPT, DAILIES_KEPT = 30, 20, 60


class Retry(NamedTuple):
    """A record whose last step is the move that cost something."""

    record: Record
    # In hundredths of the least loss that the game's coach is sure of, so that games compare.
    cost: int
    # Days are ordinals.
    due: int


@dataclass(frozen=True, slots=True)
class Daily:
    """A day whose puzzle was answered on that day, with which option, and the streak after it."""

    # Days are ordinals, and options count from 0.
    day: Count
    answer: Count
    streak: Count
    # The puzzle's id, and the decision that the answer ended it at, from 0. Older releases kept neither.
    puzzle: str = ""
    decision: Count = 0


@dataclass(frozen=True, slots=True)
class _StoredMistake:
    record: dict[str, Any]
    cost: Count
    due: Count


@dataclass(frozen=True, slots=True)
class _Searched:
    id: str
    bouts: Count


@dataclass(frozen=True, slots=True)
class Progress:
    # The last daily puzzle to be answered.
    day: Count = 0
    answer: Count = 0
    streak: Count = 0
    best_streak: Count = 0
    rating: Count = FIRST_RATING
    tried: Count = 0
    solved: Count = 0
    # The costliest first.
    mistakes: tuple[Retry, ...] = ()
    # How many bouts of each recent night have been searched for those.
    searched: Mapping[str, int] = field(default_factory=dict)
    # Those answered before it, the last first. A wrong clock may have put them in any order of days.
    earlier: tuple[Daily, ...] = ()
    # Of the last, as in a `Daily`.
    puzzle: str = ""
    decision: Count = 0

    @property
    def dailies(self) -> tuple[Daily, ...]:
        last = Daily(self.day, self.answer, self.streak, self.puzzle, self.decision)
        return (last, *self.earlier) if self.day else ()

    def daily_of(self, day: int) -> Daily | None:
        return next((daily for daily in self.dailies if daily.day == day), None)

    def streak_on(self, today: int) -> int:
        last = self.daily_of(today) or self.daily_of(today - 1)
        return last.streak if last else 0

    def after_daily(self, today: int, answer: int, right: bool, puzzle: str = "", decision: int = 0) -> Self:
        """Records an answer to the daily puzzle. Only a day's first counts, whatever the clock does in between."""
        if self.daily_of(today):
            return self
        streak, earlier = self.streak_on(today) + 1 if right else 0, self.dailies[:DAILIES_KEPT]
        best = max(self.best_streak, streak)
        answered = replace(self, day=today, answer=answer, puzzle=puzzle, decision=decision)
        return replace(answered, streak=streak, best_streak=best, earlier=earlier)

    def after_rated(self, number: int, difficulty: int, right: bool) -> Self:
        if number != self.tried:
            # Another window has answered it.
            return self
        expected = 1 / (1 + 10 ** ((difficulty - self.rating) / 400))
        rating = min(max(self.rating + round(STEP * (right - expected)), 0), HIGHEST_RATING)
        return replace(self, rating=rating, tried=self.tried + 1, solved=self.solved + right)

    def after_retry(self, mistake: Retry, today: int, right: bool) -> Self:
        """Drops a mistake that was put right. One that is missed again comes back tomorrow."""
        again = (one._replace(due=today + 1) if one == mistake else one for one in self.mistakes)
        return replace(self, mistakes=tuple(one for one in again if not (right and one.record == mistake.record)))

    def after_search(self, night: str, bouts: int, found: list[Retry]) -> Self:
        if self.searched.get(night, 0) >= bouts:
            return self
        mistakes = sorted([*self.mistakes, *found], key=lambda mistake: -mistake.cost)[:MISTAKES_KEPT]
        others = [entry for entry in self.searched.items() if entry[0] != night]
        return replace(self, mistakes=tuple(mistakes), searched=dict([(night, bouts), *others][:NIGHTS_KEPT]))

    def due(self, today: int) -> list[Retry]:
        """The mistakes to retry today. None waits past tomorrow, so a later date came from a wrong clock."""
        return [mistake for mistake in self.mistakes if mistake.due != today + 1]

    def document(self) -> dict[str, Any]:
        return to_table(replace(self, mistakes=())) | {
            "mistakes": [one._asdict() | {"record": one.record.document()} for one in self.mistakes],
            "searched": [{"id": night, "bouts": bouts} for night, bouts in self.searched.items()],
        }

    @classmethod
    def read(cls, file: Path) -> Self:
        document = read_own(file)
        stored = from_table(document.pop("mistakes", []), list[_StoredMistake], file, "mistakes")
        searched = from_table(document.pop("searched", []), list[_Searched], file, "searched")
        return replace(
            from_table(document, cls, file),
            mistakes=tuple(Retry(record_from(one.record, file), one.cost, one.due) for one in stored),
            searched={night.id: night.bouts for night in searched},
        )
