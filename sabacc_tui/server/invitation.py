"""Following an invitation: on to a seat, by way of a newcomer's name, or to why there is none."""

from functools import partial

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.server.joining import Joining
from sabacc_tui.server.people import TOO_MANY_CODES
from sabacc_tui.server.table_registry import as_code
from sabacc_tui.table.sharing import REMOVED, SharedHost
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.canvas import Action
from sabacc_tui.ui.widgets.keys import Key

NO_TABLE = "No table has that code. It has closed, or the invitation was cut short. Ask for a new one."


class Invitation:
    def __init__(self, joining: Joining, on_change: Action = nothing) -> None:
        self.app, self.join = joining.app, joining.join
        self.identity, self.registry = joining.identity, joining.registry
        self.person, self.code = joining.person, as_code(self.identity.visitor.invitation)
        self.words, self._on_change = "", on_change
        self.choices: list[Key] = []

    def follow(self) -> None:
        """Takes the next step towards a seat. The table may change while a name is typed, so each step looks again."""
        self.choices = []
        try:
            self._go_on()
        except Illegal as refusal:
            self.words = str(refusal)
        self._on_change()

    def _go_on(self) -> None:
        own = self.registry.table_of(self.person)
        if own and self.code and own.room.code == self.code:
            self.join(own)
            return
        name, host = self._find()
        if seated := self.registry.slow_table_of(self.person, self.code):
            self.join(seated)
            return
        if host:
            self.choices = [Key("w", "Watch", partial(self.join, host, watching=True), button=True)]
            if reason := host.table.join_refusal(self.person):
                raise Illegal(reason)
            if host.room.slow and (reason := self.registry.seat_refusal(self.person, host.room)):
                raise Illegal(reason)
        if own and not (host and host.room.slow):
            self.choices.append(Key("l", "Leave mine", partial(self._ask_to_leave, own), button=True))
            raise Illegal(f"You are invited to {name}, but have a seat at {own.table.night.name}. Leave that first.")
        if self.identity.known:
            self.join(self.registry.table_for(self.code, self.person, self.identity.name))
            return
        self.words = f"You are invited to {name}."
        self.choices.insert(0, Key("enter", "Take a seat", self.follow, button=True))
        self.choices.append(Key("y", "I have played here", self.identity.ask_for_code, button=True))
        self.identity.ask_first_name(self.words, self.follow)

    def _find(self) -> tuple[str, SharedHost | None]:
        """The table's name, and the table unless its night has ended."""
        guesses = self.registry.people.guesses[self.identity.visitor.address]
        if guesses.left < 1:
            raise Illegal(TOO_MANY_CODES)
        if host := self.registry.with_code(self.code):
            name, removed = host.table.night.name, self.person in host.company.removed
        elif (save := self.registry.ended_night(self.code)) and save.night.room:
            name, removed = save.night.name, self.person in save.night.room.removed
        else:
            guesses.spend()
            raise Illegal(NO_TABLE)
        if removed:
            raise Illegal(REMOVED)
        return name, host

    def _ask_to_leave(self, own: SharedHost) -> None:
        night = own.table.night
        words = own.table.format.leaving_words(night, night.player(self.person)) if own.holds(self.person) else ""
        self.app.ask(f"Leave {night.name}?", words, [Item("Stay", nothing), Item("Leave", self._change_tables)])

    def _change_tables(self) -> None:
        self.registry.give_up_seat(self.person)
        self.follow()
