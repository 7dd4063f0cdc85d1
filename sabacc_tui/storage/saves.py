"""The saves folder: a file, a spare copy, a lock and a history for each night."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from sabacc_tui.storage.checker import Unfit
from sabacc_tui.storage.files import BadFile, NotToml, slug, sweep, write_safely
from sabacc_tui.storage.ledger import Night, night_from, night_table
from sabacc_tui.storage.records import Record, TooNew, read_document, record_from, sealed_text
from sabacc_tui.text import NAME_LENGTH, clean


class InUse(BadFile):
    def __init__(self, file: Path) -> None:
        super().__init__(file, "It is open in another copy of Sabacc. Quit that one first.")


@dataclass(frozen=True, slots=True)
class Save:
    record: Record
    night: Night

    def text(self) -> str:
        return sealed_text(self.record.document() | {"night": night_table(self.night)})

    def renamed(self, name: str) -> "Save":
        return Save(self.record, replace(self.night, name=name))


def read_save_or_record(file: Path) -> Save | Record:
    document = read_document(file)
    record = record_from(document, file)
    if "night" not in document:
        return record
    try:
        night = night_from(document["night"])
    except Unfit as unfit:
        raise BadFile(file, *unfit.faults) from None
    if len(night.sitting) != len(record.setup.seats):
        raise BadFile(file, "night: sitting must have one id for each seat.")
    return Save(record, night)


def read_save(file: Path) -> Save:
    save = read_save_or_record(file)
    if not isinstance(save, Save):
        raise BadFile(file, "It has no [night] table. If it is a record, move it out of the saves folder to open it.")
    return save


@dataclass(frozen=True, slots=True)
class Entry:
    """A file in the saves folder: a save, or a fault and perhaps the save from one move earlier."""

    file: Path
    modified: datetime
    save: Save | None = None
    fault: BadFile | None = None
    previous: Save | None = None

    @property
    def name(self) -> str:
        save = self.save or self.previous
        return save.night.name if save else clean(self.file.stem)


class Slot:
    """One night's files, and the sole right to write them."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.previous = file.with_suffix(".previous")
        self.history = file.with_suffix(".history")
        self._lock = FileLock(file.with_name(f".{file.stem}.lock"), timeout=0, thread_local=False)
        self._on_disk: bytes | None = None

    def claim(self) -> None:
        """Take the lock. A folder that can't be locked can't be written either, and `write` says so."""
        with suppress(OSError):
            self._acquire()
            for file in (self.file, self.previous):
                sweep(file)
        self._on_disk = self._bytes()

    def release(self) -> None:
        self._lock.release(force=True)

    def write(self, save: Save, finished: Mapping[int, Save] | None = None) -> None:
        """`finished` bouts go to the history first, so that a crash never leaves a gap in it."""
        if not self._lock.is_locked:
            self._acquire()
            if self._bytes() != self._on_disk:
                self.release()
                raise BadFile(self.file, "Another copy of Sabacc has played on in it.")
        for number, bout in (finished or {}).items():
            write_safely(self._past(number), bout.text(), durable=False)
        text = save.text().encode()
        if text == self._on_disk and self.file.exists():
            return
        if self._on_disk:
            write_safely(self.previous, self._on_disk, durable=False)
        write_safely(self.file, text)
        self._on_disk = text

    def past(self, number: int) -> Save:
        return read_save(self._past(number))

    def erase(self) -> None:
        self.file.unlink(missing_ok=True)
        self.previous.unlink(missing_ok=True)
        shutil.rmtree(self.history, ignore_errors=True)
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def _past(self, number: int) -> Path:
        return self.history / f"{number:06}.toml"

    def _acquire(self) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse(self.file) from None

    def _bytes(self) -> bytes | None:
        try:
            return self.file.read_bytes()
        except OSError:
            return None


class Saves:
    def __init__(self, folder: Path, most: int | None = None) -> None:
        self.folder, self.most = folder, most

    def files(self) -> list[Path]:
        """The latest first."""
        try:
            return sorted(self.folder.glob("[!.]*.toml"), key=_modified, reverse=True)
        except OSError:
            return []

    def holds(self, file: Path) -> bool:
        return file.suffix == ".toml" and file.resolve().parent == self.folder.resolve()

    def entries(self) -> list[Entry]:
        return [self.entry(file) for file in self.files()]

    def entry(self, file: Path) -> Entry:
        try:
            return Entry(file, _modified(file), read_save(file))
        except BadFile as fault:
            previous = None
            if isinstance(fault, NotToml):
                # Nobody typed a save, so advice on typing would mislead.
                fault = BadFile(file, "It was cut short or damaged.")
            if not isinstance(fault, TooNew):
                with suppress(BadFile):
                    previous = read_save(Slot(file).previous)
            return Entry(file, _modified(file), None, fault, previous)

    def latest(self) -> Entry | None:
        """The night to continue: the last one played that hasn't ended."""
        entries = map(self.entry, self.files())
        return next((entry for entry in entries if not (entry.save and entry.save.night.ended)), None)

    def find(self, name: str) -> Entry | None:
        wanted = clean(name).casefold()
        entries = self.entries()
        by_name = (entry for entry in entries if entry.name.casefold() == wanted)
        by_file = (entry for entry in entries if wanted in (entry.file.stem.casefold(), entry.file.name.casefold()))
        return next(by_name, None) or next(by_file, None)

    def create(self, name: str = "") -> tuple[Slot, str]:
        """A claimed slot that no night has used, and the name for it: `name`, numbered if need be."""
        if self.most and len(self.files()) >= self.most:
            raise BadFile("Saved games", f"This server keeps {self.most} for each player. Delete one first.")
        name = clean(name)
        base = name[: NAME_LENGTH - 5].rstrip() or "Night"
        stem = slug(base) or "night"
        # A renamed save keeps its file, so a free file doesn't mean a free name.
        taken = {entry.name.casefold() for entry in self.entries()}
        for number in count(1):
            title = name if name and number == 1 else f"{base} {number}"
            if title.casefold() in taken:
                continue
            slot = Slot(self.folder / f"{stem}-{number}.toml")
            with suppress(InUse):
                slot.claim()
                if not any(map(_exists, (slot.file, slot.previous, slot.history))):
                    break
                slot.release()
        return slot, title

    def open(self, file: Path) -> tuple[Slot, Save]:
        slot = Slot(file)
        slot.claim()
        try:
            return slot, read_save(file)
        except BadFile:
            slot.release()
            raise

    def rename(self, file: Path, name: str) -> None:
        if not (name := clean(name)):
            raise BadFile(file, "A save needs a name. Type one.")
        if (other := self.find(name)) and other.file != file:
            raise BadFile(file, f"Another save is called {name}. Choose a different name.")
        slot, save = self.open(file)
        try:
            slot.write(save.renamed(name))
        finally:
            slot.release()

    def delete(self, file: Path) -> None:
        slot = Slot(file)
        slot.claim()
        try:
            slot.erase()
        finally:
            slot.release()


def _exists(file: Path) -> bool:
    try:
        return file.exists()
    except OSError:
        return False


def _modified(file: Path) -> datetime:
    try:
        return datetime.fromtimestamp(file.stat().st_mtime)
    except OSError:
        return datetime.fromtimestamp(86_400)
