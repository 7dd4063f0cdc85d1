"""The app. It is handed a profile and a terminal and keeps no module state, so that many can run in one process."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from rich.console import Console, RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.widget import Widget
from textual.widgets import Input
from textual.worker import Worker, WorkerFailed

from sabacc_tui.games import GAMES
from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.storage.files import BadFile, cause
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Entry
from sabacc_tui.storage.settings import SPEEDS, Settings, read_settings, write_settings
from sabacc_tui.storage.themes import DEFAULT_THEME, read_themes
from sabacc_tui.table.host import Host
from sabacc_tui.table.looking_back import Shelf
from sabacc_tui.table.opening import Opened, open_previous, open_saved
from sabacc_tui.ui.base import SMALLEST
from sabacc_tui.ui.driver import TerminalDriver
from sabacc_tui.ui.keyboard import Burst
from sabacc_tui.ui.paint.canvas import Action
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.paint.terminal import FitTerminal, Glyphs, Terminal
from sabacc_tui.ui.play.board import help_pages
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.screens.help import Help
from sabacc_tui.ui.screens.home import Home
from sabacc_tui.ui.widgets.dialog import Dialog
from sabacc_tui.ui.widgets.menu import Item
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Easel

APP_KEYS = {"ctrl+q": "quit", "ctrl+c": "quit", "ctrl+z": "suspend", "ctrl+l": "redraw"}
PASTED = "Pasted text makes no move. Press one key at a time."
# What a command goes straight to.
Start = Opened | Entry | Callable[["Cantina"], None] | None


class Cantina(App[None], inherit_bindings=False):
    TITLE = "Sabacc"
    CSS_PATH = Path(__file__).with_name("cantina.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [Binding(key, action, priority=True) for key, action in APP_KEYS.items()]

    def __init__(self, profile: Profile, terminal: Terminal, start: Start = None) -> None:
        super().__init__(ansi_color=True)
        self.console = Console(
            file=self.console.file, color_system="truecolor", force_terminal=True, legacy_windows=False, _environ={}
        )
        self.profile, self.terminal = profile, terminal
        self.farewell = ""
        # A few words that stay on every screen.
        self.badge = ""
        self.easel = Easel(self, self.ask_to_paint)
        self._start = start
        self._hosting: tuple[Host, Worker[None]] | None = None
        self.themes, self._faults = read_themes(profile.themes_folder)
        try:
            self.settings = read_settings(profile.settings_file)
        except BadFile as fault:
            self.settings = Settings()
            self._faults.append(fault)
        self._dress()

    @property
    def page(self) -> Page[Any]:
        return cast(Page[Any], self.screen)

    @property
    def cramped(self) -> bool:
        return any(have < need for have, need in zip(self.size, SMALLEST, strict=True))

    @property
    def animated(self) -> bool:
        return bool(SPEEDS[self.settings.speed])

    @property
    def crash(self) -> BaseException | None:
        return self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception

    def on_mount(self) -> None:
        if isinstance(self._start, Opened):
            self.sit_down(self._start)
        else:
            self.go_home()
        if isinstance(self._start, Entry):
            self.resume(self._start)
        elif callable(self._start):
            self._start(self)
        if self._faults:
            self.ask("Left out until it is mended", "\n".join(map(str, self._faults)))

    def on_unmount(self) -> None:
        self.get_up()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste | Burst) and not self.screen_stack:
            # It was still on its way when the app quit.
            return
        if isinstance(event, events.Key | events.Paste | Burst) and self.cramped:
            # Keys pressed blind, behind the request for more room, would be moves that the player can't see.
            if isinstance(event, events.Key) and event.key in APP_KEYS:
                await super().on_event(event)
        elif isinstance(event, events.Paste) and not isinstance(self.focused, Input):
            await self._take_burst([events.Key(letter, letter) for letter in event.text.strip()])
        elif isinstance(event, Burst):
            await self._take_burst(event.keys)
        else:
            await super().on_event(event)

    async def _take_burst(self, keys: Sequence[events.Key]) -> None:
        """It may fill in text or a number, or open the chat and speak, and do nothing else."""
        number = "".join(key.character or "" for key in keys).strip().isdecimal()
        for key in keys:
            if not (isinstance(self.focused, Input) or key.key == "slash" or (number and key.key.isdecimal())):
                self.page.call_later(self.page.say, PASTED)
                return
            await super().on_event(key)

    def action_suspend(self) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.suspend()

    def action_redraw(self) -> None:
        self.screen.refresh(layout=True)

    def fail(self, fault: BaseException) -> None:
        """End the app, for a fault that came from outside Textual's own handlers."""
        self._handle_exception(fault if isinstance(fault, Exception) else RuntimeError(repr(fault)))

    def panic(self, *renderables: RenderableType) -> None:
        # Textual's report prints local variables, and those hold hidden cards.
        if not self._exception:
            self._exception = RuntimeError("Textual gave up.")
            self._exception.__cause__ = sys.exception()
        self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()

    def ask_to_paint(self, paint: Callable[[], None]) -> None:
        self.call_next(paint)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._fit

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        if changes.keys() & {"theme", "colours", "ascii"}:
            self._dress()
        try:
            write_settings(self.profile.settings_file, self.settings)
        except (BadFile, OSError) as error:
            reason = cause(error) if isinstance(error, OSError) else "settings.toml has a fault"
            self.page.say(f"This lasts only until you quit: {reason}.")

    def _dress(self) -> None:
        settings = self.settings
        colours = self.terminal.colours if settings.colours == "auto" else settings.colours
        terminal = Terminal(colours, Glyphs.ASCII if settings.ascii else self.terminal.glyphs)
        self.palette = Palette(self.themes.get(settings.theme, self.themes[DEFAULT_THEME]), terminal)
        self._fit = [] if terminal == Terminal() else [FitTerminal(terminal)]
        # Textual restyles only when the theme's name changes.
        name = "odd" if self.theme == "even" else "even"
        self.register_theme(self.palette.textual_theme(name))
        self.theme = name
        self.set_class(not self.palette.shaded, "-plain")

    def ask(self, title: str, words: str = "", items: Sequence[Item] = (), field: Widget | None = None) -> None:
        self.push_screen(Dialog(title, words, items, field), self._act)

    def _act(self, action: Action | None) -> None:
        if action:
            action()

    @contextmanager
    def reporting(self, title: str) -> Iterator[None]:
        """Turn trouble with a file into a dialog."""
        try:
            yield
        except BadFile as fault:
            self.ask(title, str(fault))
        except OSError as error:
            self.ask(title, f"The system says: {cause(error)}. Free some space or check the folder, then try again.")

    def visit(self, screen: str) -> None:
        """Open a screen by its module's name, so that start-up loads none of them."""
        with self.reporting("Mend this file first"):
            self.push_screen(import_module(f"sabacc_tui.ui.screens.{screen}").page(self))

    def show_help(self, game: str, rules: HouseRules | None = None) -> None:
        self.push_screen(Help(help_pages(game, rules or HouseRules())))

    def ask_which_help(self) -> None:
        self.ask("How to play", "", [Item(game.title, partial(self.show_help, name)) for name, game in GAMES.items()])

    def look_back(self, shelf: Shelf, number: int, review: bool = False, then: Action | None = None) -> None:
        from sabacc_tui.ui.play.replay import Replay

        with self.reporting("That can't be shown"):
            self.push_screen(Replay(shelf, number, shelf.reel(number), review), lambda _: self._act(then))

    def watch_alone(self, shelf: Shelf) -> None:
        self.look_back(shelf, shelf.numbers[0], then=self.exit)

    def learn(self, game: str) -> None:
        import_module("sabacc_tui.ui.lessons").begin_lesson(self, game)

    def home_page(self) -> Page[Any]:
        return Home()

    def go_home(self) -> None:
        self.get_up()
        self.start_over(self.home_page())
        if self.farewell:
            self.ask("Not saved", self.farewell)
            self.farewell = ""

    def resume(self, entry: Entry) -> None:
        if entry.fault and entry.previous:
            words = f"{entry.fault}\n\nIt is left as it is. The save from one move earlier is good."
            earlier = Item("Go on from the earlier save", partial(self._recover, entry))
            self.ask(f"{entry.name} is damaged", words, [earlier, Item("Not now", str)])
            return
        with self.reporting(f"{entry.name} can't be opened"):
            self.sit_down(open_saved(self.profile.saves, entry.file))

    def _recover(self, entry: Entry) -> None:
        with self.reporting(f"{entry.name} can't be opened"):
            self.sit_down(open_previous(self.profile.saves, entry))

    def sit_down(self, opened: Opened) -> None:
        self.get_up()
        host = opened.host(self.profile)
        self.start_over(TableScreen(host.seat(*(person.id for person in opened.table.night.people)), opened.resumed))
        self._hosting = host, self.run_worker(host.run)
        if opened.remark:
            self.ask("The rules have changed", opened.remark)

    def get_up(self) -> None:
        if self._hosting:
            host, worker = self._hosting
            worker.cancel()
            host.close()
            self.farewell = host.save_trouble and f"{host.save_trouble} Your last good save is kept."
            self._hosting = None

    def start_over(self, page: Page[Any]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(page)
