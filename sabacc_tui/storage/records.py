"""Records: the table before one bout, and every step since."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import tomli_w

from sabacc_tui.catalog import GAMES, GameField, begin
from sabacc_tui.engine.bout import FEWEST_SEATS, MOST_SEATS, Bout, Seat, Setup, Venue, View
from sabacc_tui.engine.credits import CHIP, MOST_STORED
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.house_rules import RulesField, flattened
from sabacc_tui.schema import BadFile, IntField, ListField, TableField, TextField, plain
from sabacc_tui.storage.files import MEGABYTE
from sabacc_tui.storage.migrating import migrate
from sabacc_tui.storage.toml import NotToml, read_toml

# The newest that can be read. Each kind of file says the oldest that holds its keys, so that older releases can tell.
FORMAT = 4
RECORD_FORMAT = 1
MOST_BYTES = 4 * MEGABYTE
MOST_STEPS = 50_000

CREDITS = IntField(0, MOST_STORED - 1, CHIP)
COUNT = IntField(0, MOST_STORED)

_RECORD = TableField(
    {
        "format": IntField(1, FORMAT),
        "game": GameField(GAMES),
        "hand": IntField(1, COUNT.most),
        "dealer": IntField(1, MOST_SEATS),
        "ante": IntField(CHIP, CREDITS.most, CHIP),
        "sabacc_pot": CREDITS,
        "steps": ListField(TextField(200, may_be_empty=True), MOST_STEPS),
        "rules": RulesField(),
        "seats": ListField(
            TableField({"name": TextField(), "credits": CREDITS}, required=("name", "credits"), open=True),
            MOST_SEATS,
            FEWEST_SEATS,
        ),
    },
    required=("format", "game", "seats"),
    open=True,
)


class TooNew(BadFile):
    """Written by a later release."""


class BadStep(BadFile):
    def __init__(self, file: Path | str, number: int, step: str, reason: str) -> None:
        super().__init__(file, f"Step {number}, `{step}`, is not allowed. {reason}")
        self.number = number


@dataclass(frozen=True, slots=True)
class Record:
    setup: Setup
    steps: tuple[str, ...] = ()

    @classmethod
    def of(cls, bout: Bout[View]) -> "Record":
        return cls(bout.setup, tuple(map(str, bout.steps)))

    def replay(self, file: Path | str = "The record") -> Bout[View]:
        try:
            bout = begin(self.setup)
        except Illegal as reason:
            raise BadFile(file, str(reason)) from None
        for number, step in enumerate(self.steps, 1):
            try:
                bout.apply(bout.parse(step))
            except Illegal as reason:
                raise BadStep(file, number, step, str(reason)) from None
        return bout

    def document(self) -> dict[str, Any]:
        setup = self.setup
        document: dict[str, Any] = {
            "format": RECORD_FORMAT,
            "game": setup.game,
            "hand": setup.hand,
            "dealer": setup.dealer,
            "ante": setup.ante,
            "sabacc_pot": setup.sabacc_pot,
            "steps": self.steps,
            "rules": flattened(setup.rules),
            "seats": [asdict(seat) for seat in setup.seats],
        }
        if setup.venue and (venues := GAMES[setup.game].venues):
            document[setup.game] = venues().table(setup.venue)
        return document

    def text(self) -> str:
        return tomli_w.dumps(self.document())


def _checksum(document: Mapping[str, Any]) -> str:
    # Over the values and not the bytes, so that a change of line ends or encoding does no harm.
    return hashlib.sha256(json.dumps(document, sort_keys=True, default=str).encode()).hexdigest()[:16]


def sealed_text(document: Mapping[str, Any]) -> str:
    """TOML with a checksum on its first line, because a file that was cut short can still parse."""
    return tomli_w.dumps({"checksum": _checksum(document), **document})


def read_document(file: Path, *, typed: bool = False) -> dict[str, Any]:
    document = read_toml(file, MOST_BYTES, typed=typed)
    if not (document or typed):
        raise NotToml(file, "It is empty.")
    version = document.get("format")
    if type(version) is int and version > FORMAT:
        raise TooNew(file, "It comes from a newer version of Sabacc. Upgrade the game to open it.")
    checksum = document.pop("checksum", None)
    try:
        whole = checksum is None or checksum == _checksum(document)
    except (RecursionError, ValueError):
        whole = False
    if not whole:
        raise BadFile(file, "It was cut short or changed. If you edited it yourself, delete its checksum line.")
    migrate(document)
    return document


def read_own(file: Path) -> dict[str, Any]:
    """The values in a file that the game wrote, without its format number."""
    document = read_document(file)
    if type(document.pop("format", None)) is not int:
        raise BadFile(file, "It has no format number. It was cut short or damaged.")
    return document


def _venue(document: Mapping[str, Any], game: str, file: Path | str) -> Venue | None:
    if not (venues := GAMES[game].venues):
        return None
    table = next((value for key, value in document.items() if plain(key) == plain(game)), None)
    return venues().usual() if table is None else venues().read(table, file)


def record_from(document: Mapping[str, Any], file: Path | str) -> Record:
    found = _RECORD.check(document, file)
    rules = found.get("rules", HouseRules())
    seats = tuple(Seat(**seat) for seat in found["seats"])
    dealer = found.get("dealer", len(seats))
    if dealer > len(seats):
        raise BadFile(file, f"dealer is {dealer}, but must be one of the {len(seats)} seats.")
    setup = Setup(
        game=found["game"],
        seats=seats,
        dealer=dealer,
        ante=found.get("ante", rules.starting_ante),
        rules=rules,
        hand=found.get("hand", 1),
        sabacc_pot=found.get("sabacc_pot", 0),
        venue=_venue(document, found["game"], file),
    )
    return Record(setup, found.get("steps", ()))


def read_record(file: Path) -> Record:
    return record_from(read_document(file, typed=True), file)
