"""Getting from one of the career's screens to the next."""

from collections.abc import Callable
from functools import partial

from sabacc_tui.career import fence
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.file import Career
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.description.career.files import ANOTHER_WINDOW, DAMAGED, mending, notice_of_files, notice_of_seed
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.storage.records import TooNew
from sabacc_tui.storage.saves import InUse
from sabacc_tui.ui.base import BaseApp, Item, nothing
from sabacc_tui.ui.career.entrance import Entrance
from sabacc_tui.ui.career.fence import FencePage
from sabacc_tui.ui.career.map import CareerMap
from sabacc_tui.ui.career.new_run import NewRun
from sabacc_tui.ui.career.page import Change
from sabacc_tui.ui.career.report import Report
from sabacc_tui.ui.career.shelf import ShelfPage
from sabacc_tui.ui.career.story import Story
from sabacc_tui.ui.career.table import VisitScreen
from sabacc_tui.ui.paint.canvas import Action

CANT_OPEN = "Your career can't be opened"


class Guide:
    def __init__(self, app: BaseApp) -> None:
        self.app, self.keeper = app, Keeper(app.profile)
        self._told_of_files = False

    def open(self, seed: str | None = None) -> None:
        """Opens the career at wherever it has got to."""
        app, keeper = self.app, self.keeper
        app.leave_table()
        if app.farewell:
            # The visit's end isn't on the disk, and the main menu says why.
            app.go_home()
            return
        with app.reporting(CANT_OPEN):
            try:
                settled = keeper.open(seed)
            except BadFile as fault:
                if isinstance(fault, InUse | TooNew):
                    raise
                self._offer_to_mend(fault)
                return
            if settled:
                app.start_over(Report(self, settled))
            else:
                self.show_map()
            if notice := notice_of_seed(keeper.career.run, seed):
                app.ask(*notice)
            if not self._told_of_files:
                self._tell_of_files()

    def _tell_of_files(self) -> None:
        self._told_of_files = True
        if notice := notice_of_files(self.keeper):
            self.app.ask(*notice)

    def _offer_to_mend(self, fault: BadFile) -> None:
        words, label, career = mending(self.keeper, fault)
        self.app.ask(DAMAGED, words, [Item(label, partial(self._mend, career)), Item("Not now", nothing)])

    def _mend(self, career: Career) -> None:
        with self.app.reporting(CANT_OPEN):
            self.keeper.replace_damaged(career)
            self.open()

    def show_map(self) -> None:
        career = self.keeper.career
        if not (visit := career.visit):
            self.app.start_over(Story(self) if career.run.end else CareerMap(self))
        elif visit.takings and not visit.save.record.steps:
            self.app.start_over(Entrance(self))
        else:
            self.sit_down(None)

    def show_fence(self, says: str = "", chosen: str = "") -> None:
        if fence.is_open(self.keeper.career.run):
            self.app.start_over(FencePage(self, says, chosen))
        else:
            self.show_map()

    def show_new_run(self) -> None:
        self.app.push_screen(NewRun(self, self.app.settings.time_zone))

    def show_shelf(self) -> None:
        self.app.push_screen(ShelfPage(self))

    def sit_down(self, cantina: Cantina | None) -> None:
        app = self.app
        with app.reporting(CANT_OPEN):
            try:
                opened, terms = self.keeper.sit_down(cantina, app.settings.name or NAMELESS)
            except Illegal as refusal:
                self._catch_up(refusal)
                return
            app.sit_down(opened, partial(VisitScreen, self, terms))
            app.decorate(terms.cantina.look)

    def _catch_up(self, refusal: Illegal) -> None:
        self.open()
        self.app.ask(ANOTHER_WINDOW, str(refusal))

    def _keep(self, change: Callable[[], None], then: Action | None = None) -> None:
        with self.app.reporting(CANT_OPEN):
            try:
                change()
            except Illegal as refusal:
                self._catch_up(refusal)
                return
            (then or self.show_map)()

    def change(self, change: Change, then: Action | None = None) -> None:
        self._keep(partial(self.keeper.change_run, change), then)

    def retire(self) -> None:
        self._keep(self.keeper.retire)

    def name_ship(self, name: str) -> None:
        self._keep(partial(self.keeper.name_ship, name))

    def start_again(self, heat: int = 0, character: str = "drifter", daily: str = "") -> None:
        self._keep(partial(self.keeper.start_again, heat, character, daily))
        self._tell_of_files()
