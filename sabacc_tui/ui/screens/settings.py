"""Settings, which take effect and are kept as they change."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from sabacc_tui.model.days import USUAL_ZONES, now_in
from sabacc_tui.storage.settings import COLOURS, SPEEDS
from sabacc_tui.text import printable
from sabacc_tui.ui.base import BaseApp, app_of
from sabacc_tui.ui.cardkit.art import IDIOT, SABERS
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.cards import SMALL, Face, draw_back, draw_card
from sabacc_tui.ui.widgets.form import Stepper
from sabacc_tui.ui.widgets.form_page import FormPage
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.scrolling import paging_buttons

_NOTES = {
    "theme": "The look of the cantina.",
    "speed": "How long cards, dice and the other seats take. Space skips ahead at any speed.",
    "colours": "Auto goes by what your terminal says that it can show. Choose fewer if the table looks wrong.",
    "ascii": "Plain letters only, for a terminal or font that lacks the lines and blocks.",
    "odds": "The exact chances of each move, in games that have them, from what you have seen.",
    "bell": "At a shared table, ring the terminal's bell and change its title when it is your move.",
    "time_zone": "Choose your own time. Its midnight brings the next daily puzzle.",
}
_COLOURS = dict(zip(COLOURS, ("Auto", "True colour", "256", "16", "None"), strict=True))


def _zones(chosen: str) -> dict[str, str]:
    """The time zones to offer, each labelled with its time now and its city, in order round the world."""
    times = {zone: now_in(zone) for zone in ("", *USUAL_ZONES, chosen)}
    cities = {zone: zone.rpartition("/")[2].replace("_", " ") or "Server's" for zone in times}
    in_order = sorted(times, key=lambda zone: times[zone].utcoffset() or timedelta())
    return {zone: f"{times[zone]:%H:%M} {cities[zone]}" for zone in in_order}


class SettingsPage(FormPage):
    DEFAULT_CSS = """
    SettingsPage.-narrow #fields #rows { height: 10; }
    SettingsPage.-narrow.-remote #fields #rows { height: 12; }
    SettingsPage.-narrow #fields #note { height: 1fr; }
    """
    heading = "Settings"

    def __init__(self, app: BaseApp) -> None:
        self.themes = {key: theme.name for key, theme in app.themes.items()}
        self.remote = app.profile.remote
        super().__init__(asdict(app.settings))
        self.set_class(self.remote, "-remote")

    def make_rows(self) -> Sequence[Stepper]:
        rows: dict[str, tuple[str, Mapping[Any, str]]] = {
            "theme": ("Theme", self.themes),
            "speed": ("Animation speed", {speed: speed.title() for speed in SPEEDS}),
            "colours": ("Colours", _COLOURS),
            "ascii": ("ASCII only", {False: "Off", True: "On"}),
            "odds": ("Odds", {True: "Shown", False: "Hidden"}),
        }
        if self.remote:
            rows["bell"] = ("Bell on your move", {True: "On", False: "Off"})
            rows["time_zone"] = ("Time zone", _zones(self.values["time_zone"]))
        return [Stepper(key, label, values, self.values[key]) for key, (label, values) in rows.items()]

    def edited(self, key: str) -> None:
        app_of(self).change_settings(**{key: self.values[key]})

    def buttons(self) -> list[Key]:
        return [Key("enter", "Done", self.close, button=True)]

    def thumb_keys(self) -> list[Key]:
        return [*paging_buttons(self.scroller), *self.buttons()]

    def note(self, key: str) -> list[Span]:
        words, profile = _NOTES[key], app_of(self).profile
        if key == "theme" and not profile.remote:
            words += printable(f" For one of your own, put a TOML file in {profile.themes_folder}")
        if key == "time_zone" and self.values[key]:
            words = f"{self.values[key].replace('_', ' ')}. {words}"
        return [(words, "text")]

    def draw_note(self, canvas: Canvas) -> int:
        # A phone has room for only the tops of the cards.
        brief = app_of(self).narrow and self.has_class("-short")
        top = max(super().draw_note(canvas), 3) + (0 if brief else 1)
        tops = 4 if self.remote else 5
        cloth = canvas.window(0, top, canvas.width, tops if brief else SMALL[1] + 2)
        cloth.fill("felt")
        left = (cloth.width - 27) // 2
        draw_back(cloth.window(left, 1, *SMALL))
        draw_card(cloth.window(left + 4, 1, *SMALL), Face(0, "Idiot", IDIOT))
        draw_card(cloth.window(left + 16, 1, *SMALL), Face(3, "Sabers", SABERS, ink="sabers", pip="†"))
        return top + cloth.height
