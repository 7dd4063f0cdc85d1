"""A copy of a server's whole folder in one private file, whether or not the server is running."""

import io
import os
import sqlite3
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import time

from sabacc_tui.schema import BadFile
from sabacc_tui.server.database import BUSY_SECONDS, FILE, MARKER, as_file_errors


def back_up(folder: Path, file: Path) -> None:
    if not (folder / "secret").exists():
        raise BadFile(folder, "No server has run here. Set SABACC_HOME as it is set for the server.")
    for vital in (folder / FILE, folder / "host_key") if (folder / MARKER).exists() else ():
        if not (vital.exists() and vital.stat().st_size):
            raise BadFile(vital, "It is missing or empty, so a backup would not be whole. Keep your earlier ones.")
    if file.exists():
        raise BadFile(file, "It is there already. Give the backup a new name, such as one with the date.")
    if not file.parent.is_dir():
        raise BadFile(file, "Its folder doesn't exist. Make it, or choose another.")
    if file.resolve().is_relative_to(folder.resolve()):
        raise BadFile(file, "It would be inside the folder that it copies. Choose a place outside.")
    # This makes a file that only its owner can read.
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=".sabacc-backup-")
    try:
        with os.fdopen(handle, "wb") as stream:
            with tarfile.open(fileobj=stream, mode="w:gz", compresslevel=3) as archive:
                _fill(archive, folder)
            stream.flush()
            os.fsync(handle)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)


def _fill(archive: tarfile.TarFile, folder: Path) -> None:
    top = tarfile.TarInfo(folder.name)
    top.type, top.mode, top.mtime = tarfile.DIRTYPE, 0o700, time()
    archive.addfile(top)
    # While the books can't change, no table can open, be shelved or close. One that plays on is marked as loaded, and
    # so is caught up with after a restore. Every other file is replaced whole, and needs no pause.
    with _paused(folder / FILE) as books:
        saves = {file for file in folder.glob("tables/*") if not file.is_dir()}
        _add_files(archive, folder, sorted(saves))
    if books:
        _add(archive, f"{folder.name}/{FILE}", books)
        # Or unpacking over a killed server's folder would mix its last changes into these books.
        _add(archive, f"{folder.name}/{FILE}-wal", b"")
    for place, _, names in os.walk(folder, onerror=_fail_unless_gone):
        if Path(place) != folder / "tables":
            _add_files(archive, folder, (Path(place, name) for name in sorted(names) if not name.startswith(FILE)))


def _fail_unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


@contextmanager
def _paused(file: Path) -> Iterator[bytes]:
    """Hold the server's writes to its books back, and give a copy of them. An earlier release's folder has none."""
    if not file.exists():
        yield b""
        return
    with (
        as_file_errors(file),
        closing(sqlite3.connect(file, timeout=BUSY_SECONDS, isolation_level=None)) as holder,
        closing(sqlite3.connect(file, timeout=BUSY_SECONDS)) as reader,
        closing(sqlite3.connect(":memory:")) as copy,
    ):
        holder.execute("BEGIN IMMEDIATE")
        reader.backup(copy)
        yield copy.serialize()


def _add_files(archive: tarfile.TarFile, folder: Path, files: Iterable[Path]) -> None:
    for file in files:
        # One may be deleted as we go.
        with suppress(FileNotFoundError):
            if file.is_file() and not file.name.endswith((".lock", ".tmp")):
                name = file.relative_to(folder.parent).as_posix()
                _add(archive, name, file.read_bytes(), file.stat().st_mtime)


def _add(archive: tarfile.TarFile, name: str, data: bytes, modified: float | None = None) -> None:
    entry = tarfile.TarInfo(name)
    entry.size, entry.mode, entry.mtime = len(data), 0o600, int(modified or time())
    archive.addfile(entry, io.BytesIO(data))
