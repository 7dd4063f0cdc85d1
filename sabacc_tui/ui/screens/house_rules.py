"""The house-rules editor."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from textual.widget import Widget

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.game import Game, Preset
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import RulesField, all_rules, flattened, house_rules
from sabacc_tui.schema import BoolField, ChoiceField, IntField, Invalid, ListField
from sabacc_tui.storage.house_rules import write_rules
from sabacc_tui.text import capital
from sabacc_tui.ui.base import BaseApp, Item, app_of
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Sheet


def _as_typed(rules: HouseRules) -> dict[str, Any]:
    values = flattened(rules)
    return values | {key: ", ".join(map(str, value)) for key, value in values.items() if isinstance(value, tuple)}


def _changed_by(game: Game, preset: Preset) -> dict[str, Any]:
    """The values that a preset sets: the game's own rules, and any of the night's that its presets set."""
    keys = set(game.rules.declared()).union(*(other.changes for other in game.presets.values()))
    return {key: value for key, value in _as_typed(house_rules(preset.changes)).items() if key in keys}


def _draw_divider(canvas: Canvas) -> int:
    canvas.write(2, 0, ("In every game ", "muted"), ("─" * canvas.width, "line"))
    return 1


class HouseRulesEditor(FormPage):
    heading = "House rules"

    def __init__(self, app: BaseApp) -> None:
        self.saved = app.profile.rules()
        self.rules: HouseRules | None = self.saved
        self.fault = ""
        self.games = {name: game for name, game in GAMES.items() if game.rules.declared()}
        self.preset_row = Stepper("preset", "Preset", {}, "")
        super().__init__({"game": next(iter(self.games)), "preset": "", **_as_typed(self.saved)})
        self.edited("game")

    @property
    def game(self) -> Game:
        return self.games[self.values["game"]]

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        game = Stepper("game", "Game", {name: game.title for name, game in self.games.items()}, self.game.name)
        return [game, self.preset_row, *map(self._row, all_rules())]

    def laid_out_rows(self) -> Sequence[Widget]:
        rows, nights = super().laid_out_rows(), len(HouseRules.declared())
        return [*rows[:-nights], Sheet(_draw_divider), *rows[-nights:]]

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
        game = self.game
        if key == "preset":
            for name, value in _changed_by(game, game.presets[self.values["preset"]]).items():
                self.values[name] = value
                self.rows[name].set(value)
        self._check()
        shown = game.rules.declared() | HouseRules.declared()
        for name in all_rules():
            self.rows[name].display = name in shown
        now = _as_typed(self.rules).items() if self.rules else self.values.items()
        in_force = (name for name, preset in game.presets.items() if _changed_by(game, preset).items() <= now)
        self.values["preset"] = next(in_force, "")
        self.preset_row.values, self.preset_row.display = {name: name for name in game.presets}, bool(game.presets)
        self.preset_row.set(self.values["preset"])

    def _check(self) -> None:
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

    def buttons(self) -> list[Key]:
        return [Key("enter", "Save", self._save, self.fault or None, button=True)]

    def close(self, answer: None = None) -> None:
        if self.rules == self.saved:
            super().close()
        else:
            save = Item("Save them", self._save, refusal=self.fault or None)
            app_of(self).ask("You have changed the rules", "", [save, Item("Throw them away", super().close)])

    def note(self, key: str) -> list[Span]:
        if key == "game":
            words = [("Choose whose rules to show. Saving keeps your changes to every game.", "text")]
        elif key == "preset":
            preset = self.game.presets.get(self.values["preset"])
            words = [(preset.pitch if preset else "Your own mix. Pick a preset to start again from it.", "text")]
        else:
            rule = all_rules()[key]
            words = [(rule.meaning, "text")]
            if isinstance(rule.field, IntField):
                words.append((f"Type {rule.field.allowed}.", "muted"))
            elif isinstance(rule.field, ListField):
                words.append(("Type them with commas between.", "muted"))
        if not self.rules:
            return [(self.fault, "bad bold"), *words]
        lasting = "These are for new games. A game keeps the rules it began with."
        return [*words, (self.rules.of(self.game.rules).remark(), "shift"), (lasting, "muted")]

    def _save(self) -> None:
        app, file = app_of(self), app_of(self).profile.rules_file
        if self.rules and self.rules != self.saved:
            with app.reporting("The rules weren't saved"):
                copy = write_rules(file, self.rules)
                self.saved = self.rules
                self.close()
                app.say(f"Saved. The file you typed is kept as {copy.name}." if copy else "House rules saved.")
        else:
            self.close()
