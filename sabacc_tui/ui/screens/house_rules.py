"""The house-rules editor."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import RulesField, all_rules, by_owner, flattened, house_rules, presets
from sabacc_tui.schema import BoolField, ChoiceField, IntField, Invalid, ListField
from sabacc_tui.storage.house_rules import write_rules
from sabacc_tui.text import capital
from sabacc_tui.ui.base import BaseApp, Item, cantina
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage
from sabacc_tui.ui.widgets.keys import Key


def _as_typed(rules: HouseRules) -> dict[str, Any]:
    values = flattened(rules)
    return values | {key: ", ".join(map(str, value)) for key, value in values.items() if isinstance(value, tuple)}


def _preset_of(rules: HouseRules | None) -> str:
    return next((name for name, preset in presets().items() if house_rules(preset.changes) == rules), "")


class HouseRulesEditor(FormPage):
    heading = "House rules"

    def __init__(self, app: BaseApp) -> None:
        self.saved = app.profile.rules()
        self.rules: HouseRules | None = self.saved
        self.fault = ""
        super().__init__({"preset": _preset_of(self.saved), **_as_typed(self.saved)})

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        preset = Stepper("preset", "Preset", {name: name for name in presets()}, self.values["preset"])
        return [preset, *map(self._row, all_rules())]

    def _row(self, key: str) -> Stepper | TextRow:
        kind, title, _ = all_rules()[key]
        values: Mapping[Any, str] | IntField
        match kind:
            case IntField():
                values = kind
            case ChoiceField(options):
                values = {option: capital(option.replace("-", " ")) for option in options}
            case BoolField():
                values = {True: "Yes", False: "No"}
            case _:
                return TextRow(key, title, self.values[key], limit=400)
        return Stepper(key, title, values, self.values[key])

    def edited(self, key: str) -> None:
        if key == "preset":
            for name, value in _as_typed(house_rules(presets()[self.values["preset"]].changes)).items():
                self.values[name] = value
                self.rows[name].set(value)
        typed = {name: self.values[name] for name in all_rules()}
        for name, rule in all_rules().items():
            if isinstance(rule.field, ListField):
                typed[name] = re.findall(r"[^\s,;\[\]]+", typed[name])
        try:
            self.rules, self.fault = RulesField().read(typed, ""), ""
        except Invalid as invalid:
            self.rules, self.fault = None, invalid.faults[0]
            for name, rule in all_rules().items():
                self.fault = re.sub(rf"\b{name}\b( #\d+)?", rule.title, self.fault)
            self.fault = re.sub(r"[][]", "", self.fault)
        self.values["preset"] = _preset_of(self.rules)
        self.rows["preset"].set(self.values["preset"])

    def buttons(self) -> list[Key]:
        return [Key("enter", "Save", self._save, self.fault or None, button=True)]

    def close(self, answer: None = None) -> None:
        if self.rules == self.saved:
            super().close()
        else:
            save = Item("Save them", self._save, refusal=self.fault or None)
            cantina(self).ask("You have changed the rules", "", [save, Item("Throw them away", super().close)])

    def paint_note(self, canvas: Canvas, key: str) -> None:
        if key == "preset":
            preset = presets().get(self.values["preset"])
            canvas.paragraph(1, preset.pitch if preset else "Your own mix. Pick a preset to start again from it.")
        else:
            rule = all_rules()[key]
            y = canvas.paragraph(1, rule.meaning)
            if isinstance(rule.field, IntField):
                canvas.paragraph(y + 1, f"Type {rule.field.allowed}.", "muted")
            elif isinstance(rule.field, ListField):
                canvas.paragraph(y + 1, "Type them with commas between.", "muted")
        if self.rules:
            canvas.paragraph(10, " ".join(owned.remark() for owned in by_owner(self.rules)).strip(), "shift")
            canvas.paragraph(
                canvas.height - 3, "These are for new games. A game keeps the rules it began with.", "muted"
            )
        else:
            canvas.paragraph(10, self.fault, "bad bold")

    def _save(self) -> None:
        app, file = cantina(self), cantina(self).profile.rules_file
        if self.rules and self.rules != self.saved:
            with app.reporting("The rules weren't saved"):
                copy = write_rules(file, self.rules)
                self.saved = self.rules
                self.close()
                app.say(f"Saved. The file you typed is kept as {copy.name}." if copy else "House rules saved.")
        else:
            self.close()
