"""Setting up a night."""

from collections.abc import Sequence

from sabacc_tui.description.night_form import NightForm
from sabacc_tui.table.opening import open_new
from sabacc_tui.ui.base import BaseApp, app_of
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage, rows_of
from sabacc_tui.ui.widgets.keys import Key


class NewGame(FormPage):
    heading = "New game"

    def __init__(self, app: BaseApp, form: NightForm | None = None) -> None:
        self.form = form or NightForm(app)
        self.notice = self.form.notice
        super().__init__(self.form.values)

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        return rows_of(self.form)

    def on_mount(self) -> None:
        self.edited("game")

    def edited(self, key: str) -> None:
        self.form.changed(key)
        self.follow(self.form)
        if faults := self.form.take_faults():
            app_of(self).ask("Left out until it is mended", "\n".join(faults))

    def buttons(self) -> list[Key]:
        return [Key("enter", self.form.GO, self.start, self.form.refusal, button=True)]

    def note(self, key: str) -> list[Span]:
        return [(self.form.notes()[key], "text"), ("\n".join(self.form.summary), "muted")]

    def start(self) -> None:
        app = app_of(self)
        with app.reporting("There is no room for it"):
            app.sit_down(open_new(app.profile.saves, self.form.plan()))
