"""The choices that set up a night, as plain data."""

from collections.abc import Mapping
from typing import Any

from sabacc_tui.catalog import GAMES, usual_game
from sabacc_tui.description.forms import Choices, Form, Owner
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.engine.bout import Venue
from sabacc_tui.engine.game import Game, Preset, VenueChoice
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import flattened, house_rules
from sabacc_tui.model.night import HANDS_AN_ANTE
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.table.opening import NightPlan
from sabacc_tui.text import NAME_LENGTH, clean, counted

LENGTHS, KNOCKOUT = (5, 10, 20, 40), -1


class NightForm(Form):
    GO = "Sit down"

    def __init__(self, owner: Owner, house: Preset | None = None, **values: Any) -> None:
        self.owner, self.notice = owner, ""
        # The `house` rules come first, if there are any, and otherwise the player's own.
        try:
            mine = owner.profile.rules()
        except BadFile:
            mine, self.notice = HouseRules(), "Your house-rules file has a fault: see House rules in the menu."
        self.own = {"Yours": Preset(flattened(mine), "Your own, from House rules in the menu.")}
        if house:
            self.own["The host's"] = house
        self.usual_rules = house.changes if house else flattened(mine)
        self.venues = {name: game.venues().menu(owner.profile.config) for name, game in GAMES.items() if game.venues}
        self.faults = {name: menu.faults for name, menu in self.venues.items()}
        last = owner.settings
        usual = {"name": last.name, "game": usual_game().name, "seats": last.seats, "bots": last.bots}
        # The number of seats that a game with no usual number of its own starts from.
        self._general_seats: int = values.get("seats", last.seats)
        self.values = usual | {"friends": "", "length": 0, "newcomers": False} | values
        self._take_defaults()

    @property
    def game(self) -> Game:
        return GAMES[self.values["game"]]

    @property
    def presets(self) -> dict[str, Preset]:
        """The game's, which leave other games' rules as they are, and then the player's or host's if they differ."""
        reset = self.game.rules.declared() | HouseRules.declared()
        kept = {key: value for key, value in self.usual_rules.items() if key not in reset}
        listed = self.game.presets or {"Standard": Preset({}, "The game as it is usually played.")}
        presets = {name: Preset({**kept, **preset.changes}, preset.pitch) for name, preset in listed.items()}
        for name, preset in self.own.items():
            if all(house_rules(other.changes) != house_rules(preset.changes) for other in presets.values()):
                presets[name] = preset
        return presets

    @property
    def rules(self) -> HouseRules:
        return house_rules(self.presets[self.values["rules"]].changes)

    @property
    def venue_choices(self) -> dict[str, VenueChoice]:
        """Every game's venue choices. Where two use one key, the chosen game's wins."""
        names = sorted(self.venues, key=lambda name: name == self.game.name)
        return {key: choice for name in names for key, choice in self.venues[name].choices.items()}

    @property
    def venue(self) -> Venue | None:
        menu = self.venues.get(self.game.name)
        return menu.build(self.values) if menu else None

    def _take_defaults(self) -> None:
        usual = house_rules(self.usual_rules)
        self.values["seats"] = self.game.usual_seats or self._general_seats
        self.values["rules"] = next(name for name, one in self.presets.items() if house_rules(one.changes) == usual)
        self.values.update({key: next(iter(choice.options)) for key, choice in self.venue_choices.items()})

    def changed(self, key: str) -> None:
        if key == "game":
            self._take_defaults()
        elif key == "seats" and not self.game.usual_seats:
            self._general_seats = self.values["seats"]

    def value(self, key: str) -> Any:
        return {"seats": self.seats, "length": self.length}.get(key, self.values[key])

    def shows(self, key: str) -> bool:
        options, has_bots = self.choices()[key][1], len(self.friends) + 1 < self.seats
        several = not isinstance(options, Mapping) or len(options) > 1
        if key in self.venue_choices:
            # A lone option is shown to a player who can make more.
            menu = self.venues.get(self.game.name)
            return bool(menu and key in menu.choices) and (several or not self.owner.profile.remote)
        return {"bots": has_bots, "newcomers": has_bots and self.length != KNOCKOUT}.get(key, several)

    def take_faults(self) -> list[str]:
        return [str(fault) for fault in self.faults.pop(self.game.name, ())]

    @property
    def friends(self) -> tuple[str, ...]:
        return tuple(filter(None, map(clean, self.values["friends"].split(","))))

    @property
    def seats(self) -> int:
        return self.game.seats_for(self.values["seats"])

    @property
    def lengths(self) -> dict[int, str]:
        if not self.game.mixes:
            return {0: "Open"}
        return {0: "Open", **{hands: counted(hands, self.game.bout) for hands in LENGTHS}, KNOCKOUT: "Knockout"}

    @property
    def length(self) -> int:
        return int(self.values["length"]) if self.values["length"] in self.lengths else 0

    def _length_note(self) -> str:
        if self.length == KNOCKOUT:
            (stake, _), often = self.game.knockout_stake(0), counted(HANDS_AN_ANTE, self.game.bout)
            return f"Equal stacks and no rebuys. The {stake} doubles every {often}, and the last seat wins."
        return "Whoever is most ahead at the end wins." if self.length else "Play until you choose to end the night."

    def choices(self) -> Choices:
        return {
            "name": ("Your name", NAME_LENGTH),
            "game": ("Game", {name: game.title for name, game in GAMES.items()}),
            "seats": ("Seats", {seats: str(seats) for seats in self.game.seats}),
            **{key: (choice.label, choice.options) for key, choice in self.venue_choices.items()},
            "bots": ("Bot level", {level: level.title() for level in LEVELS}),
            "rules": ("House rules", {name: name for name in self.presets}),
            "length": ("Length", self.lengths),
            "newcomers": ("Empty seats", {False: "Stay empty", True: "Are taken"}),
            "friends": ("Friends here", 200),
        }

    @property
    def refusal(self) -> str | None:
        return f"There are only {self.seats} seats. Name fewer friends." if len(self.friends) >= self.seats else None

    def notes(self) -> dict[str, str]:
        return {
            "name": f"Type what the table should call you, or stay a {NAMELESS}.",
            "game": self.game.pitch,
            "seats": f"Bots take the seats that people don't. {self.game.seats_note}",
            **{
                key: choice.note if self.owner.profile.remote else f"{choice.note} {choice.own}"
                for key, choice in self.venue_choices.items()
            },
            "friends": "Anyone who shares this keyboard, with commas between the names. Or nobody.",
            "length": self._length_note(),
            "newcomers": "A bot that goes broke leaves. Another patron can buy in and take its seat.",
            "bots": LEVELS[self.values["bots"]],
            "rules": self.presets[self.values["rules"]].pitch,
        }

    @property
    def summary(self) -> list[str]:
        return self.game.summary_at(self.rules, self.venue)

    def plan(self) -> NightPlan:
        values = self.values
        self.owner.change_settings(name=values["name"], seats=self._general_seats, bots=values["bots"])
        return NightPlan(
            game=self.game.name,
            name=values["name"],
            seats=self.seats,
            bots=values["bots"],
            rules=self.rules,
            friends=self.friends,
            length=max(self.length, 0),
            knockout=self.length == KNOCKOUT,
            newcomers=values["newcomers"],
            venue=self.venue,
        )
