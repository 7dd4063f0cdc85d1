"""The reactive model of a table, which plays a queue of frames.

A frame is shown only once its event's animation is over, so nothing can be told early: the log, the numbers and the
prompt all read `frame`, and only an animation looks ahead, at `coming`.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from textual.reactive import var
from textual.widget import Widget

from sabacc_tui.engine.bout import Event, View
from sabacc_tui.engine.steps import Move
from sabacc_tui.engine.voice import Voice
from sabacc_tui.model.night import Note
from sabacc_tui.model.talk import Talk, greetings, just_met
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.settings import SPEEDS
from sabacc_tui.table.books import bout_title
from sabacc_tui.table.frames import Frame, NightView, Ticket
from sabacc_tui.table.host import FrameSource
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.play.timing import LONGEST_MOMENT, MOMENT_SECONDS, Moment, Timing

TICK = 1 / 24
LOG_LINES = 600
# A screen this many frames behind the table stops animating until it has caught up.
FAR_BEHIND = 60


class LogLine(NamedTuple):
    text: str
    event: Event | None = None
    ink: str = ""
    # Whether it has a line of its own in a small window, so that the last few lines leave it out.
    aside: bool = False


def heading(title: str) -> LogLine:
    return LogLine(f"── {title} ──")


class TableModel(Widget):
    frame: var[Frame] = var(None, always_update=True, init=False)  # type: ignore[arg-type]
    coming: var[Frame | None] = var(None, init=False)
    moment: var[Moment | None] = var(None, init=False)
    # How far the coming event or the moment has played, from 0 to 1.
    progress = var(1.0, init=False)
    # After a resume, nothing moves until a key is pressed.
    asleep = var(False, init=False)

    def __init__(self, source: FrameSource, resumed: bool, prepare: Callable[[Frame], Awaitable[Timing]]) -> None:
        """`prepare` readies the screen for a frame, and says how long it takes."""
        super().__init__()
        self.display = False
        self.source = source
        self.lines: deque[LogLine] = deque(maxlen=LOG_LINES)
        self.covered = False
        self.skipping = False
        self.shown_at = 0.0
        self._prepare = prepare
        self._answered: Ticket | None = None
        self._logged: tuple[int, int, int | None] = (0, 0, None)
        # The last bout whose result has waited for a key.
        self._held = 0
        self._idle = False
        self._jump: Frame | None = None
        # The last thing that a patron said in this bout.
        self.talk = ""
        # How the patrons have just greeted the player, until the screen takes it.
        self.greeting = ""
        self._greeted = False
        self._notes: tuple[Note, ...] = ()
        self._news, self._skipped = asyncio.Event(), asyncio.Event()
        first = source.frames[0]
        self._write_log(first)
        self.set_reactive(TableModel.frame, first)
        self.set_reactive(TableModel.asleep, resumed and source.frames[-1].question is None and not first.night.ended)

    @property
    def question(self) -> Ticket | None:
        """The question on screen, unless it has been answered."""
        return None if self.moment or self.frame.question == self._answered else self.frame.question

    @property
    def busy(self) -> bool:
        """Whether things are happening that the player could skip."""
        return bool(self.moment) or (self.question is None and not self.frame.night.ended and not self.passing_to)

    @property
    def voice(self) -> Voice:
        return self.voice_of(self.frame.view)

    @property
    def standings(self) -> NightView:
        """At a shared keyboard nobody is "you"."""
        return replace(self.frame.night, me=None) if self.source.hot_seat else self.frame.night

    def voice_of(self, view: View) -> Voice:
        return Voice(view.setup.names) if self.source.hot_seat else view.voice

    @property
    def passing_to(self) -> str:
        """Who the keyboard must be handed to before the table can go on."""
        frames = self.source.frames
        return frames[0].night.me.name if self._idle and frames and frames[0].handover and frames[0].night.me else ""

    def hand_over(self) -> None:
        """Call this once the curtain hides the table."""
        self._write_log(frame := self.source.frames.popleft())
        self._stop_skipping()
        self.frame = frame

    def play(self, move: Move) -> None:
        if (question := self.question) is not None and not self.frame.refusal(move):
            self._answered = question
            self.source.play(move, question)

    def jump_to(self, frame: Frame) -> None:
        """Jump to another moment, which may be an earlier one."""
        self.source.frames.clear()
        self.source.frames.append(frame)
        self._jump = frame
        self.skip()
        self.wake()

    def skip(self) -> None:
        """Go straight to the next thing that the player must decide."""
        self.skipping = True
        self._skipped.set()

    def _stop_skipping(self) -> None:
        self.skipping = False
        self._skipped.clear()

    def wake(self) -> None:
        self._news.set()

    def watch_asleep(self) -> None:
        self.wake()

    def on_mount(self) -> None:
        self.source.on_news = self.wake
        self.run_worker(self._run())

    async def _run(self) -> None:
        frames = self.source.frames
        while True:
            self._news.clear()
            self._idle = False
            while frames and not (self.asleep or (self.covered and self.source.pauses) or frames[0].handover):
                if self._holds_result(frames[0]):
                    break
                await self._play(frames.popleft())
            self._idle = True
            if not frames:
                self.source.catch_up()
            self.mutate_reactive(TableModel.frame)
            await self._news.wait()

    def _holds_result(self, coming: Frame) -> bool:
        """Stops once between bouts, at a table that deals by itself."""
        shown = self.frame.night.bouts
        asked_for = self._answered is not None and self._answered == self.frame.question
        if self.source.holds_results and self.frame.view.result and self._held != shown != coming.night.bouts:
            self._held, self.asleep = shown, not asked_for
            self._stop_skipping()
        return self.asleep

    async def _play(self, frame: Frame) -> None:
        behind = not self.source.pauses and (len(self.source.frames) > FAR_BEHIND or self.covered)
        speed = 0 if behind else SPEEDS[app_of(self).settings.speed]
        timing = await self._prepare(frame)
        if timing.ends_skip and not self._jump:
            self._stop_skipping()
        await self._wait(self.shown_at + timing.before * speed - monotonic())
        if speed and app_of(self).overloaded:
            # The table keeps its pace, or it would only make more work.
            await self._wait(timing.motion * speed)
        elif speed:
            await self._lead_up_to(frame, timing, speed)
        await app_of(self).wait_to_show()
        if jumped := frame is self._jump:
            self._jump, self._logged = None, (0, 0, None)
            self.lines.clear()
        self._write_log(frame)
        await self._greet(frame)
        if frame.event or frame.question != self.frame.question:
            self.shown_at = monotonic()
        if jumped or frame.question is not None or frame.night.ended or frame.night.between:
            self._stop_skipping()
        self.frame = frame
        await self._wait(timing.after * speed)

    async def _lead_up_to(self, frame: Frame, timing: Timing, speed: float) -> None:
        # An event can move only on the table that it happened at.
        if timing.motion and (frame.night.bouts, frame.view.seat) == (self.frame.night.bouts, self.frame.view.seat):
            self.coming = frame
            await self._run_progress(timing.motion * speed)
        for moment in timing.moments:
            if not self.skipping:
                self.moment = moment
                await self._run_progress(min(MOMENT_SECONDS * speed, LONGEST_MOMENT) * moment.length)
        self.coming = self.moment = None

    async def _run_progress(self, seconds: float) -> None:
        start = monotonic()
        while not self.skipping and (elapsed := monotonic() - start) < seconds:
            self.progress = elapsed / seconds
            await self._wait(TICK)
            await app_of(self).wait_to_animate()
        self.progress = 1.0

    async def _wait(self, seconds: float) -> None:
        if seconds > 0 and not self.skipping:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._skipped.wait()

    def _write_log(self, frame: Frame) -> None:
        view, (bout, logged, seat) = frame.view, self._logged
        passed = self.source.hot_seat and seat != view.seat
        if passed:
            self.lines.clear()
            self._notes = ()
        if passed or bout != frame.night.bouts:
            self.lines.append(heading(bout_title(view.setup, frame.night.brawling)))
            logged, self._greeted = 0, False
        if not logged:
            self.talk, self._talk_over = "", False
            self._talk = Talk(view.setup, list(map(frame.night.player, frame.night.sitting)), frame.night.said)
        me = None if self.source.hot_seat else frame.night.me
        notes = [LogLine(note.told_to(me), ink="accent") for note in frame.night.notes if note not in self._notes]
        # During a bout the notes tell how it began, and afterwards what came of it.
        if not view.result:
            self.lines.extend(notes)
        for event in view.log[logged:]:
            if text := event.tell(self.voice_of(view)):
                self.lines.append(LogLine(text, event))
            self._log_talk(self._talk.about(event))
        if view.result and not self._talk_over:
            self._talk_over = True
            for words in self._talk.after(view.result):
                self._log_talk(words)
        if view.result:
            self.lines.extend(notes)
        self._logged, self._notes = (frame.night.bouts, len(view.log), view.seat), frame.night.notes

    def _log_talk(self, words: str) -> None:
        if words:
            self.talk = words
            self.lines.append(LogLine(words, ink="shift"))

    async def _greet(self, frame: Frame) -> None:
        """At the player's first move, when it won't be scrolled away by the deal."""
        night = frame.night
        if self._greeted or not (frame.question and night.me) or night.between:
            return
        self._greeted = True
        patrons = just_met(night.me, map(night.player, night.sitting))
        if patrons and self.source.at_first_move():
            with suppress(BadFile, OSError):
                statistics = await asyncio.to_thread(app_of(self).profile.statistics.read)
                for words in greetings(patrons, statistics.rivals):
                    self.greeting = words
                    self.lines.append(LogLine(words, ink="shift"))
