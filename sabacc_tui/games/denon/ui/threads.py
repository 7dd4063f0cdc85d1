"""The list of forum threads, and starting one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sabacc_tui.games.denon.forum.files import SavedThread, read_thread, start_thread, thread_files
from sabacc_tui.games.denon.forum.form import ABOUT, ThreadForm
from sabacc_tui.games.denon.forum.thread import Thread
from sabacc_tui.games.denon.ui.thread_screen import ThreadScreen
from sabacc_tui.schema import BadFile
from sabacc_tui.text import clean
from sabacc_tui.ui.base import BaseApp, Item, app_of, nothing
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.screens.home import Home
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage, rows_of
from sabacc_tui.ui.widgets.keys import Key


def show_threads(app: BaseApp) -> None:
    app.push_screen(Threads() if thread_files(app.profile) else NewThread(app))


class NewThread(FormPage):
    heading = "A new forum thread"

    def __init__(self, app: BaseApp) -> None:
        self.form = ThreadForm(app.settings.name)
        super().__init__(self.form.values)

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        return rows_of(self.form)

    def note(self, key: str) -> list[Span]:
        return [(self.form.notes()[key], "text"), (ABOUT, "muted")]

    def buttons(self) -> list[Key]:
        return [Key("enter", self.form.GO, self._start, self.form.refusal, button=True)]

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
        new = Item("A new thread", lambda: self.app.push_screen(NewThread(app_of(self))), ABOUT)
        return [*map(self._item, self._files), new]

    def _item(self, file: Path) -> Item:
        try:
            thread = read_thread(file)
        except BadFile:
            return Item(clean(file.stem), partial(self._open, file), "It is damaged.")
        return Item(thread.title, partial(self._open, file), thread.stage)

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
