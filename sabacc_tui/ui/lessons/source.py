"""The table of a lesson. Rivals and dice follow the record, and nothing is saved."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sabacc_tui.catalog import begin
from sabacc_tui.engine.bots import DEFAULT_LEVEL
from sabacc_tui.engine.bout import Event, Setup
from sabacc_tui.engine.steps import Move, Play
from sabacc_tui.model.night import Night
from sabacc_tui.table import books
from sabacc_tui.table.frames import Frame, Ticket
from sabacc_tui.table.host import FrameSource
from sabacc_tui.table.opening import save_from
from sabacc_tui.table.table import Table
from sabacc_tui.ui.lessons.script import NEW_HAND, Cue, Lesson

NOT_NOW = "Not this time."


@dataclass(frozen=True, slots=True, kw_only=True)
class CueFrame(Frame):
    """The table at rest for a cue. It refuses every move but the record's, so the buttons do too."""

    cue: Cue
    wanted: Move | None

    def refusal(self, move: Move) -> str | None:
        return None if move == self.wanted else NOT_NOW


class LessonSource(FrameSource):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.lesson, self._place = lesson, 0
        night = save_from(lesson.record, Path("Lesson")).night
        self._me = night.sitting[lesson.seat - 1]
        players = tuple(replace(one, bot="" if one.id == self._me else DEFAULT_LEVEL) for one in night.players)
        self._begin(replace(night, players=players), lesson.record.setup)
        self._unshown: deque[Frame] = deque()
        self.frames.append(self._frame(None))
        self._run(lesson.record.steps)

    @property
    def finished(self) -> bool:
        """Whether the last cue has been reached."""
        return self._place == len(self.lesson.cues) - 1

    def play(self, move: Move, question: Ticket | None) -> None:
        self.go_on(question)

    def go_on(self, question: Ticket | None) -> None:
        if question == (self._me, self._place) and not self.finished:
            cue = self.lesson.cues[self._place]
            self._place += 1
            self._run(cue.steps, cue.until)
            self.on_news()

    def _begin(self, night: Night, setup: Setup) -> None:
        self._table = Table(night, begin(setup))
        self._table.on_event = self._note

    def _take(self, step: str) -> None:
        bout = self._table.bout
        if step != NEW_HAND:
            bout.apply(bout.parse(step))
            return
        assert bout.result, "A lesson must finish a hand before it deals another."
        night = books.begin_bout(books.settle(self._table.night, self.lesson.game, bout.result))
        self._begin(night, books.setup_for(night, bout.setup.rules, bout.setup.venue))

    def _wanted(self, cue: Cue) -> Move | None:
        first = self._table.bout.parse(cue.steps[0]) if cue.steps and cue.steps[0] != NEW_HAND else None
        return first.move if isinstance(first, Play) and first.seat == self.lesson.seat else None

    def _frame(self, event: Event | None) -> Frame:
        frame = self._table.frame(self._me, event)
        return replace(frame, question=None, night=replace(frame.night, between=False))

    def _note(self, event: Event) -> None:
        if event.seen_by(self.lesson.seat):
            self._unshown.append(self._frame(event))

    def _run(self, steps: Sequence[str], until: str = "") -> None:
        cue = self.lesson.cues[self._place]
        for step in steps:
            self._take(step)
        rest = self._frame(None)
        while self._unshown:
            self.frames.append(frame := self._unshown.popleft())
            if type(frame.event).__name__ == until:
                rest = frame
                break
        question, wanted = (self._me, self._place), self._wanted(cue)
        self.frames.append(CueFrame(None, view=rest.view, night=rest.night, question=question, cue=cue, wanted=wanted))
