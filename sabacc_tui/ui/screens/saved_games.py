"""The list of saved games."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.days import zone_called
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.saves import Entry, Saves
from sabacc_tui.table.opening import history_of
from sabacc_tui.table.standing import standing
from sabacc_tui.text import capital, clean, signed
from sabacc_tui.ui.base import BaseApp, Item, app_of, nothing
from sabacc_tui.ui.paint.canvas import Canvas, cell_len, fit
from sabacc_tui.ui.paint.charts import draw_balance, tone
from sabacc_tui.ui.widgets.dialog import Prompt
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.menu import Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted, Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import paging_buttons


def _draw_columns(row: Canvas, cells: tuple[str, str, str, str], name: int, ink: str) -> None:
    game = max(len(game.short) for game in GAMES.values()) + 1
    x = 0
    for width, cell in zip((name, game, 13, row.width - name - game - 16), cells, strict=True):
        row.put(x, 0, fit(cell, width), ink)
        x += width + 1


class SaveList(Menu):
    """The menu of saved games, which reads a save only once its row comes into view."""

    LOOK_FIRST = DETAILED = True

    def __init__(self, saves: Saves, press: Callable[[Key], object]) -> None:
        super().__init__([], press)
        self._saves = saves
        self._files: list[Path] = []
        self._entries: dict[Path, Entry] = {}

    def read(self) -> None:
        self._files, self._entries = self._saves.files(), {}
        self.show([Item(file.stem, lambda: app_of(self).resume(self.chosen)) for file in self._files])

    def entry(self, place: int) -> Entry:
        if (file := self._files[place]) not in self._entries:
            self._entries[file] = self._saves.entry(file)
        return self._entries[file]

    @property
    def chosen(self) -> Entry:
        return self.entry(self.cursor)

    def name_width(self, row: Canvas) -> int:
        """The width for names. A long one takes room from the standing, which is also shown under the list."""
        longest = max((cell_len(self.entry(place).name) for place in self.in_view), default=0)
        return min(max(longest + 1, 15), row.width - 38)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self.items:
            draw_centred(canvas, 2, "No saved games yet. A night is saved as soon as you sit down.", "muted")

    def draw_heading(self, canvas: Canvas) -> int:
        row = canvas.window(3, 0, canvas.width - 4 - self.scrollbar_size_vertical, 1)
        _draw_columns(row, ("Name", "Game", "Played", "Standing"), self.name_width(row), "muted bold")
        return canvas.paragraph(1, "─" * canvas.width, "line")

    def draw_caption(self, canvas: Canvas) -> int:
        if not self.items:
            return 1
        entry = self.chosen
        words = entry.name
        # A sync tool's conflict copy has the same name as its original.
        if any(other.name == entry.name and other is not entry for other in self._entries.values()):
            words += f", in {clean(entry.file.name, 60)}"
        words = f"{words}: {standing(entry)}"
        return max(draw_centred(canvas, 0, words, "muted"), 3 if self.pitch > 1 else 2)

    def paint_item(self, row: Canvas, place: int, ink: str) -> None:
        entry = self.entry(place)
        game = GAMES[entry.save.night.game].short if entry.save else ""
        zone = zone_called(app_of(self).settings.time_zone)
        date = f"{entry.modified.astimezone(zone):%d %b %H:%M}" if entry.modified else ""
        if row.height > 1:
            row.put(0, 0, fit(entry.name, row.width), "text bold" if ink == "text" else ink)
            self.paint_detail(row, place, f"{game or 'Damaged'} · {date}")
        else:
            _draw_columns(row, (entry.name, game, date, standing(entry)), self.name_width(row), ink)


class Preview(Painted):
    """The chosen night's players and fortunes, where there is room for them."""

    def __init__(self, saves: SaveList) -> None:
        super().__init__()
        self.saves = saves

    def paint(self, canvas: Canvas) -> None:
        if not (self.saves.items and (save := self.saves.chosen.save)):
            return
        night, half = save.night, canvas.width // 2
        seats = canvas.window(0, 0, half, canvas.height).frame("At the table")
        for y, player in enumerate(sorted(night.seated, key=lambda player: -player.net)):
            seats.right(seats.width, y, (signed(player.net), tone(player.net)))
            end = seats.right(seats.width - 10, y, (f"{player.credits:,}", "text bold"))
            seats.put(0, y, fit(player.name, end - 1), "text" if player.bot else "accent bold")
        rules = night.summary(GAMES[night.game], save.record.setup.rules, save.record.setup.venue)
        seats.paragraph(len(night.seated) + 1, "\n".join(rules), "muted")
        me, start = (night.people or night.seated)[0], save.record.setup.rules.starting_credits
        chart = canvas.window(half, 0, canvas.width - half, canvas.height).frame(f"Credits, from {start:,}")
        draw_balance(chart, [credits - start for credits in (*me.trend, me.credits)])


class SavedGames(Page[None]):
    DEFAULT_CSS = """
    #saves { max-width: 120; padding-top: 1; }
    #saves SaveList { height: 1fr; }
    #saves Preview { height: 18; display: none; }
    SavedGames.-tall #saves Preview { display: block; }
    SavedGames.-narrow #saves #columns, SavedGames.-narrow #saves Preview { display: none; }
    """
    THUMBS = True
    heading = "Saved games"

    def __init__(self, app: BaseApp) -> None:
        super().__init__()
        self.saves = app.profile.saves
        self.list = SaveList(self.saves, self.press)

    def body(self) -> ComposeResult:
        with Vertical(id="saves"):
            yield Sheet(self.list.draw_heading, id="columns")
            yield self.list
            yield Sheet(self.list.draw_caption)
            yield Preview(self.list)

    def on_mount(self) -> None:
        for moving in ("cursor", "scroll_y"):
            self.watch(self.list, moving, self.repaint, init=False)
        self._read()

    def _read(self) -> None:
        self.list.read()
        self.repaint()

    def _actions(self) -> list[Key]:
        if not self.list.items:
            return []
        return [
            Key("l", "look back", self._look_back),
            Key("r", "rename", self._ask_name),
            Key("d", "delete", self._ask_to_delete),
        ]

    def offered(self) -> list[Key]:
        return [*self.list.offered("open"), *self._actions(), *super().offered()]

    def thumb_keys(self) -> list[Key]:
        actions = [replace(key, label=capital(key.label)) for key in self._actions()]
        keys = [*actions, *super().thumb_keys(), *paging_buttons(self.list)]
        return [*keys, Key("enter", "Open", self.list.current.action, button=True)] if actions else keys

    def _look_back(self) -> None:
        entry = self.list.chosen
        if entry.save and (finished := entry.save.night.finished):
            app_of(self).look_back(history_of(entry), finished[-1])
        else:
            self.say("It has no finished hand to look back on.")

    def _ask_name(self) -> None:
        entry = self.list.chosen
        rename = partial(self._rename, entry)
        self.app.push_screen(Prompt("A new name", "", entry.name, "Rename", rename, lambda _: self._read()))

    def _rename(self, entry: Entry, name: str) -> str:
        """Renames a save, and returns what went wrong, if anything did."""
        try:
            self.saves.rename(entry.file, name)
        except BadFile as fault:
            return fault.faults[0]
        except OSError as error:
            return f"It wasn't renamed: {cause(error)}. Free some space or check the folder, then try again."
        return ""

    def _ask_to_delete(self) -> None:
        entry = self.list.chosen
        words = f"{entry.name}: {standing(entry)}.\nIts history goes too, and this can't be undone."
        app_of(self).ask(
            "Delete this game?", words, [Item("Keep it", nothing), Item("Delete it", partial(self._delete, entry))]
        )

    def _delete(self, entry: Entry) -> None:
        with app_of(self).reporting("It wasn't deleted"):
            self.saves.delete(entry.file)
        self._read()
