"""The list of saved games."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from sabacc_tui.catalog import GAMES
from sabacc_tui.storage.saves import Entry
from sabacc_tui.table.opening import history_of
from sabacc_tui.table.standing import standing
from sabacc_tui.text import clean
from sabacc_tui.ui.base import BaseApp, Item, cantina, nothing
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.widgets.form import Line
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.menu import Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred

WITH_STANDING = 70


def _draw_columns(row: Canvas, cells: tuple[str, str, str, str], ink: str) -> None:
    """A narrow screen has the standing under the list."""
    game = max(len(game.short) for game in GAMES.values()) + 1
    name = row.width - game - 14 if row.width < WITH_STANDING else max(row.width - game - 59, 15)
    x = 0
    for width, cell in zip((name, game, 13, row.width - name - game - 16), cells, strict=True):
        row.put(x, 0, fit(cell, width), ink)
        x += width + 1


class SaveList(Menu):
    entries: list[Entry] = []
    LOOK_FIRST = True

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self.entries:
            draw_centred(canvas, 2, "No saved games yet. A night is saved as soon as you sit down.", "muted")

    def draw_heading(self, canvas: Canvas) -> int:
        row = canvas.window(3, 0, canvas.width - 4 - self.scrollbar_size_vertical, 1)
        _draw_columns(row, ("Name", "Game", "Played", "Standing"), "muted bold")
        return canvas.paragraph(1, "─" * canvas.width, "line")

    def draw_caption(self, canvas: Canvas) -> int:
        if not self.entries:
            return 1
        entry = self.entries[self.cursor]
        words = entry.name
        # A sync tool's conflict copy has the same name as its original.
        if any(other.name == entry.name and other is not entry for other in self.entries):
            words += f", in {clean(entry.file.name, 60)}"
        if canvas.width < WITH_STANDING:
            words += f"\n{standing(entry)}"
        return draw_centred(canvas, 0, words, "muted")

    def paint_item(self, row: Canvas, place: int, ink: str) -> None:
        entry = self.entries[place]
        game = GAMES[entry.save.night.game].short if entry.save else ""
        date = f"{entry.modified:%d %b %H:%M}" if entry.modified else ""
        _draw_columns(row, (entry.name, game, date, standing(entry)), ink)


class SavedGames(Page[None]):
    DEFAULT_CSS = """
    #saves { max-width: 110; padding-top: 1; }
    #saves SaveList { height: 1fr; }
    """
    heading = "Saved games"

    def __init__(self, app: BaseApp) -> None:
        super().__init__()
        self.saves = app.profile.saves
        self.list = SaveList([], self.press)

    def body(self) -> ComposeResult:
        yield Vertical(Sheet(self.list.draw_heading), self.list, Sheet(self.list.draw_caption), id="saves")

    def on_mount(self) -> None:
        self._read()

    def _read(self) -> None:
        self.list.entries = self.saves.entries()
        self.list.show([Item(entry.name, partial(cantina(self).resume, entry)) for entry in self.list.entries])
        self.repaint()

    def offered(self) -> list[Key]:
        actions = [
            Key("l", "look back", self._look_back),
            Key("r", "rename", self._ask_name),
            Key("d", "delete", self._ask_to_delete),
        ]
        return [*self.list.offered("open"), *(actions if self.list.entries else []), *super().offered()]

    def _look_back(self) -> None:
        entry = self.list.entries[self.list.cursor]
        if entry.save and (finished := entry.save.night.finished):
            cantina(self).look_back(history_of(entry), finished[-1])
        else:
            self.say("It has no finished hand to look back on.")

    def _ask_name(self) -> None:
        entry = self.list.entries[self.list.cursor]
        line = Line(entry.name)
        items = [Item("Rename", lambda: self._rename(entry, line.words)), Item("Cancel", nothing)]
        cantina(self).ask("A new name", "", items, line)

    def _rename(self, entry: Entry, name: str) -> None:
        with cantina(self).reporting("It wasn't renamed"):
            self.saves.rename(entry.file, name)
        self._read()

    def _ask_to_delete(self) -> None:
        entry = self.list.entries[self.list.cursor]
        words = f"{entry.name}: {standing(entry)}.\nIts history goes too, and this can't be undone."
        cantina(self).ask(
            "Delete this game?", words, [Item("Keep it", nothing), Item("Delete it", partial(self._delete, entry))]
        )

    def _delete(self, entry: Entry) -> None:
        with cantina(self).reporting("It wasn't deleted"):
            self.saves.delete(entry.file)
        self._read()
