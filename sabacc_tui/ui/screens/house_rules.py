"""The house-rules editor."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.storage.checker import Choice, Flag, Unfit, Whole
from sabacc_tui.storage.house_rules import PRESETS, RULES, RulesTable, write_rules
from sabacc_tui.text import capital, percent
from sabacc_tui.ui.app import Cantina
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.rule_words import shift_odds
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.menu import Item


def _as_typed(rules: HouseRules) -> dict[str, Any]:
    return asdict(rules) | {"shift_on": ", ".join(map(str, rules.shift_on))}


def _preset_of(rules: HouseRules | None) -> str:
    return next((name for name, preset in PRESETS.items() if preset.rules == rules), "")


class HouseRulesEditor(FormPage):
    heading = "House rules"

    def __init__(self, app: Cantina) -> None:
        self.saved = app.profile.rules()
        self.rules: HouseRules | None = self.saved
        self.fault = ""
        super().__init__({"preset": _preset_of(self.saved), **_as_typed(self.saved)})

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        preset = Stepper("preset", "Preset", {name: name for name in PRESETS}, self.values["preset"])
        return [preset, *map(self._row, RULES)]

    def _row(self, key: str) -> Stepper | TextRow:
        title, kind, _ = RULES[key]
        values: Mapping[Any, str] | Whole
        match kind:
            case Whole():
                values = kind
            case Choice(options):
                values = {option: capital(option.replace("-", " ")) for option in options}
            case Flag():
                values = {True: "Yes", False: "No"}
            case _:
                return TextRow(key, title, self.values[key], limit=400)
        return Stepper(key, title, values, self.values[key])

    def edited(self, key: str) -> None:
        if key == "preset":
            for name, value in _as_typed(PRESETS[self.values["preset"]].rules).items():
                self.values[name] = value
                self.rows[name].set(value)
        typed = {name: self.values[name] for name in RULES}
        typed["shift_on"] = re.findall(r"[^\s,;\[\]]+", typed["shift_on"])
        try:
            self.rules, self.fault = RulesTable().read(typed, ""), ""
        except Unfit as unfit:
            self.rules, self.fault = None, unfit.faults[0]
            for name, rule in RULES.items():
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
            preset = PRESETS.get(self.values["preset"])
            canvas.paragraph(1, preset.pitch if preset else "Your own mix. Pick a preset to start again from it.")
        else:
            y = canvas.paragraph(1, RULES[key].meaning)
            if key == "shift_on" or isinstance(RULES[key].kind, Whole):
                allowed = "faces, such as 1, 2" if key == "shift_on" else RULES[key].kind.allowed
                canvas.paragraph(y + 1, f"Type {allowed}.", "muted")
        if self.rules:
            odds, chance = shift_odds(self.rules), percent(self.rules.shift_chance)
            canvas.paragraph(10, f"Chance of a shift each turn: {odds}" + f" ({chance})" * (" in " in odds), "shift")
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
                app.page.say(f"Saved. The file you typed is kept as {copy.name}." if copy else "House rules saved.")
        else:
            self.close()


page = HouseRulesEditor
