"""Opening a shared table."""

from collections.abc import Callable
from dataclasses import replace

from sabacc_tui.engine.game import Preset
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.model.night import DAY, TableOptions, clock_words
from sabacc_tui.server.people import code_in, is_nearly_a_code
from sabacc_tui.server.screens.identity import Identity
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.ui.base import BaseApp
from sabacc_tui.ui.screens.new_game import KNOCKOUT, Choices, NewGame
from sabacc_tui.ui.widgets.dialog import Prompt
from sabacc_tui.ui.widgets.keys import Key

LIVE_CLOCKS, SLOW_CLOCKS = (0, 15, 30, 45, 60, 120, 300), (DAY, 3 * DAY, 7 * DAY)


def clocks_for(rated: bool, slow: bool = False) -> dict[int, str]:
    """The turn clocks on offer. A table that is slow stays so."""
    clocks = SLOW_CLOCKS if slow else (*LIVE_CLOCKS, *SLOW_CLOCKS)
    return {seconds: clock_words(seconds) for seconds in clocks if seconds or not rated}


def clock_note(seconds: int) -> str:
    if seconds in SLOW_CLOCKS:
        return "A slow table: everyone moves when they can, and it deals by itself. Three misses give up a seat."
    if seconds:
        return "When it runs out, the table makes a safe move for you. After two misses you sit out."
    return "The table waits for each move as long as it takes, even for someone who has gone."


def name_fault(name: str) -> str:
    if not name:
        return "A name needs something that others can see. Type a letter or two."
    return (
        "That looks like a code, which is a secret. To use one, choose Ways in."
        if code_in(name) or is_nearly_a_code(name)
        else ""
    )


def name_prompt(words: str, usual: str, then: Callable[[str], None]) -> Prompt:
    return Prompt("What should the table call you?", words, usual, "Sit down", name_fault, then)


class OpenTable(NewGame):
    heading = "Open a table"
    FIRST_FOCUS = "Stepper"
    GO = "Open it"

    def __init__(
        self, app: BaseApp, opener: Identity, registry: TableRegistry, join: Callable[[SharedHost], None]
    ) -> None:
        self.opener, self.registry, self.join = opener, registry, join
        self.usual = TableOptions(opener.visitor.id)
        house = Preset(flattened(registry.rules), "The rules that this server's host has set.")
        super().__init__(app, house, name=opener.name, private=False, clock=self.usual.clock, coach=self.usual.coach)

    def choices(self) -> Choices:
        choices = super().choices()
        del choices["friends"]
        return choices | {
            "private": ("Open to", {False: "Anyone", True: "A code"}),
            "clock": ("Turn clock", clocks_for(self.length == KNOCKOUT)),
            "coach": (
                "Coach",
                {False: "Not allowed"} if self.length == KNOCKOUT else {True: "Allowed", False: "Not allowed"},
            ),
        }

    def edited(self, key: str) -> None:
        if self.length == KNOCKOUT and not self.values["clock"]:
            self.values["clock"] = self.usual.clock
        super().edited(key)

    def buttons(self) -> list[Key]:
        return [replace(key, refusal=name_fault(self.values["name"]) or key.refusal) for key in super().buttons()]

    def notes(self) -> dict[str, str]:
        notes = super().notes()
        if self.length == KNOCKOUT:
            notes["length"] += " It is rated, so it has a clock and no coach."
        return notes | {
            "name": "Type what the table should call you.",
            "seats": f"Bots take the seats that people don't, and give them up between {self.game.bout}s.",
            "private": "Anyone can join or watch a public table. For the other kind, you get a code to pass on.",
            "clock": clock_note(self.values["clock"]),
            "coach": "Whether h gives hints while two or more people have seats.",
        }

    def start(self) -> None:
        self.opener.once_known(self._open)

    def _open(self) -> None:
        values, plan = self.values, self.plan()
        room = replace(
            self.usual, bots=values["bots"], clock=values["clock"], coach=values["coach"] and not plan.knockout
        )
        try:
            self.join(self.registry.open_table(plan, room, values["private"]))
        except Illegal as refusal:
            self.say(str(refusal))
