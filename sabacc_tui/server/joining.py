"""A remote player's ways to a place at a table, on screens and in lines alike."""

from collections.abc import Callable
from functools import partial

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.server.dialogs import Dialogs
from sabacc_tui.server.identity import Identity
from sabacc_tui.server.listing import describe
from sabacc_tui.server.notice_dialogs import ask_about_notices
from sabacc_tui.server.people import TOO_MANY_CODES
from sabacc_tui.server.table_registry import CLOSED, TableRegistry
from sabacc_tui.table.sharing import SharedClient, SharedHost
from sabacc_tui.ui.base import Item

WRONG_CODE = "No table has that code. Ask its opener: it is in their menu."


class Joining:
    def __init__(
        self, app: Dialogs, identity: Identity, registry: TableRegistry, show: Callable[[SharedHost], None]
    ) -> None:
        """`show` takes the player to a table, once `client` is their place at it."""
        self.app, self.identity, self.registry, self._show = app, identity, registry, show
        self.person = identity.visitor.id
        self.client: SharedClient | None = None
        # Why the last table that they left wasn't saved.
        self.save_error = ""

    def admit(self, host: SharedHost, watching: bool = False) -> None:
        earlier, self.client = self.client, host.admit(self.person, self.identity.name, watching)
        if earlier:
            # Only now, since leaving an ended table gives up a seat at its rematch that hasn't been taken.
            earlier.detach()

    def detach(self) -> None:
        if self.client:
            self.save_error = self.client.save_error if self.client.player else ""
            self.client.detach()
            self.client = None

    def join(self, host: SharedHost, watching: bool = False) -> None:
        if not (watching or self.identity.known):
            self.identity.once_named(partial(self.join, host))
            return
        try:
            if host not in self.registry.tables:
                raise Illegal(CLOSED)
            self.admit(host, watching)
            self._show(host)
        except Illegal as refusal:
            self.app.say(str(refusal))

    def join_by_id(self, table_id: str) -> None:
        if host := self.registry.with_id(table_id):
            self.join(host)
        else:
            self.app.say(CLOSED)

    def join_rematch(self, code: str, watching: bool) -> None:
        try:
            if watching and not self.registry.with_code(code):
                raise Illegal("None of the players has opened a rematch yet.")
            self.join(self.registry.table_for(code, self.person, self.identity.name), watching)
        except Illegal as refusal:
            self.app.say(str(refusal))

    def sit_quickly(self) -> None:
        self.identity.once_named(self._take_quick_seat)

    def _take_quick_seat(self) -> None:
        try:
            self.join(self.registry.quick_table(self.person, self.identity.name))
        except Illegal as refusal:
            self.app.say(str(refusal))

    def ask_code(self, more: Callable[[SharedHost], list[Item]] = lambda host: []) -> None:
        def find(code: str) -> None:
            if host := self.registry.with_code(code):
                self.offer(host, *more(host))

        words = "Type the letters that its opener gave you."
        self.app.ask_text("A table's code", words, "", "Find it", self._check_code, find)

    def _check_code(self, code: str) -> str:
        guesses = self.registry.people.guesses[self.identity.visitor.address]
        if guesses.left < 1:
            return TOO_MANY_CODES
        if self.registry.with_code(code):
            return ""
        guesses.spend()
        return WRONG_CODE

    def offer(self, host: SharedHost, *more: Item) -> None:
        items = [Item("Join", partial(self.join, host)), Item("Watch", partial(self.join, host, watching=True))]
        self.app.ask(host.table.night.name, "\n".join(describe(host)), [*items, *more])

    def read_letters(self) -> None:
        if letters := self.registry.slow.take_letters(self.person):
            self.app.ask("While you were away", "\n\n".join(letters))

    def ask_about_notices(self) -> None:
        ask = partial(ask_about_notices, self.app, self.registry.notices, self.person)
        if self.registry.notices:
            self.identity.once_named(ask)
        else:
            ask()
