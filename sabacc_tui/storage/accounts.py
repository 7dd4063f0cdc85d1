"""Files of totals, such as statistics and puzzles, which several tables and several windows may add to."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import sweep, write_safely
from sabacc_tui.storage.locks import acquire, lock_for
from sabacc_tui.storage.records import FORMAT, TooNew, sealed_text

# Seconds to wait for another window to finish writing.
LOCK_WAIT = 0.5

log = logging.getLogger("sabacc")


class Stored(Protocol):
    def document(self) -> dict[str, Any]: ...

    @classmethod
    def read(cls, file: Path) -> Self: ...


Totals = TypeVar("Totals", bound=Stored)


class NoSpare(BadFile):
    """A damaged file with no good copy. It is left alone until its owner chooses to start afresh."""

    @property
    def offer(self) -> str:
        return f"{self}\n\nIt has no good spare copy. If you start afresh, it is kept beside the new one."


class Account(Generic[Totals]):
    """A file and its spare copy. A change that can't be written waits here, and goes with the next."""

    def __init__(self, file: Path, kind: type[Totals]) -> None:
        self.file, self.spare, self._kind = file, file.with_suffix(".spare"), kind
        self.waiting: list[Callable[[Totals], Totals]] = []

    def read(self) -> Totals:
        totals, _ = self._read()
        for edit in list(self.waiting):
            totals = edit(totals)
        return totals

    def _read(self) -> tuple[Totals, str]:
        """What is on the disk, and what to tell the player if the file is damaged."""
        try:
            return self._kind.read(self.file) if self.file.exists() else self._kind(), ""
        except TooNew:
            raise
        except BadFile as fault:
            with suppress(BadFile):
                return self._kind.read(self.spare), f"{self.file.name} was damaged, so its spare copy is in use."
            if self.file.is_file() and not self.file.stat().st_size:
                return self._kind(), f"{self.file.name} was empty and had no good spare copy, so it starts afresh."
            raise NoSpare(self.file, *fault.faults) from None

    def damage(self) -> str:
        return self._read()[1]

    def change(self, edit: Callable[[Totals], Totals]) -> None:
        """Edits the totals and writes them, or raises if that has to wait. `edit` must do no harm if made twice."""
        self.waiting.append(edit)
        self.write()

    def write(self) -> None:
        """Make the waiting changes to what is in the file now, which may be another window's work."""
        with self._locked():
            (before, damage), edits = self._read(), list(self.waiting)
            totals = before
            for edit in edits:
                totals = edit(totals)
            if damage:
                self._set_aside()
            if damage or totals is not before:
                self._store(totals)
            del self.waiting[: len(edits)]

    def start_afresh(self) -> None:
        with self._locked():
            try:
                self._read()
            except NoSpare:
                self._set_aside()
                self._store(self._kind())

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        acquire(lock := lock_for(self.file), LOCK_WAIT)
        try:
            yield
        finally:
            lock.release()

    def _set_aside(self) -> None:
        """Keep the damaged file's bytes under another name."""
        log.info("%s was damaged.", self.file)
        copies = (self.file.with_suffix(f".damaged-{number}.toml") for number in count(1))
        if damaged := self.file.read_bytes():
            write_safely(next(copy for copy in copies if not copy.exists() or copy.read_bytes() == damaged), damaged)

    def _store(self, totals: Totals) -> None:
        text = sealed_text({"format": FORMAT} | totals.document())
        for file in (self.file, self.spare):
            sweep(file)
        write_safely(self.file, text)
        with suppress(OSError):
            write_safely(self.spare, text, durable=False)
