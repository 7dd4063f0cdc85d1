"""An attempt at a puzzle, what it counts for and what is said of it, on screens and in lines alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime
from math import ceil

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.days import until_midnight
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.accounts import Account
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.puzzles import Daily, Progress
from sabacc_tui.text import counted
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.puzzle import Position
from sabacc_tui.ui.puzzles import making

DAILY, RATED, MISTAKES = TABS = ("Daily", "Rated", "Your own")
ANSWERED_ELSEWHERE = "You have answered this in another window, and that answer stands."


@dataclass
class Attempt:
    puzzle: making.Puzzle
    # The player's progress once this attempt has ended. It ends at the first wrong answer, which is stored at once,
    # and its luck never changes, so starting again after quitting shows nothing new.
    count: Callable[[Progress, "Attempt"], Progress] = lambda progress, _: progress
    remark: str = ""
    # The decision on show, and the answer that ended the attempt.
    at: int = 0
    answer: int | None = None
    cursor: int = 0
    # How much of the right line is still to be played out.
    to_play: int = 0

    @property
    def decision(self) -> making.Decision:
        return self.puzzle.decisions[self.at]

    @property
    def position(self) -> Position:
        return self.puzzle.line[-self.to_play] if self.to_play else self.decision.position

    @property
    def solved(self) -> bool:
        return self.answer == self.decision.best

    def choose(self, place: int) -> bool:
        """Makes a decision, and returns whether that ends the attempt."""
        if place == self.decision.best and self.at + 1 < len(self.puzzle.decisions):
            self.at, self.cursor = self.at + 1, 0
        else:
            self.end(self.at, place)
        return self.answer is not None

    def end(self, at: int, answer: int) -> None:
        self.at, self.answer = at, answer
        if self.solved:
            # The first decision is the one with the idea in it.
            self.at, self.answer = 0, self.puzzle.best
        self.cursor = self.decision.best
        if self.puzzle.line:
            # The right line speaks for the best move, so the words go to the one that fails.
            tempting = (place for place, option in enumerate(self.decision.position.options) if option.tempts)
            self.cursor = next(tempting) if self.solved else answer

    def follow(self, given: Daily) -> bool:
        """Takes on a stored answer if it was to this puzzle, and returns whether that changed anything."""
        before, decisions = (self.at, self.answer), self.puzzle.decisions
        if given.puzzle == self.puzzle.id and given.decision < len(decisions):
            if before != (given.decision, given.answer):
                self.end(given.decision, given.answer)
        else:
            self.remark = f"You {'solved' if given.streak else 'missed'} today's before it changed. That stands."
        return before != (self.at, self.answer)

    def store(self, account: Account[Progress]) -> str:
        """Counts it now that it has ended, and returns any trouble with that."""
        ended = replace(self)
        try:
            account.change(lambda progress: ended.count(progress, ended))
        except (BadFile, OSError):
            return f"Not saved yet, and it is tried again. Check {account.file.name} and the disk."
        return ""

    def explanation(self) -> list[Span]:
        """The verdict, and the reason for or against the option under the cursor."""
        verdict = ("Solved! ", "good bold") if self.solved else ("Not quite. ", "bad bold")
        why = "Why" if self.cursor == self.decision.best else "Why not"
        because = self.decision.position.options[self.cursor].because
        return [verdict, (f"{why} {self.cursor + 1}? ", "accent bold"), (because, "text")]


def daily(progress: Progress, day: date, today: date) -> Attempt:
    puzzle, number = making.daily(day), today.toordinal()
    if day != today:
        return Attempt(puzzle)
    attempt = Attempt(
        puzzle, lambda progress, end: progress.after_daily(number, end.answer or 0, end.solved, puzzle.id, end.at)
    )
    if given := progress.daily_of(number):
        attempt.follow(given)
    return attempt


def rated(progress: Progress) -> Attempt:
    puzzle, number = making.rated(progress), progress.tried
    remark = f"This one was rated {puzzle.difficulty:,}."
    return Attempt(puzzle, lambda progress, end: progress.after_rated(number, puzzle.difficulty, end.solved), remark)


def own_mistake(profile: Profile, account: Account[Progress], day: date) -> Attempt | None:
    making.search_for_mistakes(profile, account, day)
    today = day.toordinal()
    found = ((mistake, again) for mistake in account.read().due(today) if (again := making.retried(mistake)))
    if not (first := next(found, None)):
        return None
    mistake, (puzzle, played) = first
    label = next((option.label for option in puzzle.position.options if option.move == played), str(played))
    remark = f"At the table you chose to {label[0].lower()}{label[1:]}."
    return Attempt(puzzle, lambda progress, end: progress.after_retry(mistake, today, end.solved), remark)


def no_mistakes(progress: Progress) -> tuple[str, str]:
    if waiting := len(progress.mistakes):
        return "That's all for today.", f"Tomorrow brings back {counted(waiting, 'move')}."
    words = "When you miss a clearly better move in a game of your own, it comes back here a day later."
    return "Nothing to try again.", words


def line_to_paste(attempt: Attempt, progress: Progress, day: date, today: date) -> str:
    streak = progress.streak_on(day.toordinal()) if day == today else 0
    given = progress.daily_of(day.toordinal()) if day == today else None
    solved = given.streak if given else attempt.solved
    result = ("solved" if solved else "missed") + (f", streak {streak}" if streak else "")
    return f"Sabacc puzzle {day} ({GAMES[attempt.puzzle.game].short}): {result}"


def wait_for_daily(now: datetime, zone: str) -> tuple[int, int]:
    """In hours and minutes."""
    return divmod(ceil(until_midnight(now, zone).total_seconds() / 60), 60)
