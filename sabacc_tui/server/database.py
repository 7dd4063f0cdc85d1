"""The server's books: all that spans players and tables, in one SQLite file."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from sabacc_tui.schema import BadFile

FILE = "books.sqlite"
# A file that is there once the books are, so that losing them is never taken for a first start.
MARKER = "has-books"
# Seconds that a write waits for a backup.
BUSY_SECONDS = 10

_FIRST = """
-- The secret is a stand-in if the players were brought in without theirs.
CREATE TABLE server (secret BLOB NOT NULL, season INTEGER NOT NULL, secret_is_stand_in INTEGER NOT NULL);

-- look and login_look are the same for names that could be taken for each other.
CREATE TABLE players (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, look TEXT NOT NULL, login_look TEXT NOT NULL,
    address TEXT NOT NULL, seen REAL NOT NULL
);
CREATE INDEX players_by_look ON players (look);
CREATE INDEX players_by_login ON players (login_look);
-- Keyed hashes of SSH keys and of codes. One that expires works only once.
CREATE TABLE proofs (hash TEXT PRIMARY KEY, player TEXT NOT NULL, expires REAL);
CREATE INDEX proofs_by_player ON proofs (player);
CREATE TABLE sanctions (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, address TEXT NOT NULL, banned INTEGER NOT NULL, muted INTEGER NOT NULL
);
CREATE INDEX sanctions_by_address ON sanctions (address);

-- tally and rating are JSON, and points is null until they have a rating.
CREATE TABLE standings (
    player TEXT NOT NULL, season INTEGER NOT NULL, name TEXT NOT NULL, winnings INTEGER NOT NULL, points INTEGER,
    tally TEXT NOT NULL, rating TEXT NOT NULL, PRIMARY KEY (player, season)
);
CREATE INDEX standings_by_winnings ON standings (season, winnings);
CREATE INDEX standings_by_points ON standings (season, points);
-- Players whose standing.toml, from an earlier release, is damaged and has yet to be brought in.
CREATE TABLE unread_standings (player TEXT PRIMARY KEY);

-- id is the name of the table's save. The higher visited is, the later the table was shelved.
CREATE TABLE tables (
    id TEXT PRIMARY KEY, night TEXT NOT NULL UNIQUE, name TEXT NOT NULL, game TEXT NOT NULL, code TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('loaded', 'shelved', 'closed')), rated INTEGER NOT NULL,
    visited INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX tables_by_name ON tables (name);
CREATE INDEX tables_by_code ON tables (code);
CREATE INDEX tables_by_visit ON tables (visited);
CREATE TABLE seats (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (table_id, player)
);
CREATE INDEX seats_by_player ON seats (player);
-- How much of each person's line in a table's ledger is in their standing.
CREATE TABLE counted (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, winnings INTEGER NOT NULL,
    tally TEXT NOT NULL, PRIMARY KEY (table_id, player)
);
CREATE TABLE chat (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL, player TEXT NOT NULL,
    speaker TEXT NOT NULL, words TEXT NOT NULL, bout INTEGER NOT NULL, title TEXT NOT NULL, events INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
);
CREATE INDEX chat_by_player ON chat (player);
CREATE TABLE mutes (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, listener TEXT NOT NULL, speaker TEXT NOT NULL,
    PRIMARY KEY (table_id, listener, speaker)
);
CREATE TABLE removals (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, PRIMARY KEY (table_id, player)
);
"""
_SLOW_TABLES = """
-- The seconds for which the server has run, over all its starts. Deadlines are in these.
ALTER TABLE server ADD running REAL NOT NULL DEFAULT 0;
-- slow_clock is 0 for a live table.
ALTER TABLE tables ADD slow_clock INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD ended INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chat ADD said REAL NOT NULL DEFAULT 0;
-- seat is JSON, and the columns after it repeat what is searched for. due is null unless it is their move, and told
-- counts the notices that have gone for that move.
CREATE TABLE slow_seats (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, seat TEXT NOT NULL,
    asked TEXT NOT NULL, due REAL, saw_question INTEGER NOT NULL, saw_the_end INTEGER NOT NULL, told INTEGER NOT NULL,
    PRIMARY KEY (table_id, player)
);
CREATE INDEX slow_seats_by_due ON slow_seats (due);
CREATE INDEX slow_seats_by_player ON slow_seats (player);
-- What a player is told on their next visit.
CREATE TABLE letters (player TEXT NOT NULL, words TEXT NOT NULL);
CREATE INDEX letters_by_player ON letters (player);
CREATE TABLE topics (player TEXT PRIMARY KEY, topic TEXT NOT NULL);
"""
# What each version of the books adds to the one before.
_VERSIONS = (_FIRST, _SLOW_TABLES)
VERSION = len(_VERSIONS)

RESTORE = "Restore the server's folder from a backup."


@contextmanager
def as_file_errors(file: Path) -> Iterator[None]:
    """Raise SQLite's trouble with its file as `OSError`, which is how every other file's is handled."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        raise OSError(errno.EIO, str(error), str(file)) from error


class Database:
    """The server's one SQLite connection, which the event loop and the tables' threads take in turn."""

    def __init__(self, file: Path) -> None:
        self.file, self._lock = file, RLock()
        with as_file_errors(file):
            self._connection = sqlite3.connect(
                file, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        self.run("PRAGMA foreign_keys = ON")

    def make_tables(self, version: int = 0) -> None:
        """Brings books of this version up to date, all at once or not at all."""
        with as_file_errors(self.file):
            changes = "".join(_VERSIONS[version:])
            self._connection.executescript(f"BEGIN; {changes} PRAGMA user_version = {VERSION}; COMMIT;")

    def prepare(self) -> None:
        """Check books that were there already. An emptied file is damaged, though SQLite would take it for new."""
        try:
            version, whole = self.value("PRAGMA user_version"), self.value("PRAGMA quick_check(1)") == "ok"
        except OSError as error:
            if isinstance(error.__cause__, sqlite3.OperationalError):
                raise
            version, whole = 0, False
        if version > VERSION:
            raise BadFile(self.file, "It comes from a newer version of Sabacc. Upgrade the game to open it.")
        if not (version and whole):
            raise BadFile(self.file, f"It is damaged, and holds the players and the bans. {RESTORE}")
        if version < VERSION:
            self.make_tables(version)
        # A commit is then an append that needn't wait for the disk, and so can be made from the event loop.
        self.run("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, as_file_errors(self.file):
            return self._connection.execute(query, values).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        """The first value that a query finds, or None."""
        return next(iter(self.column(query, *values)), None)

    def run(self, statement: str, *values: object) -> None:
        self.rows(statement, *values)

    @contextmanager
    def transaction(self, durable: bool = False) -> Iterator[None]:
        """Make all the changes or none. They outlast a kill, and if `durable` a power cut. One may lie in another."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.run(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self.run("BEGIN IMMEDIATE")
            try:
                yield
                self.run("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.run("ROLLBACK")
