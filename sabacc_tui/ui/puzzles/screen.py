"""The puzzle screen: the day's, the rated series, and the player's own mistakes."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import partial
from math import inf
from time import monotonic

from textual.app import ComposeResult

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.days import now_in
from sabacc_tui.schema import BadFile
from sabacc_tui.ui.base import BaseApp, app_of
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.charts import draw_nothing_yet
from sabacc_tui.ui.puzzles import attempts
from sabacc_tui.ui.puzzles.attempts import DAILY, MISTAKES, RATED, TABS, Attempt
from sabacc_tui.ui.puzzles.picture import PHONE, draw_options, draw_position
from sabacc_tui.ui.widgets.help import draw_tabs
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Drawing, Sheet

LOOK_SECONDS, NEW_DAY_SECONDS = 5, 1.5
# How long each move of the right line, and then its luck, stays on the board.
LINE_SECONDS = 2.0
TALL = 36


class Puzzles(Page[None]):
    DEFAULT_CSS = "Puzzles Sheet, Puzzles Drawing { max-width: 120; }"
    THUMBS = True
    heading = "Puzzles"

    def __init__(self, app: BaseApp, day: date | None = None) -> None:
        super().__init__()
        self.account, self.zone = app.puzzles, app.settings.time_zone
        self.progress, self.now = self.account.read(), now_in(self.zone)
        self.day, self.tab = day or self.today, DAILY
        self._day_turned = -inf
        # None where there is no puzzle to be had.
        self.attempts: dict[str, Attempt | None] = {}

    def body(self) -> ComposeResult:
        yield Sheet(self._draw_tabs)
        yield Drawing(self._draw_felt)
        yield Sheet(self._draw_question)

    def on_mount(self) -> None:
        self.show(DAILY)
        self.set_interval(LOOK_SECONDS, self._catch_up)
        self._line_timer = self.set_interval(LINE_SECONDS, self._play_on)

    def _play_line(self, attempt: Attempt) -> None:
        attempt.to_play = len(attempt.puzzle.line)
        self._line_timer.reset()

    def _play_on(self) -> None:
        if (attempt := self.attempt) and attempt.to_play:
            attempt.to_play -= 1
            self.repaint()

    @property
    def today(self) -> date:
        return self.now.date()

    def _catch_up(self) -> None:
        """Follow the clock and the other windows, and write whatever is waiting."""
        before, self.now = self.today, now_in(self.zone)
        with suppress(BadFile, OSError):
            if self.account.waiting:
                self.account.write()
        with suppress(BadFile, OSError):
            self.progress = self.account.read()
        if self.today != before:
            self._turn_day(before)
        attempt, given = self.attempts.get(DAILY), self.progress.daily_of(self.day.toordinal())
        if attempt and given and self.day == self.today and attempt.follow(given):
            self.say(attempts.ANSWERED_ELSEWHERE)
        self.repaint()

    def _turn_day(self, before: date) -> None:
        if self.day == before:
            self.day = self.today
        for tab in (DAILY, MISTAKES):
            self.attempts.pop(tab, None)
            self.workers.cancel_group(self, tab)
        if self.tab != RATED:
            self._day_turned = monotonic()
            self.say(f"It is now {self.today}.")
        self.show(self.tab)

    @property
    def attempt(self) -> Attempt | None:
        return self.attempts.get(self.tab)

    def show(self, tab: str) -> None:
        self.tab = tab
        if tab not in self.attempts:
            self.run_worker(self._find(tab), group=tab, exclusive=True)
        self.repaint()

    async def _find(self, tab: str) -> None:
        find = {
            DAILY: lambda: attempts.daily(self.progress, self.day, self.today),
            RATED: lambda: attempts.rated(self.progress),
            MISTAKES: self._mistake,
        }[tab]
        found = None
        with app_of(self).reporting("Mend this file first"):
            found = await asyncio.to_thread(find)
        self.attempts[tab] = found
        self.repaint()

    def _mistake(self) -> Attempt | None:
        found = attempts.own_mistake(app_of(self).profile, self.account, self.today)
        self.progress = self.account.read()
        return found

    def pick(self, place: int) -> None:
        """Answer, or afterwards see the reason for another option."""
        self._catch_up()
        # A key pressed as the day turns was meant for the puzzle that has just gone.
        if not (attempt := self.attempt) or monotonic() - self._day_turned < NEW_DAY_SECONDS:
            return
        if attempt.answer is not None:
            attempt.cursor, attempt.to_play = place, 0
        elif attempt.choose(place):
            self._play_line(attempt)
            if trouble := attempt.store(self.account):
                self.say(trouble)
            app_of(self).keep_time_zone()
        self._catch_up()

    def _step(self, by: int) -> None:
        if attempt := self.attempt:
            attempt.cursor, attempt.to_play = (attempt.cursor + by) % len(attempt.decision.position.options), 0

    def _turn(self, by: int) -> None:
        self.show(TABS[(TABS.index(self.tab) + by) % len(TABS)])

    def _go_on(self) -> None:
        tab = RATED if self.tab == DAILY else self.tab
        if (last := self.attempts.get(tab)) and last.answer is not None:
            del self.attempts[tab]
        self.show(tab)

    def line_to_paste(self, attempt: Attempt) -> str:
        return attempts.line_to_paste(attempt, self.progress, self.day, self.today)

    def _copy(self, attempt: Attempt) -> None:
        app_of(self).copy(self.line_to_paste(attempt))

    def _after_answering(self) -> list[Key]:
        if not (attempt := self.attempt) or attempt.answer is None:
            return []
        keys = [Key("n", "More" if self.tab == DAILY else "Next", self._go_on)]
        if attempt.puzzle.line:
            keys.append(Key("r", "Replay", partial(self._play_line, attempt)))
        return [*keys, Key("c", "Copy", partial(self._copy, attempt))] if self.tab == DAILY else keys

    def thumb_keys(self) -> list[Key]:
        return [*super().thumb_keys(), *self._after_answering()]

    def offered(self) -> list[Key]:
        keys = [Key(key.key, key.label.lower(), key.action) for key in self._after_answering()]
        if attempt := self.attempt:
            verb = "choose" if attempt.answer is None else "why"
            keys += [Key("up", verb, partial(self._step, -1)), Key("down", verb, partial(self._step, 1))]
            keys.append(Key("enter", "answer" if attempt.answer is None else "", partial(self.pick, attempt.cursor)))
            places = range(len(attempt.decision.position.options))
            keys += [Key(str(place + 1), "", partial(self.pick, place)) for place in places]
        keys += [Key("left", "tab", partial(self._turn, -1)), Key("right", "tab", partial(self._turn, 1))]
        return [*keys, Key("tab", "", partial(self._turn, 1)), *super().offered()]

    def _draw_tabs(self, canvas: Canvas) -> int:
        progress, today = self.progress, self.today.toordinal()
        figures = {
            DAILY: (f"Streak {progress.streak_on(today)}", f", best {progress.best_streak} · {self.day}"),
            RATED: (f"Rating {progress.rating:,}", f" · {progress.solved:,} solved of {progress.tried:,}"),
            MISTAKES: (f"{len(progress.due(today))} to try", ""),
        }
        if self.day != self.today:
            figures[DAILY] = str(self.day), " · not today's, so no streak"
        end, (figure, more) = draw_tabs(canvas, TABS, self.tab, self.show), figures[self.tab]
        fits = end + len(figure + more) < canvas.width - 1
        canvas.right(canvas.width - 1, 0, (figure, "accent bold"), (more if fits else "", "muted"))
        return 1

    def _draw_felt(self, canvas: Canvas) -> None:
        if attempt := self.attempt:
            title, ink = GAMES[attempt.puzzle.game].short, "accent"
            if attempt.answer is not None:
                title, ink = ("Solved!", "good") if attempt.solved else ("Not quite", "bad")
            draw_position(canvas, attempt.position, title, ink)
        elif self.tab not in self.attempts:
            canvas.centre(canvas.height // 2, ("Dealing…", "muted"))
        else:
            draw_nothing_yet(canvas, *attempts.no_mistakes(self.progress))

    def _draw_question(self, canvas: Canvas) -> int:
        if not (attempt := self.attempt):
            return 1
        puzzle, narrow = attempt.puzzle, app_of(self).narrow
        canvas = canvas.window(1, 0, canvas.width - 2, 100)
        gap = 0 if narrow or self.has_class("-short") else 1
        if attempt.to_play and self.size.height < TALL:
            # The board needs the options' rows.
            return self._draw_line(canvas, 0, attempt)
        decision, steps = attempt.decision, len(puzzle.decisions)
        y, goal = gap, decision.position.goal
        if decision.since and attempt.answer is None:
            y = canvas.flow(y, ("Right. ", "good bold"), (decision.since, "text"))
        if steps > 1:
            goal += f" Choice {attempt.at + 1} of {steps}."
        if not (steps > 1 and narrow and attempt.answer is not None):
            y = canvas.flow(y, (f"{GAMES[puzzle.game].short}. ", "accent bold"), (goal, "text bold")) + gap
        # A thumb likes two rows, but the facts of a deep puzzle come first.
        tall = 2 if canvas.width < PHONE and (steps == 1 or self.size.height >= TALL) else 1
        options = canvas.window(0, y, canvas.width, 8)
        y += draw_options(options, decision, tall, attempt.cursor, attempt.answer, self.pick) + gap
        if attempt.answer is None:
            changed = [(attempt.remark, "muted")] if self.tab == DAILY and attempt.remark else []
            return max(canvas.flow(y, *(changed or self._next_daily())), y + (1 if narrow or steps > 1 else 3))
        if attempt.to_play:
            return self._draw_line(canvas, y, attempt)
        end = canvas.flow(y, *attempt.explanation())
        remark = self.line_to_paste(attempt) if self.tab == DAILY else attempt.remark
        return max(canvas.flow(canvas.flow(end, (remark, "muted")), *self._next_daily()), y + 3)

    def _draw_line(self, canvas: Canvas, y: int, attempt: Attempt) -> int:
        """Tells the move that is being played out. A tap skips the rest."""
        verdict, *_ = attempt.explanation()
        told = ("The right line: ", "accent bold"), (attempt.position.goal, "text bold")
        end = max(canvas.flow(y, verdict, *told), y + 3)
        canvas.on_click(partial(self.pick, attempt.cursor), y=y, height=end - y)
        return end

    def _next_daily(self) -> list[Span]:
        if self.tab != DAILY or self.day != self.today:
            return []
        hours, minutes = attempts.wait_for_daily(self.now, self.zone)
        wait = f"{hours} h {minutes} min" if hours else f"{minutes} min"
        app = app_of(self)
        if self.zone or not app.profile.remote:
            return [(f"The next comes in {wait}.", "muted")]
        if app.narrow:
            return [(f"Next in {wait}, by the server's clock.", "muted")]
        return [(f"The next comes in {wait}, by the server's clock: see Settings.", "muted")]
