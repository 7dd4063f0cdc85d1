"""The list of forum threads, and starting one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sabacc_tui.catalog import GAMES
from sabacc_tui.games.denon.forum.files import SavedThread, read_thread, start_thread, thread_files
from sabacc_tui.games.denon.forum.thread import Thread
from sabacc_tui.games.denon.ui.thread_screen import ThreadScreen
from sabacc_tui.model.posts import MARKUPS
from sabacc_tui.schema import BadFile
from sabacc_tui.text import NAME_LENGTH, clean
from sabacc_tui.ui.base import BaseApp, Item, app_of, nothing
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.screens.home import Home
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage
from sabacc_tui.ui.widgets.keys import Key

_NOTES = {
    "name": "Who you play in the thread.",
    "topic": "A few words, to tell this thread from your others. Or none.",
    "players": "How many are playing, you included. Only your chance of winning depends on it.",
    "markup": "Most forums take BBCode. Reddit, Discourse and Discord take Markdown.",
}
_ABOUT = "Play your side of a hand of Denon Rules in a forum. You type its dice, and get each post ready to paste."


def show_threads(app: BaseApp) -> None:
    app.push_screen(Threads() if thread_files(app.profile) else NewThread(app))


class NewThread(FormPage):
    heading = "A new forum thread"

    def __init__(self, app: BaseApp) -> None:
        super().__init__({"name": app.settings.name, "topic": "", "players": Thread.players, "markup": Thread.markup})

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        values, markups = self.values, {key: markup.name for key, markup in MARKUPS.items()}
        return [
            TextRow("name", "Character", values["name"], NAME_LENGTH),
            TextRow("topic", "Thread", "", NAME_LENGTH),
            Stepper("players", "Players", {seats: str(seats) for seats in GAMES["denon"].seats}, values["players"]),
            Stepper("markup", "Posts in", markups, values["markup"]),
        ]

    def note(self, key: str) -> list[Span]:
        return [(_NOTES[key], "text"), (_ABOUT, "muted")]

    def buttons(self) -> list[Key]:
        refusal = None if self.values["name"] else "Type your character's name first."
        return [Key("enter", "Start", self._start, refusal, button=True)]

    def _start(self) -> None:
        app = app_of(self)
        with app.reporting("It can't be saved"):
            saved = start_thread(app.profile, Thread(**self.values))
            self.close()
            app.push_screen(ThreadScreen(saved))


class Threads(Home):
    DEFAULT_CSS = "Threads Menu { width: 50; max-height: 10; }"
    heading = "Forum threads"

    def items(self) -> list[Item]:
        self._files = thread_files(app_of(self).profile)
        new = Item("A new thread", lambda: self.app.push_screen(NewThread(app_of(self))), _ABOUT)
        return [*map(self._item, self._files), new]

    def _item(self, file: Path) -> Item:
        try:
            thread = read_thread(file)
        except BadFile:
            return Item(clean(file.stem), partial(self._open, file), "It is damaged.")
        return Item(": ".join(filter(None, (thread.name, thread.topic))), partial(self._open, file), thread.stage)

    def _open(self, file: Path) -> None:
        with app_of(self).reporting("That thread can't be opened"):
            self.app.push_screen(ThreadScreen(SavedThread(file, read_thread(file))))

    def _ask_to_delete(self) -> None:
        items = [Item("Keep it", nothing), Item("Delete it", partial(self._delete, self._files[self.menu.cursor]))]
        app_of(self).ask(f"Delete {self.menu.current.label}?", "Its rolls and posts are gone for good.", items)

    def _delete(self, file: Path) -> None:
        with app_of(self).reporting("It wasn't deleted"):
            file.unlink(missing_ok=True)
        self.show_items()

    def thumb_keys(self) -> list[Key]:
        on_a_thread = self.menu.cursor < len(self.menu.items) - 1
        return [*([Key("d", "Delete", self._ask_to_delete)] if on_a_thread else []), Key("escape", "Back", self.close)]

    def offered(self) -> list[Key]:
        return [*self.menu.offered(), *self.thumb_keys()]
