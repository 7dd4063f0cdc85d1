"""The house rules as a form."""

import re
from collections.abc import Mapping
from typing import Any

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.forms import Choices, Form
from sabacc_tui.engine.game import Game, Preset
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import RulesField, all_rules, flattened, house_rules
from sabacc_tui.schema import BoolField, ChoiceField, Field, IntField, Invalid, ListField
from sabacc_tui.storage.house_rules import write_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.text import capital

LONGEST_LIST = 400


def _as_typed(rules: HouseRules) -> dict[str, Any]:
    values = flattened(rules)
    return values | {key: ", ".join(map(str, value)) for key, value in values.items() if isinstance(value, tuple)}


def _changed_by(game: Game, preset: Preset) -> dict[str, Any]:
    """The values that a preset sets: the game's own rules, and any of the night's that its presets set."""
    keys = set(game.rules.declared()).union(*(other.changes for other in game.presets.values()))
    return {key: value for key, value in _as_typed(house_rules(preset.changes)).items() if key in keys}


def _options(kind: Field) -> Mapping[Any, str] | IntField | int:
    match kind:
        case IntField():
            return kind
        case ChoiceField(options):
            return {option: capital(option.replace("-", " ")) for option in options}
        case BoolField():
            return {True: "Yes", False: "No"}
    return LONGEST_LIST


class RulesForm(Form):
    GO = "Save"

    def __init__(self, profile: Profile) -> None:
        self._file, self.saved = profile.rules_file, profile.rules()
        self.rules: HouseRules | None = self.saved
        self.fault = ""
        self.games = {name: game for name, game in GAMES.items() if game.rules.declared()}
        self.values = {"game": next(iter(self.games)), "preset": "", **_as_typed(self.saved)}
        self.changed("game")

    @property
    def game(self) -> Game:
        return self.games[self.values["game"]]

    def choices(self) -> Choices:
        return {
            "game": ("Game", {name: game.title for name, game in self.games.items()}),
            "preset": ("Preset", {name: name for name in self.game.presets}),
            **{key: (rule.title, _options(rule.field)) for key, rule in all_rules().items()},
        }

    def shows(self, key: str) -> bool:
        if key == "preset":
            return bool(self.game.presets)
        return key == "game" or key in self.game.rules.declared() | HouseRules.declared()

    def changed(self, key: str) -> None:
        game = self.game
        if key == "preset":
            self.values.update(_changed_by(game, game.presets[self.values["preset"]]))
        self._check()
        now = _as_typed(self.rules).items() if self.rules else self.values.items()
        in_force = (name for name, preset in game.presets.items() if _changed_by(game, preset).items() <= now)
        self.values["preset"] = next(in_force, "")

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

    @property
    def refusal(self) -> str | None:
        return self.fault or None

    def notes(self) -> dict[str, str]:
        preset = self.game.presets.get(self.values["preset"])
        return {
            "game": "Choose whose rules to show. Saving keeps your changes to every game.",
            "preset": preset.pitch if preset else "Your own mix. Pick a preset to start again from it.",
            **{key: rule.meaning for key, rule in all_rules().items()},
        }

    def save(self) -> str:
        """Writes any changes, and returns what to say of that."""
        if not self.rules or self.rules == self.saved:
            return ""
        copy = write_rules(self._file, self.rules)
        self.saved = self.rules
        return f"Saved. The file you typed is kept as {copy.name}." if copy else "House rules saved."
