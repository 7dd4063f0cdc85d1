"""The choices that open a shared table, as plain data."""

from dataclasses import replace
from typing import Any

from sabacc_tui.description.forms import Choices, Owner
from sabacc_tui.description.night_form import KNOCKOUT, NightForm
from sabacc_tui.engine.game import Preset
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.model.night import DAY, TableOptions, clock_words
from sabacc_tui.server.people import code_in, is_nearly_a_code
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.table.sharing import SharedHost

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


class TableForm(NightForm):
    GO = "Open it"

    def __init__(self, owner: Owner, registry: TableRegistry, person: str, name: str) -> None:
        self.registry, self.usual = registry, TableOptions(person)
        house = Preset(flattened(registry.rules), "The rules that this server's host has set.")
        super().__init__(owner, house, name=name, private=False, clock=self.usual.clock, coach=self.usual.coach)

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

    def changed(self, key: str) -> None:
        if self.length == KNOCKOUT and not self.values["clock"]:
            self.values["clock"] = self.usual.clock
        super().changed(key)

    def value(self, key: str) -> Any:
        return False if key == "coach" and self.length == KNOCKOUT else super().value(key)

    @property
    def refusal(self) -> str | None:
        return name_fault(self.values["name"]) or super().refusal

    def notes(self) -> dict[str, str]:
        notes = super().notes()
        if self.length == KNOCKOUT:
            notes["length"] += " It is rated, so it has a clock and no coach."
        return notes | {
            "name": "Type what the table should call you.",
            "seats": f"Bots take the seats that people don't, and give them up between {self.game.bout}s.",
            "private": "Anyone can join or watch a public table. For the other kind, you get a code to pass on.",
            "clock": clock_note(self.values["clock"]),
            "coach": "Whether the coach gives hints while two or more people have seats.",
        }

    def open(self) -> SharedHost:
        """Opens the table, or raises `Illegal`."""
        room = replace(self.usual, bots=self.values["bots"], clock=self.values["clock"], coach=self.value("coach"))
        return self.registry.open_table(self.plan(), room, self.values["private"])
