"""Becoming a player, and coming back as the same one: guest codes, more devices, and a newcomer's old name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from sabacc_tui.server.dialogs import Dialogs
from sabacc_tui.server.limits import Refused
from sabacc_tui.server.people import BROWSER, DEVICE_MINUTES, GUEST, KEY, People, code_in
from sabacc_tui.server.table_form import name_fault
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.text import counted, listed
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.canvas import Action

KEEP_IT = "Whoever has it can play as you and see your cards, so keep it out of pictures and chat."
NOT_A_CODE = "A code has five characters, a hyphen and five more."
WAY_BACK = (
    "If you played as a guest, type your guest code.\n\n"
    "If you used another browser or SSH key, go in by it. Choose Ways in, Add a device, and type the code here.\n\n"
    "If you have neither, ask the server's host for a code."
)
PROOFS = {KEY: "SSH key", BROWSER: "browser", GUEST: "guest code"}


class Identity:
    def __init__(self, app: Dialogs, visitor: Visitor, people: People, become: Callable[[Visitor], None]) -> None:
        """`become` starts the app again as someone else."""
        self._app, self.visitor, self._people, self._become = app, visitor, people, become
        self.known = people.knows(visitor.id)
        self._proved: Visitor | None = None

    @property
    def name(self) -> str:
        return self._app.settings.name or self.visitor.name

    @property
    def by_key(self) -> bool:
        """Whether this connection's key is theirs, or will be once they store something."""
        key = self.visitor.key
        return bool(key) and (not self.known or self._people.owner_of(key) == self.visitor.id)

    @property
    def needs_name(self) -> bool:
        """Whether this is a newcomer who came with no login, as a browser does."""
        return not self.known and self.name == NAMELESS

    @property
    def has_guest_code(self) -> bool:
        return GUEST in self._people.ways_in(self.visitor.id)

    @property
    def key_name(self) -> str:
        return PROOFS[BROWSER if self.visitor.key.startswith(BROWSER) else KEY]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._app.ask("There is no room", str(refusal))
        except OSError as error:
            self._app.ask("Nothing was kept", f"The server can't write its files ({cause(error)}), so tell its host.")

    def once_known(self, action: Action) -> None:
        """Do something that stores anything of theirs. A newcomer is enrolled first, and a guest gets their code."""
        code = ""
        if not self.known:
            with self._reporting():
                code, self.known = self._people.enrol(replace(self.visitor, name=self.name)), True
        if code:
            self._show_guest_code(code, "Next time, this code gets you your seat and your games.", action)
        elif self.known:
            action()

    def once_named(self, then: Action) -> None:
        """Does something that takes a seat, after asking a name of someone who has none."""
        if self.needs_name:
            self.ask_first_name("", then)
        else:
            self.once_known(then)

    def ask_first_name(self, words: str, then: Action) -> None:
        """Makes a newcomer a player of the name that they give, and then goes on."""

        def keep_name() -> None:
            self._app.keep_settings({"name": self.name})
            then()

        def enrol(name: str) -> None:
            self._app.settings = replace(self._app.settings, name=name)
            self.once_known(keep_name)

        usual = "" if self.name == NAMELESS else self.name
        self._app.ask_text("What should the table call you?", words, usual, "Sit down", name_fault, enrol)

    def ask_name(self) -> None:
        def rename(name: str) -> None:
            self._app.change_settings(name=name)

        self._app.ask_text("What should the tables call you?", "", self.name, "Done", name_fault, rename)

    def greet(self) -> None:
        items = [Item("Yes, get me back in", self.ask_for_code), Item("No, I'm new here", nothing)]
        if self.visitor.new_device:
            self._greet_device()
        elif self.visitor.mistyped_code:
            words = "Your login is nearly a code, so it won't be shown to anyone as your name."
            self._app.ask("Was that a code?", words, items)
        elif self.visitor.typed_code and self.visitor.key and not self._people.owner_of(self.visitor.key):
            words = f"Its {self.key_name} could bring you in as {self.name} with no code."
            self._app.ask(
                "Add this device?", words, [Item("Add it", self._take_key), Item("No, it isn't mine", nothing)]
            )
        elif self._people.has_namesake(self.visitor):
            words = f"Someone has played here as {self.name}, and this connection doesn't show that it was you."
            self._app.ask(f"Have you played here as {self.name}?", words, items)

    def _greet_device(self) -> None:
        key = self.visitor.key
        if not key:
            with self._reporting():
                code = self._people.add_guest_code(self.visitor.id)
                self._show_guest_code(code, "This device has no SSH key, so it gets a guest code of its own.", nothing)
        elif self.by_key:
            self._app.ask(
                "This device is added", f"From now on its {self.key_name} brings you in as {self.name}, with no code."
            )
        elif other := self._people.last_visit(self._people.owner_of(key)):
            words = (
                f"It already brings you in as another player, {other.name}, who has games of their own. "
                "If you move it, they are kept, but you may need the server's host to get back to them."
            )
            items = [Item("Leave it, just visit", nothing), Item(f"Move it to {self.name}", self._take_key)]
            self._app.ask("This device is in use", words, items)

    def _take_key(self) -> None:
        with self._reporting():
            self._people.add_proof(self.visitor.id, self.visitor.key)
            self._greet_device()

    def ask_for_code(self) -> None:
        self._app.ask_text("Your way back", WAY_BACK, "", "Use this code", self._try_code, self._switch)

    def _try_code(self, typed: str) -> str:
        if not (code := code_in(typed)):
            return NOT_A_CODE
        try:
            self._proved = self._people.identify_by_code(code, self.visitor.key, self.visitor.address)
        except Refused as refusal:
            return str(refusal)
        except OSError as error:
            return f"The server can't write its files ({cause(error)}), so tell its host."
        return ""

    def _switch(self, typed: str) -> None:
        assert self._proved
        self._become(replace(self._proved, typed_code=True))

    def show_menu(self) -> None:
        proofs = self._people.ways_in(self.visitor.id)
        ways, codes = [counted(proofs[kind], name) for kind, name in PROOFS.items() if proofs[kind]], proofs[GUEST]
        items = [
            Item("I have a code", self.ask_for_code),
            Item("Add a device", partial(self.once_known, self._add_device)),
        ]
        if not ways:
            self._app.ask(
                "Ways in", "Nothing of yours is kept here yet. If you have played before, use your code.", items
            )
            return
        items.reverse()
        items.insert(1, Item("New guest code" if codes else "Get a guest code", self._ask_to_replace_code))
        if proofs.total() > max(codes, 1):
            items.insert(2, Item("Remove the other ways in", self._ask_to_remove_devices))
        self._app.ask("Ways in", f"You can come back as {self.name} with {listed(ways, 'or')}.", items)

    def _show_guest_code(self, code: str, use: str, then: Action) -> None:
        warning = f"It is shown only this once. {KEEP_IT} For a new one, choose Ways in from the menu."
        self._app.show_code("Your guest code", code, use, warning, then)

    def _ask_to_replace_code(self) -> None:
        words = (
            "No code can be shown again, so this makes a new one. Once you have noted it, your old ones stop working."
        )
        self._app.ask("Make a guest code?", words, [Item("Make one", self._replace_code), Item("Cancel", nothing)])

    def _replace_code(self) -> None:
        with self._reporting():
            code = self._people.add_guest_code(self.visitor.id)
            self._show_guest_code(
                code, "Next time, this code gets you your seat and your games.", partial(self._retire_codes, code)
            )

    def _retire_codes(self, but: str) -> None:
        with self._reporting():
            self._people.retire_guest_codes(self.visitor.id, but)

    def _add_device(self) -> None:
        with self._reporting():
            code = self._people.add_device_code(self.visitor.id, 60 * DEVICE_MINUTES)
            use = "Use this code once on the other device. After that, it has a way in of its own."
            warning = f"It works once, within {DEVICE_MINUTES} minutes. {KEEP_IT}"
            self._app.show_code("Add a device", code, use, warning, nothing)

    def _ask_to_remove_devices(self) -> None:
        kept = f"the {self.key_name} of this device" if self.by_key else "your guest code"
        words = f"Only {kept} will bring you in."
        refusal = None if self.by_key or self.has_guest_code else "Get a guest code first."
        items = [Item("Cancel", nothing), Item("Remove them", self._remove_devices, refusal=refusal)]
        self._app.ask("Remove the other ways in?", words, items)

    def _remove_devices(self) -> None:
        with self._reporting():
            self._people.remove_other_devices(self.visitor)
            self.show_menu()
