"""The app: getting from screen to screen, and hosting a table while one is open."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pkgutil import resolve_name
from typing import Any, cast

from textual.widget import Widget
from textual.worker import Worker

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Entry
from sabacc_tui.table.host import Host, TableClient
from sabacc_tui.table.looking_back import ReplayList
from sabacc_tui.table.opening import Opened, open_previous, open_saved
from sabacc_tui.ui.base import BaseApp, Item, ScreenName, nothing
from sabacc_tui.ui.paint.canvas import Action
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.layout import ui_of
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.screens.totals import show_totals
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.page import Page

# What a command goes straight to.
Start = Opened | Entry | Callable[["SabaccApp"], None] | None


# Start-up loads none of these. They aren't in Textual's own list, which would keep each screen for the next visit.
SCREENS: dict[ScreenName, str] = {
    "new_game": "NewGame",
    "saved_games": "SavedGames",
    "house_rules": "HouseRulesEditor",
    "settings": "SettingsPage",
}


class SabaccApp(BaseApp):
    TITLE = "Sabacc"

    def __init__(self, profile: Profile, terminal: Terminal, start: Start = None) -> None:
        super().__init__(profile, terminal)
        self._start = start
        self._hosting: tuple[Host, Worker[None]] | None = None

    def on_mount(self) -> None:
        if isinstance(self._start, Opened):
            self.sit_down(self._start)
        else:
            self.go_home()
        if isinstance(self._start, Entry):
            self.resume(self._start)
        elif callable(self._start):
            self._start(self)
        if self.faults:
            self.ask("Left out until it is mended", "\n".join(map(str, self.faults)))

    def on_unmount(self) -> None:
        self.leave_table()
        try:
            if self.puzzles.waiting:
                self.puzzles.write()
        except (BadFile, OSError):
            self.farewell = f"{self.farewell} Your latest answers to puzzles couldn't be saved.".strip()

    def say(self, notice: str) -> None:
        cast(Page[Any], self.screen).say(notice)

    def ask(self, title: str, words: str = "", items: Sequence[Item] = (), field: Widget | None = None) -> None:
        from sabacc_tui.ui.widgets.dialog import Dialog

        self.push_screen(Dialog(title, words, items, field), self._act)

    def _act(self, action: Action | None) -> None:
        if action:
            action()

    def visit(self, screen: ScreenName) -> None:
        page = resolve_name(f"sabacc_tui.ui.screens.{screen}:{SCREENS[screen]}")
        with self.reporting("Mend this file first"):
            self.push_screen(page(self))

    def show_help(self, game: str, rules: HouseRules | None = None) -> None:
        self.push_screen(Help(ui_of(game).help_pages(rules or HouseRules())))

    def look_back(self, replays: ReplayList, number: int, review: bool = False, then: Action | None = None) -> None:
        from sabacc_tui.ui.play.replay import ReplayScreen

        with self.reporting("That can't be shown"):
            self.push_screen(ReplayScreen(replays, number, replays.replay(number), review), lambda _: self._act(then))

    def watch_alone(self, replays: ReplayList) -> None:
        self.look_back(replays, replays.numbers[0], then=self.exit)

    def show_career(self, seed: str | None = None) -> None:
        from sabacc_tui.ui.career.guide import Guide

        Guide(self).open(seed)

    def learn(self, game: str, alone: bool = False) -> None:
        from sabacc_tui.ui.lessons.screen import LessonScreen
        from sabacc_tui.ui.lessons.script import read_lesson

        self.push_screen(LessonScreen(read_lesson(ui_of(game).lesson), alone))

    def show_puzzle(self, day: date | None = None) -> None:
        from sabacc_tui.ui.puzzles.screen import Puzzles

        show_totals(self, self.puzzles, partial(Puzzles, self, day))

    def show_statistics(self) -> None:
        from sabacc_tui.ui.screens.statistics import StatisticsPage

        show_totals(self, account := self.profile.statistics, partial(StatisticsPage, account))

    def home_page(self) -> Page[Any]:
        from sabacc_tui.ui.screens.home import Home

        return Home()

    def go_home(self) -> None:
        self.leave_table()
        self.start_over(self.home_page())
        if self.farewell:
            self.ask("Not saved", self.farewell)
            self.farewell = ""

    def resume(self, entry: Entry) -> None:
        if entry.fault and entry.previous:
            words = f"{entry.fault}\n\nIt is left as it is. The save from one move earlier is good."
            earlier = Item("Go on from the earlier save", partial(self._recover, entry))
            self.ask(f"{entry.name} is damaged", words, [earlier, Item("Not now", nothing)])
            return
        with self.reporting(f"{entry.name} can't be opened"):
            self.sit_down(open_saved(self.profile.saves, entry.file))

    def _recover(self, entry: Entry) -> None:
        with self.reporting(f"{entry.name} can't be opened"):
            self.sit_down(open_previous(self.profile.saves, entry))

    def sit_down(self, opened: Opened, screen: Callable[[TableClient, bool], TableScreen] | None = None) -> None:
        self.leave_table()
        host = opened.host(self.profile)
        client = host.seat(*(person.id for person in opened.table.night.people))
        self.start_over((screen or TableScreen)(client, opened.resumed))
        self._hosting = host, self.run_worker(host.run)
        if opened.remark:
            self.ask("The rules have changed", opened.remark)

    def leave_table(self) -> None:
        if self._hosting:
            host, worker = self._hosting
            worker.cancel()
            host.close()
            self.farewell = f"{host.save_error} Your last good save is kept." if host.save_error else host.save_replaced
            self._hosting = None
            self.decorate({})

    def start_over(self, page: Page[Any]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(page)
