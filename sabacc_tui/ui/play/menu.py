"""The table's menu, and the screens that it leads to."""

from functools import partial

from sabacc_tui.description.between import END_NIGHT
from sabacc_tui.table.frames import EndNight
from sabacc_tui.ui.base import BaseApp, Item, app_of, nothing
from sabacc_tui.ui.play.model import TableModel


class TableMenu:
    def __init__(self, model: TableModel) -> None:
        self.model = model
        # Whether the night's summary should open by itself once the night has ended.
        self.ending = model.frame.night.ended

    @property
    def app(self) -> BaseApp:
        return app_of(self.model)

    def show(self) -> None:
        frame = self.model.frame
        items = [
            *self.usual_items(),
            Item("End Night", self.ask_to_end, refusal=frame.refusal(EndNight())),
            Item("Save and leave the table", self.app.go_home),
            Item("Save and quit", self.app.exit),
        ]
        self.app.ask(frame.night.name, "", items)

    def usual_items(self) -> list[Item]:
        too_soon = None if self.model.source.history().numbers else "Finish a hand first."
        return [
            Item("Back to the table", nothing),
            Item("How to play", self.show_help),
            Item("Look back", self.look_back, refusal=too_soon),
            Item("Who's who", self._show_patrons),
            Item("Settings", partial(self.app.visit, "settings")),
        ]

    def show_help(self) -> None:
        self.app.show_help(self.model.frame.view.setup.game, self.model.frame.night.rules)

    def look_back(self, review: bool = False) -> None:
        replays = self.model.source.history()._replace(coach_refusal=self.model.frame.night.coach_refusal)
        self.app.look_back(replays, len(replays.numbers), review)

    def _show_patrons(self) -> None:
        from sabacc_tui.ui.play.patrons import WhosWho

        self.app.push_screen(WhosWho(self.model.frame.night))

    def ask_to_end(self) -> None:
        self.app.ask("End the night?", END_NIGHT, [Item("Play on", nothing), Item("End Night", self.end_night)])

    def end_night(self) -> None:
        self.ending = True
        self.model.play(EndNight())

    def close_night(self) -> None:
        from sabacc_tui.ui.play.closing import Closing

        self.ending = False
        night = self.model.standings
        self.app.push_screen(Closing(night))
