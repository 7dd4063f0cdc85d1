"""The main menu."""

from functools import partial
from typing import get_args

from textual.app import ComposeResult
from textual.containers import Center

from sabacc_tui.catalog import GAMES, show_forum
from sabacc_tui.description.main_menu import main_menu
from sabacc_tui.ui.base import BaseApp, Item, ScreenName, app_of, nothing
from sabacc_tui.ui.paint.canvas import Action, Canvas
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.menu import Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred
from sabacc_tui.ui.widgets.title import Title


def ask_which_help(app: BaseApp) -> None:
    app.ask("How to play", "", [Item(game.title, partial(app.show_help, name)) for name, game in GAMES.items()])


def offer_lessons(app: BaseApp) -> None:
    lessons = [Item(f"{game.title} lesson", partial(app.learn, name)) for name, game in GAMES.items()]
    words = "Play with a teacher at your elbow. Each lesson takes about two minutes, and Escape leaves it."
    app.ask("Learn to play", words, [*lessons, Item("Read the rules", partial(ask_which_help, app))])


class Home(Page[None]):
    DEFAULT_CSS = """
    Home Menu { width: 26; margin-top: 1; }
    #detail { height: 3; }
    Home.-narrow Menu { width: 100%; max-width: 50; margin-top: 0; }
    Home.-narrow #detail { display: none; }
    """
    THUMBS = True

    def __init__(self) -> None:
        super().__init__()
        self.menu = HomeMenu([], self.press)

    def body(self) -> ComposeResult:
        yield Title()
        yield Center(self.menu)
        yield Sheet(self._draw_detail, id="detail")

    def thumb_keys(self) -> list[Key]:
        return []

    def _draw_detail(self, canvas: Canvas) -> int:
        return draw_centred(canvas, 1, self.menu.current.detail if self.menu.items else "", "muted")

    def on_screen_resume(self) -> None:
        self.show_items()

    def show_items(self) -> None:
        items = self.items()
        changed = len(items) != len(self.menu.items) or self.menu.items[0].detail != items[0].detail
        self.menu.show(items)
        if changed:
            self.menu.cursor = next((place for place, item in enumerate(items) if item.current), 0)
        self.repaint()

    def items(self) -> list[Item]:
        app = app_of(self)
        latest = app.profile.saves.latest()
        actions: dict[str, Action] = {
            "continue": partial(app.resume, latest) if latest else nothing,
            "career": app.show_career,
            "learn": partial(offer_lessons, app),
            "puzzles": app.show_puzzle,
            "forum": partial(show_forum, app),
            "statistics": app.show_statistics,
            "quit": app.exit,
            **{screen: partial(app.visit, screen) for screen in get_args(ScreenName)},
        }
        menu = main_menu(app, latest)
        return [Item(item.label, actions[key], item.detail, current=item.first) for key, item in menu.items()]

    def offered(self) -> list[Key]:
        app = app_of(self)
        return [
            *self.menu.offered(),
            Key("question_mark", "help", partial(ask_which_help, app)),
            Key("ctrl+q", "quit", app.exit),
        ]


class HomeMenu(Menu):
    DETAILED = True

    def paint_item(self, row: Canvas, place: int, ink: str) -> None:
        super().paint_item(row, place, "text bold" if ink == "text" and row.height > 1 else ink)
        self.paint_detail(row, place, self.items[place].detail)
