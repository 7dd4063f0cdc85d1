"""Reading TOML as people and their editors write it, and writing it so that a crash loses nothing."""

import codecs
import glob
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from sabacc_tui.text import clean

MEGABYTE = 1_000_000
MOST_NESTING = 32

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# tomllib takes quadratic time over a long dotted key, so one is refused before it gets there.
_DEEP_KEY = re.compile(rf"""^[ \t\[]*+(?:[\w"' -]++\.){{{MOST_NESTING}}}""", re.MULTILINE)


class BadFile(Exception):
    """A file that can't be used, with every fault found in it."""

    def __init__(self, file: Path | str, *faults: str) -> None:
        super().__init__(file, *faults)
        self.file, self.faults = file, faults

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return f"{self.file}: {self.faults[0]}"
        return f"{self.file} has {len(self.faults)} faults:" + "".join(f"\n  - {fault}" for fault in self.faults)


class NotToml(BadFile):
    """A syntax error."""


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def slug(words: str) -> str:
    """As much of people's text as is safe in a file name."""
    return re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")


def read_toml(file: Path, limit: int = MEGABYTE) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            too_big = os.fstat(stream.fileno()).st_size > limit or len(data := stream.read(limit + 1)) > limit
    except FileNotFoundError:
        raise BadFile(file, "There is no such file. Check the name and the folder.") from None
    except IsADirectoryError:
        raise BadFile(file, "This is a folder. Name a TOML file.") from None
    except OSError as error:
        raise BadFile(file, f"It can't be read ({cause(error)}). Check the path and its permissions.") from None
    if too_big:
        raise BadFile(file, f"It is over {limit // MEGABYTE} MB, so it wasn't read. Check that it is the right file.")
    return _parse(file, _decode(file, data))


def _decode(file: Path, data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    for attempt in (encoding, "cp1252"):
        with suppress(UnicodeError):
            if "\0" not in (text := data.decode(attempt)):
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadFile(file, "It isn't a text file. Save it as plain text in UTF-8.")


def _parse(file: Path, text: str) -> dict[str, Any]:
    too_deep = BadFile(file, f"It is nested more than {MOST_NESTING} deep. Write plain `key = value` lines.")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise NotToml(file, _syntax_fault(str(error), text)) from None
    except ValueError:
        raise BadFile(file, "It has a number thousands of digits long. Shorten it.") from None


def _syntax_fault(error: str, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = re.search(r"at line (\d+)", error)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1]
    if re.search("[“”‘’]", line):
        cure = 'Use straight quotes, "like this".'
    elif "overwrite" in error or "twice" in error:
        cure = "It is given twice; keep one."
    elif re.search(r"=\s*(true|false)\b", line, re.IGNORECASE):
        cure = "Write true and false in small letters."
    elif "\xa0" in line:
        cure = "It has a no-break space; type a plain one."
    else:
        cure = 'Write key = value, with words in "quotes" and lists in [brackets].'
    return f"It isn't valid TOML at line {number}, `{clean(line, 60)}`. {cure}"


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
