"""The house-rules editor."""

from collections.abc import Sequence

from textual.widget import Widget

from sabacc_tui.description.rules_form import RulesForm
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import all_rules
from sabacc_tui.schema import IntField, ListField
from sabacc_tui.ui.base import BaseApp, Item, app_of
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage, rows_of
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Sheet


def _draw_divider(canvas: Canvas) -> int:
    canvas.write(2, 0, ("In every game ", "muted"), ("─" * canvas.width, "line"))
    return 1


class HouseRulesEditor(FormPage):
    heading = "House rules"

    def __init__(self, app: BaseApp) -> None:
        self.form = RulesForm(app.profile)
        super().__init__(self.form.values)
        self.follow(self.form)

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        return rows_of(self.form)

    def laid_out_rows(self) -> Sequence[Widget]:
        rows, nights = super().laid_out_rows(), len(HouseRules.declared())
        return [*rows[:-nights], Sheet(_draw_divider), *rows[-nights:]]

    def edited(self, key: str) -> None:
        self.form.changed(key)
        for name in all_rules() if key == "preset" else ():
            self.rows[name].set(self.values[name])
        self.follow(self.form)

    def buttons(self) -> list[Key]:
        return [Key("enter", self.form.GO, self._save, self.form.refusal, button=True)]

    def close(self, answer: None = None) -> None:
        if self.form.rules == self.form.saved:
            super().close()
        else:
            save = Item("Save them", self._save, refusal=self.form.refusal)
            app_of(self).ask("You have changed the rules", "", [save, Item("Throw them away", super().close)])

    def note(self, key: str) -> list[Span]:
        form, rule = self.form, all_rules().get(key)
        words = [(form.notes()[key], "text")]
        if rule and isinstance(rule.field, IntField):
            words.append((f"Type {rule.field.allowed}.", "muted"))
        elif rule and isinstance(rule.field, ListField):
            words.append(("Type them with commas between.", "muted"))
        if not form.rules:
            return [(form.fault, "bad bold"), *words]
        lasting = "These are for new games. A game keeps the rules it began with."
        return [*words, (form.rules.of(form.game.rules).remark(), "shift"), (lasting, "muted")]

    def _save(self) -> None:
        app = app_of(self)
        with app.reporting("The rules weren't saved"):
            words = self.form.save()
            self.close()
            app.say(words)
