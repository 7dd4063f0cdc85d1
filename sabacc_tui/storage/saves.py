"""The saves folder: a file, a spare copy, a lock and a history for each night."""

import os
import re
import shutil
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, Self

from filelock import Timeout

from sabacc_tui.model.night import Night
from sabacc_tui.schema import BadFile
from sabacc_tui.storage import play_order
from sabacc_tui.storage.converting import from_table, to_table
from sabacc_tui.storage.files import slug, sweep, write_safely
from sabacc_tui.storage.locks import acquire, lock_for
from sabacc_tui.storage.records import FORMAT, MOST_BYTES, Record, TooNew, read_document, record_from, sealed_text
from sabacc_tui.storage.toml import NotToml
from sabacc_tui.text import NAME_LENGTH, clean

# How many of the bouts that it has written a slot remembers, in case a sync tool writes over them.
BOUTS_REMEMBERED = 30
MOST_OPEN = 100
NO_LOCKS = "This folder has no file locks. Open each game in one window at a time."


class InUse(BadFile):
    def __init__(self, file: Path) -> None:
        super().__init__(file, "It is open in another copy of Sabacc. Quit that one first.")


@dataclass(frozen=True, slots=True)
class Save:
    record: Record
    night: Night

    def document(self) -> dict[str, Any]:
        return self.record.document() | {"format": FORMAT, "night": to_table(self.night)}

    def text(self) -> str:
        return sealed_text(self.document())

    def renamed(self, name: str) -> "Save":
        return Save(self.record, replace(self.night, name=name))


def read_save_or_record(file: Path, *, typed: bool = True) -> Save | Record:
    return save_or_record_from(read_document(file, typed=typed), file)


def save_or_record_from(document: Mapping[str, Any], file: Path) -> Save | Record:
    record = record_from(document, file)
    if "night" not in document:
        return record
    night = from_table(document["night"], Night, file, "night")
    if fault := night.fault():
        raise BadFile(file, f"night: {fault}")
    if len(night.sitting) != len(record.setup.seats):
        raise BadFile(file, "night: sitting must have one id for each seat.")
    return Save(record, night)


def read_save(file: Path) -> Save:
    save = read_save_or_record(file, typed=False)
    if not isinstance(save, Save):
        raise BadFile(file, "It has no [night] table. If it is a record, move it out of the saves folder to open it.")
    return save


@dataclass(frozen=True, slots=True)
class Entry:
    """A file in the saves folder: a save, or a fault and perhaps the save from one move earlier."""

    file: Path
    # Only to show: no date decides anything.
    modified: datetime | None
    save: Save | None = None
    fault: BadFile | None = None
    previous: Save | None = None

    @property
    def name(self) -> str:
        save = self.save or self.previous
        return save.night.name if save else clean(self.file.stem)


class Slot:
    """One night's files, and the sole right to write them."""

    def __init__(self, file: Path, ordered: bool = True) -> None:
        # Unless `ordered`, it is left out of its folder's order of play.
        self.file, self._ordered = file, ordered
        # The night's new name, once it has had to move to a file of its own.
        self.new_name = ""
        # Sentences for the player, which whoever tells them removes.
        self.notices: list[str] = []
        self._lock = lock_for(file)
        self._claimed = self._played = False
        self._on_disk: bytes | None = None
        self._known_history: set[str] = set()
        self._bouts_written: dict[int, bytes] = {}

    def __enter__(self) -> Self:
        self.claim()
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    @property
    def previous(self) -> Path:
        return self.file.with_suffix(".previous")

    @property
    def history(self) -> Path:
        return self.file.with_suffix(".history")

    def is_used(self) -> bool:
        return any(map(_exists, (self.file, self.previous, self.history)))

    def claim(self) -> None:
        """Take the lock. If the folder can't be written, `write` says so."""
        with suppress(OSError):
            self._acquire()
            for file in (self.file, self.previous):
                sweep(file)
        with suppress(OSError):
            self._on_disk = _bytes(self.file)
            # Names, because making paths of a long night's history takes longer than all the rest of resuming.
            self._known_history = set(os.listdir(self.history))  # noqa: PTH208

    def release(self) -> None:
        if self._played:
            play_order.note_played(self.file)
        self._claimed = self._played = False
        self._lock.release(force=True)

    def write(self, save: Save, finished: Mapping[int, Save] | None = None) -> None:
        """Writes the save. `finished` bouts go to the history first, so that a crash never leaves a gap in it."""
        if not self._claimed:
            self._acquire()
        bouts = {number: bout.text().encode() for number, bout in (finished or {}).items()}
        found = _bytes(self.file)
        if found not in (None, self._on_disk) or any(map(self._written_elsewhere, bouts)):
            self._move_aside(save.night)
        elif found is None and self._on_disk:
            self._write_history(self._bouts_written)
            self._on_disk = None
            self.notices.append("This game's save was deleted on disk, so it has been saved again.")
        self._write_history(bouts)
        self._write_file((save.renamed(self.new_name) if self.new_name else save).text().encode())
        if self._ordered and not self._played:
            self._played = True
            play_order.note_played(self.file)

    def past(self, number: int) -> Save:
        return read_save(self._past(number))

    def erase(self) -> None:
        self.file.unlink(missing_ok=True)
        self.previous.unlink(missing_ok=True)
        shutil.rmtree(self.history, ignore_errors=True)
        self._played = False
        if self._ordered:
            play_order.forget(self.file)
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def _past(self, number: int) -> Path:
        return self.history / f"{number:06}.toml"

    def _acquire(self) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        try:
            if not acquire(self._lock):
                self.notices.append(NO_LOCKS)
        except Timeout:
            raise InUse(self.file) from None
        self._claimed = True

    def _write_file(self, text: bytes) -> None:
        if text != self._on_disk:
            if self._on_disk:
                write_safely(self.previous, self._on_disk, durable=False)
            write_safely(self.file, text)
            self._on_disk = text

    def _write_history(self, bouts: Mapping[int, bytes]) -> None:
        for number, text in sorted(bouts.items()):
            write_safely(self._past(number), text, durable=False)
            self._bouts_written[number] = text
        for number in sorted(self._bouts_written)[:-BOUTS_REMEMBERED]:
            del self._bouts_written[number]
            self._known_history.add(self._past(number).name)

    def _written_elsewhere(self, bout: int) -> bool:
        """Whether another copy wrote this bout's file. A sync tool may bring its history before its save."""
        file = self._past(bout)
        return bout not in self._bouts_written and file.name not in self._known_history and file.exists()

    def _move_aside(self, night: Night) -> None:
        """Leave these files to the copy that has arrived, and go on in new ones."""
        new, name = Saves(self.file.parent).create(f"{night.name[:28].rstrip()} (here)")
        try:
            for number in night.finished:
                if text := self._bouts_written.get(number) or self._inherited(number):
                    write_safely(new._past(number), text, durable=False)
        except OSError:
            new.erase()
            new.release()
            raise
        self.release()
        self.file, self._lock, self._claimed = new.file, new._lock, new._claimed
        self.new_name, self._on_disk = name, None
        self.notices.append(f"Another copy replaced this save. Both are in Saved games: this is {name}.")

    def _inherited(self, bout: int) -> bytes | None:
        return _bytes(self._past(bout)) if self._past(bout).name in self._known_history else None


class Saves:
    def __init__(self, folder: Path, most: int | None = None) -> None:
        self.folder, self.most = folder, most

    def files(self, but: Container[str] = ()) -> list[Path]:
        """The save files, latest first, less those whose stems are in `but`."""
        try:
            return play_order.latest_first(self.folder, but)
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
        by_file = (file for file in self.files() if wanted in (file.stem.casefold(), file.name.casefold()))
        return self._named(wanted) or next(map(self.entry, by_file), None)

    def _named(self, name: str) -> Entry | None:
        """Finds the save of this name. Only files that contain the name are parsed, so that many saves cost little."""
        name = name.casefold()
        # TOML spells quotes and backslashes in its own way.
        piece = max(re.split(r"""["'\\]""", name), key=len)
        for file in self.files():
            with suppress(OSError):
                text = (_bytes(file) or b"").decode(errors="replace").casefold()
                # A damaged one goes by its spare copy's name.
                if (piece in text or "[night]" not in text) and (entry := self.entry(file)).name.casefold() == name:
                    return entry
        return None

    def create(self, name: str = "") -> tuple[Slot, str]:
        """A claimed slot that no night has used, and the name for it: `name`, numbered if need be."""
        if self.most and len(self.files()) >= self.most:
            raise BadFile("Saved games", f"This server keeps {self.most} for each player. Delete one first.")
        name = clean(name)
        base = name[: NAME_LENGTH - 5].rstrip() or "Night"
        stem = slug(base) or "night"
        stems = {file.stem for file in self.files()}
        in_use = 0
        for number in count(1):
            title = name if name and number == 1 else f"{base} {number}"
            if f"{stem}-{number}" in stems:
                continue
            slot = Slot(self.folder / f"{stem}-{number}.toml")
            # A renamed save keeps its file, so a free file doesn't mean a free name.
            if slot.is_used() or self._named(title):
                continue
            try:
                slot.claim()
            except InUse:
                if (in_use := in_use + 1) < MOST_OPEN:
                    continue
                raise BadFile(self.folder, "No new game here can be locked. Set SABACC_HOME elsewhere.") from None
            if not slot.is_used():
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
        with Slot(file) as slot:
            slot.erase()


def _exists(file: Path) -> bool:
    try:
        return file.exists()
    except OSError:
        return False


def _modified(file: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp(file.stat().st_mtime)
    except (OSError, OverflowError, ValueError):
        return None


def _bytes(file: Path) -> bytes | None:
    try:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
