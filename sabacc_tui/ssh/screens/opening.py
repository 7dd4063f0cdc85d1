"""Opening a shared table."""

from collections.abc import Callable

from sabacc_tui.engine.game import Preset
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.model.night import TableOptions
from sabacc_tui.ssh.table_registry import TableRegistry
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.ui.base import BaseApp
from sabacc_tui.ui.screens.new_game import Choices, NewGame

CLOCKS = (0, 15, 30, 45, 60, 120, 300)


def clock_words(seconds: int) -> str:
    return f"{seconds} seconds" if seconds else "Off"


class OpenTable(NewGame):
    heading = "Open a table"
    FIRST_FOCUS = "Stepper"
    GO = "Open it"

    def __init__(
        self, app: BaseApp, opener: str, name: str, registry: TableRegistry, join: Callable[[SharedHost], None]
    ) -> None:
        self.opener, self.registry, self.join = opener, registry, join
        usual = TableOptions(opener)
        house = Preset(flattened(registry.rules), "The rules that this server's host has set.")
        super().__init__(app, house, name=name, private=False, clock=usual.clock, coach=usual.coach)

    def choices(self) -> Choices:
        choices = super().choices()
        del choices["friends"]
        return choices | {
            "private": ("Open to", {False: "Anyone", True: "A code"}),
            "clock": ("Turn clock", {seconds: clock_words(seconds) for seconds in CLOCKS}),
            "coach": ("Coach", {True: "Allowed", False: "Not allowed"}),
        }

    def notes(self) -> dict[str, str]:
        return super().notes() | {
            "seats": f"Bots take the seats that people don't, and give them up between {self.game.bout}s.",
            "private": "Anyone can join or watch a public table. For the other kind, you get a code to pass on.",
            "clock": "When it runs out, the table makes a safe move for you. After two misses you sit out.",
            "coach": "Whether h gives hints while two or more people have seats.",
        }

    def start(self) -> None:
        values = self.values
        room = TableOptions(self.opener, values["bots"], clock=values["clock"], coach=values["coach"])
        try:
            self.join(self.registry.open_table(self.plan(), room, values["private"]))
        except Illegal as refusal:
            self.say(str(refusal))
