"""The table screen with a teacher at it, who says what has happened and which key to press."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import events

from sabacc_tui.catalog import GAMES
from sabacc_tui.text import capital
from sabacc_tui.ui.base import Item, app_of, nothing
from sabacc_tui.ui.lessons.script import Lesson
from sabacc_tui.ui.lessons.source import NOT_NOW, CueFrame, LessonSource
from sabacc_tui.ui.paint.canvas import Action, Canvas, Span, wrap
from sabacc_tui.ui.play.bars import ActionBar
from sabacc_tui.ui.play.board import Pointer
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.keys import Key


class TeacherBar(ActionBar):
    """Shows the teacher's words with the key to press under them. A tap on the words presses it."""

    table: "LessonScreen"

    def paint_words(self, canvas: Canvas) -> None:
        canvas.fill("panel")
        for y in range(canvas.height):
            canvas.put(0, y, "▌", "shift")
        canvas.on_click(self.table.press_pointed_key, height=canvas.height)
        inside, prompt = canvas.window(2, 0, canvas.width - 3, canvas.height), self.table.prompt()
        title, words = self.table.speech
        rows = len(wrap("".join(text for text, _ in prompt), inside.width))
        speech = inside.window(0, 0, inside.width, max(inside.height - rows, 2))
        if len(wrap(f"{title}\n{words}", speech.width)) <= speech.height:
            below = speech.flow(speech.flow(0, (title, "shift bold")), (words, "text"))
        else:
            below = speech.flow(0, (f"{title} ", "shift bold"), (words, "text"))
        inside.flow(below, *prompt)


class LessonScreen(TableScreen):
    def __init__(self, lesson: Lesson, alone: bool = False) -> None:
        # A lesson that stands `alone` leads only back to where it was asked for.
        self._alone = alone
        self.lesson, self.source = lesson, LessonSource(lesson)
        self._wrong_key = False
        super().__init__(self.source, resumed=False)
        self._actions = TeacherBar(self)

    @property
    def cue_frame(self) -> CueFrame | None:
        """The cue that the table is waiting at."""
        frame = self.model.frame
        return frame if isinstance(frame, CueFrame) and self.model.question is not None else None

    @property
    def speech(self) -> tuple[str, str]:
        """The teacher's title and words, or between cues the latest event. Never empty, so the board keeps its size."""
        if self.cue_frame:
            return self.cue_frame.cue.title, self.cue_frame.cue.words
        told = (self.board.in_brief(line.event) or line.text for line in reversed(self.model.lines) if line.event)
        return "Watch the table.", next(told, "")

    @speech.setter
    def speech(self, _: tuple[str, str] | None) -> None:
        self._wrong_key = False

    @property
    def pointer(self) -> Pointer | None:
        if not self.cue_frame:
            return None
        if self.board.tab != self.board_layout.first_tab and not self.board.dialog_keys():
            return Pointer("1", "go back to the table")
        if self.cue_frame.cue.key:
            return Pointer(self.cue_frame.cue.key, self.cue_frame.cue.to)
        key, to = self.board.key_for(self.cue_frame.wanted) if self.cue_frame.wanted else Pointer("enter")
        return Pointer(key, to or self.cue_frame.cue.to)

    def prompt(self) -> Sequence[Span]:
        if not (pointer := self.pointer):
            return []
        shown = Key(pointer.key, "", nothing).shown
        return [
            (f"{NOT_NOW} " if self._wrong_key else "", "bad bold"),
            ("Tap " if self.board.narrow else "Press ", "accent bold"),
            (f" {shown.title() if len(shown) > 1 else shown} ", "accent bold reverse"),
            (f" to {pointer.to}.", "accent bold"),
        ]

    def press_pointed_key(self) -> None:
        pointer = self.pointer
        if pointer and (key := next((key for key in self.offered() if key.key == pointer.key), None)):
            self.press(key.by_mouse())

    def say(self, notice: str) -> None:
        # Whatever was wrong with a key, the cure is the same.
        self._wrong_key = bool(notice)
        self.repaint()

    def stray_key(self, event: events.Key) -> None:
        typing = self.board.dialog_keys()
        super().stray_key(event)
        if not typing:
            self.say(NOT_NOW)

    def offered(self) -> list[Key]:
        leave = Key("escape", "leave the lesson", self.close)
        return self.board.dialog_keys() or [*(key for key in super().offered() if key.key != "escape"), leave]

    def file_keys(self) -> list[Key]:
        return []

    def table_keys(self) -> list[Key]:
        frame, pointer = self.cue_frame, self.pointer
        if not (frame and pointer):
            keys = [replace(key, refusal=NOT_NOW) for key in self.board.game_keys() if key.button]
            skip = Key("space", "skip", self.model.skip, answers=True)
            return [skip, replace(skip, key="enter", label=""), *keys]
        if not frame.wanted:
            go_on = self._finish if self.source.finished else partial(self.source.go_on, frame.question)
            label = capital(frame.cue.to)
            return [Key("enter", label, go_on, button=True, answers=True), Key("space", "", go_on, answers=True)]
        return [
            replace(key, label=key.label if key.button else "", refusal=NOT_NOW)
            if key.key != pointer.key and (key.key in self.board.SHORTCUTS or (frame.cue.key and key.answers))
            else key
            for key in self.board.game_keys()
        ]

    def _finish(self) -> None:
        self._offer_more()
        # Last, so that any trouble with the file is told in the dialog, and not as a wrong key.
        app_of(self).finish_lesson(self.lesson.game)

    def _offer_more(self) -> None:
        app, game, games = app_of(self), self.lesson.game, list(GAMES)
        parting = f"{self.lesson.parting} {self.lesson.parting_keys}".strip()
        if self._alone:
            app.ask("That's the lesson", parting, [Item("Done", self.close)])
            return
        items = [Item(f"Play {GAMES[game].title} now", partial(self._leave_for, self._new_game))]
        for following in games[games.index(game) + 1 :][:1]:
            learn = partial(self._leave_for, partial(app.learn, following))
            items.append(Item(f"Next lesson: {GAMES[following].title}", learn))
        app.ask("That's the lesson", parting, [*items, Item("Back to the menu", self.close)])

    def _leave_for(self, action: Action) -> None:
        self.close()
        action()

    def _new_game(self) -> None:
        from sabacc_tui.description.night_form import NightForm
        from sabacc_tui.ui.screens.new_game import NewGame

        app = app_of(self)
        app.push_screen(NewGame(app, NightForm(app, game=self.lesson.game)))
