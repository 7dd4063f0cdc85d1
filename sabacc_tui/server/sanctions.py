"""Whom the host has banned or muted. It outlasts their being forgotten."""

from dataclasses import astuple, dataclass

from sabacc_tui.server.database import Database


@dataclass(frozen=True, slots=True)
class Sanction:
    id: str
    name: str
    # No new player may come from here, or a fresh key would undo the ban.
    address: str = ""
    banned: bool = False
    muted: bool = False


class Sanctions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def everyone(self) -> dict[str, Sanction]:
        rows = self._database.rows("SELECT id, name, address, banned, muted FROM sanctions ORDER BY rowid")
        return {row[0]: Sanction(row[0], row[1], row[2], bool(row[3]), bool(row[4])) for row in rows}

    def banned(self, person: str) -> bool:
        return bool(self._database.value("SELECT banned FROM sanctions WHERE id = ?", person))

    def muted(self, person: str) -> bool:
        return bool(self._database.value("SELECT muted FROM sanctions WHERE id = ?", person))

    def bars_newcomers(self, address: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM sanctions WHERE banned AND address = ? LIMIT 1", address))

    def put(self, sanction: Sanction) -> None:
        with self._database.transaction(durable=True):
            if sanction.banned or sanction.muted:
                self._database.run("REPLACE INTO sanctions VALUES (?, ?, ?, ?, ?)", *astuple(sanction))
            else:
                self._database.run("DELETE FROM sanctions WHERE id = ?", sanction.id)
