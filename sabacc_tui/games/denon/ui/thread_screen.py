"""A forum thread on Denon's own screen: its dice are typed in, and its posts are there to copy."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual import events as keyboard

from sabacc_tui.engine.steps import Illegal, Move
from sabacc_tui.games.denon.forum.files import SavedThread
from sabacc_tui.games.denon.forum.frames import frames_of
from sabacc_tui.games.denon.forum.thread import SCORE_HELP, Thread
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.posts import Post
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.thread_layout import ThreadLayout
from sabacc_tui.model.posts import MARKUPS
from sabacc_tui.table.frames import Frame, Ticket
from sabacc_tui.table.host import FrameSource
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.post import ForumPost
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.dialog import Prompt
from sabacc_tui.ui.widgets.keys import Key


class ThreadSource(FrameSource):
    def __init__(self, on_post: Callable[[Post], object]) -> None:
        super().__init__()
        self._on_post, self._asked = on_post, 0

    def play(self, move: Move, question: Ticket | None) -> None:
        if isinstance(move, Post):
            self._on_post(move)

    def show(self, thread: Thread, rolled: bool = False) -> None:
        """Shows how a thread stands, after the dice of its latest round if those have just been `rolled`."""
        *moving, rest = frames_of(thread)
        self._asked += 1
        if rolled and not thread.dice:
            self.frames.extend(frame for frame in moving if isinstance(frame.event, events.Dealt | events.Posted))
        self.frames.append(replace(rest, question=(thread.name, self._asked)))
        self.on_news()


class ThreadBoard(DenonBoard):
    showing_down = False

    def status(self) -> str:
        return "Denon Rules, by forum"


class ThreadScreen(TableScreen):
    UNTABBED = "Forum thread"

    def __init__(self, saved: SavedThread) -> None:
        self.saved, self.source = saved, ThreadSource(self._post)
        self.source.show(saved.thread)
        super().__init__(self.source, resumed=False)

    @property
    def thread(self) -> Thread:
        return self.saved.thread

    def _make_board(self) -> None:
        self.board = ThreadBoard(self.model)
        self.board_layout = self.thread_layout = ThreadLayout(self.board, self.saved)

    def tabs(self) -> Sequence[str]:
        # The tabs' keys are digits, which a roll needs.
        return [] if self.thread.dice or self.thread.done else super().tabs()

    def _change(self, change: Callable[[], Thread], rolled: bool = False) -> str:
        """Saves a change and shows it, or returns why it is refused."""
        refusal, before = "", self.thread
        with app_of(self).reporting("It wasn't saved"):
            try:
                self.saved.change(change())
            except Illegal as reason:
                refusal = str(reason)
        self.thread_layout.typed = ""
        if self.thread is not before or self.model.question is None:
            self.source.show(self.thread, rolled and self.thread is not before)
        return refusal

    def _do(self, change: Callable[[], Thread], rolled: bool = False) -> None:
        self.say(self._change(change, rolled))

    def _post(self, post: Post) -> None:
        self._do(partial(self.thread.posting, post), rolled=True)

    def _enter_roll(self) -> None:
        if typed := self.thread_layout.typed:
            self._do(partial(self.thread.rolling, typed), rolled=True)
        else:
            # A phone's keyboard comes up only for a box.
            self._ask(self.thread.stage, "Type what it shows, or all the rolls that are due.", Thread.rolling)

    def _ask(self, title: str, words: str, change: Callable[[Thread, str], Thread]) -> None:
        def attempt(typed: str) -> str:
            return self._change(partial(change, self.thread, typed), rolled=not self.thread.done)

        self.app.push_screen(Prompt(title, words, "", "Enter it", attempt, lambda typed: self.repaint()))

    def stray_key(self, event: keyboard.Key) -> None:
        layout = self.thread_layout
        if self.thread.dice and event.key in (*"0123456789", "backspace"):
            layout.typed = layout.typed[:-1] if event.key == "backspace" else (layout.typed + event.key)[:4]
        self.say("")

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        if not self.tabs():
            self.board.tab = self.board_layout.first_tab
        super().frame_changed(before, frame)

    def prompt(self) -> Sequence[Span]:
        thread = self.thread
        if self.model.question is None or not (thread.dice or thread.done):
            return self.board.prompt() if self.model.question else []
        if thread.done:
            return [(f"▸ {thread.stage}", "accent bold")]
        first = "Paste your post. " if thread.pending and not thread.dice[0][2] else ""
        return [(f"▸ {first}{thread.stage} ", "accent bold"), ("Type what it shows.", "text")]

    def offered(self) -> list[Key]:
        thread = self.thread
        if self.model.question is None:
            keys = [Key("space", "skip", self.model.skip)]
        elif thread.dice:
            keys = [
                Key("enter", "Enter the roll", self._enter_roll, button=True, answers=not self.thread_layout.typed),
                Key("r", "Roll for me", partial(self._do, thread.rolled_here, rolled=True), button=True),
            ]
        elif thread.done:
            keys = [
                Key("a", "Add a score", partial(self._ask, "A final score", SCORE_HELP, Thread.scoring), button=True)
            ]
        else:
            keys = [replace(key, label="Write the post") if key.move else key for key in self.board.game_keys()]
            # Space has just skipped the dice, and once more it would change the post unseen.
            keys = [*(key for key in keys if key.key != "space"), self.hint_key()]
        if post := thread.post:
            page = partial(ForumPost, post, f"{thread.name} {thread.topic}", thread.markup)
            keys.append(
                Key("c", "Copy post", partial(app_of(self).copy, MARKUPS[thread.markup].post(post)), button=True)
            )
            keys.append(Key("v", "as text", lambda: self.app.push_screen(page())))
        if thread.steps:
            keys.append(Key("u", "take back", partial(self._do, thread.taken_back)))
        leave = [Key("question_mark", "help", self.table_menu.show_help), Key("escape", "back", self.close)]
        return [*keys, *self.tab_keys(), *leave]
