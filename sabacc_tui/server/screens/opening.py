"""Opening a shared table."""

from collections.abc import Callable

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.server.identity import Identity
from sabacc_tui.server.table_form import TableForm
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.table.sharing import SharedHost
from sabacc_tui.ui.base import BaseApp
from sabacc_tui.ui.screens.new_game import NewGame


class OpenTable(NewGame):
    heading = "Open a table"
    FIRST_FOCUS = "Stepper"
    form: TableForm

    def __init__(
        self, app: BaseApp, opener: Identity, registry: TableRegistry, join: Callable[[SharedHost], None]
    ) -> None:
        self.opener, self.join = opener, join
        super().__init__(app, TableForm(app, registry, opener.visitor.id, opener.name))

    def start(self) -> None:
        self.opener.once_known(self._open)

    def _open(self) -> None:
        try:
            self.join(self.form.open())
        except Illegal as refusal:
            self.say(str(refusal))
