"""A player's puzzles so far: their streak, their rating, and their own mistakes to try again."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from sabacc_tui.schema import Field, IntField, Invalid, ListField, TableField
from sabacc_tui.storage.records import COUNT, FORMAT, Record, read_document, record_from
from sabacc_tui.storage.statistics import NIGHT_ID

FIRST_RATING, HIGHEST_RATING = 1200, 4000
# Elo's K: the most that one answer moves a rating.
STEP = 32
MISTAKES_KEPT, NIGHTS_KEPT, DAILIES_KEPT = 30, 20, 60


class Mistake(NamedTuple):
    """A record whose last step is the move that cost something."""

    record: Record
    # In hundredths of the least loss that the game's coach is sure of, so that games compare.
    cost: int
    # Days are ordinals.
    due: int


class Daily(NamedTuple):
    """A day whose puzzle was answered on that day, with which option, and the streak after it."""

    day: int
    answer: int
    streak: int


class _Record(Field):
    allowed = "a record"

    def read(self, value: object, place: str) -> Record:
        if not isinstance(value, dict):
            raise Invalid(f"{place} must be a record.")
        return record_from(value, place)


_MISTAKE = TableField({"record": _Record(), "cost": COUNT, "due": COUNT}, required=("record", "cost", "due"))
_SEARCHED = TableField({"id": NIGHT_ID, "bouts": COUNT}, required=("id", "bouts"))
_PROGRESS = TableField(
    {
        "format": IntField(1, FORMAT),
        **dict.fromkeys(("day", "streak", "best_streak", "tried", "solved"), COUNT),
        "answer": COUNT,
        "earlier": ListField(TableField(dict.fromkeys(Daily._fields, COUNT), required=Daily._fields), DAILIES_KEPT),
        "rating": IntField(0, HIGHEST_RATING),
        "mistakes": ListField(_MISTAKE, MISTAKES_KEPT),
        "searched": ListField(_SEARCHED, NIGHTS_KEPT),
    },
    required=("format",),
)


@dataclass(frozen=True, slots=True)
class Progress:
    # The last daily puzzle to be answered.
    day: int = 0
    answer: int = 0
    streak: int = 0
    best_streak: int = 0
    rating: int = FIRST_RATING
    tried: int = 0
    solved: int = 0
    # The costliest first.
    mistakes: tuple[Mistake, ...] = ()
    # How many bouts of each recent night have been searched for those.
    searched: Mapping[str, int] = field(default_factory=dict)
    # Those answered before it, the last first. A wrong clock may have put them in any order of days.
    earlier: tuple[Daily, ...] = ()

    @property
    def dailies(self) -> tuple[Daily, ...]:
        return (Daily(self.day, self.answer, self.streak), *self.earlier) if self.day else ()

    def daily_of(self, day: int) -> Daily | None:
        return next((daily for daily in self.dailies if daily.day == day), None)

    def streak_on(self, today: int) -> int:
        last = self.daily_of(today) or self.daily_of(today - 1)
        return last.streak if last else 0

    def after_daily(self, today: int, answer: int, right: bool) -> Self:
        """Only a day's first answer counts, whatever the clock does in between."""
        if self.daily_of(today):
            return self
        streak, earlier = self.streak_on(today) + 1 if right else 0, self.dailies[:DAILIES_KEPT]
        best = max(self.best_streak, streak)
        return replace(self, day=today, answer=answer, streak=streak, best_streak=best, earlier=earlier)

    def after_rated(self, number: int, difficulty: int, right: bool) -> Self:
        if number != self.tried:
            # Another window has answered it.
            return self
        expected = 1 / (1 + 10 ** ((difficulty - self.rating) / 400))
        rating = min(max(self.rating + round(STEP * (right - expected)), 0), HIGHEST_RATING)
        return replace(self, rating=rating, tried=self.tried + 1, solved=self.solved + right)

    def after_retry(self, mistake: Mistake, today: int, right: bool) -> Self:
        """One that is missed again comes back tomorrow."""
        again = (one._replace(due=today + 1) if one == mistake else one for one in self.mistakes)
        return replace(self, mistakes=tuple(one for one in again if not (right and one.record == mistake.record)))

    def after_search(self, night: str, bouts: int, found: list[Mistake]) -> Self:
        if self.searched.get(night, 0) >= bouts:
            return self
        mistakes = sorted([*self.mistakes, *found], key=lambda mistake: -mistake.cost)[:MISTAKES_KEPT]
        others = [entry for entry in self.searched.items() if entry[0] != night]
        return replace(self, mistakes=tuple(mistakes), searched=dict([(night, bouts), *others][:NIGHTS_KEPT]))

    def due(self, today: int) -> list[Mistake]:
        """None ever waits longer than until tomorrow, so a later date came from a wrong clock."""
        return [mistake for mistake in self.mistakes if mistake.due != today + 1]

    def document(self) -> dict[str, Any]:
        return asdict(replace(self, mistakes=())) | {
            "mistakes": [one._asdict() | {"record": one.record.document()} for one in self.mistakes],
            "earlier": [daily._asdict() for daily in self.earlier],
            "searched": [{"id": night, "bouts": bouts} for night, bouts in self.searched.items()],
        }

    @classmethod
    def read(cls, file: Path) -> Self:
        found = _PROGRESS.check(read_document(file), file)
        del found["format"]
        found["mistakes"] = tuple(Mistake(**one) for one in found.get("mistakes", ()))
        found["earlier"] = tuple(Daily(**one) for one in found.get("earlier", ()))
        found["searched"] = {one["id"]: one["bouts"] for one in found.get("searched", ())}
        return cls(**found)
