"""Setting up a night."""

from collections.abc import Mapping, Sequence
from typing import Any

from sabacc_tui.bots import LEVELS, bots_for
from sabacc_tui.games import GAMES
from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.games.stakes import FEWEST_SEATS, MOST_SEATS
from sabacc_tui.storage.files import BadFile
from sabacc_tui.storage.house_rules import PRESETS, Preset
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.table.opening import Plan, open_new
from sabacc_tui.text import counted
from sabacc_tui.ui.app import Cantina
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.rule_words import summary
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage
from sabacc_tui.ui.widgets.keys import Key


class NewGame(FormPage):
    heading = "New game"

    def __init__(self, app: Cantina) -> None:
        self.presets = dict(PRESETS)
        try:
            mine = app.profile.rules()
        except BadFile:
            mine, self.notice = HouseRules(), "Your house-rules file has a fault: see House rules in the menu."
        if all(preset.rules != mine for preset in PRESETS.values()):
            self.presets["Yours"] = Preset(mine, "Your own, from House rules in the menu.")
        chosen = next(name for name, preset in self.presets.items() if preset.rules == mine)
        last = app.settings
        super().__init__({"name": last.name, "game": "sabacc", "seats": last.seats, "bots": last.bots, "rules": chosen})

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        choices: dict[str, tuple[str, Mapping[Any, str]]] = {
            "game": ("Game", {name: game.title for name, game in GAMES.items()}),
            "seats": ("Seats", {seats: str(seats) for seats in range(FEWEST_SEATS, MOST_SEATS + 1)}),
            "bots": ("Bot level", {level: level.title() for level in LEVELS}),
            "rules": ("House rules", {name: name for name in self.presets}),
        }
        steppers = (Stepper(key, label, values, self.values[key]) for key, (label, values) in choices.items())
        return [TextRow("name", "Your name", self.values["name"]), *steppers]

    def buttons(self) -> list[Key]:
        game, level = self.values["game"], self.values["bots"]
        refusal = None if level in bots_for(game) else f"{GAMES[game].title} has no {level}. Pick another bot level."
        return [Key("enter", "Sit down", self._start, refusal, button=True)]

    def paint_note(self, canvas: Canvas, key: str) -> None:
        preset = self.presets[self.values["rules"]]
        notes = {
            "name": f"Type what the table should call you, or stay a {NAMELESS}.",
            "game": GAMES[self.values["game"]].pitch,
            "seats": f"You and {counted(self.values['seats'] - 1, 'bot')}. Five is the classic table.",
            "bots": LEVELS[self.values["bots"]],
            "rules": preset.pitch,
        }
        canvas.paragraph(1, notes[key])
        y = 8
        for line in summary(preset.rules, self.values["game"]):
            y = canvas.paragraph(y, line, "muted")

    def _start(self) -> None:
        app, values = cantina(self), self.values
        rules = self.presets[values["rules"]].rules
        app.change_settings(name=values["name"], seats=values["seats"], bots=values["bots"])
        plan = Plan(values["game"], values["name"] or NAMELESS, values["seats"], values["bots"], rules)
        app.sit_down(open_new(app.profile.saves, plan))


page = NewGame
