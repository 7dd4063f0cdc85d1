"""How one player likes the game to look, and what they chose last."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import tomli_w

from sabacc_tui.engine.bots import DEFAULT_LEVEL, LEVELS
from sabacc_tui.engine.bout import FEWEST_SEATS, MOST_SEATS
from sabacc_tui.schema import BoolField, ChoiceField, IntField, ListField, TableField, TextField
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.themes import MARKS, Colour
from sabacc_tui.storage.toml import read_toml

# What each speed multiplies the length of an animation by.
SPEEDS = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "none": 0.0}
# Keys that are written only when they are set, so that an earlier release can still read the file.
_RARE = ("back_", "tokens", "plain")
COLOURS = ("auto", "true", "256", "16", "none")


@dataclass(frozen=True, slots=True)
class Settings:
    theme: str = "cantina"
    speed: str = "normal"
    colours: str = "auto"
    ascii: bool = False
    odds: bool = True
    bell: bool = True
    # Whether to play in lines.
    plain: bool = False
    name: str = ""
    seats: int = 5
    bots: str = DEFAULT_LEVEL
    # A card back that was won in a career: its colour and its mark, or nothing for the theme's own.
    back_colour: str = ""
    back_mark: str = ""
    # Whose midnight begins the day, or nothing for this machine's.
    time_zone: str = ""
    # The games whose lessons they have finished.
    lessons: tuple[str, ...] = ()
    # The tokens that each of the latest players at this keyboard `chose`, with their `name`.
    tokens: tuple[dict[str, Any], ...] = ()

    def last_tokens(self, name: str) -> Sequence[str]:
        return next((last["chose"] for last in self.tokens if last["name"] == name), ())

    def with_tokens(self, name: str, chose: Sequence[str]) -> tuple[dict[str, Any], ...]:
        others = (last for last in self.tokens if last["name"] != name)
        return ({"name": name, "chose": tuple(map(str, chose))}, *others)[:MOST_SEATS]


_SETTINGS = TableField(
    {
        "theme": TextField(),
        "speed": ChoiceField(SPEEDS),
        "colours": ChoiceField(COLOURS),
        "ascii": BoolField(),
        "odds": BoolField(),
        "bell": BoolField(),
        "plain": BoolField(),
        "name": TextField(may_be_empty=True),
        "seats": IntField(FEWEST_SEATS, MOST_SEATS),
        "bots": ChoiceField(LEVELS),
        "back_colour": Colour(),
        "back_mark": ChoiceField(MARKS),
        "time_zone": TextField(may_be_empty=True),
        "lessons": ListField(TextField(), 100, lone=True),
        "tokens": ListField(
            TableField({"name": TextField(), "chose": ListField(TextField(), 100)}, required=("name", "chose")),
            MOST_SEATS,
        ),
    },
    headings=("settings",),
)


def read_settings(file: Path) -> Settings:
    return Settings(**_SETTINGS.check(read_toml(file), file)) if file.is_file() else Settings()


def write_settings(file: Path, settings: Settings) -> None:
    """Writes the settings, unless the file is faulty: then it raises, and the file stays as it is."""
    read_settings(file)
    values = {key: value for key, value in asdict(settings).items() if value or not key.startswith(_RARE)}
    write_safely(file, tomli_w.dumps(values))
