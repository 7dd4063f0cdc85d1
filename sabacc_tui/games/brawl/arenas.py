"""A brawl's maps and rosters: ours, the player's, and the copy in a record."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from sabacc_tui.engine.game import VenueChoice, VenueMenu, Venues
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.brawl.rules import arena
from sabacc_tui.games.brawl.rules.arena import MOST_COLUMNS, MOST_ROWS, Ability, Arena, Figure, Map
from sabacc_tui.games.brawl.rules.house_rules import BrawlRules
from sabacc_tui.games.brawl.rules.setting_up import SHORT_ROUNDS
from sabacc_tui.schema import (
    MOST_FAULTS,
    BadFile,
    BoolField,
    Field,
    IntField,
    Invalid,
    ListField,
    TableField,
    TextField,
    did_you_mean,
    plain,
    quoted,
)
from sabacc_tui.storage.files import slug
from sabacc_tui.storage.toml import read_toml
from sabacc_tui.text import clean, counted, listed

DEFAULT_MAP = "cantina"
DEFAULT_ROSTER = "regulars"

SHORTEST_SIDE = 6
FEWEST_INDOORS = 30
FEWEST_PATRONS, MOST_PATRONS = 8, 200
# Enough for two squads, however the cards fall.
LEAST_TOTAL_COST = 80
MOST_TROOPERS = 4
LEAST_TROOPER_COST = 5
FIGURE_NAME_LENGTH = 18
LINE_LENGTH = 58

_CONTENT = Path(__file__).with_name("content")
# Among the maps in the menu. No file can have this name.
_SHORT = "/short"
_LEGEND = "# wall, . floor, o table, = bar, a comma for street, * crate, or 1 or 2 for a squad's start"
_NUMBERS = ("cost", "hit_points", "defense", "attack", "damage")
_SPELLINGS = {"hp": "hit_points", "defence": "defense", "ability": "abilities"}
# A figure in one line: it has a bar, or is nothing but its numbers.
_PACKED = re.compile(r"\||^[-+\d]+(?: +[-+\d]+){2,} *$")

_Content = TypeVar("_Content")


class Roster(NamedTuple):
    name: str
    patrons: tuple[Figure, ...]
    troopers: tuple[Figure, ...]


class _Rows(Field):
    allowed = 'the map\'s lines between """ and """, or a list of them in quotes'

    def read(self, value: object, place: str) -> tuple[str, ...]:
        lines = value.splitlines() if isinstance(value, str) else value
        if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
            raise self.invalid(value, place)
        rows = [line.strip().replace("O", "o") for line in lines if line.strip()]
        if not SHORTEST_SIDE <= len(rows) <= MOST_ROWS:
            raise Invalid(f"{place} has {counted(len(rows), 'line')}, but must have {SHORTEST_SIDE} to {MOST_ROWS}.")
        # People space the letters out to make the squares look square.
        if all(set(row[1::2]) == {" "} for row in rows):
            rows = [row[::2] for row in rows]
        for check in (_shape_faults, _layout_faults):
            if faults := [f"{place}: {fault}" for fault in check(rows)]:
                raise Invalid(*faults[:MOST_FAULTS])
        return tuple(rows)


def _at(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def _shape_faults(rows: list[str]) -> Iterator[str]:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if not SHORTEST_SIDE <= width <= MOST_COLUMNS:
        yield f"the map is {counted(width, 'square')} wide, but must be {SHORTEST_SIDE} to {MOST_COLUMNS}."
    for number, row in enumerate(rows):
        if len(row) != width:
            yield f"row {number + 1} has {counted(len(row), 'square')}, but others have {width}. Make them all equal."
        for column, letter in enumerate(row[:MOST_COLUMNS]):
            if letter not in arena.TERRAIN:
                shown = quoted(letter) if clean(letter) else "blank"
                yield f"{_at(number, column)} is {shown}, but must be {_LEGEND}."


def _layout_faults(rows: list[str]) -> Iterator[str]:
    squares = {(y, x): letter for y, row in enumerate(rows) for x, letter in enumerate(row) if letter != arena.WALL}
    for start, squad in ((arena.FIRST, "first"), (arena.SECOND, "second")):
        if start not in squares.values():
            yield f"the {squad} squad has nowhere to start. Mark its squares with {start}."
    if (indoors := sum(letter not in (arena.STREET, arena.CRATE) for letter in squares.values())) < FEWEST_INDOORS:
        yield f"the map has {counted(indoors, 'open square')} indoors, but needs {FEWEST_INDOORS}. Add floor."
    if not any(y in (0, len(rows) - 1) or x in (0, len(rows[0]) - 1) for y, x in squares):
        yield "every edge is solid wall, so troopers can't arrive. Add a doorway or a street on an edge."
    main, *cut_off = sorted(_regions(squares), key=len, reverse=True) or [[]]
    for region in cut_off:
        yield f"{_at(*region[0])} is walled off from {_at(*main[0])}. Open a straight way to it, or fill it with #."


def _regions(squares: Iterable[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
    """The squares in groups that straight steps join, each led by its first in reading order."""
    left = set(squares)
    while left:
        left.remove(first := min(left))
        region = [first]
        for y, x in region:
            near = left & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
            left -= near
            region += near
        yield region


class _Ability(Field):
    allowed = listed(Ability, "or")
    _spellings = {
        plain(spelling): ability
        for ability in Ability
        for spelling in (ability, ability.name, ability.removesuffix("s"))
    }

    def read(self, value: object, place: str) -> Ability:
        if not isinstance(value, str):
            raise self.invalid(value, place)
        if ability := self._spellings.get(plain(value)):
            return ability
        raise self.invalid(value, place, did_you_mean(value.title(), Ability))


class _Abilities(Field):
    allowed = "a list of abilities"
    _list = ListField(_Ability(), 2 * len(Ability))

    def read(self, value: object, place: str) -> tuple[Ability, ...]:
        names = [name.strip() for name in re.split("[,;]", value) if name.strip()] if isinstance(value, str) else value
        return tuple(dict.fromkeys(self._list.read(names, place)))


class _Figures(Field):
    """Reads a list of figures, and places each fault by its figure's name."""

    def __init__(self, least: int, most: int, cost: IntField, total: int = 0) -> None:
        self.least, self.most, self.total = least, most, total
        keys = {
            "name": TextField(FIGURE_NAME_LENGTH),
            "line": TextField(LINE_LENGTH, may_be_empty=True),
            "cost": cost,
            "hit_points": IntField(1, 200),
            "defense": IntField(1, 30),
            "attack": IntField(0, 20),
            "damage": IntField(1, 60),
            "abilities": _Abilities(),
        }
        self.figure = TableField(keys, required=("name", *_NUMBERS))

    @property
    def allowed(self) -> str:
        return f"{self.least} to {self.most} figures, each under its own [[double-bracketed]] heading"

    def read(self, value: object, place: str) -> list[dict[str, Any]]:
        entries = self.entries(value, place)
        if not self.least <= len(entries) <= self.most:
            raise Invalid(f"{place} has {len(entries):,}, but must have {self.least} to {self.most}.")
        figures, faults, names = [], list[str](), dict[str, int]()
        for number, entry in enumerate(entries, 1):
            name = next((quoted(item) for key, item in entry.items() if plain(key) == "name"), "")
            where = f"{place} #{number} {name}".rstrip()
            try:
                figures.append(figure := self.figure.read(_respelt(entry, where), where))
            except Invalid as invalid:
                faults += invalid.faults
                continue
            if (first := names.setdefault(figure["name"].casefold(), number)) != number:
                faults.append(f"{where}: name is that of #{first}, up to letter {FIGURE_NAME_LENGTH}. Rename one.")
        if not faults and (total := sum(figure["cost"] for figure in figures)) < self.total:
            faults.append(f"{place} cost {total} together, but two squads need {self.total}. Add some or raise costs.")
        if faults:
            raise Invalid(*faults[:MOST_FAULTS])
        return figures

    def entries(self, value: object, place: str) -> list[dict[str, Any]]:
        """Each figure's table, from a list of tables, a lone table, or a table by name as a record has it."""
        if isinstance(value, list | tuple) and all(isinstance(entry, dict) for entry in value):
            return list(value)
        if not isinstance(value, dict):
            raise self.invalid(value, place)
        if all(
            isinstance(entry, dict) or (isinstance(entry, str) and _PACKED.search(entry)) for entry in value.values()
        ):
            return [{"name": name} | _unpacked(entry) for name, entry in value.items()]
        return [value]


def _respelt(entry: dict[str, Any], place: str) -> dict[str, Any]:
    spellings: dict[str, str] = {}
    for spelling in entry:
        key = _SPELLINGS.get(plain(spelling), spelling)
        if (first := spellings.setdefault(key, spelling)) != spelling:
            raise Invalid(f"{place}: {key} is given twice, as {quoted(first)} and {quoted(spelling)}. Keep one.")
    return {key: entry[spelling] for key, spelling in spellings.items()}


def _packed(figure: Figure) -> str:
    numbers = " ".join(str(getattr(figure, key)) for key in _NUMBERS)
    return f"{numbers} | {', '.join(figure.abilities)} | {figure.line}".rstrip()


def _unpacked(entry: str | dict[str, Any]) -> dict[str, Any]:
    if isinstance(entry, dict):
        return entry
    numbers, abilities, line, *_ = *entry.split("|", 2), "", ""
    # Any numbers too many stay with the last, which is then refused.
    found = dict(zip(_NUMBERS, numbers.strip().split(maxsplit=len(_NUMBERS) - 1), strict=False))
    return found | {"abilities": abilities, "line": line}


_FIGURES = {
    "patrons": _Figures(FEWEST_PATRONS, MOST_PATRONS, IntField(1, arena.MOST_COST), LEAST_TOTAL_COST),
    "troopers": _Figures(1, MOST_TROOPERS, IntField(LEAST_TROOPER_COST, arena.TROOPER_POINTS)),
}
_MAP = TableField({"name": TextField(may_be_empty=True), "rows": _Rows()}, required=("rows",), headings=("map",))
_ROSTER = TableField({"name": TextField(may_be_empty=True), **_FIGURES}, required=("patrons",), headings=("roster",))
_BRAWL = TableField(
    {"map": _MAP, "short": BoolField(), "guarded": ListField(IntField(1, 2), 2), **_FIGURES},
    required=("map", "patrons"),
)


def _figure(keys: dict[str, Any], taken: set[str]) -> Figure:
    """Saved steps name figures by these ids, so the way to make one must never change."""
    letters = unicodedata.normalize("NFKD", keys["name"].casefold())
    stem = slug("".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in "'’"))
    stem = stem or "figure"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    taken.add(word := next(word for word in ids if word not in taken))
    return Figure(word, **keys)


def _figures(found: dict[str, Any]) -> tuple[tuple[Figure, ...], tuple[Figure, ...]]:
    taken: set[str] = set()
    patrons = tuple(_figure(keys, taken) for keys in found["patrons"])
    return patrons, tuple(_figure(keys, taken) for keys in found.get("troopers") or _regulars()["troopers"])


@cache
def _regulars() -> dict[str, Any]:
    file = _CONTENT / "rosters" / f"{DEFAULT_ROSTER}.toml"
    found: dict[str, Any] = _ROSTER.check(read_toml(file), file)
    return found


def read_map(file: Path) -> Map:
    found = _MAP.check(read_toml(file, typed=True), file)
    return Map(found.get("name") or clean(file.stem) or "Map", found["rows"])


def read_roster(file: Path) -> Roster:
    found = _ROSTER.check(read_toml(file, typed=True), file)
    return Roster(found.get("name") or clean(file.stem), *_figures(found))


@cache
def _read_once(read: Callable[[Path], object], file: Path) -> Any:
    return read(file)


def _read_all(
    kind: str, default: str, read: Callable[[Path], _Content], config: Path | None
) -> tuple[dict[str, _Content], list[BadFile]]:
    ours = sorted((_CONTENT / kind).glob("*.toml"), key=lambda file: (file.stem != default, file))
    found: dict[str, _Content] = {clean(file.stem): _read_once(read, file) for file in ours}
    faults = []
    for file in sorted((config / kind).glob("*.toml") if config else ()):
        try:
            found[clean(file.stem)] = read(file)
        except BadFile as fault:
            faults.append(fault)
    return found, faults


def read_maps(config: Path | None) -> tuple[dict[str, Map], list[BadFile]]:
    """Ours and then those in the config folder's `maps`, by file name, with the faults of any left out."""
    return _read_all("maps", DEFAULT_MAP, read_map, config)


def read_rosters(config: Path | None) -> tuple[dict[str, Roster], list[BadFile]]:
    """Ours and then those in the config folder's `rosters`, by file name, with the faults of any left out."""
    return _read_all("rosters", DEFAULT_ROSTER, read_roster, config)


@cache
def bundled_arena(map: str = DEFAULT_MAP) -> Arena:
    return Arena(read_map(_CONTENT / "maps" / f"{map}.toml"), *_figures(_regulars()))


@cache
def short_arena() -> Arena:
    return Arena(read_map(_CONTENT / "card-table.toml"), *_figures(_regulars()), short=True)


class Arenas(Venues):
    def usual(self) -> Arena:
        return bundled_arena()

    def for_trouble(self, rules: HouseRules, guarded: tuple[int, ...] = ()) -> Arena:
        return (
            replace(short_arena(), guarded=guarded) if rules.of(BrawlRules).trouble_brawl == "short" else self.usual()
        )

    def summary(self, venue: Arena, rules: HouseRules) -> list[str]:
        if not venue.short:
            return []
        return [
            "You lead in person, with one ally",
            "Knock out the other leader to win",
            f"Or lead on points after {counted(min(rules.of(BrawlRules).brawl_rounds, SHORT_ROUNDS), 'round')}",
            f"The loser pays {rules.brawl_stake:,}",
        ]

    def menu(self, config: Path) -> VenueMenu:
        maps, bad_maps = read_maps(config)
        rosters, bad_rosters = read_rosters(config)

        def build(chosen: Mapping[str, Any]) -> Arena:
            roster = rosters[chosen["roster"]]
            room = maps.get(chosen["map"]) or short_arena().map
            return Arena(room, roster.patrons, roster.troopers, short=chosen["map"] == _SHORT)

        map_names = {key: map.name for key, map in maps.items()} | {_SHORT: "Short brawl"}
        roster_names = {key: roster.name for key, roster in rosters.items()}
        choices = {
            "map": VenueChoice("Map", "Where it happens.", map_names, "The manual says how to draw your own."),
            "roster": VenueChoice("Roster", "Who drinks here.", roster_names, "The manual says how to write your own."),
        }
        return VenueMenu(choices, build, [*bad_maps, *bad_rosters])

    def read(self, table: object, file: Path | str) -> Arena:
        found = TableField({"brawl": _BRAWL}).check({"brawl": table}, file)["brawl"]
        room = Map(found["map"].get("name") or "Map", found["map"]["rows"])
        return Arena(room, *_figures(found), found.get("short", False), tuple(dict.fromkeys(found.get("guarded", ()))))

    @staticmethod
    @lru_cache(maxsize=8)
    def table(venue: Arena) -> dict[str, Any]:
        """A record's `[brawl]`, with a line to a figure. Every save shares it, so leave it unchanged."""
        return {
            **({"short": True} if venue.short else {}),
            **({"guarded": venue.guarded} if venue.guarded else {}),
            "map": {"name": venue.map.name, "rows": venue.map.rows},
            "patrons": {figure.name: _packed(figure) for figure in venue.patrons},
            "troopers": {figure.name: _packed(figure) for figure in venue.troopers},
        }
