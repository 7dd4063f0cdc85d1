"""Setting up a night."""

from collections.abc import Mapping, Sequence
from typing import Any

from sabacc_tui.catalog import GAMES, usual_game
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.engine.bout import FEWEST_SEATS, MOST_SEATS
from sabacc_tui.engine.game import Game, Preset
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import flattened, house_rules, presets
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.table.opening import Plan, open_new
from sabacc_tui.text import NAME_LENGTH, clean
from sabacc_tui.ui.base import BaseApp, cantina
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage
from sabacc_tui.ui.widgets.keys import Key

# Each row's label, and its options or the length of its text.
Choices = dict[str, tuple[str, Mapping[Any, str] | int]]


class NewGame(FormPage):
    heading = "New game"
    GO = "Sit down"

    def __init__(self, app: BaseApp, house: Preset | None = None, **values: Any) -> None:
        """The `house` rules come first, if there are any, and otherwise the player's own."""
        self.presets = presets()
        try:
            mine = app.profile.rules()
        except BadFile:
            mine, self.notice = HouseRules(), "Your house-rules file has a fault: see House rules in the menu."
        chosen = self._offer("Yours", Preset(flattened(mine), "Your own, from House rules in the menu."))
        if house:
            chosen = self._offer("The host's", house)
        self.venues = {name: game.venues().menu(app.profile.config) for name, game in GAMES.items() if game.venues}
        self.venue_choices = {key: choice for menu in self.venues.values() for key, choice in menu.choices.items()}
        self.faults = {name: menu.faults for name, menu in self.venues.items()}
        last = app.settings
        usual = {"name": last.name, "game": usual_game().name, "seats": last.seats, "bots": last.bots, "rules": chosen}
        usual |= {key: next(iter(choice.options)) for key, choice in self.venue_choices.items()}
        super().__init__(usual | {"friends": ""} | values)

    def _offer(self, name: str, preset: Preset) -> str:
        """Returns the name that these rules are offered under."""
        for known, other in self.presets.items():
            if house_rules(other.changes) == house_rules(preset.changes):
                return known
        self.presets[name] = preset
        return name

    @property
    def game(self) -> Game:
        return GAMES[self.values["game"]]

    @property
    def rules(self) -> HouseRules:
        return house_rules(self.presets[self.values["rules"]].changes)

    def on_mount(self) -> None:
        self.edited("game")

    def edited(self, key: str) -> None:
        menu = self.venues.get(self.game.name)
        shown = {name: bool(menu and name in menu.choices) for name in self.venue_choices}
        shown |= {"seats": len(self.game.seats) > 1, "bots": len(self.friends) + 1 < self.seats}
        for name, row in self.rows.items():
            row.display = shown.get(name, True)
        if faults := self.faults.pop(self.game.name, ()):
            cantina(self).ask("Left out until it is mended", "\n".join(map(str, faults)))

    @property
    def friends(self) -> tuple[str, ...]:
        return tuple(filter(None, map(clean, self.values["friends"].split(","))))

    @property
    def seats(self) -> int:
        return self.game.seats_for(self.values["seats"])

    def choices(self) -> Choices:
        return {
            "name": ("Your name", NAME_LENGTH),
            "game": ("Game", {name: game.title for name, game in GAMES.items()}),
            "seats": ("Seats", {seats: str(seats) for seats in range(FEWEST_SEATS, MOST_SEATS + 1)}),
            **{
                key: (choice.label, {option: fit(title, 14) for option, title in choice.options.items()})
                for key, choice in self.venue_choices.items()
            },
            "bots": ("Bot level", {level: level.title() for level in LEVELS}),
            "rules": ("House rules", {name: name for name in self.presets}),
            "friends": ("Friends here", 200),
        }

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        return [
            TextRow(key, label, self.values[key], kind)
            if isinstance(kind, int)
            else Stepper(key, label, kind, self.values[key])
            for key, (label, kind) in self.choices().items()
        ]

    def buttons(self) -> list[Key]:
        refusal = None
        if len(self.friends) >= self.seats:
            refusal = f"There are only {self.seats} seats. Name fewer friends."
        return [Key("enter", self.GO, self.start, refusal, button=True)]

    def notes(self) -> dict[str, str]:
        return {
            "name": f"Type what the table should call you, or stay a {NAMELESS}.",
            "game": self.game.pitch,
            "seats": "Bots take the seats that people don't. Five is the classic table.",
            **{
                key: choice.note if cantina(self).profile.remote else f"{choice.note} {choice.own}"
                for key, choice in self.venue_choices.items()
            },
            "friends": "Anyone who shares this keyboard, with commas between the names. Or nobody.",
            "bots": LEVELS[self.values["bots"]],
            "rules": self.presets[self.values["rules"]].pitch,
        }

    def paint_note(self, canvas: Canvas, key: str) -> None:
        canvas.paragraph(1, self.notes()[key])
        y = 8
        for line in self.game.summary(self.rules):
            y = canvas.paragraph(y, line, "muted")

    def plan(self) -> Plan:
        app, values = cantina(self), self.values
        app.change_settings(name=values["name"], seats=values["seats"], bots=values["bots"])
        menu = self.venues.get(self.game.name)
        return Plan(
            game=self.game.name,
            name=values["name"],
            seats=self.seats,
            bots=values["bots"],
            rules=self.rules,
            friends=self.friends,
            venue=menu.build(values) if menu else None,
        )

    def start(self) -> None:
        app = cantina(self)
        with app.reporting("There is no room for it"):
            app.sit_down(open_new(app.profile.saves, self.plan()))
