"""Setting up a night."""

from collections.abc import Mapping, Sequence
from typing import Any

from sabacc_tui.bots import LEVELS
from sabacc_tui.games import GAMES
from sabacc_tui.games.arena import Arena
from sabacc_tui.games.house_rules import HouseRules
from sabacc_tui.games.stakes import FEWEST_SEATS, MOST_SEATS
from sabacc_tui.storage.arenas import DEFAULT_MAP, DEFAULT_ROSTER, read_maps, read_rosters
from sabacc_tui.storage.files import BadFile
from sabacc_tui.storage.house_rules import PRESETS, Preset
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.table.opening import Plan, open_new
from sabacc_tui.text import NAME_LENGTH, clean
from sabacc_tui.ui.app import Cantina
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.rule_words import summary
from sabacc_tui.ui.widgets.form import Stepper, TextRow
from sabacc_tui.ui.widgets.form_page import FormPage
from sabacc_tui.ui.widgets.keys import Key

# Each row's label, and its options or the length of its text.
Choices = dict[str, tuple[str, Mapping[Any, str] | int]]


class NewGame(FormPage):
    heading = "New game"
    GO = "Sit down"

    def __init__(self, app: Cantina, house: Preset | None = None, **values: Any) -> None:
        """The `house` rules come first, if there are any, and otherwise the player's own."""
        self.presets = dict(PRESETS)
        try:
            mine = app.profile.rules()
        except BadFile:
            mine, self.notice = HouseRules(), "Your house-rules file has a fault: see House rules in the menu."
        if all(preset.rules != mine for preset in PRESETS.values()):
            self.presets["Yours"] = Preset(mine, "Your own, from House rules in the menu.")
        if house and all(preset.rules != house.rules for preset in self.presets.values()):
            self.presets["The host's"] = house
        chosen = next(name for name, preset in self.presets.items() if preset.rules == (house.rules if house else mine))
        (self.maps, bad_maps), (self.rosters, bad_rosters) = (
            read_maps(app.profile.config),
            read_rosters(app.profile.config),
        )
        self.faults = [*bad_maps, *bad_rosters]
        last = app.settings
        usual = {"name": last.name, "game": "sabacc", "seats": last.seats, "bots": last.bots, "rules": chosen}
        super().__init__(usual | {"friends": "", "map": DEFAULT_MAP, "roster": DEFAULT_ROSTER} | values)

    def on_mount(self) -> None:
        self.edited("game")

    def edited(self, key: str) -> None:
        fought = GAMES[self.values["game"]].fought
        shown = {"seats": not fought, "map": fought, "roster": fought, "bots": len(self.friends) + 1 < self.seats}
        for name, row in self.rows.items():
            row.display = shown.get(name, True)
        if fought and self.faults:
            cantina(self).ask("Left out until it is mended", "\n".join(map(str, self.faults)))
            self.faults = []

    @property
    def friends(self) -> tuple[str, ...]:
        return tuple(filter(None, map(clean, self.values["friends"].split(","))))

    @property
    def seats(self) -> int:
        return FEWEST_SEATS if GAMES[self.values["game"]].fought else self.values["seats"]

    def choices(self) -> Choices:
        return {
            "name": ("Your name", NAME_LENGTH),
            "game": ("Game", {name: game.title for name, game in GAMES.items()}),
            "seats": ("Seats", {seats: str(seats) for seats in range(FEWEST_SEATS, MOST_SEATS + 1)}),
            "map": ("Map", {key: fit(map.name, 14) for key, map in self.maps.items()}),
            "roster": ("Roster", {key: fit(roster.name, 14) for key, roster in self.rosters.items()}),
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
            "game": GAMES[self.values["game"]].pitch,
            "seats": "Bots take the seats that people don't. Five is the classic table.",
            "map": "Where it happens. The manual says how to draw your own.",
            "roster": "Who drinks here. The manual says how to write your own.",
            "friends": "Anyone who shares this keyboard, with commas between the names. Or nobody.",
            "bots": LEVELS[self.values["bots"]],
            "rules": self.presets[self.values["rules"]].pitch,
        }

    def paint_note(self, canvas: Canvas, key: str) -> None:
        canvas.paragraph(1, self.notes()[key])
        y = 8
        for line in summary(self.presets[self.values["rules"]].rules, self.values["game"]):
            y = canvas.paragraph(y, line, "muted")

    def plan(self) -> Plan:
        app, values = cantina(self), self.values
        rules = self.presets[values["rules"]].rules
        app.change_settings(name=values["name"], seats=values["seats"], bots=values["bots"])
        roster = self.rosters[values["roster"]]
        arena = Arena(self.maps[values["map"]], roster.patrons, roster.troopers)
        return Plan(values["game"], values["name"], self.seats, values["bots"], rules, None, self.friends, arena)

    def start(self) -> None:
        app = cantina(self)
        with app.reporting("There is no room for it"):
            app.sit_down(open_new(app.profile.saves, self.plan()))


page = NewGame
