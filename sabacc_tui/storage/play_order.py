"""Which of a folder's saves was played last. File dates can't say: sync tools, backups and wrong clocks change them."""

import fnmatch
import os
import re
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from threading import Lock

from sabacc_tui.storage.files import MEGABYTE, write_safely

FILE = ".order"

# Tables are saved from threads.
_writing = Lock()


def latest_first(folder: Path, but: Container[str] = ()) -> list[Path]:
    """A folder's saves, the last played first. Those never played here come last, the highest number first."""
    places = {name: place for place, name in enumerate(_read(folder))}
    names = (name for name in fnmatch.filter(os.listdir(folder), "[!.]*.toml") if name[: -len(".toml")] not in but)  # noqa: PTH208
    files = sorted(map(folder.joinpath, names), key=_by_number, reverse=True)
    return sorted(files, key=lambda file: places.get(file.name, len(places)))


def note_played(file: Path) -> None:
    with _writing:
        names = _read(file.parent)
        if names[:1] != [file.name]:
            _write(file.parent, [file.name, *(name for name in names if name != file.name)])


def forget(file: Path) -> None:
    with _writing:
        _write(file.parent, [name for name in _read(file.parent) if name != file.name])


def _by_number(file: Path) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), file.stem)


def _read(folder: Path) -> list[str]:
    try:
        with (folder / FILE).open("rb") as stream:
            return list(dict.fromkeys(map(os.fsdecode, stream.read(MEGABYTE).splitlines())))
    except (OSError, UnicodeError):
        return []


def _write(folder: Path, names: list[str]) -> None:
    # The order is never worth failing a save for.
    with suppress(OSError):
        if names:
            write_safely(folder / FILE, os.fsencode("\n".join(names) + "\n"), durable=False)
        else:
            (folder / FILE).unlink()
