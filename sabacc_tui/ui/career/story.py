"""The end of a run, won or lost."""

from dataclasses import replace
from functools import lru_cache

from textual.app import ComposeResult

from sabacc_tui.career.run import End
from sabacc_tui.career.shelf import SHIP
from sabacc_tui.description.career import story
from sabacc_tui.text import listed
from sabacc_tui.ui.base import Item, app_of
from sabacc_tui.ui.cardkit.inks import ink_of
from sabacc_tui.ui.career import space, wares
from sabacc_tui.ui.career.page import CareerPage, Ways, draw_rule
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import tone
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.widgets.form import TextBox
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.scrolling import Scroller, paging_buttons


@lru_cache(maxsize=8)
def _banner(width: int, height: int, palette: Palette, kind: str, colour: str) -> Canvas:
    def add(pixels: space.Pixels) -> None:
        radius = min(height * 1.25 if kind == "ship" else height - 1, width / 8)
        if kind:
            space.place(pixels, space.world(kind, space.rgb(colour), radius), round(width * 0.19), height)

    return space.picture(width, height, palette, add)


class Story(CareerPage):
    DEFAULT_CSS = """
    Story Scroller { align-horizontal: center; }
    Story Scroller Sheet { max-width: 170; }
    """

    def __init__(self, ways: Ways) -> None:
        super().__init__(ways)
        self.scroller = Scroller()

    def body(self) -> ComposeResult:
        with self.scroller:
            yield Sheet(self._draw)

    def _own_keys(self) -> list[Key]:
        keys = [Key("n", "name ship", self._ask_ships_name)] if self.run.end is End.WON else []
        return keys + ([Key("c", "copy", self._copy)] if self.run.daily else [])

    def offered(self) -> list[Key]:
        return [
            Key("enter", "new run", self.ways.show_new_run, answers=True),
            Key("t", "shelf", self.ways.show_shelf),
            *self._own_keys(),
            *self.scroller.scroll_keys(),
            Key("escape", "main menu", app_of(self).go_home),
        ]

    def thumb_keys(self) -> list[Key]:
        return [
            Key("enter", "New run", self.ways.show_new_run, button=True, answers=True),
            Key("t", "Shelf", self.ways.show_shelf),
            *(replace(key, label=key.label.capitalize()) for key in self._own_keys()),
            *paging_buttons(self.scroller),
            Key("escape", "Menu", app_of(self).go_home),
        ]

    def on_mount(self) -> None:
        if self.run.end is End.WON and not self.career.shelf.ship:
            self._ask_ships_name()

    def _ask_ships_name(self) -> None:
        line = TextBox(self.career.shelf.ship or SHIP, limit=story.SHIP_LENGTH)
        done = Item("Paint it on the hull", lambda: self.ways.name_ship(line.words or SHIP))
        app_of(self).ask(story.NAME_THE_SHIP, "", [done], line)

    def _copy(self) -> None:
        app_of(self).copy(story.daily_line(self.run))

    def _draw(self, canvas: Canvas) -> int:
        narrow, tall = canvas.width < 70, self.has_class("-tall")
        title, words = story.ending(self.run, self.content, self.career.shelf.ship)
        y = 5 if narrow else 6
        if tall:
            y = 11
        self._draw_banner(canvas.window(0, 0, canvas.width, y), title)
        y = draw_centred(canvas, y + tall, words, "text bold")
        width = min(canvas.width - 2, 112)
        middle = canvas.window((canvas.width - width) // 2, 0, width, canvas.height)
        y = draw_centred(middle, y, story.highlights(self.run), "muted") + 1
        for phrase in story.afterword(self.career, self.content):
            y = draw_centred(middle, y, phrase.text, ink_of(phrase))
        if self.owned:
            y = draw_rule(middle, y + 1, f"{self.run.as_played_by.name}'s build")
        if self.owned and narrow:
            # A slot would need two rows for its name, and the window's edge could come between them.
            y = middle.paragraph(y, listed(ware.name for ware in self.owned), "text bold")
        elif self.owned:
            rows = wares.HEIGHT + (width < 110)
            wares.draw_slots(
                middle.window(0, y, width, rows),
                self.owned,
                self.run.as_played_by.slots,
                lambda ware: self.say(ware.about),
            )
            y += rows
        return self._draw_accounts(middle, draw_rule(middle, y + 1, "Every credit"))

    def _draw_banner(self, canvas: Canvas, title: str) -> None:
        """Draws the title with the ship if it was won, and otherwise with the last world that was visited."""
        won, (width, height) = self.run.end is End.WON, (canvas.width, canvas.height)
        if not canvas.palette.has_pixels:
            draw_lettering(canvas, title, "accent" if won else "text")
            return
        house = self.content.final
        if not won:
            last = self.content.cantina(self.run.stops[-1].cantina) if self.run.stops else None
            house = last or self.content.road[0]
        beside = width >= 70
        canvas.copy(_banner(width, height, canvas.palette, house.world if beside else "", house.colour))
        left = round(width * 0.37) if beside else 0
        colour = space.ink(space.GOLD if won else space.WHITE)
        draw_lettering(canvas.window(left, 0, width - left - 1, height), title, colour)

    def _draw_accounts(self, canvas: Canvas, y: int) -> int:
        total = 0
        for entry in story.accounts(self.run):
            total += entry.credits
            end = canvas.right(
                canvas.width, y, (f"{entry.credits:+,}", tone(entry.credits)), (f"{total:>7,}", "text bold")
            )
            canvas.put(0, y, entry.mark, "accent" if entry.mark == "★" else "bad")
            x = canvas.put(2, y, fit(entry.words, end - 3), "text bold" if entry.mark else "text")
            if x + len(entry.parts) + 3 <= end:
                canvas.put(x + 2, y, entry.parts, "muted")
            elif entry.parts:
                y += canvas.window(2, y + 1, canvas.width - 2, 3).paragraph(0, entry.parts, "muted")
            y += 1
        return y
