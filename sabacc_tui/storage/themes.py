"""Themes: a name and a colour for each part of the cantina."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sabacc_tui.schema import BadFile, Field, TableField, TextField
from sabacc_tui.storage.folders import bundled
from sabacc_tui.storage.toml import read_toml
from sabacc_tui.text import clean

DEFAULT_THEME = "cantina"
MARKS = {"diamonds": "◆", "rings": "○", "dots": "●", "peaks": "▲", "crosses": "×", "sparks": "✶", "stars": "★"}
ROLES = (
    *("background", "panel", "line", "text", "muted", "accent", "good", "bad", "shift"),
    *("felt", "rail", "card", "card_back", "sabers", "flasks", "coins", "staves", "faces"),
)


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    colours: Mapping[str, str]
    # What is printed on the backs of the cards.
    mark: str = "◆"


class Colour(Field):
    allowed = 'a colour such as "#1d4a38"'

    def read(self, value: object, place: str) -> str:
        if not isinstance(value, str) or not (found := re.fullmatch(r"\s*#?([0-9a-f]{3}){1,2}\s*", value.lower())):
            raise self.invalid(value, place)
        digits = found[0].strip().lstrip("#")
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


_THEME = TableField({"name": TextField(), **dict.fromkeys(ROLES, Colour())}, headings=("colours", "colors", "theme"))


def read_theme(file: Path, base: Theme | None = None) -> Theme:
    found = _THEME.check(read_toml(file, typed=True), file)
    return Theme(found.pop("name", clean(file.stem)), {**(base.colours if base else {}), **found})


@cache
def _our_themes() -> dict[str, Theme]:
    base = read_theme(bundled("themes") / f"{DEFAULT_THEME}.toml")
    others = (file for file in sorted(bundled("themes").glob("*.toml")) if file.stem != DEFAULT_THEME)
    return {DEFAULT_THEME: base} | {file.stem: read_theme(file, base) for file in others}


def read_themes(folder: Path | None) -> tuple[dict[str, Theme], list[BadFile]]:
    """Ours and then those in `folder`, by file name, with the faults of any left out. Cantina fills the gaps."""
    themes = dict(_our_themes())
    base, faults = themes[DEFAULT_THEME], []
    for file in sorted(folder.glob("*.toml") if folder else ()):
        try:
            themes[clean(file.stem)] = read_theme(file, base)
        except BadFile as fault:
            faults.append(fault)
    return themes, faults
