"""What to say about a file that can't be used, and writing one so that a crash loses nothing."""

import glob
import os
import re
from contextlib import suppress
from pathlib import Path

MEGABYTE = 1_000_000


class BadFile(Exception):
    """A file that can't be used, with every fault found in it."""

    def __init__(self, file: Path | str, *faults: str) -> None:
        super().__init__(file, *faults)
        self.file, self.faults = file, faults

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return f"{self.file}: {self.faults[0]}"
        return f"{self.file} has {len(self.faults)} faults:" + "".join(f"\n  - {fault}" for fault in self.faults)


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def slug(words: str) -> str:
    """As much of people's text as is safe in a file name."""
    return re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")


def sweep(file: Path) -> None:
    """Remove what killed writers left beside a file. Only its sole writer may call this."""
    for leftover in file.parent.glob(f".{glob.escape(file.name)}.[0-9]*.tmp"):
        leftover.unlink(missing_ok=True)


def write_safely(file: Path, text: str | bytes, *, durable: bool = True) -> None:
    """Replace a file whole or not at all. `durable` also waits until it is on the disk."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file = file.resolve() if file.is_symlink() else file
    temporary = file.with_name(f".{file.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as stream:
            stream.write(text.encode() if isinstance(text, str) else text)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        temporary.replace(file)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
