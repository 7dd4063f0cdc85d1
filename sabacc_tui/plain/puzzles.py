"""Puzzles in lines: the day's, the rated series, and the player's own mistakes."""

import asyncio
import re
from datetime import date

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Choice, Command
from sabacc_tui.description.puzzle import Option
from sabacc_tui.description.speech import sentence
from sabacc_tui.model.days import now_in
from sabacc_tui.plain.console import Console
from sabacc_tui.storage.accounts import NoSpare
from sabacc_tui.text import counted, percent
from sabacc_tui.ui.play.puzzle import Position
from sabacc_tui.ui.puzzles import attempts
from sabacc_tui.ui.puzzles.attempts import DAILY, MISTAKES, RATED, Attempt


def _aloud(position: Position, words: str) -> str:
    """With commas in a row of cards, which would otherwise sound like a sum."""
    return re.sub(r"(\d[^\w\s,.:;)%]?) (?=[-+]?\d)", r"\1, ", position.aloud(words))


def _facts(position: Position) -> list[str]:
    return [sentence(_aloud(position, fact)) for fact in (*position.shown, *position.facts)]


def _reason(position: Position, option: Option) -> str:
    return _aloud(position, f"{option.label}: {percent(option.chance)}. {option.because}")


class Puzzles:
    def __init__(self, console: Console) -> None:
        self.console, self.account = console, console.profile.puzzles

    @property
    def today(self) -> date:
        return now_in(self.console.settings.time_zone).date()

    async def can_open(self) -> bool:
        try:
            self.console.say(self.account.damage())
        except NoSpare as fault:
            self.console.quote(fault.offer)
            if not await self.console.ask(Ask("", [Choice("not now", False), Choice("start afresh", True)])):
                return False
            self.account.start_afresh()
        return True

    def menu(self) -> Ask:
        progress = self.account.read()
        streak = f"Streak {progress.streak_on(self.today.toordinal())}, best {progress.best_streak}."
        rating = f"Rating {progress.rating:,}, with {progress.solved:,} solved of {progress.tried:,}."
        return Ask(f"Puzzles. {streak} {rating}", [Choice(tab.lower(), tab) for tab in attempts.TABS])

    async def solve(self, attempt: Attempt) -> bool:
        """Asks each decision, telling only the facts that are new, and returns False if the player goes back."""
        told, steps = list[str](), len(attempt.puzzle.decisions)
        while attempt.answer is None:
            position, _, since = attempt.decision
            facts = _facts(position)
            self.console.say(since and f"Right. {_aloud(position, since)}")
            self.console.say("\n".join(fact for fact in facts if fact not in told))
            count = f" Choice {attempt.at + 1} of {steps}." * (steps > 1)
            choices = [Choice(_aloud(position, one.label), place) for place, one in enumerate(position.options)]
            again = {"table": Command("the position again", lambda _: "\n".join(_facts(attempt.position)))}
            if (place := await self.console.ask(Ask(position.goal + count, choices, strict=True), again)) is None:
                return False
            attempt.choose(place)
            told = facts
        return True

    def judge(self, attempt: Attempt) -> None:
        position, best, _ = attempt.decision
        reason = _reason(position, position.options[best])
        if attempt.solved:
            self.console.say("Solved!", reason)
        else:
            self.console.say("Not quite.", _reason(position, position.options[attempt.answer or 0]))
            self.console.say("The best is:", reason)

    async def look_back(self, attempt: Attempt, onward: str) -> bool:
        """Offers the odds and the right line, and returns whether the player wants another puzzle."""
        position, line = attempt.decision.position, attempt.puzzle.line
        told = {
            "every choice's odds": [_reason(position, option) for option in position.options],
            # Each move is there twice, and the second time with its luck.
            "the right line": [sentence(_aloud(position, step.goal)) for step in line[1::2]],
            "the position": _facts(position),
        }
        choices = [Choice(onward, True), *(Choice(label, lines) for label, lines in told.items() if lines)]
        while isinstance(answer := await self.console.ask(Ask("What next? Or type back.", choices)), list):
            self.console.say("\n".join(answer))
        return bool(answer)

    async def daily(self, day: date) -> bool:
        console, today, zone = self.console, self.today, self.console.settings.time_zone
        attempt = await asyncio.to_thread(attempts.daily, self.account.read(), day, today)
        title = f"The puzzle of {day:%A} {day.day} {day:%B %Y}: {GAMES[attempt.puzzle.game].short}."
        console.say(title, "It isn't today's, so it makes no streak." * (day != today), attempt.remark)
        if attempt.answer is not None:
            console.say("You have answered it.")
        elif not await self.solve(attempt):
            return False
        elif day == today != self.today:
            console.say("Midnight has passed, so this answer makes no streak.")
        else:
            console.say(attempt.store(self.account))
            given = self.account.read().daily_of(day.toordinal())
            if day == today and given and attempt.follow(given):
                console.say(attempts.ANSWERED_ELSEWHERE)
        self.judge(attempt)
        console.quote(f"To share: {attempts.line_to_paste(attempt, self.account.read(), day, self.today)}")
        if day == self.today:
            hours, minutes = attempts.wait_for_daily(now_in(zone), zone)
            clock = ", by the server's clock" * (console.profile.remote and not zone)
            console.say(f"The next comes in {counted(hours, 'hour')} {counted(minutes, 'minute')}{clock}.")
        return await self.look_back(attempt, "a rated puzzle")

    def _next(self, tab: str) -> Attempt | None:
        if tab == MISTAKES:
            return attempts.own_mistake(self.console.profile, self.account, self.today)
        return attempts.rated(self.account.read())

    async def series(self, tab: str) -> None:
        while attempt := await asyncio.to_thread(self._next, tab):
            self.console.say(f"{GAMES[attempt.puzzle.game].short}.")
            if not await self.solve(attempt):
                return
            self.console.say(attempt.store(self.account))
            self.judge(attempt)
            rating = f"Your rating is now {self.account.read().rating:,}." * (tab == RATED)
            self.console.say(_aloud(attempt.position, attempt.remark), rating)
            if not await self.look_back(attempt, "next puzzle"):
                return
        self.console.say(*attempts.no_mistakes(self.account.read()))


async def show_puzzles(console: Console, day: date | None = None) -> None:
    """Begins with the puzzle of a `day` if there is one, and returns when the player goes back."""
    puzzles = Puzzles(console)
    try:
        with console.reporting():
            if not await puzzles.can_open():
                return
            while tab := DAILY if day else await console.ask(puzzles.menu()):
                if tab != DAILY:
                    await puzzles.series(tab)
                elif await puzzles.daily(day or puzzles.today):
                    await puzzles.series(RATED)
                day = None
    finally:
        if puzzles.account.waiting:
            with console.reporting():
                puzzles.account.write()
