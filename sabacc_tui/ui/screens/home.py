"""The main menu."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Center

from sabacc_tui import __version__
from sabacc_tui.catalog import GAMES, show_forum
from sabacc_tui.table.standing import standing
from sabacc_tui.ui.base import BaseApp, Item, app_of
from sabacc_tui.ui.paint.canvas import Canvas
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
        begun = app.profile.career_file.exists()
        newcomer = not (latest or begun or app.settings.lessons or app.profile.statistics.file.exists())
        pitch = "A lesson in each game, and the rules."
        if newcomer:
            pitch = "New to Sabacc? Start here: two minutes."
        items = [
            Item("New game", partial(app.visit, "new_game"), "Sit down with the regulars."),
            Item("Puzzles", app.show_puzzle, "One a day, and as many more as you like."),
            Item("Forum game", partial(show_forum, app), "Play Denon Rules in a forum's thread."),
            Item("Saved games", partial(app.visit, "saved_games"), "Every night is saved after every move."),
            Item("Statistics", app.show_statistics, "Credits and wins, over all your nights."),
            Item("House rules", partial(app.visit, "house_rules"), "The stakes, and each game's own rules."),
            Item("Settings", partial(app.visit, "settings"), "Themes, colours and speed."),
            Item("Quit", app.exit, f"Sabacc {__version__}, a free fan project."),
        ]
        items.insert(0 if newcomer else -1, Item("Learn to play", partial(offer_lessons, app), pitch, current=newcomer))
        career = "Back to where you left your career." if begun else "Out-play and out-cheat them, for a ship."
        items.insert(0, Item("Career", app.show_career, career))
        if latest:
            items.insert(0, Item("Continue", partial(app.resume, latest), f"{latest.name}: {standing(latest)}"))
        return items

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
