"""The shelf: all that carries over from run to run, and how each thing is earned."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.description.career.shelf import past_words, ship_honours, unlocks
from sabacc_tui.storage.themes import MARKS
from sabacc_tui.text import counted
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.career.page import CareerPage, Ways
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.cards import draw_back
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Sheet
from sabacc_tui.ui.widgets.scrolling import Scroller, paging_buttons

CASE_WIDTH, LARGE_CASE_WIDTH = 38, 58
_CUPS = (
    "o###o o###o .###. ..#.. ..#.. .ooo.",
    "..#.. ##### .###. .#.#. ..o.. .ooo.",
    ".###. ##o## ##o## .###. ..o.. .ooo.",
)


def draw_card_back(canvas: Canvas, house: Cantina) -> None:
    """Draws this cantina's card back, whichever back is in use."""
    draw_back(canvas, mix("card_back", house.card_back, 1), MARKS[house.mark])


def _draw_earned(canvas: Canvas, y: int, earned: bool, name: str, words: str) -> int:
    """Draws one thing and how it is earned, and returns the row after it."""
    canvas.put(0, y, "●" if earned else "○", "accent" if earned else "muted")
    beside = canvas.window(2, y, canvas.width - 2, 4)
    return y + beside.flow(0, (f"{name}: ", "text bold" if earned else "text"), (words, "muted"))


class ShelfPage(CareerPage):
    DEFAULT_CSS = """
    ShelfPage Scroller { align-horizontal: center; }
    ShelfPage Scroller Sheet { max-width: 120; }
    """
    heading = "Your shelf"

    def __init__(self, ways: Ways) -> None:
        super().__init__(ways)
        self.shelf, self.scroller = self.career.shelf, Scroller()
        self.backs = [house for house in self.content.road if house.key in self.shelf.backs]

    def body(self) -> ComposeResult:
        with self.scroller:
            yield Sheet(self._draw_ship, "The ship")
            yield Sheet(self._draw_unlocks, f"Trophies: {len(self.shelf.trophies)}")
            yield Sheet(self._draw_runs, "Best runs")
            yield Sheet(self._draw_cases)

    def _back_key(self, label: str) -> Key:
        choices, now = [None, *self.backs], next(filter(self._in_use, self.backs), None)
        following = choices[(choices.index(now) + 1) % len(choices)]
        refusal = None if self.backs or app_of(self).settings.back_colour else "Beat a champion to win their card back."
        return Key("b", label, partial(self._use, following), refusal)

    def offered(self) -> list[Key]:
        return [self._back_key("next card back"), *self.scroller.scroll_keys(), *super().offered()]

    def thumb_keys(self) -> list[Key]:
        return [*super().thumb_keys(), *paging_buttons(self.scroller), self._back_key("Card back")]

    def _in_use(self, house: Cantina) -> bool:
        settings = app_of(self).settings
        return (settings.back_colour, settings.back_mark) == (house.card_back, house.mark)

    def _use(self, house: Cantina | None) -> None:
        self.say(f"Every table now has {house.champion.name}'s cards." if house else "Each table has its own cards.")
        app_of(self).change_settings(
            back_colour=house.card_back if house else "", back_mark=house.mark if house else ""
        )

    def _draw_ship(self, canvas: Canvas) -> int:
        y = 0
        for honour in ship_honours(self.shelf):
            y = _draw_earned(canvas, y, *honour)
        return y

    def _draw_unlocks(self, canvas: Canvas) -> int:
        y = canvas.paragraph(0, "Each side goal below is a trophy. They open these, from your next run.")
        for needed, name, about in unlocks(self.content):
            y = _draw_earned(canvas, y, needed <= len(self.shelf.trophies), f"{name}, at {needed}", about)
        return y

    def _draw_cases(self, canvas: Canvas) -> int:
        large = self.has_class("-tall") and canvas.width >= LARGE_CASE_WIDTH
        across = max(canvas.width // (LARGE_CASE_WIDTH if large else CASE_WIDTH), 1)
        width, height = canvas.width // across, 11 if large else 8
        for place, house in enumerate(self.content.road):
            row, column = divmod(place, across)
            self._draw_case(canvas.window(column * width, row * height, width, height), house)
        return -(-len(self.content.road) // across) * height

    def _draw_case(self, canvas: Canvas, house: Cantina) -> None:
        inside = canvas.frame(house.name, title_ink="accent bold" if house in self.backs else "muted")
        card = inside.window(0, 0, 7, 5) if inside.height < 8 else inside.window(0, 0, 9, 5)
        if house in self.backs:
            draw_card_back(card, house)
            use = partial(self._use, None if self._in_use(house) else house)
            canvas.on_click(partial(self.tap, use), height=canvas.height)
            if self._in_use(house):
                canvas.put(2, canvas.height - 1, " in use ", "good bold")
        else:
            card.frame().centre(1, ("?", "muted"))
            canvas.put(2, canvas.height - 1, f" Card back: beat {house.champion.name} ", "muted")
        cups = inside.window(card.width + 2, 0, inside.width - card.width - 2, inside.height)
        large = inside.height >= 8
        for place, goal in enumerate(house.goals):
            won = house.trophy_id(goal) in self.shelf.trophies
            if not large:
                _draw_earned(cups.window(0, 2 * place, cups.width, 2), 0, won, goal.trophy, goal.words)
                continue
            _draw_earned(inside, place + 6, won, goal.trophy, goal.words)
            inks = {"#": "accent", "o": mix("accent", "rail", 0.6)} if won else dict.fromkeys("#o", "panel")
            if won or canvas.palette.shaded:
                sprite(cups, 1 + place * 7, 1, _CUPS[place].split(), inks)
        if large:
            cups.put(0, 4, "▀" * 21, "rail")

    def _draw_runs(self, canvas: Canvas) -> int:
        shelf = self.shelf
        if not shelf.best:
            return canvas.paragraph(0, "None yet. A run counts once it is over, won or lost.", "muted")
        for y, past in enumerate(shelf.best):
            visits = f", {counted(past.visits, 'visit')}" if canvas.width > 60 else ""
            end = canvas.right(
                canvas.width, y, ("★" * min(past.markers, 6), "accent"), (f"{past.bankroll:>7,}", "text bold")
            )
            canvas.put(0, y, fit(past_words(past) + visits, end - 1))
        canvas.put(0, len(shelf.best), f"{counted(shelf.ships, 'ship')} in {counted(shelf.runs, 'run')}.", "muted")
        return len(shelf.best) + 1
