"""Whom the host has banned or muted. It is one file, so it outlasts a restart and a forgotten player's folder."""

from dataclasses import asdict, dataclass
from pathlib import Path

import tomli_w

from sabacc_tui.schema import BoolField, ListField, TableField, TextField
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.toml import read_toml

MOST = 5000

_PERSON = TableField(
    {
        "id": TextField(),
        "name": TextField(),
        "address": TextField(may_be_empty=True),
        "banned": BoolField(),
        "muted": BoolField(),
    },
    required=("id", "name"),
)
_FILE = TableField({"people": ListField(_PERSON, MOST)})


@dataclass(frozen=True, slots=True)
class Sanction:
    id: str
    name: str
    # No new player may come from here, or a fresh key would undo the ban.
    address: str = ""
    banned: bool = False
    muted: bool = False


class Sanctions:
    def __init__(self, file: Path) -> None:
        self._file = file
        rows = _FILE.check(read_toml(file), file).get("people", ()) if file.exists() else ()
        self.people: dict[str, Sanction] = {row["id"]: Sanction(**row) for row in rows}

    def banned(self, person: str) -> bool:
        return person in self.people and self.people[person].banned

    def muted(self, person: str) -> bool:
        return person in self.people and self.people[person].muted

    def bars_newcomers(self, address: str) -> bool:
        return any(one.banned and one.address == address for one in self.people.values())

    def put(self, sanction: Sanction) -> None:
        """It takes effect only once it is on the disk."""
        people = [one for one in (self.people | {sanction.id: sanction}).values() if one.banned or one.muted][-MOST:]
        write_safely(self._file, tomli_w.dumps({"people": [asdict(one) for one in people]}))
        self.people = {one.id: one for one in people}
