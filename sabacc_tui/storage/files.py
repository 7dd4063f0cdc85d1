"""Writing a file so that a crash loses nothing."""

import glob
import os
import re
from contextlib import suppress
from pathlib import Path

MEGABYTE = 1_000_000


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
