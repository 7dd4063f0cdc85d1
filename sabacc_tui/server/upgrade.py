"""Opening a server's books, and on the first start making them from the loose files of an earlier release."""

import re
import secrets
from contextlib import closing
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from sabacc_tui.engine.credits import Count
from sabacc_tui.model.tallies import added
from sabacc_tui.schema import BadFile
from sabacc_tui.server.database import FILE, MARKER, RESTORE, Database
from sabacc_tui.server.leaderboard import Leaderboard, Standing
from sabacc_tui.server.limits import Limits
from sabacc_tui.server.people import People
from sabacc_tui.server.sanctions import Sanction
from sabacc_tui.storage.converting import from_table
from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.storage.records import read_own
from sabacc_tui.storage.toml import read_toml
from sabacc_tui.text import clean

SECRET_BYTES = 32

_ID = re.compile(r"(key|guest)-[0-9a-f]{24}")


@dataclass(frozen=True)
class _StoredSanction:
    """A ban or mute in an old file. The server wrote every key, so a file that lacks one was emptied or cut short."""

    id: str
    name: str
    address: str
    banned: bool
    muted: bool


@dataclass(frozen=True)
class _StoredMeetings:
    id: str
    times: float
    day: Count


def open_books(folder: Path) -> tuple[Database, list[str]]:
    """The books, and what was wrong with any file. A start that is killed half-way leaves the next to go on."""
    file, marker, troubles = folder / FILE, folder / MARKER, []
    if not file.exists():
        if marker.exists():
            without = f"To go on without it, delete the file {MARKER}."
            raise BadFile(file, f"It is missing, and holds the players and the bans. {RESTORE} {without}")
        troubles += _make_books(folder)
    database = Database(file)
    try:
        database.prepare()
        if not marker.exists():
            for loose in (folder / "bans.toml", folder / "passing.toml", *folder.glob("players/*/last_seen")):
                loose.unlink(missing_ok=True)
            write_safely(marker, f"This server keeps its players, bans and leaderboard in {FILE}.\n")
        troubles += _keep_secret(folder / "secret", database)
        troubles += _bring_in_standings(folder, database)
    except BaseException:
        database.close()
        raise
    return database, troubles


def _make_books(folder: Path) -> list[str]:
    """Make the books from the old files, under another name at first so that they appear whole or not at all."""
    sanctions, (guests, troubles) = _read_bans(folder / "bans.toml"), _read_passing(folder / "passing.toml")
    if not (folder / "secret").exists() and _homes(folder):
        troubles.append(f"{folder / 'secret'}: It is missing, so no key or code is known. Restore it, and start again.")
    secret, draft = _read_secret(folder / "secret"), folder / f".new-{FILE}"
    for leftover in (*folder.glob(f"{draft.name}*"), *folder.glob(f"{FILE}-*")):
        leftover.unlink()
    with closing(Database(draft)) as database:
        database.make_tables()
        with database.transaction(durable=True):
            _fill(database, folder, secret, guests, sanctions)
    draft.replace(folder / FILE)
    return troubles


def _fill(database: Database, folder: Path, secret: bytes, guests: dict[str, str], sanctions: list[Sanction]) -> None:
    database.run(
        "INSERT INTO server VALUES (?, 1, ?, 0)", secret, not (folder / "secret").exists() and bool(_homes(folder))
    )
    people = People(database, folder / "players", Limits())
    names = {home.name: people.profile_of(home.name).player_name() for home in _homes(folder)}
    for person, name in (guests | names).items():
        people.add_player(person, name)
        # An id was the hash of its one proof.
        people.add_proof(person, person)
        if (folder / "players" / person / "standing.toml").exists():
            database.run("INSERT INTO unread_standings VALUES (?)", person)
    for sanction in sanctions:
        people.sanctions.put(sanction)


def _homes(folder: Path) -> list[Path]:
    return [home for home in sorted(folder.glob("players/*")) if _ID.fullmatch(home.name) and home.is_dir()]


def _read_secret(file: Path) -> bytes:
    secret = file.read_bytes().strip() if file.exists() else secrets.token_hex(SECRET_BYTES).encode()
    if len(secret) != 2 * SECRET_BYTES:
        raise BadFile(file, "It is damaged. Restore it from a backup, or delete it and everyone comes back a stranger.")
    return secret


def _keep_secret(file: Path, database: Database) -> list[str]:
    """Keeps a spare copy of the secret, so that players' keys still find their folders if the books are lost."""
    found = file.read_bytes().strip() if file.exists() else None
    [(secret, is_stand_in)] = database.rows("SELECT secret, secret_is_stand_in FROM server")
    if is_stand_in and found and found != secret and len(found) == len(secret):
        database.run("UPDATE server SET secret = ?, secret_is_stand_in = 0", secret := found)
    if found != secret:
        write_safely(file, secret)
    file.chmod(0o600)
    return [] if found in (None, secret) else [f"{file}: It was damaged, and has been written again from {FILE}."]


def _read_bans(file: Path) -> list[Sanction]:
    try:
        rows = from_table(read_toml(file).get("people"), list[_StoredSanction], file) if file.exists() else []
    except BadFile as fault:
        cure = "Restore it from a backup, or delete it to lift every ban and mute."
        raise BadFile(file, f"It was emptied or damaged. {cure}") from fault
    return [Sanction(*astuple(row)) for row in rows]


def _read_passing(file: Path) -> tuple[dict[str, str], list[str]]:
    """The names of guests who had a code and no folder."""
    try:
        names = read_toml(file) if file.exists() else {}
    except BadFile:
        return {}, [f"{file}: It was damaged, so guests who had never pressed a key will need new codes."]
    return {person: clean(str(name)) or NAMELESS for person, name in names.items() if _ID.fullmatch(person)}, []


def read_standing(file: Path) -> Standing:
    # These two only kept a game from counting twice.
    values = {key: value for key, value in read_own(file).items() if key not in ("counted", "rated")}
    if isinstance(rating := values.get("rating"), dict):
        met = from_table(rating.get("met", []), list[_StoredMeetings], file, "rating.met")
        rating["met"] = {one.id: (one.times, one.day) for one in met}
    return from_table(values, Standing, file)


def _bring_in_standings(folder: Path, database: Database) -> list[str]:
    """Moves standings files into the books. A damaged one waits for a later start, then adds to later earnings."""
    people = database.column("SELECT player FROM unread_standings")
    files = {person: folder / "players" / person / "standing.toml" for person in people}
    board, troubles = Leaderboard(database), []
    with database.transaction(durable=True):
        for person in people:
            try:
                if files[person].exists():
                    board.put(person, _merged(read_standing(files[person]), board.standing(person, 1)), 1)
            except BadFile as fault:
                troubles.append(f"{fault} What that player had earned is off the leaderboard until it is mended.")
                del files[person]
            else:
                database.run("DELETE FROM unread_standings WHERE player = ?", person)
    for file in files.values():
        file.unlink(missing_ok=True)
    return troubles


def _merged(old: Standing, new: Standing | None) -> Standing:
    if not new:
        return old
    rating = max(old.rating, new.rating, key=lambda rating: rating.played)
    return replace(new, winnings=old.winnings + new.winnings, tally=added(old.tally, new.tally), rating=rating)
