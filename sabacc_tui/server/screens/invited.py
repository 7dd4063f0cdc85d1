"""Where an invitation leads: on to a seat, by way of a newcomer's name, or to why there is none."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.server.people import TOO_MANY_CODES
from sabacc_tui.server.screens.identity import Identity
from sabacc_tui.server.screens.lobby import Join
from sabacc_tui.server.screens.opening import name_prompt
from sabacc_tui.server.table_registry import TableRegistry, as_code
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.table.sharing import REMOVED, SharedHost
from sabacc_tui.ui.base import Item, app_of, nothing
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.keys import Key, draw_button_rows
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet
from sabacc_tui.ui.widgets.title import Title

NO_TABLE = "No table has that code. It has closed, or the invitation was cut short. Ask for a new one."


class Invited(Page[None]):
    THUMBS = True
    heading = "An invitation"

    def __init__(
        self, identity: Identity, registry: TableRegistry, join: Join, enrol: Callable[[str, Callable[[], None]], None]
    ) -> None:
        """`enrol` makes a newcomer a player of that name, and then goes on."""
        super().__init__()
        self.identity, self.registry, self.join, self._enrol = identity, registry, join, enrol
        self.person, self.code = identity.visitor.id, as_code(identity.visitor.invitation)
        self.words = ""
        self._choices: list[Key] = []

    def body(self) -> ComposeResult:
        yield Title()
        yield Sheet(self._draw)

    def follow(self) -> None:
        """Takes the next step towards a seat. The table may change while a name is typed, so each step looks again."""
        self._choices = []
        try:
            self._go_on()
        except Illegal as refusal:
            self.words = str(refusal)
        self.repaint()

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
            self._choices = [Key("w", "Watch", partial(self.join, host, watching=True), button=True)]
            if reason := host.table.join_refusal(self.person):
                raise Illegal(reason)
            if host.room.slow and (reason := self.registry.seat_refusal(self.person, host.room)):
                raise Illegal(reason)
        if own and not (host and host.room.slow):
            self._choices.append(Key("l", "Leave mine", partial(self._ask_to_leave, own), button=True))
            raise Illegal(f"You are invited to {name}, but have a seat at {own.table.night.name}. Leave that first.")
        if self.identity.known:
            self.join(self.registry.table_for(self.code, self.person, self.identity.name))
            return
        self.words = f"You are invited to {name}."
        self._choices.insert(0, Key("enter", "Take a seat", self.follow, button=True))
        self._choices.append(Key("y", "I have played here", self.identity.ask_for_code, button=True))
        usual = "" if self.identity.name == NAMELESS else self.identity.name
        self.app.push_screen(name_prompt(self.words, usual, self._take_name))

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

    def _take_name(self, name: str) -> None:
        self._enrol(name, self.follow)

    def _ask_to_leave(self, own: SharedHost) -> None:
        night = own.table.night
        words = own.table.format.leaving_words(night, night.player(self.person)) if own.holds(self.person) else ""
        app_of(self).ask(f"Leave {night.name}?", words, [Item("Stay", nothing), Item("Leave", self._change_tables)])

    def _change_tables(self) -> None:
        self.registry.give_up_seat(self.person)
        self.follow()

    def offered(self) -> list[Key]:
        own = self.registry.table_of(self.person)
        home = ("My table", partial(self.join, own)) if own else ("The lobby", app_of(self).go_home)
        return [*self._choices, Key("escape", *home, button=True)]

    def thumb_keys(self) -> list[Key]:
        return self.offered()

    def _draw(self, canvas: Canvas) -> int:
        y = canvas.window(1, 0, canvas.width - 2, canvas.height).paragraph(1, self.words, "accent bold") + 1
        if app_of(self).narrow:
            return y
        return y + draw_button_rows(canvas.window(0, y, canvas.width, canvas.height), self.offered(), self.press)
