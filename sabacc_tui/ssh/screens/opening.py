"""Opening a shared table."""

from typing import TYPE_CHECKING

from sabacc_tui.engine.game import Preset
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.model.night import TableOptions
from sabacc_tui.ui.screens.new_game import Choices, NewGame

if TYPE_CHECKING:
    from sabacc_tui.ssh.app import RemoteCantina

CLOCKS = (0, 15, 30, 45, 60, 120, 300)


def clock_words(seconds: int) -> str:
    return f"{seconds} seconds" if seconds else "Off"


class OpenTable(NewGame):
    heading = "Open a table"
    AUTO_FOCUS = "Stepper"
    GO = "Open it"

    def __init__(self, app: "RemoteCantina") -> None:
        self.remote, usual = app, TableOptions("")
        house = Preset(flattened(app.registry.rules), "The rules that this server's host has set.")
        super().__init__(app, house, name=app.player_name, private=False, clock=usual.clock, coach=usual.coach)

    def choices(self) -> Choices:
        # A visitor has no files of their own, so a venue may have only one option.
        left_out = ["friends", *(key for key, choice in self.venue_choices.items() if len(choice.options) == 1)]
        choices = {key: choice for key, choice in super().choices().items() if key not in left_out}
        return choices | {
            "private": ("Open to", {False: "Anyone", True: "A code"}),
            "clock": ("Turn clock", {seconds: clock_words(seconds) for seconds in CLOCKS}),
            "coach": ("Coach", {True: "Allowed", False: "Not allowed"}),
        }

    def notes(self) -> dict[str, str]:
        return super().notes() | {
            "seats": "Bots take the seats that people don't, and give them up between hands.",
            "private": "Anyone can join or watch a public table. For the other kind, you get a code to pass on.",
            "clock": "When it runs out, the table makes a safe move for you. After two misses you sit out.",
            "coach": "Whether h gives hints while two or more people have seats.",
        }

    def start(self) -> None:
        app, values = self.remote, self.values
        room = TableOptions(app.visitor.id, values["bots"], clock=values["clock"], coach=values["coach"])
        try:
            app.join(app.registry.open_table(self.plan(), room, values["private"]))
        except Illegal as refusal:
            self.say(str(refusal))
