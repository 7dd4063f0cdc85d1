"""The main menu."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Center

from sabacc_tui import __version__
from sabacc_tui.table.standing import standing
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.scene import title_scene
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.menu import Item, Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted


class Home(Page[None]):
    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu([], self.press)

    def body(self) -> ComposeResult:
        yield Title()
        yield Center(self.menu)
        yield Detail(self.menu)

    def on_screen_resume(self) -> None:
        app = cantina(self)
        items = [
            Item("New game", partial(app.visit, "new_game"), "Sit down with the regulars."),
            Item("Saved games", partial(app.visit, "saved_games"), "Every night is saved after every move."),
            Item("House rules", partial(app.visit, "house_rules"), "Hand size, penalties, the shift die and more."),
            Item("Settings", partial(app.visit, "settings"), "Themes, colours and speed."),
            Item("How to play", app.ask_which_help, "The rules, in two minutes."),
            Item("Quit", app.exit, f"Sabacc {__version__}, a free fan project."),
        ]
        if latest := app.profile.saves.latest():
            items.insert(0, Item("Continue", partial(app.resume, latest), f"{latest.name}: {standing(latest)}"))
        if len(items) != len(self.menu.items) or self.menu.items[0].detail != items[0].detail:
            self.menu.cursor = 0
        self.menu.styles.height = len(items)
        self.menu.show(items)

    def offered(self) -> list[Key]:
        app = cantina(self)
        return [*self.menu.offered(), Key("question_mark", "help", app.ask_which_help), Key("ctrl+q", "quit", app.exit)]


class Title(Painted):
    def paint(self, canvas: Canvas) -> None:
        canvas.paste(title_scene(canvas.width, canvas.height, canvas.palette))


class Detail(Painted):
    def __init__(self, menu: Menu) -> None:
        super().__init__()
        self.menu = menu

    def paint(self, canvas: Canvas) -> None:
        if self.menu.items:
            canvas.centre(1, (self.menu.current.detail, "muted"))
